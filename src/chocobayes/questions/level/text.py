"""A product's answers in plain sentences."""

from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.changes import text as changes
from chocobayes.questions.level import cautions
from chocobayes.questions.level.fit import Shortfall
from chocobayes.questions.level.history.trace import DOUBT
from chocobayes.questions.ranking.fit import standing

MOST_FROM_ONE_LOT = 1000  # packs; nobody is told to weigh more than this of a single lot


def headline(a: Analysis) -> str:
    return w.paragraph([_holds(a), _scope(a)])


def _source(a: Analysis) -> str:
    """What the answer rests on."""
    packs, lots = a.answer.packs, a.answer.lots
    if lots in (1, packs):
        return w.packs(packs)
    return _("{packs} in {lots}", packs=w.packs(packs), lots=w.lots(lots))


def answers(a: Analysis) -> list[tuple[str, str]]:
    """Questions with their answers."""
    answer, rows = a.answer, []
    if a.margins and not a.answer.queries.label:
        rows.append((_("Against the label"), _margin(a)))
    rows.append((_("The next pack"), _next_pack(a)))
    if answer.under_label and not a.answer.queries.label:
        rows.append((_("Packs under the label"), _shortfall(answer.under_label, a)))
    if (limit := answer.under_limit) and not a.answer.queries.label:
        weight = w.amount(limit.weight, a.unit, 5)
        question = _("Packs under {weight}, the least that the tolerance allows", weight=weight)
        rows.append((question, _shortfall(limit, a)))
    changed = _("Did it change under this label?") if a.family else _("Did it change?")
    rows.append((changed, changes.history(a)))
    rows.append((_("Is it worth weighing more?"), _more_weighing(a)))
    return rows


def _holds(a: Analysis) -> str:
    mean = a.answer.mean
    facts = {
        "name": w.name(a.name),
        "mean": w.estimate(mean, a.unit),
        "mass": w.mass(a.mass),
        "span": w.span(mean, a.unit, clear_of=a.label or 0),
        "source": _source(a),
        "label": a.label_text,
        "gap": _gap(a),
    }
    match standing(a):
        case "over":
            text = _(
                "{name} holds {mean} on average ({mass} credible interval {span}, from {source}), "
                "about {gap} over its {label} label."
            )
        case "under":
            text = _(
                "{name} holds {mean} on average ({mass} credible interval {span}, from {source}), "
                "about {gap} under its {label} label."
            )
        case "unclear":
            text = _(
                "{name} holds {mean} on average ({mass} credible interval {span}, from {source}), "
                "which cannot yet be told apart from its {label} label."
            )
        case "queried":
            text = _(
                "{name} holds {mean} on average ({mass} credible interval {span}, from {source})."
            )
        case "no label":
            text = _(
                "{name} holds {mean} on average ({mass} credible interval {span}, from {source}); "
                "it has no label to compare with."
            )
    return text.format(**facts)


def _gap(a: Analysis) -> str:
    """From the label to the mean as it is printed, so that the reader's subtraction agrees."""
    mean, size = a.answer.mean, a.unit.size
    digits = w.decimals(mean, a.unit)
    gap = abs(round(mean.estimate / size, digits) - (a.label or 0) / size)
    return w.with_unit(w.number(gap, digits), a.unit)


def _scope(a: Analysis) -> str:
    answer, told = a.answer, []
    if answer.lots == 1:
        told.append(
            _("One pack speaks for its own lot alone.") if answer.packs == 1 else cautions.one_lot()
        )
    if answer.history.changes:
        if changes.is_sure(change := answer.history.changes[-1]):
            text = _("It changed at {where}, so the packs before are left out.")
        else:
            text = _("It probably changed at {where}, so this rests mainly on the packs since.")
        told.append(text.format(where=changes.place(change)))
    return w.paragraph(told)


def _margin(a: Analysis) -> str:
    assert a.margins and a.answer.chance_mean_below_label is not None
    margin, span = w.margin(a.margins[1])
    return _(
        "{margin} on average ({mass} credible interval {span}). "
        "The probability that the average is below the label is {chance}.",
        margin=margin,
        mass=w.mass(a.mass),
        span=span,
        chance=w.chance(a.answer.chance_mean_below_label),
    )


def _next_pack(a: Analysis) -> str:
    text = (
        _("{span}, with {mass} probability, if it is of the same lot. Other lots may differ more.")
        if a.answer.lots == 1
        else _("{span}, with {mass} probability, for one pack from a new lot.")
    )
    return text.format(span=w.span(a.answer.next_pack, a.unit), mass=w.mass(a.mass))


