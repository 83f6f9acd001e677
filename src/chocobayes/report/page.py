"""The report as one HTML page, and its answers alone for a notebook."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chocobayes.present.html import fill, render
from chocobayes.present.language import speaking
from chocobayes.questions import figures
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import cautions
from chocobayes.questions.level import text as level
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.ranking import text as ranking
from chocobayes.questions.ranking.chart import charts
from chocobayes.questions.study import Study
from chocobayes.report import files, sections
from chocobayes.text import slug

MOST_UNFOLDED = 3  # products whose further answers are in plain view
MOST_FINDINGS = 5  # on the first screen; the rest are folded
MOST_ROWS = 100  # of a table


class Anchors:
    """The places on a page that findings can link to, noted as the page is written."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str | None], str] = {}

    def new(self, question: str, product: str | None) -> str | None:
        """Return an id for a part that a question wrote, or None if it is not the first."""
        name = f"{question}-{slug(product)}" if product else question
        if (question, product) in self._ids:
            return None
        return self._ids.setdefault((question, product), name)

    def of(self, finding: Finding) -> str | None:
        """Return the id of a finding's evidence, or else that of its product, if it has one."""
        own = self._ids.get((finding.question, finding.product))
        return own or (f"product-{slug(finding.product)}" if finding.product else None)


def page(
    study: Study,
    figure: Callable[[str], bytes],
    versions: dict[str, str],
    *,
    standalone: bool = False,
) -> bytes:
    """Write the report. `figure` gives a PNG from its path under the results folder.

    A `standalone` page has no results folder around it, and links to no other file.
    """
    config, products, anchors = study.config, len(study.current), Anchors()

    def find(name: str, analysis: Analysis | None) -> tuple[bytes, list[str]] | None:
        """Return a figure's PNG with the paths of its other formats, unless it is left out."""
        if analysis and not figures.is_shown(name, len(study.analyses)):
            return None
        stem = f"products/{slug(analysis.name)}/{name}" if analysis else f"figures/{name}"
        png, *copies = (f"{stem}.{format}" for format in figures.formats(config))
        return figure(png), [] if standalone else copies

    with speaking(config.language):
        return render(
            "report.html",
            **_values(study),
            find_figure=find,
            anchor=anchors.of,
            new_anchor=anchors.new,
            versions=versions,
            folded=products > MOST_UNFOLDED,
            linked=True,
            standalone=standalone,
        )


def fragment(study: Study) -> str:
    """Write HTML whose styles touch nothing around it. It has no figures, so it is quick."""
    with speaking(study.config.language):
        return fill("fragment.html", **_values(study), linked=False)


def _values(study: Study) -> dict[str, Any]:
    found = sections.findings(study)
    return {
        "study": study,
        "overview": study.overview,
        "config": study.config,
        "analyses": study.current,
        "charts": charts(study) if len(study.current) > 1 else [],
        "findings": [finding for finding in found if finding.urgency != Urgency.CAVEAT],
        "caveats": [finding.text for finding in found if finding.urgency == Urgency.CAVEAT],
        "notices": sections.notices(study),
        "notes": sections.own_notes(study),
        "long": len(study.analyses) > figures.MOST_WITH_ALL_FIGURES,
        "most_findings": MOST_FINDINGS,
        "most_rows": MOST_ROWS,
        "sections": sections.sections,
        "gathered": sections.gathered,
        "remarks": partial(sections.gathered, "remarks"),
        "slug": slug,
        "cautions": cautions,
        "files": files,
        "level": level,
        "ranking": ranking,
    }
