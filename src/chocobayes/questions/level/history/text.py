"""Whether a product changed, or its label did, in sentences."""

from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.history.record import Batch, Change
from chocobayes.questions.level.history.trace import DOUBT

MOST_EVENTS = 3  # changes or batches that are told in words
SURE = 0.9  # a change that is less probable is not told as a fact


def history(a: Analysis) -> str:
    batches = a.answer.history.batches
    told = [_verdict(a), *(_batch(batch, a) for batch in batches[-MOST_EVENTS:])]
    if len(batches) > MOST_EVENTS:
        told.append(_("The timeline shows all {n} such batches.", n=len(batches)))
    return w.paragraph(told)


def place(change: Change) -> str:
    return _pack(change.first_pack, w.day(change.date))


def latest(a: Analysis) -> str:
    """The latest change, for a list of several products."""
    change = a.answer.history.changes[-1]
    return w.about(a.name, w.paragraph([_change(change, a), doubt(change)]))


def is_sure(change: Change) -> bool:
    return change.probability >= SURE


def doubt(change: Change) -> str:
    return "" if is_sure(change) else _("That may yet prove to be only how lots vary.")


def none_found(probability: float) -> str:
    chance = w.chance(probability)
    return _("No lasting change was found (the probability of one is {chance}).", chance=chance)


def by_row_order() -> str:
    return _("The packs have no dates, so the order of the rows was taken as time.")


def _verdict(a: Analysis) -> str:
    history = a.answer.history
    chance = w.chance(history.p_changed or 0)
    match history.verdict:
        case "off":
            return _("Not looked for: 'find_changes' is off.")
        case "unordered":
            return _("There is no telling: it takes packs with different dates.")
        case "steady" if (history.p_changed or 0) > (1 - a.mass) / 2:  # enough to move an end
            return _(
                "No lasting change was found. The probability of one is {chance}, "
                "and the interval allows for it.",
                chance=chance,
            )
        case "steady":
            return none_found(history.p_changed or 0)
        case "too early" if (history.p_changed or 0) > DOUBT:
            return _(
                "Too early to tell. The probability of a lasting change is {chance}, "
                "and the interval allows for it.",
                chance=chance,
            )
        case "too early":
            return _("Too early to tell: it takes more lots to tell a change from how lots vary.")
    told = [_change(change, a) for change in history.changes[-MOST_EVENTS:]]
    told.append(doubt(history.changes[-1]))
    if len(history.changes) > MOST_EVENTS:
        told.append(_("All {n} changes are in changes.csv.", n=len(history.changes)))
    return w.paragraph(told)


def _change(change: Change, a: Analysis) -> str:
    mean = a.answer.mean
    # Today's level is told as the headline has it, with the scale's rounding allowed for.
    after = mean.estimate if change is a.answer.history.changes[-1] else change.after
    old, new, gap = w.step(change.before, after, mean.width, a.unit)
    if after < change.before:
        text = _(
            "At {where}, the average fell by {gap}, from {old} to {new} (probability {chance})."
        )
    else:
        text = _(
            "At {where}, the average rose by {gap}, from {old} to {new} (probability {chance})."
        )
    return text.format(
        where=place(change), gap=gap, old=old, new=new, chance=w.chance(change.probability)
    )


def _batch(batch: Batch, a: Analysis) -> str:
    if batch.mean < batch.level:
        text = _(
            "A light batch of {packs} from {where} averaged {mean}; the weight then came back."
        )
    else:
        text = _(
            "A heavy batch of {packs} from {where} averaged {mean}; the weight then came back."
        )
    return text.format(
        packs=w.packs(batch.stop - batch.start),
        where=_pack(batch.start, w.day(batch.date)),
        mean=w.rounded(batch.mean, abs(batch.mean - batch.level) / 2, a.unit),
    )


def _pack(index: int, day: str) -> str:
    text = _("pack {number} on {date}") if day else _("pack {number}")
    return text.format(number=f"{index + 1:,}", date=day)
