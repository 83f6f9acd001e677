"""The primer's page."""

from fractions import Fraction

from chocobayes.answers.primer import Cases
from chocobayes.figures import learning
from chocobayes.figures import primer as figures
from chocobayes.figures.canvas import png
from chocobayes.report import sentences
from chocobayes.report.html import render


def primer(cases: Cases) -> bytes:
    return render(
        "primer.html",
        cases=cases,
        draw=figures,
        subsets=learning.subsets,
        png=png,
        fraction=_fraction,
        say=sentences,
    )


def _fraction(value: float) -> str:
    """As a simple fraction where it is one."""
    simple = Fraction(float(value)).limit_denominator(1000)
    return str(simple) if abs(simple - value) < 1e-12 else f"{value:.4g}"
