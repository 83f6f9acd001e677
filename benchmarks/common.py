"""What the benchmarks share: the real boxes, scratch projects, and timing a command."""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import yaml

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples/chocoball"
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "all", "-s", str(ROOT / "Snakefile")]
COMMAND = [sys.executable, "-m", "chocobayes", "run"]
MEMORY_LOOKS = 0.05  # seconds apart


def real_file() -> Path:
    """Find the 581 real boxes, or exit saying how to get them."""
    path = Path(os.environ.get("CHOCOBALL_CSV", EXAMPLE / "data/raw/choco_data.csv"))
    if not path.exists():
        sys.exit("Run the example first (python3 bootstrap.py example), or set CHOCOBALL_CSV.")
    return path.resolve()


def real_boxes() -> pd.DataFrame:
    """Read the 581 real boxes."""
    return pd.read_csv(real_file())


def compile_library(root: Path) -> None:
    """Compile a checkout to bytecode, as installing does, so that no timing includes that."""
    compileall.compile_dir(root / "src", quiet=1)


def clean(folder: Path) -> None:
    """Remove all that runs have left in a project folder."""
    for name in ("results", ".snakemake"):
        shutil.rmtree(folder / name, ignore_errors=True)


def using(checkout: Path) -> dict[str, str]:
    """Return an environment in which Python imports this checkout's library."""
    return os.environ | {"PYTHONPATH": str(checkout / "src")}


def seconds(command: list[str], folder: Path, checkout: Path = ROOT) -> float:
    """Time a command in a folder, and exit if it fails."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=using(checkout), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-3000:])
    return time.perf_counter() - start


def seconds_and_megabytes(command: list[str], folder: Path) -> tuple[float, float]:
    """Time a command, and find the peak of its processes' summed resident memory."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(command, cwd=folder, env=using(ROOT), stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(MEMORY_LOOKS)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode(errors="replace")[-3000:])
    return time.perf_counter() - start, peak / 1e6


@contextmanager
def project(files: dict[str, pd.DataFrame], config: dict) -> Iterator[Path]:
    """Make a scratch project folder. `files` are by their path under data/."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, packs in files.items():
            (folder / "data" / name).parent.mkdir(parents=True, exist_ok=True)
            packs.to_csv(folder / "data" / name, index=False)
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        yield folder


def simulate(packs: int, products: int = 1, lot_size: int = 5) -> pd.DataFrame:
    """Simulate a checkweigher's log of `packs` for each product: skewed, in lots that differ."""
    rows = np.arange(packs * products)
    rng = np.random.default_rng(len(rows))
    product, lot = rows % products, rows // products // lot_size
    effects = rng.normal(0, 0.15, (lot.max() + 1, products))[lot, product]
    weights = 28.6 + product % 7 / 5 + effects + rng.lognormal(-0.7, 0.5, len(rows))
    return pd.DataFrame(
        {
            "date": np.datetime64("2026-01-01T06:00:00") + (2 * rows).astype("m8[s]"),
            "product": np.char.add("bar-", product.astype(str)),
            "lot": np.char.add("L", lot.astype(str)),
            "net_weight": weights.round(3),
            "label_weight": 28,
        }
    )


def chosen(parser: argparse.ArgumentParser, cases: Collection[str]) -> argparse.Namespace:
    """Parse the arguments, whose `cases` are all of them unless some are named."""
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of: {', '.join(cases)}")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(cases):
        parser.error(f"no such case: {', '.join(unknown)}")
    options.cases = options.cases or list(cases)
    return options