def _shortfall(shortfall: Shortfall, a: Analysis) -> str:
    seen = _("Seen: {n} of {total}.", n=f"{shortfall.observed:,}", total=f"{shortfall.seen_in:,}")
    return w.paragraph([_share(shortfall, a.mass), seen, _why_they_differ(shortfall, a)])


def _share(shortfall: Shortfall, mass: float) -> str:
    """A mean share can lie outside its interval, drawn by a slim chance of a far wider spread.

    The interval's end then says more than the estimate, and does not contradict itself.
    """
    share = shortfall.share
    if share.width > w.NO_ANSWER:
        return _("These packs cannot show the share.")
    if share.estimate < w.LEAST_CHANCE or share.estimate > share.upper:
        bound = w.chance(max(share.upper, w.LEAST_CHANCE))
        return _("Probably no more than {share}.", share=bound)
    if share.estimate > 1 - w.LEAST_CHANCE or share.estimate < share.lower:
        bound = w.chance(min(share.lower, 1 - w.LEAST_CHANCE))
        return _("Probably at least {share}.", share=bound)
    return _(
        "Estimated share: {share} ({mass} credible interval {span}).",
        share=w.chance(share.estimate),
        mass=w.mass(mass),
        span=w.chance_span(share),
    )


def _why_they_differ(shortfall: Shortfall, a: Analysis) -> str:
    told = []
    if shortfall.seen_in > a.answer.packs:
        told.append(_("The count includes what is set apart; the estimate does not."))
    if shortfall.on_the_line:
        told.append(
            ngettext(
                "Another {n} reads exactly {weight}. The scale rounds, so it may be just under, "
                "and the estimate allows for that.",
                "Another {n} read exactly {weight}. The scale rounds, so some may be just under, "
                "and the estimate allows for that.",
                shortfall.on_the_line,
                weight=w.amount(shortfall.weight, a.unit, 5),
            )
        )
    seen, share = shortfall.observed / shortfall.seen_in, shortfall.share
    if not told and 0 < seen < 1 and not share.lower <= seen <= share.upper:
        told.append(_("The estimate is for packs not yet seen, so it need not match the count."))
    return w.paragraph(told)


def _more_weighing(a: Analysis) -> str:
    answer = a.answer
    goal = "±" + w.amount(answer.precision, a.unit, 2)
    if answer.packs_needed is None:
        if answer.scale_hides_spread and answer.packs > 2:
            return _("Use a finer scale first: more packs on this one would add little.")
        if answer.tare_sd and answer.packs > 2:
            return _(
                "Weigh more empty packs first: the doubt about the shared tare is over {goal}.",
                goal=goal,
            )
        return _("Yes. Weigh at least three packs in all, from different lots if you can.")
    packs, lots = w.round_count(answer.packs_needed), w.round_count(answer.lots_needed or 0)
    if answer.lots == 1:
        others = _("Yes, from other lots: no number of packs from this one shows how lots differ.")
        this_lot = ngettext(
            "For this lot alone, about {n} more pack would pin the average to {goal}.",
            "For this lot alone, about {n} more packs would pin the average to {goal}.",
            packs,
            goal=goal,
        )
        return w.paragraph([others, this_lot if 0 < packs <= MOST_FROM_ONE_LOT else ""])
    if not packs:
        return _("No need: these packs pin the average to within {goal}.", goal=goal)
    enough = ngettext(
        "Pinning the average to {goal} would take about {n} more pack, from {lots} not yet seen.",
        "Pinning the average to {goal} would take about {n} more packs, from {lots} not yet seen.",
        packs,
        lots=w.lots(lots),
        goal=goal,
    )
    told = [_what_is_open(a), enough]
    if not (answer.more_packs_would_do or answer.lots_are_single_packs):
        told.append(_("More packs from the same lots would not do."))
    return w.paragraph(told)


def _what_is_open(a: Analysis) -> str:
    """The precision often takes hundreds of packs, long after the label's question is settled."""
    history = a.answer.history
    if history.changes:
        change_in_doubt = not changes.is_sure(history.changes[-1])
    else:
        change_in_doubt = (history.p_changed or 0) > DOUBT
    if change_in_doubt:
        return _("Yes, to see whether it has changed.")
    if standing(a) == "unclear":
        return _("Yes, as it may be over or under its label.")
    return _("Only for finer figures, or to watch for a change.")
