"""What a reader must know beside a headline: what to check, and what the packs cannot show."""

import json

from chocobayes.config.units import Unit
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.queries import DateQuery, Rows
from chocobayes.questions.question import Finding, Urgency

MOST_NAMED = 5  # packs, rows or products, in one sentence
NOTABLE_TARE = 0.1  # its standard error, as a share of the width of the mean's interval


def alerts(a: Analysis) -> list[str]:
    """Say what may make the headline wrong, and calls for a look at the sheet or the config."""
    found = [*queries(a), _outliers(a)]
    if a.answer.prior_conflicts:
        found.append(_("Check this product's 'prior' in config.yaml, or remove it."))
    if a.answer.movement.order == "rows" and a.answer.movement.latest:
        found.append(
            _(
                "These packs have no dates, so the order of the rows was taken as time. If it is "
                "not, set 'find_changes: false' in config.yaml to use them all."
            )
        )
    return [text for text in found if text]


def limits(a: Analysis) -> list[str]:
    """Say what this product's packs cannot show well. `shared` has the limits that are common."""
    answer, found = a.answer, []
    if tare_matters(a):
        found.append(
            _(
                "The packs share one tare, whose standard error of {sd} is in the interval. Only "
                "weighing more empty packs lessens it.",
                sd=w.amount(answer.tare_sd, a.unit, 2),
            )
        )
    if answer.shape.is_fallback:
        found.append(_("The sampler did not converge, so single packs are taken as a bell curve."))
    if fits_poorly(a):
        found.append(
            _("The model fits these packs poorly; for single packs, trust the counts seen.")
        )
    return found


def shared(analyses: list[Analysis]) -> list[Finding]:
    """Give each common caution once, naming its products unless it holds for them all."""
    wrapper = _("'weight' was taken to be without the wrapper. If it includes that, give a 'tare'.")
    coarse = _("The scale is too coarse to show how the packs vary.")
    few = _("With so few packs or lots, the interval rests partly on what was assumed (the prior).")
    names_by_text = {
        wrapper: [a.name for a in analyses if a.answer.bare_weight and a.label],
        one_lot(): [a.name for a in analyses if a.answer.lot_sd is None],
        coarse: [a.name for a in analyses if a.answer.scale_hides_spread],
        few: [a.name for a in analyses if _rests_on_prior(a)],
    }
    return [
        Finding(told, Urgency.CHECK_THE_DATA if text == wrapper else Urgency.CAVEAT, "level")
        for text, told in w.said_once(names_by_text, len(analyses), MOST_NAMED).items()
    ]


def tag(a: Analysis) -> str:
    """Return the few words that matter most beside the product's row in a list, if any do."""
    answer, event = a.answer, a.answer.movement.latest
    if answer.queries.label:
        return _("check the label")
    if answer.queries.dates:
        return _("check the dates")
    if answer.prior_conflicts:
        return _("check the prior")
    if answer.outliers:
        return _("{packs} set apart", packs=w.packs(len(answer.outliers)))
    if event and not event.is_sure:
        return _("may have fallen") if event.is_fall else _("may have risen")
    if event and event.kind == "drift":
        return _("falling") if event.is_fall else _("rising")
    if event:
        return _("has fallen") if event.is_fall else _("has risen")
    if answer.movement.wander:
        return _("goes up and down")
    if answer.doubt == "prior":
        return _("too few packs to be sure")
    if answer.doubt == "scale":
        return _("within the scale's error")
    if answer.lot_sd is None:
        return w.packs(1) if answer.packs == 1 else _("one lot only")
    return ""


def queries(a: Analysis) -> list[str]:
    """Ask about a label, and then about each run of dates, that looks mistyped."""
    label, dates = a.answer.queries.label, a.answer.queries.dates
    told = [_date_query(query) for query in dates[:MOST_NAMED]]
    if (more := len(dates) - MOST_NAMED) > 0:
        told.append(
            ngettext(
                "{n} more stretch of dates looks as odd.",
                "{n} more stretches of dates look as odd.",
                more,
            )
        )
    if not label:
        return told
    check_label = _(
        "Check the label: {label} is far from the {typical} weighed on {rows}. "
        "A digit or the unit may be mistyped, so this product is not ranked.",
        label=a.label_text,
        typical=w.amount(label.typical, a.unit, 4),
        rows=w.listed(map(_rows, label.rows), MOST_NAMED),
    )
    return [check_label, *told]


