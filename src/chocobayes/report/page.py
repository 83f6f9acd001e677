"""The report, and its answers alone for a notebook."""

from collections.abc import Callable
from typing import Any

from chocobayes.present.html import fill, render
from chocobayes.present.language import speaking
from chocobayes.questions.changes import text as changes
from chocobayes.questions.level import basis, cautions
from chocobayes.questions.level import text as sentences
from chocobayes.questions.ranking import ranked_view
from chocobayes.questions.ranking import text as verdict
from chocobayes.questions.ranking.compare import compare
from chocobayes.questions.rates import text as rates
from chocobayes.questions.study import Study
from chocobayes.report import files, methods
from chocobayes.report.sections import remarks, sections
from chocobayes.text import slug

# The page stays a few megabytes: beyond these many products, fewer figures are embedded.
MOST_WITH_ALL_FIGURES, MOST_WITH_ONE_FIGURE = 20, 200
MOST_UNFOLDED = 3  # products whose lots and pieces are in plain view, though nobody asked for them
MOST_ROWS = 100  # of a table


def page(study: Study, figure: Callable[[str], bytes], versions: dict[str, str]) -> bytes:
    """`figure` gives a PNG from its path under the results folder."""
    products, config = len(study.analyses), study.overview.config

    def is_embedded(name: str) -> bool:
        return products <= (MOST_WITH_ONE_FIGURE if name == "answer" else MOST_WITH_ALL_FIGURES)

    with speaking(config.language):
        return render(
            "report.html",
            **_values(study),
            margins=compare(study.ranking.ranked),
            figure=figure,
            versions=versions,
            is_embedded=is_embedded,
            folded=products > MOST_UNFOLDED and not (config.packer or config.compare_by),
            linked=True,
        )


def fragment(study: Study) -> str:
    """HTML whose styles touch nothing around it. It has no figures, so it is quick to make."""
    with speaking(study.overview.config.language):
        return fill("fragment.html", **_values(study), linked=False)


def _values(study: Study) -> dict[str, Any]:
    return {
        "study": study,
        "overview": study.overview,
        "config": study.overview.config,
        "analyses": study.ranking.in_order,
        "rates": study.rates,
        "views": ranked_view.views(study.ranking) if len(study.analyses) > 1 else [],
        "long": len(study.analyses) > MOST_WITH_ALL_FIGURES,
        "most_rows": MOST_ROWS,
        "sections": sections,
        "remarks": remarks,
        "slug": slug,
        "basis": basis,
        "cautions": cautions,
        "changes": changes,
        "files": files,
        "methods": methods,
        "rate_sentences": rates,
        "sentences": sentences,
        "verdict": verdict,
    }
