"""The primer's page. Every case is solved and drawn here, and the template only sets it out."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from chocobayes.inference.bayes_rule import Update
from chocobayes.present.figures.encoding import encode
from chocobayes.present.figures.style import our_settings
from chocobayes.present.html import render
from chocobayes.present.language import translate
from chocobayes.report.primer import figures
from chocobayes.report.primer.cases import Case, Cases, Draw

LARGEST_DENOMINATOR = 1000


class Solved(NamedTuple):
    """A case with its solution and its PNGs."""

    case: Case
    solution: Any
    pictures: list[bytes]
    say: Callable[[str], str]  # one of the case's own texts, in the language being spoken


def primer(cases: Cases) -> bytes:
    """Return the page, in the language being spoken."""
    with our_settings():
        return render(
            "primer.html",
            draws=[_draw(case) for case in cases.draws],
            measured=[_solved(case) for case in cases.measured],
            coins=[_solved(case, figures.coin) for case in cases.coins],
            grids=[_solved(case, figures.grid) for case in cases.grids],
            weighing=_solved(cases.weighing, figures.boxes, figures.narrowing),
            fraction=_fraction,
        )


def _solved(case: Case, *drawings: Callable[[Any], Figure]) -> Solved:
    solution = case.solve()
    return Solved(case, solution, [encode(draw(solution)) for draw in drawings], _voice(case))


def _draw(case: Draw) -> Solved:
    say = _voice(case)

    def bars(updates: dict[str, Update]) -> Figure:
        seen = {say(thing): update for thing, update in updates.items()}
        return figures.bars([say(name) for name in case.prior], seen)

    return _solved(case, bars)


def _voice(case: Case) -> Callable[[str], str]:
    """Our cases, known by their stories, are translated. A user's own stay as they were typed."""
    return translate if translate(case.story) != case.story else str


def _fraction(value: float) -> str:
    """Write a number as a simple fraction, if it is one."""
    simple = Fraction(float(value)).limit_denominator(LARGEST_DENOMINATOR)
    return str(simple) if abs(simple - value) < 1e-12 else f"{value:.4g}"
