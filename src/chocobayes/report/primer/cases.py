"""The primer's cases, solved by the functions that the pipeline uses."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator
from scipy import stats

from chocobayes.arrays import Floats
from chocobayes.config.keys import AnalysisConfig, Positive, Section
from chocobayes.inference.bayes_rule import Update, log_of, update
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis, analyse
from chocobayes.questions.rates.distributions import Beta, Tabulated

P_HEADS, P_TAILS = "p", "(1\u00a0−\u00a0p)"  # with spaces that a line does not break at
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _fraction(text: str) -> float:
    try:
        return float(Fraction(str(text).replace(" ", "")))
    except (ValueError, ZeroDivisionError):
        raise ValueError("write a number such as 0.4, or a fraction such as 2/5") from None


Amount = Annotated[float, BeforeValidator(_fraction), Field(ge=0)]


class Case(Section):
    title: str
    story: str = ""

    def solve(self) -> Any:
        raise NotImplementedError

    def texts(self) -> list[str]:
        """All that a reader sees of its words, for translating."""
        return [self.title, self.story]


class Draw(Case):
    """One of some containers is picked by the prior's odds, and one thing is drawn from it."""

    prior: dict[str, Amount]
    contents: dict[str, dict[str, Amount]]
    drawn: list[str] = Field(min_length=1)

    def texts(self) -> list[str]:
        return [*super().texts(), *self.prior, *self.drawn]

    def solve(self) -> dict[str, Update]:
        held = [self.contents[name] for name in self.prior]
        return {
            thing: update(
                list(self.prior.values()), log_of([h.get(thing, 0) / sum(h.values()) for h in held])
            )
            for thing in self.drawn
        }

    @model_validator(mode="after")
    def _solvable(self) -> Self:
        if not all(any(self.contents.get(name, {}).values()) for name in self.prior):
            raise ValueError("each container under 'prior' needs something under 'contents'")
        self.solve()
        return self


class Measured(Case):
    """One hypothesis, with the data's density if it holds and their density overall."""

    hypothesis: str
    prior: Amount = Field(lt=1)
    likelihood: Amount
    overall: Amount

    def texts(self) -> list[str]:
        return [*super().texts(), self.hypothesis]

    def solve(self) -> Update:
        otherwise = (self.overall - self.prior * self.likelihood) / (1 - self.prior)
        if otherwise < -1e-12:
            raise ValueError("'overall' cannot be less than prior times likelihood")
        return update([self.prior, 1 - self.prior], log_of([self.likelihood, max(otherwise, 0)]))

    @model_validator(mode="after")
    def _solvable(self) -> Self:
        self.solve()
        return self


@dataclass(frozen=True)
class Toss:
    is_heads: bool
    evidence: float  # of this toss, given those before
    posterior: Beta

    @property
    def likelihood(self) -> str:
        return P_HEADS if self.is_heads else P_TAILS

    @property
    def formula(self) -> str:
        """The posterior's density, such as 12p²(1 − p)."""
        heads, tails = int(self.posterior.alpha) - 1, int(self.posterior.beta) - 1
        constant = (heads + tails + 1) * comb(heads + tails, heads)
        return f"{constant}{_power(P_HEADS, heads)}{_power(P_TAILS, tails)}"


def _power(base: str, exponent: int) -> str:
    return base + str(exponent).translate(SUPERSCRIPTS) if exponent > 1 else base * exponent


class Coin(Case):
    tosses: list[Literal["heads", "tails"]] = Field(min_length=1, max_length=20)

    def solve(self) -> list[Toss]:
        belief, steps = Beta(1, 1), []
        for side in self.tosses:
            is_heads = side == "heads"
            evidence, belief = belief.marginal_likelihood(is_heads, 1), belief.after(is_heads, 1)
            steps.append(Toss(is_heads, evidence, belief))
        return steps


@dataclass(frozen=True)
class GridSolution:
    joint: Floats  # prior density times likelihood, at each point
    quoted: dict[float, float]  # the same, by the points that are nearest to those to `show`
    evidence: float
    posterior: Tabulated

    @property
    def mode(self) -> float:
        return float(self.posterior.rates[self.joint.argmax()])


class Grid(Case):
    heads: int = Field(ge=0)
    tosses: int = Field(ge=1, le=1000)
    points: int = Field(ge=3, le=10_001)
    show: list[Annotated[float, Field(ge=0, le=1)]] = []

    def solve(self) -> GridSolution:
        """From a flat prior."""
        prior = Tabulated(np.linspace(0, 1, self.points), np.ones(self.points))
        joint = prior.heights * stats.binom.pmf(self.heads, self.tosses, prior.rates)
        nearest = [np.abs(prior.rates - chance).argmin() for chance in self.show]
        return GridSolution(
            joint=joint,
            quoted={float(prior.rates[i]): float(joint[i]) for i in nearest},
            evidence=prior.marginal_likelihood(self.heads, self.tosses),
            posterior=prior.after(self.heads, self.tosses),
        )

    @model_validator(mode="after")
    def _solvable(self) -> Self:
        self.solve()
        return self


class Weighing(Case):
    label_weight: Positive
    weights: list[Positive] = Field(min_length=1, max_length=1000)

    def solve(self) -> Analysis:
        packs = Product.of("Example", self.label_weight, self.weights)
        return analyse(packs, AnalysisConfig())


class Cases(Section):
    draws: list[Draw] = []
    measured: list[Measured] = []
    coins: list[Coin] = []
    grids: list[Grid] = []
    weighing: Weighing

    def texts(self) -> list[str]:
        cases = [*self.draws, *self.measured, *self.coins, *self.grids, self.weighing]
        return [text for case in cases for text in case.texts() if text]
