"""Simulated series of packs in lots, with known truth, and how the answers fare on them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Coded, Product
from chocobayes.questions.analysis import analyse

LABEL, MEAN = 28.0, 29.3
NEW_PACKS = 2000
CONFIG = AnalysisConfig(subset_sizes=[10**9])  # the article's analysis of all packs only
NOISE = {  # each with a mean of 0 and an sd of 1
    "normal": lambda rng, n: rng.normal(size=n),
    "gamma": lambda rng, n: (rng.gamma(2, size=n) - 2) / 2**0.5,
    "left-skewed": lambda rng, n: (2 - rng.gamma(2, size=n)) / 2**0.5,
    "Student": lambda rng, n: rng.standard_t(4, n) / 2**0.5,
}


@dataclass(frozen=True)
class Design:
    lots: int
    packs: int  # in each lot, or on average if `uneven`
    share: float = 0.0  # the lots' part of the variance
    correlation: float = 0.0
    step: float = 0.0  # a fall, in total sds
    lots_after: int = 0
    pack_noise: str = "normal"
    lot_noise: str = "normal"
    sd: float = 0.5
    decimals: int = 2
    uneven: bool = False

    def __str__(self) -> str:
        parts = {
            f"{self.lots} × {'about ' * self.uneven}{self.packs}": True,
            f"share {self.share}": self.share,
            f"AR(1) at {self.correlation}": self.correlation,
            f"{self.step:g} sd before the last {self.lots_after} lots": self.step,
            f"{self.pack_noise} packs": self.pack_noise != "normal",
            f"{self.lot_noise} lots": self.lot_noise != "normal",
            f"sd {self.sd} g": self.sd != Design.sd,
            "whole grams": not self.decimals,
        }
        return ", ".join(text for text, holds in parts.items() if holds)

    def simulate(self, rng: np.random.Generator) -> tuple[Product, float, np.ndarray]:
        """The packs, today's true mean, and packs from new lots."""
        effects = NOISE[self.lot_noise](rng, self.lots)
        for i in range(1, self.lots):
            fresh = (1 - self.correlation**2) ** 0.5 * effects[i]
            effects[i] = self.correlation * effects[i - 1] + fresh
        counts = rng.geometric(1 / self.packs, self.lots) if self.uneven else self.packs
        lots = np.arange(self.lots).repeat(counts)
        mean = MEAN if self.decimals else MEAN + rng.uniform(0, 1)  # anywhere between the steps
        earlier = self.step * self.sd * (lots < self.lots - self.lots_after)
        weights = mean + earlier + self._scatter(effects[lots], rng)
        new = mean + self._scatter(NOISE[self.lot_noise](rng, NEW_PACKS), rng)
        return daily_lots(weights.round(self.decimals), lots), mean, new

    def _scatter(self, effects: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        noise = NOISE[self.pack_noise](rng, len(effects))
        return self.sd * (self.share**0.5 * effects + (1 - self.share) ** 0.5 * noise)


def daily_lots(weights: np.ndarray, lots: np.ndarray, label: float | None = LABEL) -> Product:
    dates = np.datetime64("2026-01-01", "us") + lots.astype("m8[D]")
    names = [str(lot) for lot in range(lots.max() + 1)]
    return Product.of("simulated", label, weights, dates=dates, lots=Coded(lots, names))


class Score(NamedTuple):
    covers_mean: float
    width: float  # the median, in grams
    independent_width: float  # the same, by the article's analysis
    covers_new_packs: float
    changes: float
    converged: float


def score(design: Design, series: int) -> Score:
    rng, rows = np.random.default_rng([design.lots, design.packs]), []
    for _ in range(series):
        product, mean, new = design.simulate(rng)
        analysis = analyse(product, CONFIG)
        answer, (_, lightest, heaviest) = analysis.answer, analysis.answer.next_pack
        rows.append(
            Score(
                answer.mean.lower < mean < answer.mean.upper,
                answer.mean.width,
                analysis.subsets.normal_fits[-1].best["mean"].width,
                np.mean((lightest < new) & (new < heaviest)),
                bool(answer.history.changes),
                answer.converged,
            )
        )
    medians = Score(*np.median(rows, axis=0))
    widths = {"width": medians.width, "independent_width": medians.independent_width}
    return Score(*np.mean(rows, axis=0))._replace(**widths)
