"""Estimate each of the config's rates."""

from chocobayes.answers.rates import estimate_rate
from chocobayes.config_file import line_of
from chocobayes.errors import InputError, Problem
from chocobayes.measurements.listing import CONFIG
from chocobayes.project import files, layout
from chocobayes.report import tables
from chocobayes.report.csv_files import csv_bytes


def main() -> None:
    overview, rates = files.load(layout.OVERVIEW), []
    for name, outcomes in overview.outcomes.items():
        try:
            rates.append(
                estimate_rate(name, outcomes, overview.config.rates[name], overview.config)
            )
        except ValueError as error:
            line = line_of(CONFIG, "rates", name, "prior")
            raise InputError(Problem(CONFIG.name, line, f"rates.{name}: {error}.")) from None
    files.save(layout.RATES, rates)
    files.write(layout.TABLES / "rates.csv", csv_bytes(tables.rates(rates)))
