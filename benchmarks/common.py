"""What the benchmarks share: the real boxes, scratch projects, and timing a command."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import psutil

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples/chocoball"
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "4", "-s", str(ROOT / "Snakefile")]
COMMAND = [sys.executable, "-m", "chocobayes", "run"]


def real_file() -> Path:
    path = Path(os.environ.get("CHOCOBALL_CSV", EXAMPLE / "data/raw/choco_data.csv"))
    if not path.exists():
        sys.exit("Run the example first (python3 bootstrap.py example), or set CHOCOBALL_CSV.")
    return path.resolve()


def real_boxes() -> pd.DataFrame:
    return pd.read_csv(real_file())


def clean(folder: Path) -> None:
    for name in ("results", ".snakemake"):
        shutil.rmtree(folder / name, ignore_errors=True)


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-3000:])
    return time.perf_counter() - start


def seconds_and_megabytes(command: list[str], folder: Path) -> tuple[float, float]:
    """The peak of the summed resident memory of all its processes, sampled ten times a second."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} failed in {folder}")
    return time.perf_counter() - start, peak / 1e6
