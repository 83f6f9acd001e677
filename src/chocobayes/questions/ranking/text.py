"""How the products stand against their labels and against each other, in sentences."""

from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

MOST_NAMED = 4  # products, in one sentence


def tally(study: Study) -> str:
    """Say which products are over their label, which are under it, and which are too close."""
    ranked = [study.named[name] for name in study.ranking.ranked]
    if not ranked:
        return "" if study.ranking.queried else _("No product has a label to compare with.")
    over, under, unsure = (
        [a.name for a in ranked if a.answer.verdict == verdict]
        for verdict in ("over", "under", "unsure")
    )
    told = []
    if under:
        told.append(
            ngettext(
                "{names} holds less than its label.",
                "{names} hold less than their label.",
                len(under),
                names=w.listed(under[::-1], MOST_NAMED),
            )
        )
    if len(over) == len(ranked) > 1:
        told.append(_("All {n} products hold more than their label.", n=len(ranked)))
    elif len(over) > MOST_NAMED // 2:
        text = _("{n} of {total} products hold more than their label.")
        told.append(text.format(n=len(over), total=len(ranked)))
    elif over:
        told.append(
            ngettext(
                "{names} holds more than its label.",
                "{names} hold more than their label.",
                len(over),
                names=w.listed(over),
            )
        )
    if unsure:
        told.append(
            ngettext(
                "{names} is too close to call.",
                "{names} are too close to call.",
                len(unsure),
                names=w.listed(unsure, MOST_NAMED),
            )
        )
    return w.paragraph(told)


def extremes(study: Study) -> str:
    """Name who leads and who trails, and say where that is only so far."""
    ranking = study.ranking
    if len(ranking.ranked) < 2:
        return ""
    first, last = (_with_margin(study.named[ranking.ranked[place]]) for place in (0, -1))
    leads = _("{name} leads.") if ranking.first_is_settled else _("{name} leads so far.")
    trails = _("{name} trails.") if ranking.last_is_settled else _("{name} trails so far.")
    return w.paragraph([leads.format(name=first), trails.format(name=last)])


def _with_margin(a: Analysis) -> str:
    assert a.margins
    return w.bracketed(w.name(a.name), w.margin(a.margins[1])[0])
