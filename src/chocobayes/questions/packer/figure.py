"""The average that each rule needs, the fill target, and where the filler stands today."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.config.tolerance import Rule
from chocobayes.config.units import Unit
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, ORANGE, PALE_ORANGE
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.packer.fill_target import LOTS_THAT_MEET

NAMES = 2.3  # inches


def fill_target(analysis: Analysis) -> Figure:
    assert analysis.packer
    packer, unit, fill = analysis.packer, analysis.unit, analysis.packer.fill
    note = _(
        "The average at which {share} of lots meet each rule. Lines are {mass} credible intervals.",
        share=wording.mass(LOTS_THAT_MEET),
        mass=wording.mass(analysis.mass),
    )
    rows = [(_("Today's average"), analysis.answer.mean, BLUE, "o")]
    if fill:
        # Where no sharp number can be given, no dot suggests one.
        rules = zip(packer.rules, fill.by_rule, strict=True)
        dot = "o" if packer.is_sharp else ""
        rows[:0] = [(_rule_name(rule, unit), needed, GREY, dot) for rule, needed in rules]
        rows.insert(-1, (_("Fill target"), fill.target, ORANGE, dot and "D"))
    else:
        note = _("The lots so far cannot show how lots differ, so there is no fill target yet.")

    canvas = Canvas(parts.titled(analysis.name, _("where to set the filler")), note)
    [axes] = canvas.row(height=1.3 * axis.ROW * len(rows))
    intervals = np.array([interval for _name, interval, *_looks in rows]) / unit.size
    limits = axis.padded(np.append(intervals, (analysis.label or np.nan) / unit.size))
    if fill:
        axes.axvspan(*intervals[-2, 1:], color=PALE_ORANGE, linewidth=0, zorder=0)
    for place, (_name, _interval, colour, marker) in enumerate(rows):
        parts.draw_intervals(axes, [place], intervals[place], limits, color=colour, marker=marker)
    axis.name_rows(axes, [name for name, *_rest in rows], NAMES)
    drawing.show_label(axes, analysis)
    axes.set_xlabel(parts.amount_axis(unit))
    return canvas.finish()


def _rule_name(rule: Rule, unit: Unit) -> str:
    weight = wording.amount(rule.weight, unit, 4)
    if rule.share is None:
        return _("Lot average ≥ {weight}", weight=weight)
    return _("≤ {share} under {weight}", share=wording.mass(rule.share), weight=weight)
