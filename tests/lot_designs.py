"""Simulated series of packs in lots with a known level, and how the level model fares on them."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from products import bare_product

from chocobayes.arrays import Categorical
from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import Level, fit_level

LABEL, MEAN = 28.0, 29.3
NEW_PACKS = 2000
CONFIG = AnalysisConfig(subset_sizes=[10**9])  # no subsets before the whole
NOISE = {  # each with a mean of 0 and an sd of 1
    "normal": lambda rng, n: rng.normal(size=n),
    "gamma": lambda rng, n: (rng.gamma(2, size=n) - 2) / 2**0.5,
    "left-skewed": lambda rng, n: (2 - rng.gamma(2, size=n)) / 2**0.5,
    "Student": lambda rng, n: rng.standard_t(4, n) / 2**0.5,
}


class Simulated(NamedTuple):
    """One series, with the true level at its last lot and packs from further lots made then."""

    product: Product
    level: float
    new_packs: np.ndarray


@dataclass(frozen=True)
class Design:
    """Weekly lots. Every movement is in total sds, and steps and drifts are falls."""

    lots: int
    packs: int  # in each lot, or on average if `uneven`
    share: float = 0.0  # the lots' part of the variance
    correlation: float = 0.0  # between neighbouring lots
    step: float = 0.0  # comes before the last `lots_after` lots
    drift: float = 0.0  # is spread over those lots, or else over them all
    lots_after: int = 0
    walk: float = 0.0  # for each week
    sine: float = 0.0  # its height, with a period of 26 weeks
    saw: float = 0.0  # the fall between adjustments, which come every 8 to 13 lots
    pack_noise: str = "normal"
    lot_noise: str = "normal"
    sd: float = 0.5
    decimals: int = 2
    uneven: bool = False
    uneven_gaps: bool = False

    @property
    def moves(self) -> bool:
        """Whether the level moves by anything but a step."""
        return any((self.drift, self.walk, self.sine, self.saw))

    def __str__(self) -> str:
        last = f"the last {self.lots_after}"
        parts = {
            f"{self.lots} × {'about ' * self.uneven}{self.packs}": True,
            f"share {self.share}": self.share,
            f"AR(1) at {self.correlation}": self.correlation,
            f"a step of {self.step:g} before {last}": self.step,
            f"a drift of {self.drift:g}{f' over {last}' * bool(self.lots_after)}": self.drift,
            f"a random walk of {self.walk:g}": self.walk,
            f"a sine of ±{self.sine:g}": self.sine,
            f"a saw of {self.saw:g}": self.saw,
            f"{self.pack_noise} packs": self.pack_noise != "normal",
            f"{self.lot_noise} lots": self.lot_noise != "normal",
            f"sd {self.sd} g": self.sd != Design.sd,
            "whole grams": not self.decimals,
            "uneven gaps": self.uneven_gaps,
        }
        return ", ".join(text for text, holds in parts.items() if holds)

    def series(self, count: int, seed: int = 0) -> list[Simulated]:
        """Simulate so many series, from a stream of random numbers that is this design's own."""
        rng = np.random.default_rng([seed, zlib.crc32(str(self).encode())])
        return [self.simulate(rng) for _ in range(count)]

    def simulate(self, rng: np.random.Generator) -> Simulated:
        """Simulate one series."""
        effects = NOISE[self.lot_noise](rng, self.lots)
        for i in range(1, self.lots):
            fresh = (1 - self.correlation**2) ** 0.5 * effects[i]
            effects[i] = self.correlation * effects[i - 1] + fresh
        counts = rng.geometric(1 / self.packs, self.lots) if self.uneven else self.packs
        lots = np.arange(self.lots).repeat(counts)
        gaps = rng.geometric(1 / 7, self.lots) if self.uneven_gaps else np.full(self.lots, 7)
        days = gaps.cumsum() - gaps[0]
        path, adjusted = self._path(days / 7, rng)
        mean = MEAN if self.decimals else MEAN + rng.uniform(0, 1)  # anywhere between the steps
        weights = mean + self.sd * (path - path[-1])[lots] + self._scatter(effects[lots], rng)
        product = daily_lots(
            weights.round(self.decimals),
            lots,
            days=days,
            adjusted=adjusted[lots] & (np.diff(lots, prepend=-1) > 0),
        )
        new = mean + self._scatter(NOISE[self.lot_noise](rng, NEW_PACKS), rng)
        return Simulated(product, mean, new)

    def _path(self, weeks, rng):
        """Return the level at each lot, and whether the filler was adjusted before it."""
        lots, adjusted = np.arange(self.lots), np.zeros(self.lots, bool)
        path = -self.step * (lots >= self.lots - self.lots_after).astype(float)
        if self.drift:
            start = weeks[-self.lots_after - 1] if self.lots_after else 0
            path -= self.drift * (weeks - start).clip(0) / (weeks[-1] - start)
        if self.walk:
            path += rng.normal(0, self.walk * np.diff(weeks, prepend=0) ** 0.5).cumsum()
        if self.sine:
            path += self.sine * np.sin(2 * np.pi * (weeks / 26 + rng.random()))
        if self.saw:
            runs = rng.integers(8, 14, self.lots)
            teeth = np.concatenate([np.arange(run) / run for run in runs])[: self.lots]
            path, adjusted = path - self.saw * teeth, (teeth == 0) & (lots > 0)
        return path, adjusted

    def _scatter(self, effects, rng):
        noise = NOISE[self.pack_noise](rng, len(effects))
        return self.sd * (self.share**0.5 * effects + (1 - self.share) ** 0.5 * noise)


def daily_lots(weights, lots, label=LABEL, days=None, **known) -> Product:
    """Make a product whose lots were weighed a day apart, or else on the given `days`."""
    days = lots if days is None else np.asarray(days)[lots]
    dates = np.datetime64("2026-01-01", "us") + days.astype("m8[D]")
    names = [str(lot) for lot in range(lots.max() + 1)]
    return bare_product(
        "simulated", label, weights, dates=dates, lots=Categorical(lots, names), **known
    )


def interval_score(lower, upper, truth):
    """Score a 90% interval by its width plus 20 times any miss (Gneiting and Raftery 2007)."""
    return upper - lower + 20 * np.maximum(np.maximum(lower - truth, truth - upper), 0)


def level_of(product, config=CONFIG, **options) -> Level:
    """Fit the level model alone, under the product's usual prior."""
    return fit_level(product, AnswerPrior.of_product(product, config.priors), config, **options)
