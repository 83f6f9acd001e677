"""A packer's answers in plain sentences."""

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.tolerance import Rule
from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.lots.text import AT_RISK, MOST_NAMED
from chocobayes.questions.packer import inspection
from chocobayes.questions.packer import scatter as within_lots
from chocobayes.questions.packer.fill_target import LOTS_THAT_MEET, FillTarget
from chocobayes.questions.packer.fit import Packer
from chocobayes.questions.study import Study

NO_USE = 0.25  # of the label: nobody could set a filler by a range this wide
BY_THE_YEAR = {"g": Unit("kg", "g", 1e3), "ml": Unit("l", "ml", 1e3)}


def remarks(a: Analysis) -> list[str]:
    if not (packer := a.packer):
        return []
    if not (fill := packer.fill):
        return [_("The lots so far cannot show how lots differ, so there is no fill target yet.")]
    if _is_open_ended(a, packer, fill):
        text = _("The fill target is probably at least {lower}, but how much more is not known.")
        lower = w.rounded(fill.target.lower, a.answer.mean.width, a.unit)
        return [w.paragraph([text.format(lower=lower), _why_a_range(a, packer, fill)])]
    return [w.paragraph([_target(a, packer, fill), _giveaway(a, packer, fill)])]


def answers(a: Analysis) -> list[tuple[str, str]]:
    """Questions with their answers."""
    assert a.packer
    packer, rows = a.packer, []
    if fill := packer.fill:
        rows.append((_("What sets the fill target?"), _rules(a, packer, fill)))
        rows.append((_("At today's setting"), _today(a, fill)))
    rows.append((_("Would the lots pass an inspection?"), _inspection(a, packer)))
    return rows


def cautions(a: Analysis) -> str:
    """Faults that no setting of the filler cures."""
    assert a.packer
    packer, lots, found = a.packer, a.lots, []
    if packer.limits and (n := int(packer.binding_limits[-1].seen_under.sum())):
        found.append(
            ngettext(
                "{n} pack weighed less than {weight}, which no pack should.",
                "{n} packs weighed less than {weight}, which no pack should.",
                n,
                weight=w.amount(packer.binding_limits[-1].weight, a.unit, 4),
            )
        )
    light = _light(a)
    beyond_chance = light.mean() > 1 - LOTS_THAT_MEET and light.sum() > 1
    if packer.fill and (beyond_chance or a.answer.slips):
        found.append(
            _(
                "The fill target is for a line that runs as usual. It leaves no room for packs "
                "that were set apart, or for lots far under the usual range: find their cause."
            )
        )
    if erratic := np.flatnonzero(lots.widening > 1).tolist():
        names = w.listed((lots.names[lot] for lot in reversed(erratic)), MOST_NAMED)
        found.append(_("Packs vary much more than usual in {lots}.", lots=names))
    return w.paragraph(found)


def _is_open_ended(a: Analysis, packer: Packer, fill: FillTarget) -> bool:
    return not packer.is_sharp and fill.target.width > NO_USE * (a.label or 0)


def _light(a: Analysis) -> Array:
    return a.lots.unusual & (a.lots.judged_mean < a.lots.usual.level)


def _target(a: Analysis, packer: Packer, fill: FillTarget) -> str:
    facts = {"mass": w.mass(a.mass), "span": w.span(fill.target, a.unit)}
    if fill.rule is None and fill.target.width == 0 and not packer.doubt:
        return _("The fill target is the label itself, {label}.", label=a.label_text)
    if packer.is_sharp:
        text = _("The fill target is {target} ({mass} credible interval {span}).")
        return text.format(target=w.estimate(fill.target, a.unit), **facts)
    text = _("The fill target can only be given as a range: {span} ({mass} credible interval).")
    return w.paragraph([text.format(**facts), _why_a_range(a, packer, fill)])


def _why_a_range(a: Analysis, packer: Packer, fill: FillTarget) -> str:
    match packer.doubt:
        case "few lots":
            return _("Too few lots were weighed to show how lots differ.")
        case "single packs" | "few packs":
            return _("Too few packs share a lot to show how packs differ within one.")
        case "coarse scale":
            return _("The scale is too coarse to show how packs differ.")
        case "not converged":
            return _("The sampler did not converge.")
    assert fill.unseen and fill.unseen.share
    return _(
        "It rests on the lightest pack in {odds}, a tail that {packs} cannot show.",
        odds=f"{1 / fill.unseen.share:,.0f}",
        packs=w.packs(fill.packs),
    )


def _giveaway(a: Analysis, packer: Packer, fill: FillTarget) -> str:
    gap = fill.giveaway
    if gap.lower <= 0 <= gap.upper:
        text = _(
            "Today's average may be on either side of it: from {short} a pack short to {over} over."
        )
        ends = {"short": -gap.lower, "over": gap.upper}
        text = text.format(**{k: w.rounded(x, gap.width, a.unit) for k, x in ends.items()})
        if not (yearly := _yearly(a, packer, gap)):
            return text
        total, unit = yearly
        ends = {"short": -total.lower, "over": total.upper}
        by_year = _("In a year, that is from {short} short to {over} over.")
        by_year = by_year.format(**{k: w.rounded(x, total.width, unit) for k, x in ends.items()})
        return w.paragraph([text, by_year])

    size = gap if gap.lower > 0 else Interval(-gap.estimate, -gap.upper, -gap.lower)
    amount = _amount(size, a.unit, packer.is_sharp)
    if gap.lower > 0:
        text = _("Today's setting gives away {amount} a pack.", amount=amount)
    else:
        text = _("Today's setting falls short of it by {amount} a pack.", amount=amount)
    if not (yearly := _yearly(a, packer, size)):
        return text
    by_year = _(
        "At {packs} a year, that is {amount}.",
        packs=w.packs(packer.settings.packs_a_year or 0),
        amount=_amount(*yearly, packer.is_sharp),
    )
    return w.paragraph([text, by_year])


