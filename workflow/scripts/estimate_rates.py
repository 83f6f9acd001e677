"""Estimate each of the config's rates."""

from chocobayes.answers.rates import estimate_rate
from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes
from chocobayes.project import files, layout


def main() -> None:
    overview = files.load(layout.OVERVIEW)
    rates = [estimate_rate(name, hits, overview.config) for name, hits in overview.outcomes.items()]
    files.save(layout.RATES, rates)
    files.write(layout.TABLES / "rates.csv", csv_bytes(tables.rates(rates)))
