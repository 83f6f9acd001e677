"""A product's headline, its short answers, and what the first screen and the methods say of it."""

from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.changes import text as changes
from chocobayes.questions.level import basis, cautions
from chocobayes.questions.level.needed import More
from chocobayes.questions.level.shortfall import Shortfall
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study

MOST_ASKED = 1000  # packs; nobody is told to weigh more than this to settle a verdict

checks, methods = basis.checks, basis.methods


def headline(a: Analysis) -> str:
    """Say how the product has moved, what it holds now, and how that stands against its label."""
    if a.answer.prior_conflicts:
        return cautions.prior_conflict(a)
    return w.paragraph([changes.news(a), _against_label(a)])


def answers(a: Analysis) -> list[tuple[str, str]]:
    """Return the questions that these packs can answer, each with its answer."""
    answer, rows = a.answer, []
    if a.label and answer.doubt in (None, "interval", "prior") and not answer.movement.departure:
        rows.append((_("Against the label"), _margin(a)))
    rows.append((_("The next pack"), _next_pack(a)))
    if answer.under_label and not answer.queries.label:
        rows.append((_("Packs under the label"), _shortfall(answer.under_label, a)))
    if (limit := answer.under_limit) and not answer.queries.label:
        question = _("Under the tolerance, {weight}", weight=w.amount(limit.weight, a.unit, 5))
        rows.append((question, _shortfall(limit, a)))
    topic = _("Changes under this label") if a.family else _("Changes")
    rows.append((_("Other changes") if answer.movement.has_news else topic, changes.earlier(a)))
    rows.append((_("Is it worth weighing more?"), w.paragraph([_to_settle(a), _to_precision(a)])))
    return [(question, text) for question, text in rows if text]


def findings(study: Study) -> list[Finding]:
    """Name what needs checking and what is under its label, and give the shared cautions."""
    found = []
    for a in study.current:
        doubts = [cautions.prior_conflict(a), cautions.set_apart(a)]
        doubts += [w.about(a.name, text) for text in cautions.queries(a)[:1]]
        found += [Finding(text, Urgency.CHECK_THE_DATA, "level", a.name) for text in doubts if text]
        if a.answer.verdict == "under":
            told = w.paragraph([changes.news(a), _under(a)])
            found.append(Finding(told, Urgency.UNDER_THE_LABEL, "level", a.name))
    return found + cautions.shared(study.current)


def _span(a: Analysis) -> str:
    return w.span(a.answer.mean, a.unit, clear_of=a.label or 0)


def _under(a: Analysis) -> str:
    facts = {"mean": w.estimate(a.answer.mean, a.unit), "mass": w.mass(a.mass), "span": _span(a)}
    if a.answer.movement.has_news:
        text = _("It now holds {mean}, under its {label} label ({mass} credible interval {span}).")
    else:
        text = _("{name} holds {mean}, under its {label} label ({mass} credible interval {span}).")
    return text.format(name=w.name(a.name), label=a.label_text, **facts)


def _holds(a: Analysis) -> str:
    """Begin the sentence that gives today's level."""
    answer = a.answer
    if answer.movement.departure:  # The level is one of two, so no single estimate would be fair.
        text = _("Allowing for that, it now holds {span} on average ({mass} credible interval)")
    elif answer.movement.has_news and answer.recent_outliers:
        text = _("Most packs now hold {mean} on average ({basis})")
    elif answer.movement.has_news:
        text = _("It now holds {mean} on average ({basis})")
    elif answer.recent_outliers:
        text = _("Most packs of {name} hold {mean} on average ({basis})")
    else:
        text = _("{name} holds {mean} on average ({basis})")
    facts = {"mass": w.mass(a.mass), "span": _span(a)}
    return text.format(
        name=w.name(a.name),
        mean=w.estimate(answer.mean, a.unit),
        basis=_("{mass} credible interval {span}, from {source}", source=_source(a), **facts),
        **facts,
    )


def _source(a: Analysis) -> str:
    packs, lots = a.answer.packs, a.answer.lots
    if lots == packs:
        return w.packs(packs)
    return _("{packs} in {lots}", packs=w.packs(packs), lots=w.lots(lots))


def _against_label(a: Analysis) -> str:
    answer = a.answer
    match answer.doubt or answer.verdict:
        case "over" if answer.movement.departure:
            text = _("{holds}, over its {label} label.")
        case "under" if answer.movement.departure:
            text = _("{holds}, under its {label} label.")
        case "over":
            text = _("{holds}, about {gap} over its {label} label.")
        case "under":
            text = _("{holds}, about {gap} under its {label} label.")
        case "interval":
            text = _("{holds}, which cannot yet be told apart from its {label} label.")
        case "prior":
            text = _(
                "{holds}, but it takes more packs to be sure of that against its {label} label."
            )
        case "scale":
            text = _(
                "{holds} as read. That is within the scale's own error ({error}) of its "
                "{label} label."
            )
        case "dates":
            text = _(
                "{holds}, but a mistyped date could reverse how it stands to its {label} label."
            )
        case "outliers":
            return _with_outliers(a)
        case "label":
            text = _("{holds}.")
        case _:
            text = _("{holds}; it has no label to compare with.")
    error = w.amount(answer.scale_error, a.unit, 3)
    return text.format(holds=_holds(a), label=a.label_text, gap=_gap(a), error=error)


