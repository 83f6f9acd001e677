"""Write which product each unknown pack is likely to be."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes


def main(input: Named, output: Named, params: Named) -> None:
    table = tables.identified(store.load(input.overview).unknown, store.load(input.identification))
    files.write(output.table, csv_bytes(table))
