"""Write the primer on Bayes' rule."""

from chocobayes.project import files, layout
from chocobayes.report.primer import primer


def main() -> None:
    files.write(layout.PRIMER, primer(layout.CASES_STAMP))
