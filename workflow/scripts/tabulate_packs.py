"""Write every pack used, and everything skipped."""

from types import SimpleNamespace as Named

from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes
from chocobayes.project import files, store


def main(input: Named, output: Named, params: Named) -> None:
    packs, skipped = store.load(input.measurements)
    files.write(output.measurements, csv_bytes(packs))
    files.write(output.skipped, csv_bytes(tables.skipped(skipped)))
