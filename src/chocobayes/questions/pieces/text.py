"""A product's pieces in plain sentences."""

from chocobayes.config.units import Unit
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.changes.text import FEWEST_OCCASIONS, moment, position
from chocobayes.questions.level.movement import LIKELY, Event
from chocobayes.questions.pieces.fit import Pieces
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study

NOTABLE = 0.02  # the share by which the weight of a piece must move, to be mentioned
MOST_TOLD = 3  # clusters, miscounts or changes that are told one by one


def findings(study: Study) -> list[Finding]:
    """Name each product whose count has moved."""
    return [
        Finding(
            _change(event, a), Urgency.FELL if event.is_fall else Urgency.NOTABLE, "pieces", a.name
        )
        for a in study.current
        if a.pieces and (event := a.pieces.movement.latest)
    ]


def remarks(a: Analysis) -> list[str]:
    """Tell a movement of the count, and name the counts that were set apart."""
    if not (pieces := a.pieces):
        return []
    told = [_change(pieces.movement.latest, a)] if pieces.movement.latest else []
    if places := [
        w.bracketed(w.plain(pack.weight), w.line(pack.file, pack.line)) for pack in pieces.miscounts
    ]:
        text = ngettext(
            "A count of pieces far from the rest is set apart: {places}.",
            "Counts of pieces far from the rest are set apart: {places}.",
            len(places),
            places=w.listed(places, MOST_TOLD),
        )
        told.append(text)
    return told


def methods(study: Study) -> list[tuple[str, str]]:
    """Describe how counts are treated, if any pack was counted."""
    text = _(
        "Counts go through the same model of the level as weights. A piece weighs the packs' total "
        "over their pieces, since the last step in either."
    )
    return [(_("Pieces"), text)] if any(a.pieces for a in study.analyses) else []


def summary(a: Analysis) -> str:
    """Tell the count, the weight of a piece, any clusters, and the count's earlier movements."""
    told = [_count(a.pieces, a.mass), _piece_weight(a.pieces, a.unit), _clusters(a), *_past(a)]
    return w.paragraph(told)


def _count(pieces: Pieces, mass: float) -> str:
    fewest, most = w.plain(pieces.fewest), w.plain(pieces.most)
    if pieces.packs == 1:
        return _("{count}, in the one pack counted.", count=most)
    if fewest == most:
        return _("{count} in each of {packs}.", count=most, packs=w.packs(pieces.packs))
    return _(
        "From {fewest} to {most} a pack, and {mean} on average ({mass} credible interval {span}).",
        fewest=fewest,
        most=most,
        mean=w.estimate(pieces.mean, w.BARE),
        mass=w.mass(mass),
        span=w.span(pieces.mean, w.BARE),
    )


def _piece_weight(pieces: Pieces, unit: Unit) -> str:
    if not (after := pieces.piece_weight):
        return ""
    new, before = w.rounded(after, after / 25, unit), pieces.former_piece_weight
    if before and abs(after / before - 1) > NOTABLE:
        old = w.rounded(before, after / 25, unit)
        return _("One piece went from {old} to {new}.", old=old, new=new)
    return _("One is about {amount}.", amount=new)


def _clusters(a: Analysis) -> str:
    if not (found := a.pieces.clusters):
        return ""
    one_more = (found[-1].weight - found[0].weight) / (found[-1].pieces - found[0].pieces)
    if len(found) > MOST_TOLD:
        amount = w.rounded(one_more, one_more / 25, a.unit)
        return _("The weights cluster: each piece more adds about {amount}.", amount=amount)
    each = [
        _(
            "{weight} with {count} pieces",
            weight=w.rounded(weight, one_more, a.unit),
            count=w.plain(count),
        )
        for count, _packs, weight in found
    ]
    return _("The weights cluster: {each}.", each=w.listed(each))


def _past(a: Analysis) -> list[str]:
    movement = a.pieces.movement
    if movement.wander:
        low, high = w.counts(movement.wander[0], movement.wander[1], a.pieces.mean.width)
        return [_("The average has gone up and down between {low} and {high}.", low=low, high=high)]
    if movement.latest:
        earlier = [e for e in movement.changes if e.first_pack < movement.latest.first_pack]
        return [_change(event, a) for event in earlier[1 - MOST_TOLD :]]
    watched = movement.trend and len(a.pieces.level.path.dates) >= FEWEST_OCCASIONS
    return [_("No lasting change was found.")] if watched and movement.p_changed < LIKELY else []


def _change(event: Event, a: Analysis) -> str:
    """Tell an event with the product's name, so that it can be quoted alone."""
    movement = a.pieces.movement
    doubt = ""
    if movement.order == "none":
        doubt = _("But the rows have no order in time, so that may be only how they were listed.")
    elif event.kind == "departure":
        doubt = _("It is too early to know whether that will last (probability {chance}).")
    if doubt or (event.is_sure and event.kind == "step"):
        fell = _("{name} fell from {old} to {new} pieces a pack at {place}.")
        rose = _("{name} rose from {old} to {new} pieces a pack at {place}.")
    elif event.is_sure:
        fell = _("{name} has fallen from {old} to {new} pieces a pack since {moment}.")
        rose = _("{name} has risen from {old} to {new} pieces a pack since {moment}.")
    else:
        fell = _(
            "{name} may have fallen from {old} to {new} pieces a pack since {moment} "
            "(probability {chance})."
        )
        rose = _(
            "{name} may have risen from {old} to {new} pieces a pack since {moment} "
            "(probability {chance})."
        )
    old, new = w.counts(event.before, event.after, a.pieces.mean.width)
    chance = w.chance(event.probability)
    return w.paragraph([fell if event.is_fall else rose, doubt]).format(
        name=w.name(a.name),
        old=old,
        new=new,
        place=position(event, movement),
        moment=moment(event, movement),
        chance=chance,
    )
