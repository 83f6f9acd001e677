"""The comparison of groups in plain sentences."""

from chocobayes.config.units import GRAM, Unit
from chocobayes.inference.interval import Interval
from chocobayes.models.groups import pooling
from chocobayes.models.groups.means import CORRELATIONS
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.fit import FEWEST_PACKS, LEAST_MASS, Comparison, Doubt, Group
from chocobayes.questions.groups.wording import axis_names, heading, unit_size
from chocobayes.questions.level.cautions import one_lot
from chocobayes.questions.rates.fit import Rate
from chocobayes.questions.study import Study

MOST_TOLD = 3  # groups that get a sentence each
MOST_ROWS = 30

Cell = tuple[str, str]  # an estimate and its interval


def remarks(a: Analysis) -> list[str]:
    """Weights are always told, since that is what was asked; counts only where they differ."""
    return [
        verdict(comparison, a.unit)
        for comparison in a.groups
        if comparison.kind == "weight" or any(group.stands_out for group in comparison.groups)
    ]


def rate_remarks(rate: Rate) -> list[str]:
    return [verdict(comparison) for comparison in rate.groups]


def not_compared(comparisons: list[Comparison], columns: list[str]) -> str:
    compared = {comparison.column for comparison in comparisons}
    if not (others := [column for column in columns if column not in compared]):
        return ""
    return _(
        "Not compared by {columns}: these packs do not fall into two groups.",
        columns=w.listed(others),
    )


def verdict(comparison: Comparison, unit: Unit = GRAM) -> str:
    groups = comparison.groups
    if comparison.kind == "rate" and not any(group.seen for group in groups):
        return _("By {column}, no group has had a hit yet.", column=w.name(comparison.column))
    differing = sorted(
        (group for group in groups if group.differs),
        key=lambda group: (not group.stands_out, -abs(group.difference.estimate)),
    )
    if not differing and comparison.kind == "weight" and _one_lot_each(comparison):
        found = [_plain_averages(comparison, unit)]
    elif not differing:
        found = [_none_differs(comparison, unit)]
    elif len(groups) == 2:
        lower, higher = sorted(groups, key=lambda group: group.mean.estimate)
        found = [_differs(comparison, lower, _called(comparison, higher.name), unit)]
    else:
        found = [_differs(comparison, g, _("the rest"), unit) for g in differing[:MOST_TOLD]]
        if others := [group.name for group in differing[MOST_TOLD:]]:
            found.append(_("Also apart from the rest: {names}.", names=w.listed(others)))
    return w.paragraph(found + _doubts(comparison))


def notes(comparison: Comparison) -> str:
    found = [
        _(
            "In brackets: {mass} credible intervals. Estimates are pooled: each is drawn towards "
            "the others as far as chance could explain its gap.",
            mass=w.mass(comparison.mass),
        )
    ]
    if len(comparison.groups) > 2 and any(group.differs for group in comparison.groups):
        found.append(_("Where most groups are alike, “the rest” leaves out those that differ."))
    if comparison.across_changes:
        found.append(_("Packs from before a change are brought to today's level."))
    if comparison.blanks:
        found.append(
            ngettext(
                "{n} pack is left out, as its {column} is blank.",
                "{n} packs are left out, as their {column} is blank.",
                comparison.blanks,
                column=w.name(comparison.column),
            )
        )
    if len(comparison.groups) > MOST_ROWS:
        found.append(
            _("The table has the {n} furthest from the rest; groups.csv has all.", n=MOST_ROWS)
        )
    return w.paragraph(found)


def title(comparison: Comparison) -> str:
    return heading(comparison.kind, w.name(comparison.column))


def headers(comparison: Comparison, unit: Unit = GRAM) -> list[str]:
    return [w.name(comparison.column), _("Packs"), *axis_names(comparison.kind, unit)]


def rows(comparison: Comparison, unit: Unit = GRAM) -> list[tuple[str, str, Cell, Cell]]:
    """Each group's name, packs, estimate, and difference from the rest."""
    furthest = sorted(comparison.groups, key=lambda group: -abs(group.difference.estimate))

    def cell(interval: Interval, sign: str = "") -> Cell:
        scaled = interval.against(0, unit_size(comparison, unit))
        return w.estimate(scaled, w.BARE, sign), w.span(scaled, w.BARE, sign)

    return [
        (w.name(group.name), f"{group.packs:,}", cell(group.mean), cell(group.difference, "+"))
        for group in comparison.groups
        if group in furthest[:MOST_ROWS]
    ]


