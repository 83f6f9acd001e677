"""The weight of one more pack, averaged over what the model's parameters may be."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq
from scipy.special import logsumexp, ndtr

from chocobayes.arrays import Floats, Parameters, thinned
from chocobayes.inference.interval import Interval, tails
from chocobayes.models.base import Model
from chocobayes.models.registry import model_named

BLOCK = 32  # weights at a time, to keep the arrays in the processor's cache


@dataclass(frozen=True)
class Predictive:
    """The posterior predictive distribution of a pack's weight, under the model of this name.

    Where the draws have `widening` and `shift`, the model's weight is multiplied by the first, and
    the second is added.
    """

    model: str
    draws: Parameters

    @property
    def kind(self) -> type[Model]:
        """The class of the model of one pack."""
        return model_named(self.model)

    def thinned(self, count: int) -> Self:
        """Return a quicker copy, which has only so many of the draws."""
        return type(self)(self.model, thinned(self.draws, count))

    def shares_under(self, weight: float) -> Floats:
        """Return each draw's share of packs under a weight."""
        return self._shares(np.array(weight))

    def cdf(self, weights: Floats) -> Floats:
        """Return the probability that one more pack is under each weight."""
        return np.concatenate([self._shares(block).mean(axis=-1) for block in _blocks(weights)])

    def log_density(self, weights: Floats, step: float = 0.0) -> Floats:
        """Return the log density at each weight, or its average across a scale's `step`."""

        def of(block: Floats) -> Floats:
            if step:
                return self.kind.log_cell_density(block, np.asarray(step / widening), self.draws)
            return self.kind.log_density(block, self.draws)

        widening = self.draws.get("widening", 1.0)
        blocks = map(self._unshifted, _blocks(weights))
        totals = [logsumexp(of(block) - np.log(widening), axis=-1) for block in blocks]
        return np.concatenate(totals) - np.log(len(self.draws["mean"]))

    def quantile(self, probability: float) -> float:
        """Return the weight that one more pack is under with this probability."""

        def excess(weight: float) -> float:
            return float(self._shares(np.array(weight)).mean()) - probability

        shift, widening = self.draws.get("shift", 0.0), self.draws.get("widening", 1.0)
        centre = float(np.median(shift + widening * self.draws["mean"]))
        distance = sd = float(np.median(widening * self.draws["sd"]))
        side = 1 if excess(centre) < 0 else -1
        while side * excess(centre + side * distance) < 0:
            distance *= 3
        return float(brentq(excess, centre, centre + side * distance, xtol=1e-5 * sd))

    def range(self, mass: float) -> Interval:
        """Return the median and the range that holds `mass` of packs, none of them negative."""
        return Interval(*(max(self.quantile(p), 0.0) for p in (0.5, *tails(mass))))

    def _shares(self, weights: Floats) -> Floats:
        return ndtr(self.kind.score(self._unshifted(weights), self.draws)[0])

    def _unshifted(self, weights: Floats) -> Floats:
        return (weights - self.draws.get("shift", 0.0)) / self.draws.get("widening", 1.0)


def _blocks(weights: Floats) -> list[Floats]:
    return [weights[i : i + BLOCK, None] for i in range(0, len(weights), BLOCK)]
