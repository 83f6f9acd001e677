"""Write the tables of answers."""

from types import SimpleNamespace as Named

from chocobayes.present.csv_files import csv_bytes
from chocobayes.present.tables import TABLES
from chocobayes.project import files, store


def main(input: Named, output: Named, params: Named) -> None:
    analyses, rates = [store.load(path) for path in input.analyses], store.load(input.rates)
    for name, path in vars(output).items():
        files.write(path, csv_bytes(TABLES[name](analyses, rates)))
