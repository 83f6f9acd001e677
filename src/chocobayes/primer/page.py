"""The primer's page."""

from fractions import Fraction

from chocobayes.present.figures import learning
from chocobayes.present.figures.catalogue import encode
from chocobayes.present.report import sentences
from chocobayes.present.report.html import render
from chocobayes.primer import figures
from chocobayes.primer.cases import Cases


def primer(cases: Cases) -> bytes:
    return render(
        "primer.html",
        cases=cases,
        draw=figures,
        subsets=learning.subsets,
        png=encode,
        fraction=_fraction,
        say=sentences,
    )


def _fraction(value: float) -> str:
    """As a simple fraction where it is one."""
    simple = Fraction(float(value)).limit_denominator(1000)
    return str(simple) if abs(simple - value) < 1e-12 else f"{value:.4g}"
