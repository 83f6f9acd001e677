"""Write the primer on Bayes' rule."""

from types import SimpleNamespace as Named

from chocobayes.config_file import load
from chocobayes.present.language import speaking
from chocobayes.primer.cases import Cases
from chocobayes.primer.page import primer
from chocobayes.project import files


def main(input: Named, output: Named, params: Named) -> None:
    with speaking(params.language):
        files.write(output.page, primer(load(Cases, params.cases)))