def method(study: Study) -> str:
    if not any(a.groups for a in study.analyses) and not any(r.groups for r in study.rates):
        return ""
    return _(
        "Each pack is its level, plus normal effects of its group, of its lot and of that group "
        "within that lot, plus noise. The standard deviation among groups has a half-Cauchy prior "
        "whose scale is {scale} times a pack's. With probability {chance}, one group lies further "
        "out, by a normal step of {steps} times a pack's standard deviation. The lots' share of "
        "the variance is Beta(1, ½), and the groups' own part of that is uniform. Neighbouring "
        "lots have a correlation of {correlations}, with probabilities {chances}. For a rate, the "
        "scale and the steps are in log odds, and a group's packs count as fewer independent ones, "
        "as far as lots differ. A group stands out where the interval for its difference from the "
        "rest ({mass} at least) leaves out zero, and it has {n} packs or more, in two lots or more "
        "if there are several.",
        scale=w.plain(pooling.TYPICAL_SPREAD),
        chance=w.chance(pooling.ODD_CHANCE),
        steps=w.either(map(w.plain, pooling.ODD_STEPS)),
        correlations=w.either(map(w.plain, CORRELATIONS)),
        chances=w.listed(map(w.chance, CORRELATIONS.values())),
        mass=w.mass(LEAST_MASS),
        n=FEWEST_PACKS,
    )


def _called(comparison: Comparison, *names: str) -> str:
    """As in "head 2", but not "shop Corner Shop"."""
    column, listed = comparison.column, w.listed(names, most=5)
    if column.casefold() in names[0].casefold():
        return listed
    return _("{column} {value}", column=w.name(column), value=listed)


def _differs(comparison: Comparison, group: Group, other: str, unit: Unit) -> str:
    gap, lower, upper = group.difference
    if comparison.kind == "rate" and gap < 0:
        text = _("The rate for {group} is {gap} lower than for {other} ({interval}).")
    elif comparison.kind == "rate":
        text = _("The rate for {group} is {gap} higher than for {other} ({interval}).")
    elif gap < 0:
        text = _("A pack from {group} averages {gap} less than one from {other} ({interval}).")
    else:
        text = _("A pack from {group} averages {gap} more than one from {other} ({interval}).")
    size = Interval(-gap, -upper, -lower) if gap < 0 else group.difference
    amounts = _amounts(size, comparison, unit)
    return text.format(group=_called(comparison, group.name), other=other, **amounts)


def _one_lot_each(comparison: Comparison) -> bool:
    return all(group.doubt == "one lot" for group in comparison.groups)


def _plain_averages(comparison: Comparison, unit: Unit) -> str:
    """'No difference shows' would deny what anyone sees, where one carton is plainly lighter."""
    ranked = sorted(comparison.groups, key=lambda group: group.seen)
    low, high = ranked[0], ranked[-1]
    lowest, highest, _gap = w.step(low.seen, high.seen, low.mean.width, unit)
    return _(
        "The packs weighed average from {lowest} for {low} to {highest} for {high}.",
        lowest=lowest,
        low=_called(comparison, low.name),
        highest=highest,
        high=_called(comparison, high.name),
    )


def _none_differs(comparison: Comparison, unit: Unit) -> str:
    groups = comparison.groups
    if len(groups) == 2:
        return _(
            "No difference shows between {group} and {other}: the first less the second is {gap} "
            "({interval}).",
            group=_called(comparison, groups[0].name),
            other=_called(comparison, groups[1].name),
            **_amounts(groups[0].difference, comparison, unit, "+"),
        )
    reach = max(abs(end) for group in groups for end in group.difference)
    return _(
        "By {column}, none of the {n} groups stands out. None is likely to be more than {gap} "
        "from the rest.",
        column=w.name(comparison.column),
        n=len(groups),
        gap=_with_unit(w.plain(reach / unit_size(comparison, unit), 2), comparison, unit),
    )


def _amounts(gap: Interval, comparison: Comparison, unit: Unit, sign: str = "") -> dict[str, str]:
    gap = gap.against(0, unit_size(comparison, unit))
    span = w.span(gap, w.BARE, sign)
    span = w.with_unit(span, unit) if comparison.kind == "weight" else span
    return {
        "gap": _with_unit(w.estimate(gap, w.BARE, sign), comparison, unit),
        "interval": _("{mass} credible interval {span}", mass=w.mass(comparison.mass), span=span),
    }


def _with_unit(gap: str, comparison: Comparison, unit: Unit) -> str:
    if comparison.kind == "pieces":
        return _("{gap} pieces", gap=gap)
    if comparison.kind == "rate":
        return _("{gap} percentage points", gap=gap)
    return w.with_unit(gap, unit)


def _doubts(comparison: Comparison) -> list[str]:
    """Why what was found, or not found, may not be down to the groups."""
    groups, found = comparison.groups, []
    differing = [group for group in groups if group.differs]

    def named(doubt: Doubt, among: list[Group]) -> str:
        names = [group.name for group in among if group.doubt == doubt]
        return _called(comparison, *names) if names else ""

    if comparison.one_lot and differing:
        found.append(one_lot())
    if names := named("other time", groups):
        text = _("A change in the product parts {groups} from the rest, and hides any difference.")
        found.append(text.format(groups=names))
    if _one_lot_each(comparison):
        found.append(
            _(
                "Each group was seen in only one lot, so a difference between groups cannot be "
                "told from one between lots. Weigh more lots of each."
            )
        )
    elif names := named("one lot", differing):
        text = _("But with only one lot seen for {groups}, it may be the lot that differs.")
        found.append(text.format(groups=names))
    if names := named("few packs", differing):
        text = _("But with fewer than {n} packs for {groups}, that may be chance.")
        found.append(text.format(groups=names, n=FEWEST_PACKS))
    return found
