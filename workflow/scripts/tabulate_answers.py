"""Write the tables that span products."""

from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes
from chocobayes.project import files, layout
from chocobayes.project.plan import read_analyses


def main() -> None:
    analyses = read_analyses()
    for table in (tables.summary, tables.estimates, tables.changes, tables.checks):
        files.write(layout.TABLES / f"{table.__name__}.csv", csv_bytes(table(analyses)))
