"""What the reader must know beside a headline."""

from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.queries import DateQuery, Rows

MOST_NAMED = 5  # slips or rows, in one sentence
NOTABLE_TARE = 0.1  # its standard error, as a share of the width of the mean's interval


def alerts(a: Analysis) -> list[str]:
    """What may make the headline wrong, and wants a look at the sheet or the config."""
    found = [_label_query(a), *map(_date_query, a.answer.queries.dates[:MOST_NAMED]), _slips(a)]
    if (more := len(a.answer.queries.dates) - MOST_NAMED) > 0:
        found.append(
            ngettext(
                "{n} more stretch of dates looks as odd.",
                "{n} more stretches of dates look as odd.",
                more,
            )
        )
    if not a.answer.converged:
        found.append(_("The sampler did not converge, so do not rely on these answers."))
    if any(change.by_row_order for change in a.answer.history.changes):
        found.append(
            _(
                "These packs have no dates, so the order of the rows was taken as time. If it is "
                "not, set 'find_changes: false' in config.yaml to use them all."
            )
        )
    return [text for text in found if text]


def limits(a: Analysis) -> list[str]:
    """What these packs cannot show well."""
    answer = a.answer
    if answer.scale_hides_spread:
        step = w.amount(answer.step, a.unit, 3)
        return [
            _("The scale (steps of {step}) is too coarse to show the packs' spread.", step=step)
        ]
    found = [shared_tare(a)] if answer.tare_sd > NOTABLE_TARE * answer.mean.width else []
    if answer.moves_with_prior:
        found.append(
            _(
                "With so few packs or lots, the interval rests partly on the prior: "
                "what is assumed before any pack is weighed."
            )
        )
    if not answer.check.passes(answer.choice.model):
        found.append(
            _("The model fits these packs poorly; for single packs, trust the counts seen.")
        )
    return found


def shared_tare(a: Analysis) -> str:
    if not a.answer.tare_sd:
        return ""
    return _(
        "The packs share one tare, the average of a few empty packs. Its standard error of {sd} "
        "is in the average's interval, and only weighing more empty packs lessens it.",
        sd=w.amount(a.answer.tare_sd, a.unit, 2),
    )


def one_lot() -> str:
    """They *count* as one: undated packs of one file may well come from several."""
    return _("All the packs count as one lot, so this speaks for that lot alone.")


def line(file: str, number: int) -> str:
    return _("line {line} of {file}", line=number, file=w.name(file))


def _rows(rows: Rows) -> str:
    if rows.first_line == rows.last_line:
        return line(rows.file, rows.first_line)
    return _(
        "lines {first} to {last} of {file}",
        first=rows.first_line,
        last=rows.last_line,
        file=w.name(rows.file),
    )


def _label_query(a: Analysis) -> str:
    if not (query := a.answer.queries.label):
        return ""
    return _(
        "Check the label: {label} is far from the {typical} weighed on {rows}. "
        "A digit or the unit may be mistyped, so this product is not ranked.",
        label=a.label_text,
        typical=w.amount(query.typical, a.unit, 4),
        rows=w.listed(map(_rows, query.rows), MOST_NAMED),
    )


def _date_query(query: DateQuery) -> str:
    facts = {"rows": _rows(query.rows), "date": w.day(query.date)}
    if query.years < 0:
        return ngettext(
            "Check the year on {rows}: {date} is {n} year before the rows around it. "
            "The dates were used as typed, so a wrong one can hide a change or turn it round.",
            "Check the year on {rows}: {date} is {n} years before the rows around it. "
            "The dates were used as typed, so a wrong one can hide a change or turn it round.",
            -query.years,
            **facts,
        )
    return ngettext(
        "Check the year on {rows}: {date} is {n} year after the rows around it. "
        "The dates were used as typed, so a wrong one can hide a change or turn it round.",
        "Check the year on {rows}: {date} is {n} years after the rows around it. "
        "The dates were used as typed, so a wrong one can hide a change or turn it round.",
        query.years,
        **facts,
    )


def _slips(a: Analysis) -> str:
    slips, mean = a.answer.slips, a.answer.mean_with_slips
    if not (n := len(slips)):
        return ""
    named = [
        _("{weight} on {line}", weight=w.amount(s.weight, a.unit), line=line(s.file, s.line))
        for s in slips
    ]
    which = ngettext(
        "{n} pack is far from all the rest, and is set apart: {packs}.",
        "{n} packs are far from all the rest, and are set apart: {packs}.",
        n,
        packs=w.listed(named, MOST_NAMED),
    )
    cure = ngettext(
        "If it is right, give the product a 'plausible' range in config.yaml that includes it.",
        "If they are right, give the product a 'plausible' range in config.yaml to include them.",
        n,
    )
    if mean is None:  # they came before today's level
        return w.paragraph([which, cure])
    average = ngettext(
        "With it, the plain average is {mean}.",
        "With them, the plain average is {mean}.",
        n,
        mean=w.rounded(mean, a.answer.mean.width, a.unit),
    )
    return w.paragraph([which, average, cure])