def _with_outliers(a: Analysis) -> str:
    answer, n = a.answer, a.answer.recent_outliers
    assert answer.mean_with_outliers is not None
    return ngettext(
        "{holds}, but {n} in {total} holds {weights}. All together they average {mean}, so there "
        "is no verdict on its {label} label.",
        "{holds}, but {n} in {total} hold {weights}. All together they average {mean}, so there "
        "is no verdict on its {label} label.",
        n,
        holds=_holds(a),
        total=f"{answer.packs + n:,}",
        weights=cautions.weight_range([pack.weight for pack in answer.outliers[-n:]], a.unit),
        mean=w.rounded(answer.mean_with_outliers, answer.mean.width, a.unit),
        label=a.label_text,
    )


def _gap(a: Analysis) -> str:
    """Measure from the label to the mean as printed, so that a reader's subtraction agrees."""
    mean, size = a.answer.mean, a.unit.size
    digits = w.decimals(mean, a.unit)
    gap = abs(round(mean.estimate / size, digits) - (a.label or 0) / size)
    return w.with_unit(w.number(gap, digits), a.unit)


def _margin(a: Analysis) -> str:
    assert a.margins and a.answer.chance_mean_below_label is not None
    margin, span = w.margin(a.margins[1])
    return _(
        "{margin} ({span}). The probability that the average falls short is {chance}.",
        margin=margin,
        span=span,
        chance=w.chance(a.answer.chance_mean_below_label),
    )


def _next_pack(a: Analysis) -> str:
    if a.answer.recent_outliers:
        text = _("{span}, with {mass} probability, unless it is like those set apart.")
    else:
        text = _("{span}, with {mass} probability.")
    return text.format(span=w.span(a.answer.next_pack, a.unit), mass=w.mass(a.mass))


def _shortfall(shortfall: Shortfall, a: Analysis) -> str:
    if a.answer.today.sum() < a.answer.packs:
        seen = _("Seen: {n} of the latest {total}.")
    else:
        seen = _("Seen: {n} of {total}.")
    seen = seen.format(n=f"{shortfall.observed:,}", total=f"{shortfall.seen_in:,}")
    on_the_line = ngettext(
        "Another {n} reads exactly {weight}, and may be just under.",
        "Another {n} read exactly {weight}, and may be just under.",
        shortfall.on_the_line,
        weight=w.amount(shortfall.weight, a.unit, 5),
    )
    return w.paragraph(
        [_share(shortfall.share), seen, on_the_line if shortfall.on_the_line else ""]
    )


def _share(share: Interval) -> str:
    """Tell a share, by its interval's end where the estimate is extreme or lies outside it.

    A mean share can lie outside its interval, drawn by a slim chance of a far wider spread.
    """
    if share.width > w.NO_ANSWER:
        return _("These packs cannot show the share.")
    if share.estimate < w.LEAST_CHANCE or share.estimate > share.upper:
        return _("Probably no more than {share}.", share=w.chance(max(share.upper, w.LEAST_CHANCE)))
    if share.estimate > 1 - w.LEAST_CHANCE or share.estimate < share.lower:
        return _("Probably at least {share}.", share=w.chance(min(share.lower, 1 - w.LEAST_CHANCE)))
    return _("About {share} ({span}).", share=w.chance(share.estimate), span=w.chance_span(share))


def _to_settle(a: Analysis) -> str:
    answer, latest = a.answer, a.answer.movement.latest
    if latest and not latest.is_sure:
        return _("Yes: weigh another lot, to see whether it has changed for good.")
    if answer.verdict != "unsure":
        if answer.lot_sd is None:
            return _("Only from other lots, to see how lots differ.")
        return _("No: over or under is settled.") if a.label else ""
    if (more := answer.to_settle) and more.packs <= MOST_ASKED:
        return _("Yes: about {more} would probably settle over or under.", more=_more(more))
    if answer.doubt in ("label", "own prior", "outliers", "dates"):
        return _("Not before checking what is queried above.")
    if answer.doubt == "scale":
        return _("Not on this scale, unless it is calibrated: then set 'scale_error: 0'.")
    if answer.scale_hides_spread:
        return _("Not on this scale: use a finer one.")
    if cautions.tare_matters(a):
        return _("Weigh more empty packs first.")
    return _("No: it is too close to its label for more packs to settle.")


def _to_precision(a: Analysis) -> str:
    if not a.answer.precision_is_set:
        return ""
    if (more := a.answer.to_precision) is None:
        text = _("These packs cannot show what would pin the average to {goal}.")
    elif more.packs:
        text = _("Pinning the average to {goal} would take about {more}.")
    else:
        text = _("The average is already known to within {goal}.")
    return text.format(
        goal="±" + w.amount(a.answer.precision, a.unit, 2), more=more and _more(more)
    )


def _more(more: More) -> str:
    packs = w.round_count(more.packs)
    if more.lots is None:
        return ngettext("{n} more pack", "{n} more packs", packs)
    lots = ngettext("{n} new lot", "{n} new lots", w.round_count(more.lots))
    return ngettext("{n} more pack from {lots}", "{n} more packs from {lots}", packs, lots=lots)
