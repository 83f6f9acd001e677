"""Time the full cold run in turn with the PyMC script, then reruns. Medians of a few rounds.

An argument names the Python that has PyMC, if it is not this one.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import yaml
from common import COMMAND, EXAMPLE, SNAKEMAKE, clean, real_boxes, seconds

ROUNDS = 5
PEER = [
    sys.argv[1] if sys.argv[1:] else sys.executable,
    str(Path(__file__).resolve().with_name("pymc_script.py")),
]


def one_round(folder, boxes):
    times = {}
    for name, command in (("PyMC script", PEER), ("chocobayes run", COMMAND), ("cold", SNAKEMAKE)):
        clean(folder)
        times[name] = seconds(command, folder)
    times["no-op"] = seconds(SNAKEMAKE, folder)
    seconds(SNAKEMAKE[:-2], folder / "empty")
    times["a bare no-op"] = seconds(SNAKEMAKE[:-2], folder / "empty")
    if boxes > 30:
        added = folder / "data/raw/added.csv"
        for name, row in (("add amazake", "4,24.31"), ("add peanut", "0,29.41")):
            added.write_text(f"taste,net_weight\n{row}\n")
            times[name] = seconds(SNAKEMAKE, folder)
            added.unlink()
            seconds(SNAKEMAKE, folder)
    return times


def main():
    config = yaml.safe_load((EXAMPLE / "config.yaml").read_bytes())
    del config["sources"]
    for boxes in (30, 581):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for name in ("data/raw", "empty"):
                (folder / name).mkdir(parents=True)
            (folder / "empty/Snakefile").write_text('rule all:\n    output: touch("done")\n')
            (folder / "config.yaml").write_text(yaml.safe_dump(config))
            real_boxes()[:boxes].to_csv(folder / "data/raw/boxes.csv", index=False)
            seconds(PEER, folder)  # fills PyMC's compile cache, as any earlier use would have
            times = defaultdict(list)
            for _ in range(ROUNDS):
                for name, value in one_round(folder, boxes).items():
                    times[name].append(value)
        peer, cold = median(times["PyMC script"]), median(times["cold"])
        for name, values in times.items():
            value = median(values)
            print(
                f"{boxes:3} boxes  {name:15} {value:5.1f} s ({min(values):.1f}–{max(values):.1f})"
                f"  {value / peer:.2f} of the peer  {value / cold:.2f} of cold",
                flush=True,
            )


if __name__ == "__main__":
    main()
