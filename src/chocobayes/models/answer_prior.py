"""The level model's prior on the spread, and on the mean where a product has one of its own."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.config.keys import PriorConfig
from chocobayes.ingest.product import Product
from chocobayes.models.prior import Prior

# (typical sd as a share of the weight, scale of its logarithm). Packed goods are filled to a few
# per cent. Things with no label may be loose items, which vary by 20% or more.
PACKED = 0.025, 1.1
LOOSE = 0.06, 1.3
LOTS_ALIKE = 0.5  # the probability that lots have no share of the variance; any other is uniform
WIDEST_SD = 10.0  # times the weight; only keeps the far tail finite


@dataclass(frozen=True, kw_only=True)
class AnswerPrior(Prior):
    """log(sd / (typical_share · size)) ~ log_scale · t(freedom), whose tails give way to data.

    The size is the packs' own median, so that a wrong label has no pull. The mean's prior is flat
    unless the product has one of its own.
    """

    size: float
    typical_share: float
    log_scale: float
    # With heavier tails, two packs that agree by luck would argue for an sd that no line reaches.
    freedom: int = 10
    lots_alike: float = LOTS_ALIKE

    @classmethod
    def of_product(cls, product: Product, config: PriorConfig) -> Self:
        """Choose the prior by the product's size, and by whether it has a label."""
        typed = Prior.of(product.weights, product.label, config, product.prior)
        mean_sd = typed.mean_sd if product.prior.mean or product.prior.mean_sd else np.inf
        size = float(np.median(product.weights)) or 1.0  # a count of pieces may be zero
        share, log_scale = PACKED if product.label else LOOSE
        return cls(
            typed.centre if np.isfinite(mean_sd) else size,
            mean_sd,
            WIDEST_SD * size,
            size=size,
            typical_share=share,
            log_scale=log_scale,
        )

    @property
    def typical_sd(self) -> float:
        """The prior's median of the total sd."""
        return self.typical_share * self.size

    def widened(self, factor: float) -> Self:
        """Multiply the typical sd, the odds that lots differ and the mean's sd by a factor."""
        return replace(
            self,
            mean_sd=self.mean_sd * factor,
            typical_share=self.typical_share * factor,
            lots_alike=1 / (1 + factor * (1 / self.lots_alike - 1)),
        )

    def log_sd_density(self, log_sd: Floats) -> Floats:
        """Return the log density of the log of the total sd, up to a constant."""
        score = (log_sd - np.log(self.typical_sd)) / self.log_scale
        return -(self.freedom + 1) / 2 * np.log(1 + score * score / self.freedom)
