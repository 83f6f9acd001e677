"""Write the tables of answers."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present.csv_files import csv_bytes
from chocobayes.present.tables import TABLES


def main(input: Named, output: Named, params: Named) -> None:
    analyses, rates = [store.load(path) for path in input.analyses], store.load(input.rates)
    for name, path in vars(output).items():
        files.write(path, csv_bytes(TABLES[name](analyses, rates)))
