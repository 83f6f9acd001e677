"""How the lots' verdicts and the fill target fare on simulated lines, whose truth is known.

python benchmarks/calibrate_packer.py [logs for each row]
"""

import sys
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import stats

from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Coded, Product
from chocobayes.questions.analysis import Analysis, analyse

LABEL, TOLERANCE, MEAN = 35.0, 3.2, 37.0
OFF = 4  # total sds, by which an odd lot lies off
SHAPES = {  # a distribution, and the side that its long tail is on
    "normal": (stats.norm(), 1),
    "right-skewed": (stats.gamma(2), 1),
    "left-skewed": (stats.gamma(2), -1),
    "mildly left-skewed": (stats.gamma(16), -1),
    "lognormal": (stats.lognorm(0.6), 1),
    "heavy-tailed": (stats.t(5), 1),
}


@dataclass(frozen=True)
class Line:
    lots: int
    packs: int
    lot_sd: float = 0.5
    pack_sd: float = 0.5
    shape: str = "normal"

    def __str__(self) -> str:
        return f"{self.lots} × {self.packs}, {self.lot_sd:g} and {self.pack_sd:g} g, {self.shape}"

    def offset(self, share):
        """From its lot's mean, of the pack that has this share of packs under it."""
        shape, side = SHAPES[self.shape]
        value = shape.ppf(share) if side > 0 else shape.isf(share)
        return side * self.pack_sd * (value - shape.mean()) / shape.std()

    @property
    def lowest_lot_mean(self) -> float:
        """That meets the EU's three rules."""
        under_limit = LABEL - TOLERANCE - self.offset(0.025)
        return max(LABEL, under_limit, LABEL - 2 * TOLERANCE - self.offset(1e-4))

    @property
    def target(self) -> float:
        return self.lowest_lot_mean + stats.norm.ppf(0.95) * self.lot_sd

    def lot_means(self, rng: np.random.Generator) -> np.ndarray:
        return rng.normal(MEAN, self.lot_sd, self.lots)

    def log(self, lot_means: np.ndarray, rng: np.random.Generator) -> Product:
        lots = np.arange(self.lots).repeat(self.packs)
        return daily(lot_means[lots] + self.offset(rng.random(len(lots))), lots)


def daily(weights: np.ndarray, lots: np.ndarray, label: float = LABEL) -> Product:
    """A lot a day, read to 0.01 g."""
    dates = np.datetime64("2026-01-01", "us") + lots.astype("m8[D]")
    names = [f"L{lot + 1}" for lot in range(lots.max() + 1)]
    return Product.of("simulated", label, weights.round(2), dates=dates, lots=Coded(lots, names))


def analysed(product: Product, **config) -> Analysis:
    return analyse(product, AnalysisConfig(subset_sizes=[10**9], **config))


class Verdicts(NamedTuple):
    steady_called_unusual: float
    light_found: float
    heavy_found: float
    means_covered: float  # of steady lots, by their 90% intervals
    odd_means_covered: float


def verdicts(line: Line, logs: int, seed: int = 1) -> Verdicts:
    """Each round has a steady log, and one in which a random lot is moved down or up."""
    rng = np.random.default_rng(seed)
    alarms, found, covered, odd_covered = [], [], [], []
    for number in range(logs):
        means = line.lot_means(rng)
        lots = analysed(line.log(means, rng)).lots
        alarms.append(lots.unusual.mean())
        covered.append(np.mean((lots.lower <= means) & (means <= lots.upper)))
        odd = rng.integers(line.lots)
        means[odd] += (-1, 1)[number % 2] * OFF * np.hypot(line.lot_sd, line.pack_sd)
        lots = analysed(line.log(means, rng)).lots
        found.append(lots.unusual[odd])
        odd_covered.append(lots.lower[odd] <= means[odd] <= lots.upper[odd])
    return Verdicts(*map(np.mean, (alarms, found[::2], found[1::2], covered, odd_covered)))


class Targets(NamedTuple):
    estimate: float  # this and the ends are medians over the logs
    lower: float
    upper: float
    covered: float
    lots_meeting: float  # the three rules, among new lots filled at the upper end


def targets(line: Line, logs: int, seed: int = 1) -> Targets:
    rng = np.random.default_rng(seed)
    products = (line.log(line.lot_means(rng), rng) for _ in range(logs))
    found = np.array([analysed(product, packer={}).packer.fill.target for product in products])
    _, lower, upper = found.T
    covered = np.mean((lower <= line.target) & (line.target <= upper))
    meeting = stats.norm.cdf(upper, line.lowest_lot_mean, line.lot_sd).mean()
    return Targets(*np.median(found, axis=0), covered, meeting)


FOR_VERDICTS = [
    Line(30, 10),
    Line(30, 10, lot_sd=0),
    Line(30, 10, lot_sd=1, pack_sd=0.33),
    Line(30, 10, shape="right-skewed"),
    Line(12, 5),
    Line(6, 5),
    Line(20, 2, lot_sd=0.25, shape="lognormal"),
    Line(60, 1, lot_sd=0),
    Line(60, 1, lot_sd=0, shape="right-skewed"),
    Line(30, 1, lot_sd=0, shape="left-skewed"),
    Line(60, 1, lot_sd=0, shape="lognormal"),
]
FOR_TARGETS = [
    Line(30, 10),
    Line(30, 10, shape="right-skewed"),
    Line(30, 10, shape="left-skewed"),
    *(Line(30, 10, pack_sd=2, shape=shape) for shape in SHAPES),
    Line(60, 3, pack_sd=1.5, shape="left-skewed"),
    Line(10, 5, pack_sd=1.5),
]


def main(logs: int) -> None:
    print("| Line | Steady lots called unusual | Light found | Heavy found | Covered | Odd |")
    for line in FOR_VERDICTS:
        print(f"| {line} |", *(f"{share:.1%} |" for share in verdicts(line, logs)), flush=True)
    print("\n| Line | True target | Estimate (interval) | Covered | New lots meeting |")
    large = [Line(2000, 25), Line(2000, 25, pack_sd=2)]
    for line in FOR_TARGETS + large:
        found = targets(line, logs // 20 if line in large else logs)
        print(
            f"| {line} | {line.target:.2f} | {found.estimate:.2f} ({found.lower:.2f} to "
            f"{found.upper:.2f}) | {found.covered:.0%} | {found.lots_meeting:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
