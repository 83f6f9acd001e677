"""The report, and its short form for the console."""

from collections.abc import Callable
from dataclasses import dataclass

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.compare import compare
from chocobayes.answers.identify import Identification
from chocobayes.answers.rates import Rate
from chocobayes.packs.intake import Overview
from chocobayes.present import wording
from chocobayes.present.report import sentences
from chocobayes.present.report.html import render
from chocobayes.present.report.sections import PRODUCT_SECTIONS, RATE_SECTIONS
from chocobayes.text import slug, tidy

ANSWER_FIGURES = {
    "fit": "The packs weighed, beside what each model expects",
    "timeline": "The packs in the order of weighing",
    "check": "The share of packs under each weight, seen and predicted",
}
NORMAL_FIGURES = {
    "posterior": "Plausible values of the mean and the spread",
    "subsets": "The same after each number of packs",
    "convergence": "Bayesian and classical intervals as packs were added",
    "trace": "The sampler's paths",
}
# The page stays a few megabytes: beyond these many products, fewer figures are embedded.
MOST_WITH_ALL_FIGURES, MOST_WITH_ONE_FIGURE = 20, 200
MOST_ROWS = 100
MOST_ON_CONSOLE = 20


@dataclass(frozen=True)
class Contents:
    overview: Overview
    analyses: list[Analysis]
    rates: list[Rate]
    identification: Identification | None
    versions: dict[str, str]


def page(contents: Contents, figure: Callable[[str], bytes]) -> bytes:
    """`figure` gives a PNG from its path under the results folder."""
    analyses = contents.analyses
    embedded = {*ANSWER_FIGURES, *NORMAL_FIGURES}
    if len(analyses) > MOST_WITH_ALL_FIGURES:
        embedded = {"fit"} if len(analyses) <= MOST_WITH_ONE_FIGURE else set()
    return render(
        "report.html",
        **vars(contents),
        config=contents.overview.config,
        margins=compare(analyses),
        long=len(analyses) > MOST_WITH_ALL_FIGURES,
        embedded=embedded,
        answer_figures=ANSWER_FIGURES,
        normal_figures=NORMAL_FIGURES,
        most_rows=MOST_ROWS,
        figure=figure,
        say=sentences,
        slug=slug,
        product_sections=PRODUCT_SECTIONS,
        rate_sections=RATE_SECTIONS,
    )


def brief(contents: Contents) -> str:
    overview, lines = contents.overview, []
    for analysis in contents.analyses[:MOST_ON_CONSOLE]:
        lines.append(
            f"{analysis.name} {sentences.headline(analysis)} {tidy(analysis.note)}".strip()
        )
        lines += [f"  {caution}" for caution in sentences.cautions(analysis)]
    if (more := len(contents.analyses) - MOST_ON_CONSOLE) > 0:
        lines.append(f"The report has {wording.count(more, 'more product')}.")
    mass = overview.config.credible_mass
    lines += [f"{tidy(rate.name)}: {sentences.rate(rate, mass)}" for rate in contents.rates]
    if overview.skipped_count:
        lines.append(
            f"Skipped: {overview.skipped_count:,} (rows, sheets or files; see skipped.csv)."
        )
    return "\n".join(lines) + "\n"
