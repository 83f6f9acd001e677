"""The keys of primer.yaml. Each case is solved by the functions that the pipeline uses."""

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
from chocobayes.inference.exact import Exact
from chocobayes.ingest.scale import scale_step
from chocobayes.models.normal import Normal
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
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
    """A worked example, with its heading and the text that opens it."""

    title: str
    story: str = ""

    def solve(self) -> Any:
        """Apply Bayes' rule to the case."""
        raise NotImplementedError

    def texts(self) -> list[str]:
        """Return all of its words that a reader sees, for translating."""
        return [self.title, self.story]

    @model_validator(mode="after")
    def _solvable(self) -> Self:
        self.solve()
        return self


class Draw(Case):
    """One of some containers is picked by the prior's odds, and one thing is drawn from it."""

    prior: dict[str, Amount]
    contents: dict[str, dict[str, Amount]]
    drawn: list[str] = Field(min_length=1)

    def texts(self) -> list[str]:
        """Add the names of the containers and of what is drawn."""
        return [*super().texts(), *self.prior, *self.drawn]

    def solve(self) -> dict[str, Update]:
        """Update the prior for each thing that may be drawn, on its own."""
        held = [self.contents.get(name, {}) for name in self.prior]
        if not all(any(things.values()) for things in held):
            raise ValueError("each container under 'prior' needs something under 'contents'")
        return {
            thing: update(
                list(self.prior.values()), log_of([h.get(thing, 0) / sum(h.values()) for h in held])
            )
            for thing in self.drawn
        }


class Measured(Case):
    """One hypothesis, with the data's density if it holds and their density overall."""

    hypothesis: str
    prior: Amount = Field(lt=1)
    likelihood: Amount
    overall: Amount

    def texts(self) -> list[str]:
        """Add the hypothesis."""
        return [*super().texts(), self.hypothesis]

    def solve(self) -> Update:
        """Weigh the hypothesis against its opposite."""
        otherwise = (self.overall - self.prior * self.likelihood) / (1 - self.prior)
        if otherwise < -1e-12:
            raise ValueError("'overall' cannot be less than prior times likelihood")
        return update([self.prior, 1 - self.prior], log_of([self.likelihood, max(otherwise, 0)]))


@dataclass(frozen=True)
class Toss:
    """One toss of the coin, and the posterior after it."""

    is_heads: bool
    evidence: float  # of this toss, given those before
    posterior: Beta

    @property
    def likelihood(self) -> str:
        """The chance of this toss, as a formula in p."""
        return P_HEADS if self.is_heads else P_TAILS

    @property
    def formula(self) -> str:
        """The posterior's density, such as 12p²(1 − p)."""
        heads, tails = int(self.posterior.alpha) - 1, int(self.posterior.beta) - 1
        constant = (heads + tails + 1) * comb(heads + tails, heads)
        return f"{constant}{_one_order(heads, tails)}"


def _one_order(heads: int, tails: int) -> str:
    return _power(P_HEADS, heads) + _power(P_TAILS, tails)


def _power(base: str, exponent: int) -> str:
    return base + str(exponent).translate(SUPERSCRIPTS) if exponent > 1 else base * exponent


class Coin(Case):
    """A coin with an unknown chance of heads, tossed a few times."""

    tosses: list[Literal["heads", "tails"]] = Field(min_length=1, max_length=20)

    def solve(self) -> list[Toss]:
        """Update a flat prior toss by toss."""
        prior, steps = Beta(1, 1), []
        for side in self.tosses:
            is_heads = side == "heads"
            posterior = prior.after(is_heads, 1)
            steps.append(Toss(is_heads, prior.marginal_likelihood(is_heads, 1), posterior))
            prior = posterior
        return steps


@dataclass(frozen=True)
class GridSolution:
    """Bayes' rule, worked out at each point of a grid."""

    joint: Floats  # prior density times likelihood, at each point
    quoted: dict[float, float]  # the same, by the points that are nearest to those to `show`
    evidence: float
    posterior: Tabulated

    @property
    def mode(self) -> float:
        """The likeliest chance of heads."""
        return float(self.posterior.rates[self.joint.argmax()])


class Grid(Case):
    """So many heads in so many tosses, solved at evenly spaced chances of heads."""

    heads: int = Field(ge=0)
    tosses: int = Field(ge=1, le=1000)
    points: int = Field(ge=3, le=10_001)
    show: list[Annotated[float, Field(ge=0, le=1)]] = []

    @property
    def one_order(self) -> str:
        """The chance of the heads and tails in one particular order, as a formula in p."""
        return _one_order(self.heads, self.tosses - self.heads)

    @property
    def orders(self) -> str:
        """The number of such orders, which is the binomial coefficient."""
        return f"{comb(self.tosses, self.heads):,.12g}"

    def solve(self) -> GridSolution:
        """Update a flat prior by all the tosses at once."""
        prior = Tabulated(np.linspace(0, 1, self.points), np.ones(self.points))
        joint = prior.heights * stats.binom.pmf(self.heads, self.tosses, prior.rates)
        nearest = [np.abs(prior.rates - chance).argmin() for chance in self.show]
        return GridSolution(
            joint=joint,
            quoted={float(prior.rates[i]): float(joint[i]) for i in nearest},
            evidence=prior.marginal_likelihood(self.heads, self.tosses),
            posterior=prior.after(self.heads, self.tosses),
        )


@dataclass(frozen=True)
class WeighingSolution:
    """The independent-packs model, solved exactly on growing subsets of some weights."""

    weights: Floats
    prior: Prior  # centred on the label
    posteriors: dict[int, Exact]  # by the number of boxes
    mass: float  # of the credible intervals


class Weighing(Case):
    """Boxes of chocolate and their label, in grams."""

    label_weight: Positive
    weights: list[Positive] = Field(min_length=1, max_length=1000)

    def solve(self) -> WeighingSolution:
        """Update the default prior by more and more of the boxes."""
        config, weights = AnalysisConfig(), np.array(self.weights)
        readings = Readings(weights, scale_step(weights))
        prior = Prior.of(weights, self.label_weight, config.priors)
        sizes = config.sizes_up_to(len(weights))
        posteriors = {n: Normal(readings[:n], prior).exact() for n in sizes}
        return WeighingSolution(weights, prior, posteriors, config.credible_mass)


class Cases(Section):
    """All of primer.yaml."""

    draws: list[Draw] = []
    measured: list[Measured] = []
    coins: list[Coin] = []
    grids: list[Grid] = []
    weighing: Weighing

    def texts(self) -> list[str]:
        """Return the words of all cases, for translating."""
        cases = [*self.draws, *self.measured, *self.coins, *self.grids, self.weighing]
        return [text for case in cases for text in case.texts() if text]
