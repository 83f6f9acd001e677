"""A packer's answers in plain sentences: first over all products, and then for each."""

from typing import NamedTuple

from chocobayes.config.tolerance import Rule
from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.lots.text import average
from chocobayes.questions.packer.advice import ADVICE
from chocobayes.questions.packer.inspection import ASSUMED_LOT, SMALLEST_LOT
from chocobayes.questions.packer.setting import LOTS_THAT_MEET
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study

MOST_EARLIER, MOST_ON_CONSOLE = 8, 20


class Row(NamedTuple):
    """One lot on the first screen."""

    a: Analysis
    lot: int

    @property
    def name(self) -> str:
        """The lot's name."""
        return w.name(self.a.lots.names[self.lot])

    @property
    def advice(self) -> str:
        """What to do with it, as in lots.csv."""
        return ADVICE[self.a.packer.reasons[self.lot]]

    @property
    def instruction(self) -> str:
        """What to do with it, for the reader."""
        return {"ship": _("Ship."), "recheck": _("Recheck."), "hold": _("Hold.")}[self.advice]

    @property
    def reason(self) -> str:
        """Why, in a sentence."""
        a, lot, packer = self.a, self.lot, self.a.packer
        reason = packer.reasons[lot]
        if reason == "forbidden pack":
            return ngettext(
                "{n} pack weighed less than {weight}, which no pack should.",
                "{n} packs weighed less than {weight}, which no pack should.",
                int(packer.forbidden.seen_under[lot]),
                weight=w.amount(packer.forbidden.weight, a.unit, 4),
            )
        if reason == "light spell":
            return _("Part of it was filled under the label.")
        if reason == "erratic":
            return _("Its packs vary much more than usual.")
        light = _("Its packs average {mean}, which is under the label.", mean=average(a, lot))
        if reason in ("surely light", "light average"):
            return light
        if packer.plan:
            text = _("Its chance of passing is {chance}.")
        else:
            text = _("Its chance of meeting the rules is {chance}.")
        is_light = reason == "fails" and a.lots.average[lot] < (a.label or 0)
        chance = text.format(chance=w.chance(packer.chance[lot]))
        return w.paragraph([light if is_light else "", chance])


def latest_lots(study: Study) -> list[Row]:
    """Return each product's latest lot, those to hold first."""
    return _by_urgency([Row(a, len(a.lots.n) - 1) for a in study.current if a.packer])


def earlier_lots(study: Study) -> tuple[list[Row], str]:
    """Return the earlier lots most at risk, newest first, and a sentence on any others."""
    rows = [
        Row(a, lot)
        for a in study.current
        if a.packer
        for lot, advice in enumerate(a.packer.advice[:-1])
        if advice != "ship"
    ]
    rows = _by_urgency(sorted(rows, key=lambda row: len(row.a.lots.n) - row.lot))
    if (more := len(rows) - MOST_EARLIER) < 2:
        return rows, ""
    return rows[:MOST_EARLIER], _("{n} more are in lots.csv.", n=f"{more:,}")


def _by_urgency(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: ["hold", "recheck", "ship"].index(row.advice))


def written_setting(a: Analysis) -> tuple[str, str]:
    """Write the setting and its distance from today's average, so that they add up as printed."""
    today, width = a.answer.mean.estimate, min(a.answer.mean.width, a.answer.pack_sd.estimate)
    return w.step(today, a.packer.fill_advice, width, a.unit)[1:]


def filler(a: Analysis, currency: str) -> tuple[str, str]:
    """Say how far to move the filler, and what that saves or costs."""
    packer, today = a.packer, a.answer.mean
    if packer.fill_advice is None:
        return _("Weigh more lots first."), ""
    setting, distance = written_setting(a)
    # While it is not known where the filler stands, a distance could send it the wrong way.
    if a.answer.movement.departure or (a.lots.light[-1] and packer.adjust_by < 0):
        return _("Check it first. It should average {setting}.", setting=setting), ""
    # It is lowered only if it is clearly high, but raised unless the gap is slight.
    if today.lower <= packer.fill_advice <= today.estimate + today.width / 10:
        return _("Leave it. It should average {setting}.", setting=setting), _why_rough(a)
    if packer.adjust_by < 0:
        move = _("Lower it by {distance}, to {setting}.", distance=distance, setting=setting)
    else:
        move = _("Raise it by {distance}, to {setting}.", distance=distance, setting=setting)
    return move, _why_rough(a) or _yearly(a, currency)


def _why_rough(a: Analysis) -> str:
    return {
        None: "",
        "few lots": _("This is rough, as few lots were weighed."),
        "few packs": _("This is rough, as few packs were weighed from each lot."),
        "coarse scale": _("This is rough, as the scale is too coarse to show how packs differ."),
    }[a.packer.doubt]


def _yearly(a: Analysis, currency: str) -> str:
    packer = a.packer
    if not (yearly := packer.yearly_giveaway):
        return ""
    symbol = "kg" if a.unit.base == "g" or packer.density else "l"
    amount = f"{w.plain(abs(yearly), 2)} {symbol}"
    if cost := packer.giveaway_cost:
        money = w.money(abs(cost), currency, w.places(abs(cost) / 2))
        amount = w.bracketed(amount, money if currency else _("worth {money}", money=money))
    if yearly > 0:
        return _("Today's setting gives away about {amount} a year.", amount=amount)
    return _("That takes about {amount} more a year.", amount=amount)


