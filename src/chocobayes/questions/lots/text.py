"""A product's lots in plain sentences, and the rows of their table."""

import numpy as np

from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.lots import shows_lots
from chocobayes.questions.lots import usual as usual_lots
from chocobayes.questions.study import Study

LATEST_ROWS, NOTABLE_ROWS = 5, 15
MOST_NAMED = 6
AT_RISK = 0.95  # a lot with less chance of passing an inspection is listed


def are_shown(a: Analysis) -> bool:
    return shows_lots(len(a.lots.n), a.n, a.packer is not None)


def remarks(a: Analysis) -> list[str]:
    """An unusual latest lot, unless it is one pack that is already named as a slip."""
    slips = a.answer.slips
    named = a.lots.n[-1] == 1 and any(slip.weight == a.lots.sample_mean[-1] for slip in slips)
    return [_latest(a)] if a.lots.unusual[-1] and not named else []


def overview(a: Analysis) -> str:
    lots = a.lots
    if not lots.can_be_judged:
        return _(
            "With {lots}, it is too early to tell which are unusual.", lots=w.lots(len(lots.n))
        )
    return w.paragraph(["" if remarks(a) else _latest(a), _unusual(a)])


def _latest(a: Analysis) -> str:
    lots = a.lots
    mean, usual = lots.judged_mean[-1], Interval(*(values[-1] for values in lots.usual))
    # Enough digits to show which side of the range's end the lot is on.
    width = min(usual.width / 5, 5 * min(abs(mean - usual.lower), abs(mean - usual.upper)))
    lower, upper = (w.number(end / a.unit.size, w.places(width / a.unit.size)) for end in usual[1:])
    name = w.name(lots.names[-1])
    undated = np.isnat(lots.dates[-1])
    facts = {
        "lot": _("The last lot listed, {name},", name=name)
        if undated
        else _("The latest lot, {name},", name=name),
        "mean": w.rounded(mean, width, a.unit),
        "packs": w.packs(int(lots.n[-1])),
        "span": w.between(lower, w.with_unit(upper, a.unit)),
    }
    if not lots.unusual[-1]:
        text = _("{lot} is not unusual: {mean} from {packs}, where usual lots give {span}.")
    elif mean < usual.lower:
        text = _("{lot} is unusually light: {mean} from {packs}, where usual lots give {span}.")
    else:
        text = _("{lot} is unusually heavy: {mean} from {packs}, where usual lots give {span}.")
    return text.format(**facts)


def _unusual(a: Analysis) -> str:
    lots, count = a.lots, len(a.lots.n)
    if not (found := int(lots.unusual.sum())):
        return _("None of the {lots} is unusual.", lots=w.lots(count))
    offsets = lots.judged_mean - lots.usual.level
    furthest_first = [lot for lot in np.argsort(-np.abs(offsets)).tolist() if lots.unusual[lot]]
    light, heavy = (
        w.listed((lots.names[lot] for lot in furthest_first if side * offsets[lot] > 0), MOST_NAMED)
        for side in (-1, 1)
    )
    return w.paragraph(
        [
            ngettext(
                "Of the {lots}, {n} is unusual; by chance alone, 1 lot in {odds} would be.",
                "Of the {lots}, {n} are unusual; by chance alone, 1 lot in {odds} would be.",
                found,
                lots=w.lots(count),
                odds=round(1 / (1 - usual_lots.USUAL)),
            ),
            light and _("Light: {names}.", names=light),
            heavy and _("Heavy: {names}.", names=heavy),
        ]
    )


def _listed(a: Analysis) -> list[int]:
    """The lots that want a look and, for a packer, the latest. Newest first."""
    notable, count = a.lots.unusual, len(a.lots.n)
    if not (packer := a.packer):
        return np.flatnonzero(notable)[::-1][:NOTABLE_ROWS].tolist()
    if packer.limits:
        notable = notable | (packer.limits[0].seen_under > 0)
    if packer.p_pass is not None:
        notable = notable | (packer.p_pass < AT_RISK)
    latest = range(max(count - LATEST_ROWS, 0), count)
    return sorted({*latest, *np.flatnonzero(notable)[-NOTABLE_ROWS:].tolist()}, reverse=True)


def table(a: Analysis) -> tuple[list[str], list[tuple[str, ...]]]:
    """Headers and rows. What matters most is on the left, where a phone shows it."""
    lots, packer, shown = a.lots, a.packer, _listed(a)
    width = float(np.median(lots.upper - lots.lower))  # sets the digits of every row
    columns = [
        (_("Lot"), [_marked_name(a, lot) for lot in shown]),
        (_("Packs"), [f"{n:,}" for n in lots.n[shown]]),
        (_("Their average"), [w.rounded(mean, width, a.unit) for mean in lots.sample_mean[shown]]),
    ]
    if packer and packer.p_pass is not None:
        columns.append((_("Chance of passing"), [w.chance(p) for p in packer.p_pass[shown]]))
    for limit in packer.binding_limits if packer else ():
        header = _("Under {weight}", weight=w.amount(limit.weight, a.unit, 4))
        columns.append((header, [f"{n:,}" for n in limit.seen_under[shown]]))
    header = _("Estimate ({mass} credible interval)", mass=w.mass(a.mass))
    columns.append((header, [_estimate(a, lot, width) for lot in shown]))
    return [name for name, _cells in columns], list(zip(*(c for _name, c in columns), strict=True))


def _marked_name(a: Analysis, lot: int) -> str:
    lots, name = a.lots, w.name(a.lots.names[lot])
    if not lots.unusual[lot]:
        return name
    if lots.judged_mean[lot] < lots.usual.level[lot]:
        return _("{name} (light)", name=name)
    return _("{name} (heavy)", name=name)


def _estimate(a: Analysis, lot: int, width: float) -> str:
    digits = w.places(width / a.unit.size)
    ends = (w.number(end[lot] / a.unit.size, digits) for end in (a.lots.lower, a.lots.upper))
    estimate = w.rounded(a.lots.mean[lot], width, a.unit)
    return w.bracketed(estimate, w.between(*ends))


def method(study: Study) -> str:
    if not any(are_shown(a) or remarks(a) for a in study.analyses):
        return ""
    return _(
        "A lot is unusual where its average lies outside the range that holds {mass} of usual lots "
        "of its size. That is Student's prediction interval from the other lots at its level, with "
        "far lots left out first, and with room for the packs' skew. A usual lot's estimate lies "
        "between its own average and its level, the nearer to its own the more packs it has. An "
        "unusual lot's rests on its own packs alone.",
        mass=w.mass(usual_lots.USUAL),
    )