def _yearly(a: Analysis, packer: Packer, a_pack: Interval) -> tuple[Interval, Unit] | None:
    if not (packs := packer.settings.packs_a_year):
        return None
    return Interval(*(packs * value for value in a_pack)), BY_THE_YEAR[a.unit.base]


def _amount(interval: Interval, unit: Unit, sharp: bool) -> str:
    span = w.span(interval, unit)
    return w.bracketed(w.estimate(interval, unit), span) if sharp else span


def _rules(a: Analysis, packer: Packer, fill: FillTarget) -> str:
    meaning = _(
        "It is the lowest long-run average at which {share} of lots have {rules}.",
        share=w.mass(LOTS_THAT_MEET),
        rules=w.listed(_rule(rule, a.unit) for rule in packer.rules),
    )
    if fill.rule is None:
        which = _("That would allow an average under the label, so the label sets it.")
    elif len(packer.rules) > 1:
        which = _("The hardest of these to meet here is {rule}.", rule=_rule(fill.rule, a.unit))
    else:
        which = ""
    if packer.is_sharp:
        advice = _("To be safe, set the filler at {upper}, the top of the target's interval.")
    elif _is_open_ended(a, packer, fill):
        advice = _("Weigh more lots, of several packs each, before moving the filler by it.")
    else:
        advice = _(
            "The safe end of the range is {upper}. More lots, of several packs each, narrow it."
        )
    upper = w.estimate(fill.target._replace(estimate=fill.target.upper), a.unit)
    return w.paragraph([meaning, which, advice.format(upper=upper) if fill.target.width else ""])


def _rule(rule: Rule, unit: Unit) -> str:
    weight = w.amount(rule.weight, unit, 4)
    if rule.share is None:
        return _("an average of at least {weight}", weight=weight)
    return _(
        "at most 1 pack in {odds} under {weight}", odds=f"{1 / rule.share:,.0f}", weight=weight
    )


def _today(a: Analysis, fill: FillTarget) -> str:
    if fill.lots_meeting.width > w.NO_ANSWER:
        return _("These packs cannot yet show how many lots meet the rules.")
    share = _(
        "While the line runs as usual, the share of lots that meet the rules is {span} "
        "({mass} credible interval).",
        span=w.chance_span(fill.lots_meeting),
        mass=w.mass(a.mass),
    )
    mishaps = _("That does not foresee more lots like those that were unusually light.")
    return w.paragraph([share, mishaps if _light(a).any() else ""])


def _inspection(a: Analysis, packer: Packer) -> str:
    if not packer.limits:
        return _("The tolerance sets no limit for this label, so no test can be worked out.")
    if packer.plan is None or packer.p_pass is None:
        return _(
            "The sampling plans start at lots of {packs}, so no chance of passing is given.",
            packs=w.packs(inspection.SMALLEST_LOT),
        )
    return w.paragraph([_chances(a, packer.p_pass), _plan(a, packer, packer.plan)])


def _chances(a: Analysis, chances: Floats) -> str:
    at_risk = [lot for lot in np.argsort(chances).tolist() if chances[lot] < AT_RISK]
    if len(chances) == 1:
        return _("The chance that this lot would pass is {chance}.", chance=w.chance(chances[0]))
    if not at_risk:
        return _("Every lot has a chance of {chance} or more.", chance=w.mass(AT_RISK))
    named = (w.bracketed(w.name(a.lots.names[lot]), w.chance(chances[lot])) for lot in at_risk)
    return ngettext(
        "{n} of the {lots} has less than a {chance} chance: {names}.",
        "{n} of the {lots} have less than a {chance} chance: {names}.",
        len(at_risk),
        lots=w.lots(len(chances)),
        chance=w.mass(AT_RISK),
        names=w.listed(named, MOST_NAMED),
    )


def _plan(a: Analysis, packer: Packer, plan: inspection.Plan) -> str:
    limit = w.amount(packer.limits[0].weight, a.unit, 4)
    if plan.allowance is None:
        test = _(
            "Here a lot passes if none of {packs}, freshly drawn, is under {limit}.",
            packs=w.packs(plan.first),
            limit=limit,
        )
    else:
        test = _(
            "The test is the EU's: a fresh sample of {packs}, doubled if in doubt, is judged by "
            "its count under {limit} and by its average.",
            packs=w.packs(plan.first),
            limit=limit,
        )
    if packer.settings.lot_size:
        return test
    assumed = _(
        "Lots are taken to hold {packs}; set 'packer: lot_size' in config.yaml if yours differ.",
        packs=w.packs(inspection.ASSUMED_LOT),
    )
    return w.paragraph([test, assumed])


def method(study: Study) -> str:
    if not study.overview.config.packer:
        return ""
    return _(
        "Lot means are taken as normal, and as differing at least a little. Within a lot, packs "
        "are normal, with a prior probability of {normal}, or follow the skewed model, which is "
        "fitted to their distances from their lot's mean. A lot's chance of passing comes from "
        "{inspections} simulated inspections, with the doubt about its mean, the spread and the "
        "shape. The EU's test is that of Directive 76/211/EEC. The fill target is this program's "
        "own definition, not the law's.",
        normal=w.mass(within_lots.PRIOR_NORMAL),
        inspections=f"{inspection.INSPECTIONS:,}",
    )
