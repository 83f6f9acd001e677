"""The answers in brief, for the console."""

import unicodedata

from chocobayes.present import wording as w
from chocobayes.present.language import _, speaking
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.text import rate_remarks
from chocobayes.questions.level import cautions
from chocobayes.questions.level import text as sentences
from chocobayes.questions.ranking import ranked_view
from chocobayes.questions.ranking import text as verdict
from chocobayes.questions.rates import text as rates
from chocobayes.questions.study import Study
from chocobayes.report.sections import remarks
from chocobayes.text import tidy

MOST_IN_SENTENCES = 5  # products; more are listed in a table
MOST_ROWS = 20
MOST_REMARKS = 10


def brief(study: Study) -> str:
    config = study.overview.config
    with speaking(config.language):
        few = len(study.analyses) <= MOST_IN_SENTENCES
        blocks = [
            [tidy(config.title), *_verdict(study)],
            *([_headlines(study)] if few else [*_tables(study), _remarks(study)]),
            _rates(study),
            _footnotes(study),
        ]
    paragraphs = ("\n".join(filter(None, lines)) for lines in blocks)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _verdict(study: Study) -> list[str]:
    if len(study.analyses) == 1:
        return []
    shrank = verdict.shrank(study, MOST_REMARKS)
    return [verdict.tally(study.ranking), *verdict.findings(study), *shrank]


def _headlines(study: Study) -> list[str]:
    lines = []
    for a in study.ranking.in_order:
        lines.append(w.paragraph([sentences.headline(a), tidy(a.note)]))
        lines += [f"  {text}" for text in cautions.alerts(a) + cautions.limits(a) + _extras(a)]
    return lines + (verdict.shrank(study) if len(study.analyses) == 1 else [])


def _extras(a: Analysis) -> list[str]:
    return remarks(a)


def _tables(study: Study) -> list[list[str]]:
    tables = []
    interval = _("{mass} credible interval", mass=w.mass(study.overview.config.credible_mass))
    for view in ranked_view.views(study.ranking):
        rows, left_out = view.rows, len(view.rows) - MOST_ROWS
        if left_out > 1:
            rows = rows[: MOST_ROWS // 2] + rows[-MOST_ROWS // 2 :]
        cells = [[_("Product"), _("Average"), _("Label"), _("Margin"), interval, _("Packs"), ""]]
        for row in rows:
            a = row.analysis
            mean, margin = w.estimate(a.answer.mean, a.unit), row.value if a.label else ""
            packs = f"{a.answer.packs:,}"
            cells.append([w.name(a.name), mean, a.label_text, margin, row.span, packs, row.remark])
        lines = _aligned(cells)
        if left_out > 1:
            lines.insert(1 + MOST_ROWS // 2, _("… and {n} more in the report …", n=left_out))
        tables.append(lines)
    return tables


def _aligned(cells: list[list[str]]) -> list[str]:
    """Columns with nothing under their heading are left out."""
    columns = [column for column in zip(*cells, strict=True) if any(column[1:])]
    widths = [max(map(_width, column)) for column in columns]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in zip(*columns, strict=True)
    ]


def _width(text: str) -> int:
    """On a terminal, where a Japanese letter takes two places and an accent none."""
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)


def _remarks(study: Study) -> list[str]:
    told = verdict.alerts(study.ranking.in_order)
    for a in study.ranking.in_order:
        told += [w.about(a.name, text) for text in [tidy(a.note), *_extras(a)] if text]
    if (more := len(told) - MOST_REMARKS) > 1:
        return [*told[:MOST_REMARKS], _("… and {n} more in the report …", n=more)]
    return told


def _rates(study: Study) -> list[str]:
    lines = []
    for rate in study.rates:
        text = rates.rate(rate, study.overview.config.credible_mass)
        lines.append(w.about(tidy(rate.name), text))
        lines += [f"  {text}" for text in rate_remarks(rate)]
    return lines


def _footnotes(study: Study) -> list[str]:
    if not (n := study.overview.skipped_count):
        return []
    return [_("Skipped: {n} (rows, sheets or files; see skipped.csv).", n=f"{n:,}")]