def prior_conflict(a: Analysis) -> str:
    """Say that the product's own prior disagrees with its packs, if it does."""
    if not a.answer.prior_conflicts:
        return ""
    packs = a.answer.level.other_priors["flat"]
    return _(
        "The prior for {name} expects {prior}, but its packs average {mean} ({mass} credible "
        "interval {span}). As they disagree, there is no verdict.",
        name=w.name(a.name),
        prior=w.amount(a.answer.prior.centre, a.unit),
        mean=w.estimate(packs, a.unit),
        mass=w.mass(a.mass),
        span=w.span(packs, a.unit),
    )


def set_apart(a: Analysis) -> str:
    """Say in one sentence, with the product's name, which packs were set apart, if any were."""
    if not (outliers := a.answer.outliers):
        return ""
    return ngettext(
        "{n} of {total} packs of {name} holds {weights}, far from the rest, and was set apart.",
        "{n} of {total} packs of {name} hold {weights}, far from the rest, and were set apart.",
        len(outliers),
        total=f"{a.n:,}",
        name=w.name(a.name),
        weights=weight_range([pack.weight for pack in outliers], a.unit),
    )


def weight_range(weights: list[float], unit: Unit) -> str:
    """Write the least and the most of these weights."""
    least, most = (w.plain(weight / unit.size, 4) for weight in (min(weights), max(weights)))
    return w.with_unit(most, unit) if least == most else w.between(least, w.with_unit(most, unit))


def tare_matters(a: Analysis) -> bool:
    """Say whether the doubt about a shared tare is a notable part of the average's interval."""
    return a.answer.tare_sd > NOTABLE_TARE * a.answer.mean.width


def fits_poorly(a: Analysis) -> bool:
    """Say whether the packs fail the check of their shape, with no other cause already told."""
    answer = a.answer
    explained = answer.scale_hides_spread or answer.prior_conflicts
    return not (explained or answer.shape.check.passes(answer.shape.name))


def one_lot() -> str:
    """Say that the packs count as one lot, as undated ones do even if they come from several."""
    return _("The packs count as one lot, so the answer speaks for that lot alone.")


def _rests_on_prior(a: Analysis) -> bool:
    answer = a.answer
    explained = answer.scale_hides_spread or answer.prior_conflicts or answer.movement.departure
    return (answer.moves_with_prior or answer.doubt == "prior") and not explained


def _rows(rows: Rows) -> str:
    if rows.first_line == rows.last_line:
        return w.line(rows.file, rows.first_line)
    return _(
        "lines {first} to {last} of {file}",
        first=rows.first_line,
        last=rows.last_line,
        file=w.name(rows.file),
    )


def _date_query(query: DateQuery) -> str:
    facts = {"rows": _rows(query.rows), "date": w.day(query.date)}
    if query.years < 0:
        return ngettext(
            "Check the year on {rows}: {date} is {n} year before the rows around it.",
            "Check the year on {rows}: {date} is {n} years before the rows around it.",
            -query.years,
            **facts,
        )
    return ngettext(
        "Check the year on {rows}: {date} is {n} year after the rows around it.",
        "Check the year on {rows}: {date} is {n} years after the rows around it.",
        query.years,
        **facts,
    )


def _outliers(a: Analysis) -> str:
    answer = a.answer
    if not (n := len(answer.outliers)):
        return ""
    named = [
        _("{weight} on {line}", weight=w.amount(weight, a.unit), line=w.line(file, line))
        for weight, file, line in answer.outliers
    ]
    told = [
        ngettext(
            "{n} pack is far from all the rest, and is set apart: {packs}.",
            "{n} packs are far from all the rest, and are set apart: {packs}.",
            n,
            packs=w.listed(named, MOST_NAMED),
        )
    ]
    if answer.mean_with_outliers is not None and answer.doubt != "outliers":
        mean = w.rounded(answer.mean_with_outliers, answer.mean.width, a.unit)
        told.append(_("With all packs, the average is {mean}.", mean=mean))
    if marker := answer.marker:
        # JSON is also YAML, and its quotes keep any text from being misread.
        rule = json.dumps({marker.column: marker.values}, ensure_ascii=False)
        cure = _(
            "The column '{column}' marks what is set apart. To leave such rows out, put "
            "'skip_rows: {rule}' in config.yaml.",
            column=w.name(marker.column),
            rule=rule,
        )
    else:
        cure = _("If such weights are normal, give the product a 'plausible' range in config.yaml.")
    return w.paragraph([*told, cure])
