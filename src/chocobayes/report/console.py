"""The answers in brief, for the console."""

import unicodedata

from chocobayes.present import wording as w
from chocobayes.present.language import _, speaking
from chocobayes.questions.level import cautions
from chocobayes.questions.level.text import headline
from chocobayes.questions.ranking.chart import charts
from chocobayes.questions.ranking.text import extremes, tally
from chocobayes.questions.study import Study
from chocobayes.report import sections
from chocobayes.text import tidy

MOST_IN_SENTENCES = 5  # products; more are listed in a table
MOST_ROWS = 20
MOST_FINDINGS = 10


def brief(study: Study) -> str:
    """Tell what was found, with a headline for each product or, if there are many, a table."""
    with speaking(study.config.language):
        few = len(study.current) <= MOST_IN_SENTENCES
        opening, products = _opening(study, few), [_headlines(study)] if few else _tables(study)
        blocks = [
            [tidy(study.config.title), *sections.notices(study)],
            *([*products, opening] if len(study.current) == 1 else [opening, *products]),
            sections.gathered("console_lines", study),
            _skipped(study),
        ]
    paragraphs = ("\n".join(filter(None, lines)) for lines in blocks)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _opening(study: Study, with_headlines: bool) -> list[str]:
    """Give the findings. A product's own are left to its headline, where it gets one."""
    found = [f.text for f in sections.findings(study) if not (with_headlines and f.product)]
    if (more := len(found) - MOST_FINDINGS) > 1:
        found[MOST_FINDINGS:] = [_("… and {n} more in the report …", n=more)]
    return [tally(study), extremes(study), *found] if len(study.current) > 1 else found


def _headlines(study: Study) -> list[str]:
    lines, notes = [], sections.own_notes(study)
    for a in study.current:
        lines.append(w.paragraph([headline(a), notes.get(a.name, "")]))
        beside = [*cautions.alerts(a), *cautions.limits(a), *sections.gathered("remarks", a)]
        lines += [f"  {text}" for text in beside]
    return lines


def _tables(study: Study) -> list[list[str]]:
    tables = []
    interval = _("{mass} credible interval", mass=w.mass(study.config.credible_mass))
    for chart in charts(study):
        rows, left_out = chart.rows, len(chart.rows) - MOST_ROWS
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
    """Line cells up in columns, leaving out a column with nothing under its heading."""
    columns = [column for column in zip(*cells, strict=True) if any(column[1:])]
    widths = [max(map(_width, column)) for column in columns]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in zip(*columns, strict=True)
    ]


def _width(text: str) -> int:
    """Measure text on a terminal, where a Japanese letter takes two places and an accent none."""
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)


def _skipped(study: Study) -> list[str]:
    if not (n := study.overview.skipped_count):
        return []
    return [_("Skipped: {n} (rows, sheets or files; see skipped.csv).", n=f"{n:,}")]
