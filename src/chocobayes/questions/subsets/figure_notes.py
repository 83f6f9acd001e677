"""What sets the figures of the article's analysis apart from those of the answer."""

from chocobayes.config.units import Unit
from chocobayes.present import wording
from chocobayes.present.figures import parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis


def article_canvas(analysis: Analysis, topic: str, note: str = "") -> Canvas:
    what = _("The article's analysis, not the answer: packs are taken as independent and normal.")
    return Canvas(
        parts.titled(analysis.name, topic), wording.paragraph([what, *_cautions(analysis), note])
    )


def axis_names(unit: Unit) -> dict[str, str]:
    """By parameter."""
    return {
        "mean": _("Mean ({unit})", unit=unit.symbol),
        "sd": _("Spread, sd ({unit})", unit=unit.symbol),
    }


def _cautions(analysis: Analysis) -> list[str]:
    cautions = []
    if since := analysis.answer.history.since:
        cautions.append(
            _(
                "It mixes packs from before and after the change at pack {pack}.",
                pack=f"{since + 1:,}",
            )
        )
    if analysis.answer.slips:
        cautions.append(_("It includes the packs that the answer sets apart."))
    if not all(fit.converged for fit in analysis.subsets.normal_fits):
        cautions.append(_("The sampler did not converge: do not rely on it here."))
    return cautions
