"""Write every pack used, and everything skipped."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes


def main(input: Named, output: Named, params: Named) -> None:
    packs, skipped = store.load(input.measurements)
    files.write(output.measurements, csv_bytes(packs))
    files.write(output.skipped, csv_bytes(tables.skipped(skipped)))
