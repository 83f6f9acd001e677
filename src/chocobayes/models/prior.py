"""The prior on a product's mean and sd, shared by the independent-packs models."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.config.keys import OwnPrior, PriorConfig

REFERENCE_LABEL = 28.0  # grams: the config's widths are for a pack of this size


@dataclass(frozen=True)
class Prior:
    """mean ~ Normal(centre, mean_sd), flat where mean_sd is infinite; sd ~ Uniform(0, sd_max)."""

    centre: float
    mean_sd: float
    sd_max: float

    @classmethod
    def of(
        cls, weights: Floats, label: float | None, config: PriorConfig, own: OwnPrior | None = None
    ) -> Self:
        """Scale the config's widths to the product's size. Its `own` values are taken as typed."""
        own = own or OwnPrior()
        size = label or own.mean or float(np.median(weights))
        scale = size / REFERENCE_LABEL
        mean_sd = config.mean_sd * scale if label or own.mean else np.inf
        return cls(own.mean or size, own.mean_sd or mean_sd, own.sd_max or config.sd_max * scale)

    @property
    def proper(self) -> bool:
        """Whether it integrates to 1, which a flat prior on the mean does not."""
        return bool(np.isfinite(self.mean_sd))

    def log_density(self, mean: Floats, sd: Floats) -> Floats:
        """Return the log density. A flat prior on the mean counts as a density of 1."""
        constant = np.log(self.sd_max * (self.mean_sd * (2 * np.pi) ** 0.5 if self.proper else 1))
        density = -0.5 * ((mean - self.centre) / self.mean_sd) ** 2 - constant
        return np.where(sd <= self.sd_max, density, -np.inf)
