"""Tell how a product's level has moved: its steps, drifts, passing spells and fresh departures."""

import numpy as np

from chocobayes.config.units import Unit
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.movement import LIKELY, Event, Movement
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study

MOST_TOLD = 2  # earlier changes; the rest are in changes.csv
FEWEST_OCCASIONS, FEWEST_PACKS = 4, 12  # with fewer, finding no change says little
FEWEST_PERIODS = 3  # a drift is told by the longest unit of time that it has lasted so many of


def findings(study: Study) -> list[Finding]:
    """Name what has moved. A product under its label has this in the level's own finding."""
    found = []
    for a in study.current:
        if (told := news(a)) and a.answer.verdict != "under":
            fell = (event := a.answer.movement.latest) and event.is_fall
            urgency = Urgency.FELL if fell else Urgency.NOTABLE
            found.append(Finding(told, urgency, "changes", a.name))
    return found


def news(a: Analysis) -> str:
    """Tell the latest movement with the product's name, or nothing if there is none."""
    movement = a.answer.movement
    if movement.wander:
        lowest, highest, _gap = w.step(*movement.wander, a.answer.mean.width, a.unit)
        text = _("{name} has gone up and down between {lowest} and {highest}.")
        return text.format(name=w.name(a.name), lowest=lowest, highest=highest)
    if not (event := movement.latest):
        return ""
    if event.kind == "departure":
        return _departure(event, a)
    if event.is_sure and all(change.kind == "step" for change in movement.changes):
        # The level has stood still since, so the step ends at the headline's own average.
        event = event._replace(after=a.answer.mean.estimate)
    return _change(event, a)


def earlier(a: Analysis) -> str:
    """Answer whether it changed, apart from the news. Say nothing where the packs cannot show."""
    movement = a.answer.movement
    changes = [event for event in movement.changes if not _is_news(event, movement)]
    told = [_change(event, a) for event in changes[-MOST_TOLD:]]
    if len(changes) > MOST_TOLD:
        told.append(_("All {n} changes are in changes.csv.", n=len(movement.changes)))
    watched = len(a.answer.level.path.first_pack) >= FEWEST_OCCASIONS and a.n >= FEWEST_PACKS
    if watched and not movement.has_news and movement.p_changed is not None:
        if movement.p_changed > LIKELY:
            text = _("Too early to tell: the probability of a lasting change is {chance}.")
        else:
            text = _("No lasting change was found (the probability of one is {chance}).")
        told.append(text.format(chance=w.chance(movement.p_changed)))
    return w.paragraph([*told, _excursions(a)])


def moment(event: Event, movement: Movement) -> str:
    """Say when an event began: by its date, or else by its numbered lot, or else by its pack."""
    if not np.isnat(event.date):
        return w.dated(event.date, movement.best_before)
    if movement.order == "lots":
        return _("lot {name}", name=w.name(event.lot))
    return _pack(event)


def position(event: Event, movement: Movement) -> str:
    """Say where an event began, with its pack's number as well as its moment."""
    pack, when = _pack(event), moment(event, movement)
    return pack if pack == when else w.bracketed(pack, when)


def _is_news(event: Event, movement: Movement) -> bool:
    departure = movement.departure
    return event == movement.latest or bool(departure and event.first_pack >= departure.first_pack)


def _pack(event: Event) -> str:
    return _("pack {number}", number=f"{event.first_pack + 1:,}")


def _change(event: Event, a: Analysis) -> str:
    movement, width = a.answer.movement, a.answer.mean.width
    before, after, gap = w.step(event.before, event.after, width, a.unit)
    is_last = event.first_pack == movement.changes[-1].first_pack
    if event.kind == "step":
        fell = _("{name} fell by {gap} at {place}, from {before} to {after}.")
        rose = _("{name} rose by {gap} at {place}, from {before} to {after}.")
    elif event.kind == "drift" and not is_last:
        fell = _("Between steps, {name} has been falling by about {rate} since {moment}.")
        rose = _("Between steps, {name} has been rising by about {rate} since {moment}.")
    elif event.kind == "drift":
        fell = _("{name} has been falling by about {rate} since {moment}.")
        rose = _("{name} has been rising by about {rate} since {moment}.")
    else:
        fell = _("{name} has fallen by about {gap} since {moment}.")
        rose = _("{name} has risen by about {gap} since {moment}.")
    if not event.is_sure:
        fell = _("{name} may have fallen by about {gap} since {moment} (probability {chance}).")
        rose = _("{name} may have risen by about {gap} since {moment} (probability {chance}).")
    # A drift's `before` leaves out any steps on the way, so with those it is not what was held.
    then = _("It held {before} then.") if event.kind != "step" and is_last else ""
    return w.paragraph([fell if event.is_fall else rose, then]).format(
        name=w.name(a.name),
        gap=gap,
        before=before,
        after=after,
        rate=_rate(event, a.unit),
        place=position(event, movement),
        moment=moment(event, movement),
        chance=w.chance(event.probability),
    )


def _rate(event: Event, unit: Unit) -> str:
    """Write the average speed of a drift, to two digits at most."""
    periods = {
        _("{amount} a year"): event.days / 365.25,
        _("{amount} a month"): event.days / 30.44,
        _("{amount} a day"): event.days,
        _("{amount} an hour"): event.days * 24,
    }
    if not event.days > 0:
        periods = {_("{amount} a lot"): max(event.lots - 1, 1)}
    lasted = [text for text, count in periods.items() if count >= FEWEST_PERIODS]
    text = lasted[0] if lasted else list(periods)[-1]
    speed = abs(event.after - event.before) / periods[text]
    digits = 2 if f"{speed / unit.size:e}"[0] == "1" else 1
    return text.format(amount=w.amount(speed, unit, digits))


def _departure(event: Event, a: Analysis) -> str:
    level, movement = a.answer.level, a.answer.movement
    before, after, _gap = w.step(event.before, event.after, 2 * a.answer.pack_sd.estimate, a.unit)
    facts = {"name": w.name(a.name), "before": before, "after": after}
    facts |= {"chance": w.chance(event.probability), "moment": moment(event, movement)}
    if level.occasion_of_pack[event.first_pack] == 1:  # One earlier lot shows no usual level.
        fell = _(
            "{name} held {before} at first and {after} from {moment}, so it may have shrunk "
            "(probability {chance})."
        )
        rose = _(
            "{name} held {before} at first and {after} from {moment}, so it may have grown "
            "(probability {chance})."
        )
        return (fell if event.is_fall else rose).format(**facts)
    if event.lots == len(set(level.occasion_of_pack[event.first_pack :])):
        latest = ngettext(
            "{name} usually holds {before}, but its latest lot holds {after}.",
            "{name} usually holds {before}, but its latest {n} lots hold {after}.",
            event.lots,
            **facts,
        )
    else:
        latest = _("{name} usually holds {before}, but since {moment} it holds {after}.", **facts)
    lasts = _("It is too early to know whether that will last (probability {chance}).", **facts)
    return w.paragraph([latest, lasts])


def _excursions(a: Analysis) -> str:
    movement = a.answer.movement
    if not (spells := movement.excursions):
        return ""
    event = max(spells, key=lambda spell: abs(spell.after - spell.before))
    told = _(
        "From {place}, {packs} held about {amount}, and then the weight came back.",
        place=position(event, movement),
        packs=w.packs(event.packs),
        amount=w.rounded(event.after, abs(event.after - event.before), a.unit),
    )
    others = _("The timeline shows all {n} such spells.", n=len(spells))
    return w.paragraph([told, others if len(spells) > 1 else ""])
