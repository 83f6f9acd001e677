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
from chocobayes.questions.study import Contents
from chocobayes.report import files, methods
from chocobayes.report.sections import PRODUCT_SECTIONS, RATE_SECTIONS
from chocobayes.text import slug

# The page stays a few megabytes: beyond these many products, fewer figures are embedded.
MOST_WITH_ALL_FIGURES, MOST_WITH_ONE_FIGURE = 20, 200
MOST_UNFOLDED = 3  # products whose lots and pieces are in plain view, though nobody asked for them
MOST_ROWS = 100  # of a table


def page(contents: Contents, figure: Callable[[str], bytes]) -> bytes:
    """`figure` gives a PNG from its path under the results folder."""
    products, config = len(contents.analyses), contents.overview.config

    def is_embedded(name: str) -> bool:
        return products <= (MOST_WITH_ONE_FIGURE if name == "answer" else MOST_WITH_ALL_FIGURES)

    with speaking(config.language):
        return render(
            "report.html",
            **_values(contents),
            margins=compare(contents.ranking.ranked),
            figure=figure,
            is_embedded=is_embedded,
            folded=products > MOST_UNFOLDED and not (config.packer or config.compare_by),
            linked=True,
        )


def fragment(contents: Contents) -> str:
    """HTML whose styles touch nothing around it. It has no figures, so it is quick to make."""
    with speaking(contents.overview.config.language):
        return fill("fragment.html", **_values(contents), linked=False)


def _values(contents: Contents) -> dict[str, Any]:
    return {
        "contents": contents,
        "overview": contents.overview,
        "config": contents.overview.config,
        "analyses": contents.in_order,
        "rates": contents.rates,
        "views": ranked_view.views(contents.ranking) if len(contents.analyses) > 1 else [],
        "long": len(contents.analyses) > MOST_WITH_ALL_FIGURES,
        "most_rows": MOST_ROWS,
        "product_sections": PRODUCT_SECTIONS,
        "rate_sections": RATE_SECTIONS,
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
