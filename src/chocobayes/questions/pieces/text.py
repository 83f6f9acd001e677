"""A product's pieces in plain sentences."""

from chocobayes.config.units import Unit
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.changes import text as changes
from chocobayes.questions.changes.text import MOST_EVENTS, place
from chocobayes.questions.groups.fit import STRAY
from chocobayes.questions.level import cautions
from chocobayes.questions.level.history.record import Change
from chocobayes.questions.pieces import FEWEST_COUNTED
from chocobayes.questions.pieces.fit import CLUSTER_GAP, STRIKING, Clusters, Pieces
from chocobayes.questions.study import Study

NOTABLE = 0.02  # the share by which the weight of a piece must move, to be mentioned
MOST_CLUSTERS = 3  # that are told one by one


def answers(a: Analysis) -> list[tuple[str, str]]:
    """Questions with their answers."""
    if not (pieces := a.pieces):
        return []
    rows = [(_("Pieces a pack"), _count(pieces, a.mass))]
    if pieces.piece_weight:
        text = _("About {amount}.", amount=_piece(pieces.piece_weight, a.unit))
        rows.append((_("One piece"), text))
    if history := _history(pieces, a.unit):
        rows.append((_("Did the count change?"), history))
    if pieces.clusters:
        rows.append((_("Why do the weights cluster?"), _clusters(pieces.clusters, a.unit)))
    return rows


def remarks(a: Analysis) -> list[str]:
    if not (a.pieces and a.pieces.miscounts):
        return []
    places = [
        w.bracketed(w.plain(count), cautions.line(file, line))
        for count, file, line in a.pieces.miscounts
    ]
    text = ngettext(
        "A count of pieces far from the rest is set apart: {places}.",
        "Counts of pieces far from the rest are set apart: {places}.",
        len(places),
        places=w.listed(places, MOST_EVENTS),
    )
    return [text]


def shrank(a: Analysis) -> list[str]:
    if not (pieces := a.pieces):
        return []
    if pieces.changes and pieces.changes[-1].after < pieces.changes[-1].before:
        return [w.about(a.name, _latest(pieces, a.unit))]
    if (change := pieces.suspected) and change.after < (1 - STRIKING) * change.before:
        return [w.about(a.name, _suspected(change, pieces))]
    return []


def is_drawn(a: Analysis) -> bool:
    values, packs = a.identify
    return len(values) > 1 and packs.sum() >= FEWEST_COUNTED


def method(study: Study) -> str:
    if not any(a.pieces for a in study.analyses):
        return ""
    return _(
        "Counts go through the same model and the same search for changes as weights, with the "
        "prior on the spread of a product that has no label. They are taken as exact. However "
        "alike they are, the average is given the doubt of one pack that is {stray} pieces off. "
        "Weights are said to cluster where packs with neighbouring counts lie over {gap} standard "
        "deviations apart.",
        stray=w.plain(STRAY),
        gap=w.plain(CLUSTER_GAP),
    )


def _count(pieces: Pieces, mass: float) -> str:
    fewest, most = w.plain(pieces.fewest), w.plain(pieces.most)
    facts = {
        "mass": w.mass(mass),
        "span": w.span(pieces.mean, w.BARE),
        "packs": w.packs(pieces.packs),
    }
    if pieces.packs == 1:
        told = [_("{count}, in the one pack counted.", count=most)]
    elif fewest == most:
        told = [
            _(
                "{count} in each of {packs} ({mass} credible interval for the average: {span}).",
                count=most,
                **facts,
            )
        ]
    else:
        told = [
            _(
                "{mean} on average ({mass} credible interval {span}, from {packs}).",
                mean=w.estimate(pieces.mean, w.BARE),
                **facts,
            ),
            _("Counts ran from {fewest} to {most}.", fewest=fewest, most=most),
        ]
    if pieces.changes:
        told.append(_("This is since the count changed."))
    if pieces.lots == 1 < pieces.packs:
        told.append(cautions.one_lot())
    return w.paragraph(told)


def _piece(weight: float, unit: Unit) -> str:
    return w.rounded(weight, weight / 25, unit)


def _history(pieces: Pieces, unit: Unit) -> str:
    """Nothing where no change could be looked for: the weights' section says why."""
    if pieces.changes:
        earlier = [_change(change, pieces) for change in pieces.changes[-MOST_EVENTS:-1]]
        return w.paragraph([*earlier, _latest(pieces, unit)])
    if pieces.verdict == "steady":
        return changes.none_found(pieces.p_changed or 0)
    if pieces.suspected:
        return _suspected(pieces.suspected, pieces)
    return _("Too early to tell.") if pieces.verdict == "too early" else ""


def _suspected(change: Change, pieces: Pieces) -> str:
    old, new = w.counts(change.before, change.after, pieces.mean.width)
    seen = _(
        "Since {where}, packs have held {new} pieces on average, against {old} before.",
        where=place(change),
        old=old,
        new=new,
    )
    if change.by_row_order:
        doubt = _("The rows have no dates, so that may be only how they were listed.")
    else:
        doubt = _("It is too early to tell whether that will last, or is only how lots vary.")
    return w.paragraph([seen, doubt])


def _latest(pieces: Pieces, unit: Unit) -> str:
    change, before, after = pieces.changes[-1], pieces.former_piece_weight, pieces.piece_weight
    told = [_change(change, pieces), changes.doubt(change)]
    if before and after and abs(after / before - 1) > NOTABLE:
        old, new = _piece(before, unit), _piece(after, unit)
        told.append(_("One piece went from {old} to {new}.", old=old, new=new))
    if change.by_row_order:
        told.append(changes.by_row_order())
    return w.paragraph(told)


def _change(change: Change, pieces: Pieces) -> str:
    old, new = w.counts(change.before, change.after, pieces.mean.width)
    if change.after < change.before:
        text = _(
            "At {where}, the count fell from {old} to {new} pieces a pack (probability {chance})."
        )
    else:
        text = _(
            "At {where}, the count rose from {old} to {new} pieces a pack (probability {chance})."
        )
    return text.format(where=place(change), old=old, new=new, chance=w.chance(change.probability))


def _clusters(clusters: Clusters, unit: Unit) -> str:
    found, share = clusters.found, f"{min(clusters.explained, 0.99):.0%}"
    first, last = found[0], found[-1]
    one_more = (last.weight - first.weight) / (last.pieces - first.pieces)
    if len(found) <= MOST_CLUSTERS:
        each = [
            _(
                "{weight} with {count} pieces ({packs})",
                weight=w.rounded(weight, one_more, unit),
                count=w.plain(count),
                packs=w.packs(packs),
            )
            for count, packs, weight in found
        ]
        told = [_("Pieces come whole. Packs average {each}.", each=w.listed(each))]
    else:
        told = [
            _(
                "Pieces come whole, and each one more adds about {amount}.",
                amount=_piece(one_more, unit),
            )
        ]
    told.append(
        _("The count accounts for {share} of the variation among these packs.", share=share)
    )
    larger, smaller = first.weight / first.pieces, last.weight / last.pieces
    if smaller < (1 - NOTABLE) * larger:
        told.append(
            _(
                "One piece more adds less than its own weight, because fuller packs have smaller "
                "pieces: {smaller} against {larger}.",
                smaller=_piece(smaller, unit),
                larger=_piece(larger, unit),
            )
        )
    return w.paragraph(told)
