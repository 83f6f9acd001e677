"""Write the primer on Bayes' rule."""

from chocobayes.answers.primer import Cases
from chocobayes.config_file import load
from chocobayes.project import files, layout
from chocobayes.report.primer import primer


def main() -> None:
    files.write(layout.PRIMER, primer(load(Cases, layout.CASES_STAMP)))
