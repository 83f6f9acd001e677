"""One verdict over all products: the first thing that the report and the console say."""

from collections import Counter

from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.changes import text as changes
from chocobayes.questions.level import cautions
from chocobayes.questions.pieces import text as pieces
from chocobayes.questions.ranking.fit import Ranking, standing
from chocobayes.questions.study import Study

MOST_SHRUNK = 2  # findings that are told in full; more would push the ranking off a phone's screen
MOST_NAMED = 6


def tally(ranking: Ranking) -> str:
    counts = Counter(standing(a) for a in ranking.ranked)
    over, under, unclear = counts["over"], counts["under"], counts["unclear"]
    total = len(ranking.ranked)
    if total < 2:
        told = [_only(a) for a in ranking.ranked]
    elif over == total:
        told = [_("Each of the {n} products holds more than its label, on average.", n=total)]
    elif under == total:
        told = [_("Each of the {n} products holds less than its label, on average.", n=total)]
    elif unclear == total:
        told = [_("No product can yet be told apart from its label.")]
    else:
        told = [_over(over, total), _under(under)]
        if unclear:
            told.append(_("For {n}, it is too early to tell.", n=unclear))
    return w.paragraph(told) or _unranked(ranking)


def findings(study: Study) -> list[str]:
    """What follows the tally, but for what shrank."""
    ranking = study.ranking
    calm = "" if shrank(study) else _nothing_shrank(study.analyses)
    return [_extremes(ranking), _unranked(ranking) if ranking.ranked else "", calm]


def shrank(study: Study, most: int = MOST_SHRUNK) -> list[str]:
    """What shrank, the least generous first. Beyond `most` findings, only the names are given."""
    analyses = study.ranking.in_order[::-1]
    found = [
        (cut.family, changes.label_cut(cut, study.named[cut.old], study.named[cut.new]))
        for cut in study.labels
        if cut.label_after < cut.label_before or cut.difference.upper < 0
    ]
    found += [(a.name, changes.latest(a)) for a in analyses if _fell(a)]
    found += [(a.name, text) for a in analyses for text in pieces.shrank(a)]
    names = list(dict.fromkeys(name for name, _text in found))
    if len(found) <= most or len(names) == 1:
        return [text for _name, text in found]
    listed = w.listed(names, MOST_NAMED)  # some may be in doubt, which their own sections tell
    return [_("{n} products appear to have shrunk: {names}.", n=len(names), names=listed)]


def alerts(analyses: list[Analysis]) -> list[str]:
    return [w.about(a.name, text) for a in analyses for text in cautions.alerts(a)]


def _unranked(ranking: Ranking) -> str:
    if not (ranking.ranked or ranking.queried):
        return _("No product has a label, so they are ranked by what they hold.")
    told = []
    if n := len(ranking.queried):
        told.append(ngettext("{n} label needs checking.", "{n} labels need checking.", n))
    if n := len(ranking.unlabelled):
        told.append(ngettext("{n} product has no label.", "{n} products have no label.", n))
    return w.paragraph(told)


def _extremes(ranking: Ranking) -> str:
    """The most and the least generous, where the data can say."""
    if len(ranking.ranked) < 2:
        return ""
    if not (ranking.first or ranking.last):
        if all(standing(a) == "unclear" for a in ranking.ranked):
            return ""
        return _("The packs do not yet show which is the most or the least generous.")
    told = []
    if first := ranking.first:
        short = all(standing(a) == "under" for a in first)
        text = _("The least short is {names}.") if short else _("The most generous is {names}.")
        told.append(text.format(names=w.either([_with_margin(a) for a in first])))
    if last := ranking.last:
        names = w.either([_with_margin(a) for a in last])
        told.append(_("The least generous is {names}.", names=names))
    return w.paragraph(told)


def _nothing_shrank(analyses: list[Analysis]) -> str:
    """'Nothing shrank' is said only of products that were watched for long enough."""
    verdicts = Counter(a.answer.history.verdict for a in analyses)
    watched = verdicts["steady"] + verdicts["changed"]
    events = [change for a in analyses for change in a.answer.history.changes]
    if verdicts["off"] or any(change.after < change.before for change in events):
        return ""
    if not watched:
        return _("It takes more lots, with dates, to see whether any has shrunk.")
    if watched == len(analyses):
        return _("None was seen to shrink.")
    return _(
        "None was seen to shrink, though only {n} could be followed over enough lots.", n=watched
    )


def _fell(a: Analysis) -> bool:
    return any(change.after < change.before for change in a.answer.history.changes[-1:])


def _over(n: int, total: int) -> str:
    if not n:
        return _("None of {total} products is known to hold more than its label.", total=total)
    return ngettext(
        "{n} of {total} products holds more than its label, on average.",
        "{n} of {total} products hold more than their label, on average.",
        n,
        total=total,
    )


def _under(n: int) -> str:
    if not n:
        return _("None is known to hold less.")
    return ngettext("{n} holds less.", "{n} hold less.", n)


def _only(a: Analysis) -> str:
    text = {
        "over": _("{name} holds more than its label, on average."),
        "under": _("{name} holds less than its label, on average."),
        "unclear": _("{name} cannot yet be told apart from its label."),
    }[standing(a)]
    return text.format(name=w.name(a.name))


def _with_margin(a: Analysis) -> str:
    assert a.margins
    name, margin = w.name(a.name), w.margin(a.margins[1])[0]
    if a.answer.lots == 1:
        return _("{name} ({margin}, in one lot)", name=name, margin=margin)
    return w.bracketed(name, margin)