def assumptions(study: Study) -> str:
    """Say once for the page which test is meant, and what the settings rest on."""
    packers = [a.packer for a in study.current if a.packer]
    plans = [packer.plan for packer in packers if packer.plan]
    unlabelled = [
        a.name
        for a in study.current
        if not a.label and study.config.packer_of(study.config.entry_of(a.name))
    ]
    told = []
    if any(plan.allowance for plan in plans):
        told.append(
            _(
                "Passing means the EU's non-destructive test, in which a lot at the end of a line "
                "is an hour's output."
            )
        )
    if any(plan.allowance is None for plan in plans):
        told.append(_("Under Japan's tolerance, a lot passes if no pack in a sample is short."))
    if any(packer.plan and not packer.config.lot_size for packer in packers):
        text = _("With no lot_size given, a lot is taken to hold {packs}.")
        told.append(text.format(packs=w.packs(ASSUMED_LOT)))
    if any(packer.limits and not packer.plan for packer in packers):
        told.append(_("The sampling plans start at lots of {packs}.", packs=w.packs(SMALLEST_LOT)))
    if packers:
        told.append(_("Packs are taken to follow a normal curve, unless they show a long tail."))
    if unlabelled:
        told.append(_("Advice on {names} needs a label weight.", names=w.listed(unlabelled)))
    return w.paragraph(told)


def findings(study: Study) -> list[Finding]:
    """Tell of each latest lot that should be held."""
    return [
        Finding(_in_full(row), Urgency.UNDER_THE_LABEL, "packer", row.a.name)
        for row in latest_lots(study)
        if row.advice == "hold"
    ]


def console_lines(study: Study) -> list[str]:
    """Give the first screen's tables as lines of text."""
    latest, (earlier, more) = latest_lots(study), earlier_lots(study)
    lines = [_("The latest lots")] if latest else []
    for row in latest[:MOST_ON_CONSOLE]:
        move = w.about(_("Filler"), w.paragraph(filler(row.a, study.config.currency)))
        lines += [f"  {_in_full(row)}", f"    {move}"]
    if len(latest) > MOST_ON_CONSOLE:
        lines.append(_("… and {n} more in the report …", n=len(latest) - MOST_ON_CONSOLE))
    if earlier:
        lines += [_("Earlier lots at risk"), *(f"  {_in_full(row)}" for row in earlier), more]
    return lines


def _in_full(row: Row) -> str:
    subject = _("{product}, lot {lot}", product=w.name(row.a.name), lot=row.name)
    return _("{name}: {text}", name=subject, text=w.paragraph([row.instruction, row.reason]))


def answers(a: Analysis) -> list[tuple[str, str]]:
    """Return the questions of a product's own section, with their answers."""
    rows = [(_("Why this setting?"), _why_this_setting(a)), (_("Capability"), _capability(a))]
    return [(question, answer) for question, answer in rows if answer]


def _why_this_setting(a: Analysis) -> str:
    packer, lots = a.packer, a.lots
    if packer.fill_advice is None:
        return ""
    if not (rule := packer.setting.rule):
        return _("The rules would allow an average under the label, so the label sets it.")
    told = [
        _(
            "It is the lowest at which {share} of new lots meet every rule, as lots vary with an "
            "sd of about {sd}. The hardest rule is {rule}.",
            share=w.mass(LOTS_THAT_MEET),
            sd=w.amount(packer.setting.lot_sd, a.unit, 2),
            rule=_rule(rule, a.unit),
        )
    ]
    if rule.share and packer.has_light_tail:
        told.append(_("The packs show a long tail of light ones, and it allows for that."))
    elif rule.share:
        told.append(_("The packs show no long tail of light ones, so none is assumed."))
    if a.answer.outliers or (lots.light & lots.limits.far).any():
        told.append(
            _("It leaves no room for packs set apart or very light lots: find their cause.")
        )
    if any(change.kind == "drift" and change.is_sure for change in a.answer.movement.changes):
        told.append(_("The level is drifting, so the filler will need setting again."))
    return w.paragraph(told)


def _rule(rule: Rule, unit: Unit) -> str:
    weight = w.amount(rule.weight, unit, 4)
    if rule.share is None:
        return _("an average of at least {weight}", weight=weight)
    odds = f"{1 / rule.share:,.0f}"
    return _("at most 1 pack in {odds} under {weight}", odds=odds, weight=weight)


def _capability(a: Analysis) -> str:
    def index(name: str, value: Interval) -> str:
        estimate, span = w.estimate(value, w.BARE, least=2), w.span(value, w.BARE, least=2)
        return w.bracketed(f"{name} {estimate}", span)

    packer = a.packer
    if not packer.ppk:
        return ""
    indices = {"Cpk": packer.cpk, "Ppk": packer.ppk}
    return _(
        "{indices}, against {limits}, with {mass} intervals.",
        indices=w.listed(index(name, value) for name, value in indices.items() if value),
        limits=w.listed(w.amount(limit, a.unit, 5) for limit in packer.spec if limit),
        mass=w.mass(a.mass),
    )


def methods(study: Study) -> list[tuple[str, str]]:
    """Say how the packer's answers are worked out, if there are any."""
    if not any(a.packer for a in study.current):
        return []
    text = _(
        "The chance of passing comes from simulated inspections (Directive 76/211/EEC, annex II). "
        "The advice and the setting follow this program's own rules, not the law's. Cpk uses "
        "today's level and the sd within a lot, and Ppk the plain mean and sd of all the packs."
    )
    return [(_("For the packer"), text)]
