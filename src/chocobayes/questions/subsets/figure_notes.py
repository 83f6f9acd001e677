"""The words that the figures of the independent-packs model share."""

from chocobayes.config.units import Unit
from chocobayes.present import wording
from chocobayes.present.figures import parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis


def model_canvas(analysis: Analysis, topic: str, note: str = "") -> Canvas:
    """Start a figure whose note says what the model leaves out, and whether it converged."""
    notes = [_("Unlike the headline, the independent-packs model ignores lots, time and outliers.")]
    if not all(fit.converged for fit in analysis.subsets.normal_fits):
        notes.append(_("The sampler did not converge: do not rely on it here."))
    return Canvas(parts.titled(analysis.name, topic), wording.paragraph([*notes, note]))


def axis_names(unit: Unit) -> dict[str, str]:
    """Return the name of each parameter's axis."""
    return {
        "mean": _("Mean ({unit})", unit=unit.symbol),
        "sd": _("Spread, sd ({unit})", unit=unit.symbol),
    }
