"""Write the primer on Bayes' rule."""

from chocobayes.config_file import load
from chocobayes.primer.cases import Cases
from chocobayes.primer.page import primer
from chocobayes.project import files, layout


def main() -> None:
    files.write(layout.PRIMER, primer(load(Cases, layout.CASES_STAMP)))
