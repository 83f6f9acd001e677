"""What is said of the unknown packs."""

from typing import NamedTuple

import numpy as np

from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.identify.fit import STRANGER_PRIOR, STRANGER_SPAN
from chocobayes.questions.study import Study

MOST_ROWS, MOST_LINES = 100, 5  # packs in the report's table, and on the console


class Row(NamedTuple):
    """An unknown pack, and the two products that it is likeliest to be."""

    place: str
    amount: str
    likeliest: str
    next_likeliest: str


def rows(study: Study, most: int = MOST_ROWS) -> list[Row]:
    """Describe the first unknown packs."""
    found, packs, told = study.identify, study.overview.unknown[:most], []
    for i, (file, line, weight) in enumerate(packs[["file", "line", "net_weight"]].to_numpy()):
        chances = found.update.posterior[i]
        order = np.argsort(-chances, kind="stable")[:2]
        guesses = [w.bracketed(w.name(found.products[j]), w.chance(chances[j])) for j in order]
        if found.like_none[i]:
            guesses = [_("Looks like none of them")]
        place = w.line(file, line)
        amount = w.amount(weight, study.named[found.products[order[0]]].unit)
        told.append(Row(place, amount, guesses[0], "".join(guesses[1:])))
    return told


def rest(study: Study, most: int = MOST_ROWS) -> str:
    """Say where the other packs are, if there are more than are shown."""
    if (n := len(study.overview.unknown)) <= most:
        return ""
    return _(
        "The first {n} of {packs} are shown; identified.csv has them all.", n=most, packs=w.packs(n)
    )


def console_lines(study: Study) -> list[str]:
    """Name the likeliest product of each of the first unknown packs."""
    if not study.identify:
        return []
    packs = [w.about(w.bracketed(r.amount, r.place), r.likeliest) for r in rows(study, MOST_LINES)]
    lines = filter(None, [*packs, rest(study, MOST_LINES)])
    return [_("Which product is this pack?"), *(f"  {line}" for line in lines)]


def methods(study: Study) -> list[tuple[str, str]]:
    """Describe how unknown packs are identified, if there are any."""
    if not study.identify:
        return []
    text = _(
        "A product's prior is its share of the packs weighed, and its likelihood is how well it "
        "predicts the pack's weight and piece count. With prior probability {chance} a pack is of "
        "no known product, and lies anywhere within a factor of {factor}.",
        chance=w.mass(STRANGER_PRIOR),
        factor=w.plain(STRANGER_SPAN),
    )
    return [(_("Unknown packs"), text)]
