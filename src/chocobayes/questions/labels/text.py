"""The story of a product whose label changed: its dates, its contents and its price."""

from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.labels.fit import LabelChange
from chocobayes.questions.pieces.fit import across_labels
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study


def findings(study: Study) -> list[Finding]:
    """Tell each change of label in one sentence, the largest fall first."""
    found = []
    for change in sorted(study.labels, key=lambda change: change.per_cent.estimate):
        urgency = Urgency.FELL if change.difference.estimate < 0 else Urgency.NOTABLE
        old, new = study.named[change.old], study.named[change.new]
        told = [_in_short(change, old, new)]
        if new.labels.clock:
            told.append(_("The packs have no dates, so the order of the rows was taken as time."))
        found.append(Finding(w.paragraph(told), urgency, "labels"))
    return found


def console_lines(study: Study) -> list[str]:
    """Give the console the stories, where there are few enough to read."""
    return [story(change, study) for change in study.labels] if len(study.labels) <= 2 else []


def story(change: LabelChange, study: Study) -> str:
    """Tell when a label changed, and what happened to the contents, the count and the price."""
    old, new = study.named[change.old], study.named[change.new]
    told = [_when(old, new), _contents(change, old, new), _pieces(old, new)]
    return w.paragraph([*told, _price(old, new, study.config.currency)])


def _in_short(change: LabelChange, old: Analysis, new: Analysis) -> str:
    if change.difference.upper < 0:
        text = _("{name} went from a {old} label to {new}, and holds {share} less.")
    elif change.difference.lower > 0:
        text = _("{name} went from a {old} label to {new}, and holds {share} more.")
    else:
        text = _("{name} went from a {old} label to {new}, with no clear change in its contents.")
    share = w.estimate(change.per_cent.unsigned, w.PER_CENT)
    return text.format(name=w.name(new.family), old=old.label_text, new=new.label_text, share=share)


def _when(old: Analysis, new: Analysis) -> str:
    facts = {"name": w.name(new.family), "old": old.label_text, "new": new.label_text}
    if new.labels.clock:
        return _("{name} was labelled {old} in the earlier rows, and {new} in the later.", **facts)
    return _(
        "{name} was seen labelled {old} until {last}, and {new} from {first}.",
        last=w.dated(old.labels.dates.max(), old.labels.best_before),
        first=w.dated(new.labels.dates.min(), new.labels.best_before),
        **facts,
    )


def _contents(change: LabelChange, old: Analysis, new: Analysis) -> str:
    means = old.answer.mean.estimate, new.answer.mean.estimate
    before, after, gap = w.step(*means, change.difference.width, new.unit)
    if change.difference.lower <= 0 <= change.difference.upper:
        text = _("The contents, {before} before and {after} after, cannot yet be told apart.")
    elif change.difference.upper < 0:
        text = _(
            "The contents fell from {before} to {after}: by {gap}, or {share} "
            "({mass} credible interval {span})."
        )
    else:
        text = _(
            "The contents rose from {before} to {after}: by {gap}, or {share} "
            "({mass} credible interval {span})."
        )
    size = change.per_cent.unsigned
    share, span = w.estimate(size, w.PER_CENT), w.span(size, w.PER_CENT)
    mass = w.mass(new.mass)
    return text.format(before=before, after=after, gap=gap, share=share, mass=mass, span=span)


def _pieces(old: Analysis, new: Analysis) -> str:
    if not (moved := across_labels(old.pieces, new.pieces)):
        return ""
    before, after = w.counts(*moved, new.pieces.mean.width)
    return _("The count went from {old} to {new} pieces a pack.", old=before, new=after)


def _price(old: Analysis, new: Analysis, currency: str) -> str:
    if not (before := old.labels.unit_price) or not (after := new.labels.unit_price):
        return ""
    digits = 0 if min(before, after) >= 100 else 2
    return _(
        "The price of 100 {unit} went from {before} to {after} ({change}).",
        unit=new.unit.base,
        before=w.money(before, currency, digits),
        after=w.money(after, currency, digits),
        change=w.number(100 * (after / before - 1), 0, "+") + "%",
    )
