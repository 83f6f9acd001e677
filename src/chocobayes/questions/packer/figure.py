"""The average that each rule needs, the setting to use, and where the filler stands today."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.config.tolerance import Rule
from chocobayes.config.units import Unit
from chocobayes.ingest.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import GREY, ORANGE
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.packer.setting import LOTS_THAT_MEET
from chocobayes.questions.packer.text import written_setting

NAMES = 2.3  # inches


def fill_target(analysis: Analysis, product: Product) -> Figure:
    """Draw a dot for what each rule needs, a line at the setting, and today's average."""
    packer, unit = analysis.packer, analysis.unit
    advised = packer.fill_advice is not None
    note = _(
        "Grey dots are the averages at which {share} of lots meet each rule.",
        share=wording.mass(LOTS_THAT_MEET),
    )
    title = parts.titled(analysis.name, _("where to set the filler"))
    canvas = Canvas(title, note if advised else _("Weigh more lots first."))
    names = [_rule_name(rule, unit) for rule in packer.rules if advised] + [_("Today's average")]
    [axes] = canvas.row(height=1.3 * axis.ROW * len(names))

    today = np.array(analysis.answer.mean) / unit.size
    needed = np.array([*packer.setting.by_rule, packer.fill_advice] if advised else []) / unit.size
    limits = axis.padded([*today, *needed, (analysis.label or 0) / unit.size])
    legend = wording.bracketed(names[-1], parts.credible_interval(analysis.mass))
    parts.draw_intervals(axes, [len(names) - 1], today, limits, label=legend)
    if advised:
        axes.plot(needed[:-1], range(len(names) - 1), "o", color=GREY, markersize=5)
        legend = _("Setting: {weight}", weight=written_setting(analysis)[0])
        axes.axvline(needed[-1], color=ORANGE, linewidth=2, zorder=1, label=legend)
    axis.name_rows(axes, names, NAMES)
    drawing.show_label(axes, analysis)
    axes.set_xlabel(parts.amount_axis(unit))
    return canvas.finish()


def _rule_name(rule: Rule, unit: Unit) -> str:
    weight = wording.amount(rule.weight, unit, 4)
    if rule.share is None:
        return _("Lot average ≥ {weight}", weight=weight)
    return _("≤ {share} under {weight}", share=wording.mass(rule.share), weight=weight)
