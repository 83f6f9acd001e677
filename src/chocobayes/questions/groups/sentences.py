"""One comparison of groups in plain sentences."""

from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.groups.comparison import FEWEST_PACKS, Comparison, Doubt, Group
from chocobayes.questions.groups.subject import Subject
from chocobayes.questions.level.cautions import one_lot

MOST_TOLD = 3  # groups that get a sentence each


def verdict(subject: Subject) -> str:
    """Say what the comparison found, if anything, and why that may not be down to the groups."""
    comparison = subject.comparison
    if comparison.kind == "rate" and not any(group.seen for group in comparison.groups):
        return _("By {column}, no group has had a hit yet.", column=w.name(comparison.column))
    if comparison.latest:
        varied = len(comparison.groups) > 2 and any(group.differs for group in comparison.groups)
        return w.paragraph([_latest_period(subject), _plain_averages(subject) if varied else ""])
    doubts = _doubts(comparison)
    if found := differences(subject):
        return w.paragraph(found + doubts)
    # "No difference shows" would deny what anyone sees, where one carton is plainly lighter.
    return w.paragraph([_plain_averages(subject), *doubts]) if doubts else _none_differs(subject)


def differences(subject: Subject) -> list[str]:
    """Give a sentence that can be quoted alone for each group that differs, the surest first."""
    comparison = subject.comparison
    if latest := comparison.latest:
        return [_latest_period(subject)] if latest.lower * latest.upper > 0 else []
    differing = sorted(
        (group for group in comparison.groups if group.differs),
        key=lambda group: (not group.stands_out, -abs(group.difference.estimate)),
    )
    if differing and len(comparison.groups) == 2:
        lower, higher = sorted(comparison.groups, key=lambda group: group.mean.estimate)
        return [_differs(subject, lower, _called(comparison, higher))]
    found = [_differs(subject, group, _("the rest")) for group in differing[:MOST_TOLD]]
    if others := differing[MOST_TOLD:]:
        names = _called(comparison, *others)
        found.append(w.about(subject.name, _("Also apart from the rest: {names}.", names=names)))
    return found


def _called(comparison: Comparison, *groups: Group) -> str:
    """Name groups as in "head 2", but not as in "shop Corner Shop" or "month 2026-10"."""
    column, names = comparison.column, w.listed([group.name for group in groups], most=5)
    first = groups[0].name
    if column.casefold() in first.casefold() or (comparison.latest and len(first) > 2):
        return names
    return _("{column} {value}", column=w.name(column), value=names)


def _differs(subject: Subject, group: Group, other: str) -> str:
    if subject.comparison.kind == "rate":
        less = _("The {name} rate for {group} is {gap} lower than for {other} ({interval}).")
        more = _("The {name} rate for {group} is {gap} higher than for {other} ({interval}).")
    else:
        less = _(
            "A pack of {name} from {group} averages {gap} less than one from {other} ({interval})."
        )
        more = _(
            "A pack of {name} from {group} averages {gap} more than one from {other} ({interval})."
        )
    facts = _gap(subject, group.difference.unsigned) | {"group": _called(subject.comparison, group)}
    return (less if group.difference.estimate < 0 else more).format(other=other, **facts)


def _latest_period(subject: Subject) -> str:
    """Tell the last period against the one before it."""
    comparison, latest = subject.comparison, subject.comparison.latest
    assert latest
    then, now = comparison.groups[-2:]
    before, after, gap = _amounts(subject, then.mean.estimate, now.mean.estimate, latest)
    if latest.lower * latest.upper > 0:
        fall, rise = _("a fall of {gap} ({interval})"), _("a rise of {gap} ({interval})")
        facts = _gap(subject, latest.unsigned) | {"gap": gap}
        change = (fall if latest.estimate < 0 else rise).format(**facts)
    else:
        change = _("no clear change ({interval})").format(**_gap(subject, latest, "+"))
    if comparison.kind == "rate":
        text = _("The {name} rate was {before} in {then} and {after} in {now}: {change}.")
    else:
        text = _("A pack of {name} averaged {before} in {then} and {after} in {now}: {change}.")
    periods = {"then": _called(comparison, then), "now": _called(comparison, now)}
    name = w.name(subject.name)
    return text.format(name=name, before=before, after=after, change=change, **periods)


def _plain_averages(subject: Subject) -> str:
    low, *_others, high = sorted(subject.comparison.groups, key=lambda group: group.seen)
    lowest, highest, _range = _amounts(subject, low.seen, high.seen, low.difference)
    return _(
        "The plain averages run from {lowest} for {low} to {highest} for {high}.",
        lowest=lowest,
        low=_called(subject.comparison, low),
        highest=highest,
        high=_called(subject.comparison, high),
    )


def _none_differs(subject: Subject) -> str:
    comparison, groups = subject.comparison, subject.comparison.groups
    if len(groups) == 2:
        return _(
            "No difference shows between {group} and {other}: the first less the second is {gap} "
            "({interval}).",
            group=_called(comparison, groups[0]),
            other=_called(comparison, groups[1]),
            **_gap(subject, groups[0].difference, "+"),
        )
    furthest = max(abs(end) for group in groups for end in group.difference) / subject.unit.size
    return _(
        "By {column}, none of the {n} groups stands out. None is likely to be more than {gap} "
        "from the rest.",
        column=w.name(comparison.column),
        n=len(groups),
        gap=subject.with_unit(w.plain(furthest, 2), is_gap=True),
    )


def _doubts(comparison: Comparison) -> list[str]:
    groups = comparison.groups
    if all(group.doubt == "one lot" for group in groups):
        text = _(
            "Each group was seen in only one lot, so a difference between groups cannot be told "
            "from one between lots. Weigh more lots of each."
        )
        return [text]
    texts: dict[Doubt, str] = {
        "other time": _(
            "The level may have moved, and {groups} came at another time than the rest, so a "
            "difference cannot be told from a change."
        ),
        "one lot": _("But with only one lot seen for {groups}, it may be the lot that differs."),
        "few packs": _("But with fewer than {n} packs for {groups}, that may be chance."),
    }
    found = [one_lot()] if comparison.one_lot and any(group.differs for group in groups) else []
    for doubt, text in texts.items():
        # A movement of the level can hide a difference, whereas the others can only feign one.
        named = [g for g in groups if g.doubt == doubt and (g.differs or doubt == "other time")]
        if named:
            found.append(text.format(groups=_called(comparison, *named), n=FEWEST_PACKS))
    return found


def _gap(subject: Subject, gap: Interval, sign: str = "") -> dict[str, str]:
    """Fill the places for the subject's name, a gap and its interval."""
    estimate, span = subject.written(gap, sign)
    span = subject.with_unit(span) if subject.comparison.kind == "weight" else span
    mass = w.mass(subject.comparison.mass)
    return {
        "name": w.name(subject.name),
        "gap": subject.with_unit(estimate, is_gap=True),
        "interval": _("{mass} credible interval {span}", mass=mass, span=span),
    }


def _amounts(subject: Subject, before: float, after: float, like: Interval) -> tuple[str, str, str]:
    """Write two amounts and their gap to the digits of an interval, so that the three add up."""
    digits = w.decimals(like, subject.unit)
    old, new = (round(amount / subject.unit.size, digits) for amount in (before, after))
    return (
        subject.with_unit(w.number(old, digits)),
        subject.with_unit(w.number(new, digits)),
        subject.with_unit(w.number(abs(new - old), digits), is_gap=True),
    )
