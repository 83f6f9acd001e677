"""One product's answers to every question."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from chocobayes.config.keys import AnalysisConfig
from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.questions import registry
from chocobayes.questions.figures import product_figures
from chocobayes.questions.question import Answers

if TYPE_CHECKING:
    from chocobayes.questions.level.answer import Answer


@dataclass(frozen=True)
class Analysis(Answers):
    """A product's plain facts, and each question's answer under the question's name.

    So `analysis.packer` is what `questions/packer/fit.py` returned for this product.
    """

    name: str
    family: str
    note: str
    label: float | None
    label_text: str
    unit: Unit
    mass: float  # of every credible interval
    n: int
    sample_mean: float
    sample_sd: float
    figures: list[str]  # the names of those that it has
    answers: dict[str, Any] = field(default_factory=dict)
    # A fit puts here the function that makes each of its netCDF files. These are not stored.
    draws: dict[str, Callable[[], bytes]] = field(default_factory=dict, init=False, compare=False)

    @property
    def answer(self) -> "Answer":
        """The answer of the question `level`, on which the headline and most others rest."""
        return self.answers["level"]

    @property
    def margins(self) -> tuple[Interval, Interval] | None:
        """How far the mean is over the label, as an amount and in per cent."""
        if not (label := self.label):
            return None
        return self.answer.mean.against(label), self.answer.mean.against(label, label / 100)


def analyse(product: Product, config: AnalysisConfig) -> Analysis:
    """Put each question to one product, in the order in which they are listed."""
    weights = product.weights
    analysis = Analysis(
        name=product.name,
        family=product.family,
        note=product.note,
        label=product.label,
        label_text=product.label_text,
        unit=product.unit,
        mass=config.credible_mass,
        n=len(weights),
        sample_mean=float(weights.mean()),
        sample_sd=float((weights - weights[0]).std(ddof=1)) if len(weights) > 1 else np.nan,
        figures=product_figures(product),
    )
    for question, fit in registry.functions("fit", "fit").items():
        analysis.answers[question] = fit(product, analysis, config)
    return analysis
