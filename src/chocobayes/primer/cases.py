"""The primer's cases, solved by the functions that the pipeline uses."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from chocobayes.answers.analysis import Analysis, analyse
from chocobayes.answers.bayes_rule import Update, log_of, update
from chocobayes.answers.rates import BetaBelief, GridBelief
from chocobayes.config import AnalysisConfig, Positive, Section
from chocobayes.packs.product import Product


def _fraction(text: str) -> float:
    try:
        return float(Fraction(str(text).replace(" ", "")))
    except (ValueError, ZeroDivisionError):
        raise ValueError("write a number such as 0.4, or a fraction such as 2/5") from None


Amount = Annotated[float, BeforeValidator(_fraction), Field(ge=0)]


class Case(Section):
    title: str
    story: str = ""


class Draw(Case):
    """One of some containers is picked by the prior's odds, and one thing is drawn from it."""

    prior: dict[str, Amount]
    contents: dict[str, dict[str, Amount]]
    drawn: list[str] = Field(min_length=1)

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
    heads: int
    tails: int
    posterior: BetaBelief
    constant: float  # that makes p^heads (1 - p)^tails a density


class Coin(Case):
    tosses: list[Literal["heads", "tails"]] = Field(min_length=1, max_length=20)

    def solve(self) -> list[Toss]:
        flat, steps = BetaBelief(1, 1), []
        belief, heads = flat, 0
        for n, side in enumerate(self.tosses, 1):
            belief, heads = belief.after(side == "heads", 1), heads + (side == "heads")
            constant = comb(n, heads) / flat.marginal_likelihood(heads, n)
            steps.append(Toss(heads, n - heads, belief, constant))
        return steps


class Grid(Case):
    heads: int = Field(ge=0)
    tosses: int = Field(ge=1, le=1000)
    points: int = Field(ge=3, le=10_001)
    show: list[Annotated[float, Field(ge=0, le=1)]] = []

    def solve(self) -> tuple[GridBelief, GridBelief]:
        """The flat prior and the posterior."""
        prior = GridBelief(np.linspace(0, 1, self.points), np.ones(self.points))
        return prior, prior.after(self.heads, self.tosses)

    def joint(self, rate: float) -> float:
        """Prior density times likelihood, at the grid point nearest to `rate`."""
        prior = self.solve()[0]
        joint = prior.heights * prior.likelihood(self.heads, self.tosses)
        return float(joint[np.abs(prior.rates - rate).argmin()])

    @model_validator(mode="after")
    def _solvable(self) -> Self:
        self.solve()
        return self


class Weighing(Case):
    label_weight: Positive
    weights: list[Positive] = Field(min_length=1, max_length=1000)

    def solve(self) -> Analysis:
        packs = Product.of("Example", self.label_weight, self.weights)
        return analyse(packs, AnalysisConfig())[0]


class Cases(Section):
    draws: list[Draw] = []
    measured: list[Measured] = []
    coins: list[Coin] = []
    grids: list[Grid] = []
    weighing: Weighing
