"""Write the primer on Bayes' rule."""

from types import SimpleNamespace as Named

from chocobayes.config.file import load
from chocobayes.pipeline import files
from chocobayes.present.language import speaking
from chocobayes.report.primer.cases import Cases
from chocobayes.report.primer.page import primer


def main(input: Named, output: Named, params: Named) -> None:
    with speaking(params.language):
        files.write(output.page, primer(load(Cases, params.cases)))
