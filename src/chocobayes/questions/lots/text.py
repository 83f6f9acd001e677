"""A product's unusual lots in plain sentences."""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.lots.usual import USUAL
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study

MOST_NAMED = 6


def findings(study: Study) -> list[Finding]:
    """Tell of each product whose latest lot is unusually light."""
    return [
        Finding(w.about(a.name, text), Urgency.NOTABLE, "lots", a.name)
        for a in study.current
        if a.lots.light[-1]
        for text in remarks(a)
    ]


def remarks(a: Analysis) -> list[str]:
    """Tell of an unusual latest lot, unless the headline does, or it is one pack set apart."""
    lots = a.lots
    set_apart = lots.n[-1] == 1 and any(p.weight == lots.sample_mean[-1] for p in a.answer.outliers)
    if not lots.unusual[-1] or set_apart or a.answer.movement.departure:
        return []
    mean, lower, upper = lots.average[-1], lots.limits.lower[-1], lots.limits.upper[-1]
    # These are enough digits to show which side of the limit the lot is on.
    width = min((upper - lower) / 5, 5 * max(lower - mean, mean - upper))
    if lots.light[-1]:
        text = _("{lot} is unusually light: {mean} from {packs}, where usual lots give {span}.")
    else:
        text = _("{lot} is unusually heavy: {mean} from {packs}, where usual lots give {span}.")
    lot = (
        _("The last lot listed, {name},")
        if np.isnat(lots.dates[-1])
        else _("The latest lot, {name},")
    )
    start = w.number(lower / a.unit.size, w.places(width / a.unit.size))
    return [
        text.format(
            lot=lot.format(name=w.name(lots.names[-1])),
            mean=w.rounded(mean, width, a.unit),
            packs=w.packs(int(lots.n[-1])),
            span=w.between(start, w.rounded(upper, width, a.unit)),
        )
    ]


def overview(a: Analysis) -> str:
    """Name the lots whose average or spread is unusual."""
    lots, count = a.lots, w.lots(len(a.lots.n))
    if found := int(lots.unusual.sum()):
        opening = ngettext(
            "Of the {lots}, {n} is unusual; by chance alone, 1 lot in {odds} would be.",
            "Of the {lots}, {n} are unusual; by chance alone, 1 lot in {odds} would be.",
            found,
            lots=count,
            odds=round(1 / (1 - USUAL)),
        )
    elif lots.can_be_judged:
        opening = _("None of the {lots} has an unusual average.", lots=count)
    else:
        opening = _("With {lots}, it is too early to tell which are unusual.", lots=count)
    light, heavy = _with_averages(a, lots.light), _with_averages(a, lots.unusual & ~lots.light)
    erratic = w.listed((lots.names[lot] for lot in np.flatnonzero(lots.erratic)[::-1]), MOST_NAMED)
    return w.paragraph(
        [
            opening,
            light and _("Light: {names}.", names=light),
            heavy and _("Heavy: {names}.", names=heavy),
            erratic and _("Packs vary much more than usual in {lots}.", lots=erratic),
        ]
    )


def average(a: Analysis, lot: int) -> str:
    """Write the average that a lot is judged by, with enough digits to tell it from the label."""
    mean, width = a.lots.average[lot], a.lots.limits.usual_sd[lot]
    gap = abs(mean - (a.label or 0))
    return w.rounded(mean, np.clip(5 * gap, width / 100, width), a.unit)


def _with_averages(a: Analysis, mask: Array) -> str:
    """List these lots, the furthest off first."""
    lots, which = a.lots, np.flatnonzero(mask)
    which = which[np.argsort(-np.abs(lots.average - lots.limits.centre)[which])]
    named = (w.bracketed(w.name(lots.names[lot]), average(a, lot)) for lot in which.tolist())
    return w.listed(named, MOST_NAMED)


def methods(study: Study) -> list[tuple[str, str]]:
    """Say how lots are judged, if the page judges any."""
    if not any("lots" in a.figures or remarks(a) for a in study.current):
        return []
    text = _(
        "A lot is unusual if its average lies outside Student's {mass} prediction interval about "
        "the level at that time, worked out from the other lots.",
        mass=w.mass(USUAL),
    )
    return [(_("Unusual lots"), text)]
