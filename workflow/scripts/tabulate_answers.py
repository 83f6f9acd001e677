"""Write the tables of answers."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present.csv_files import csv_bytes


def main(input: Named, output: Named, params: Named) -> None:
    study = store.load_study(input)
    for name, path in vars(output).items():
        files.write(path, csv_bytes(study.table(name)))
