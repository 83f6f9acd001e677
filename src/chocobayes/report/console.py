"""The answers in brief, for the console."""

import unicodedata

from chocobayes.present import wording as w
from chocobayes.present.language import _, speaking
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import cautions
from chocobayes.questions.level import text as sentences
from chocobayes.questions.ranking import ranked_view
from chocobayes.questions.ranking import text as verdict
from chocobayes.questions.rates import text as rates
from chocobayes.questions.study import Contents
from chocobayes.report.sections import PRODUCT_SECTIONS, RATE_SECTIONS
from chocobayes.text import tidy

MOST_IN_SENTENCES = 5  # products; more are listed in a table
MOST_ROWS = 20
MOST_REMARKS = 10


def brief(contents: Contents) -> str:
    config = contents.overview.config
    with speaking(config.language):
        few = len(contents.analyses) <= MOST_IN_SENTENCES
        blocks = [
            [tidy(config.title), *_verdict(contents)],
            *([_headlines(contents)] if few else [*_tables(contents), _remarks(contents)]),
            _rates(contents),
            _footnotes(contents),
        ]
    paragraphs = ("\n".join(filter(None, lines)) for lines in blocks)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _verdict(contents: Contents) -> list[str]:
    if len(contents.analyses) == 1:
        return []
    shrank = verdict.shrank(contents, MOST_REMARKS)
    return [verdict.tally(contents.ranking), *verdict.findings(contents), *shrank]


def _headlines(contents: Contents) -> list[str]:
    lines = []
    for a in contents.in_order:
        lines.append(w.paragraph([sentences.headline(a), tidy(a.note)]))
        lines += [f"  {text}" for text in cautions.alerts(a) + cautions.limits(a) + _extras(a)]
    return lines + (verdict.shrank(contents) if len(contents.analyses) == 1 else [])


def _extras(a: Analysis) -> list[str]:
    return [text for section in PRODUCT_SECTIONS for text in section.remarks(a)]


def _tables(contents: Contents) -> list[list[str]]:
    tables = []
    interval = _("{mass} credible interval", mass=w.mass(contents.overview.config.credible_mass))
    for view in ranked_view.views(contents.ranking):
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


def _remarks(contents: Contents) -> list[str]:
    told = verdict.alerts(contents.in_order)
    for a in contents.in_order:
        told += [w.about(a.name, text) for text in [tidy(a.note), *_extras(a)] if text]
    if (more := len(told) - MOST_REMARKS) > 1:
        return [*told[:MOST_REMARKS], _("… and {n} more in the report …", n=more)]
    return told


def _rates(contents: Contents) -> list[str]:
    lines = []
    for rate in contents.rates:
        text = rates.rate(rate, contents.overview.config.credible_mass)
        lines.append(w.about(tidy(rate.name), text))
        lines += [f"  {text}" for section in RATE_SECTIONS for text in section.remarks(rate)]
    return lines


def _footnotes(contents: Contents) -> list[str]:
    if not (n := contents.overview.skipped_count):
        return []
    return [_("Skipped: {n} (rows, sheets or files; see skipped.csv).", n=f"{n:,}")]
