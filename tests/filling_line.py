"""Simulated filling lines whose truth is known, and how a packer's answers fare on them."""

from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from products import bare_product
from scipy import stats

from chocobayes.arrays import Categorical
from chocobayes.config.keys import AnalysisConfig, PackerConfig
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import fit_level
from chocobayes.questions.analysis import analyse
from chocobayes.questions.level.movement import Movement
from chocobayes.questions.lots.fit import fit as fit_lots
from chocobayes.questions.packer.fit import fit as fit_packer

LABEL, TOLERANCE, MEAN = 35.0, 3.2, 37.0
OFF = 4  # total sds, by which an odd lot lies off
SHAPES = {  # a distribution, and the side that its long tail is on
    "normal": (stats.norm(), 1),
    "right-skewed": (stats.gamma(2), 1),
    "left-skewed": (stats.gamma(2), -1),
    "mildly right-skewed": (stats.gamma(16), 1),
    "mildly left-skewed": (stats.gamma(16), -1),
    "lognormal": (stats.lognorm(0.6), 1),
    "heavy-tailed": (stats.t(5), 1),
}


@dataclass(frozen=True)
class Line:
    """A steady line, and the size of its log."""

    lots: int
    packs: int
    lot_sd: float = 0.5
    pack_sd: float = 0.5
    shape: str = "normal"

    def __str__(self):
        return f"{self.lots} × {self.packs}, {self.lot_sd:g} and {self.pack_sd:g} g, {self.shape}"

    def offset(self, share):
        """Return how far from its lot's mean the pack is that has this share of packs under it."""
        shape, side = SHAPES[self.shape]
        value = shape.ppf(share) if side > 0 else shape.isf(share)
        return side * self.pack_sd * (value - shape.mean()) / shape.std()

    @property
    def sd(self):
        """The total sd of a pack about the level."""
        return np.hypot(self.lot_sd, self.pack_sd)

    @property
    def lowest_lot_mean(self):
        """The lowest mean at which a lot meets the EU's three rules."""
        under_limit = LABEL - TOLERANCE - self.offset(0.025)
        return max(LABEL, under_limit, LABEL - 2 * TOLERANCE - self.offset(1e-4))

    @property
    def target(self):
        """The level at which 95% of lots meet them."""
        return self.lowest_lot_mean + stats.norm.ppf(0.95) * self.lot_sd

    def lot_means(self, rng, level=MEAN):
        """Draw the true means of the lots."""
        return rng.normal(level, self.lot_sd, self.lots)

    def log(self, lot_means, rng):
        """Draw the packs of lots with these means."""
        lots = np.arange(self.lots).repeat(self.packs)
        return daily(lot_means[lots] + self.offset(rng.random(len(lots))), lots)


def daily(weights, lots):
    """Return a product with a lot a day, read to 0.01 g."""
    dates = np.datetime64("2026-01-01", "us") + lots.astype("m8[D]")
    names = [f"L{lot + 1}" for lot in range(lots.max() + 1)]
    return bare_product(
        "simulated", LABEL, weights.round(2), dates=dates, lots=Categorical(lots, names)
    )


def for_packer(product, packer):
    """Give a product these `packer` keys, if there are any."""
    return product if packer is None else replace(product, packer=PackerConfig(**packer))


def analysed(product, packer=None, **config):
    """Analyse a product with no subsets, and with little sampling, which lots have no use for."""
    quick = {"subset_sizes": [10**9], "sampler": {"ess": 100, "ess_skewed": 100}}
    return analyse(for_packer(product, packer), AnalysisConfig(**quick, **config))


def judged(product, packer=None, **config):
    """Fit only the level model, the lots and the packer, in a third of a whole analysis's time."""
    product, config = for_packer(product, packer), AnalysisConfig(**config)
    prior = AnswerPrior.of_product(product, config.priors)
    level = fit_level(product, prior, config)
    answer = SimpleNamespace(
        **vars(level),
        level=level,
        prior=prior,
        movement=Movement.of(level, product, config.credible_mass),
        step=product.steps[0],
        scale_hides_spread=False,
    )
    analysis = SimpleNamespace(answer=answer, sample_sd=product.weights.std(ddof=1))
    analysis.lots = fit_lots(product, analysis, config)
    analysis.packer = fit_packer(product, analysis, config)
    return analysis


class Verdicts(NamedTuple):
    """Shares of lots. A mean is covered if its 90% interval holds it."""

    steady_called_unusual: float
    light_found: float
    heavy_found: float
    means_covered: float
    odd_means_covered: float


def verdicts(line, logs, seed=1):
    """Judge so many steady logs, and as many in which a random lot is moved down or up."""
    rng = np.random.default_rng(seed)
    alarms, found, covered, odd_covered = [], [], [], []
    for number in range(logs):
        means = line.lot_means(rng)
        lots = judged(line.log(means, rng)).lots
        alarms.append(lots.unusual.mean())
        covered.append(np.mean((lots.lower <= means) & (means <= lots.upper)))
        odd = rng.integers(line.lots)
        means[odd] += (-1, 1)[number % 2] * OFF * line.sd
        lots = judged(line.log(means, rng)).lots
        found.append(lots.unusual[odd])
        odd_covered.append(lots.lower[odd] <= means[odd] <= lots.upper[odd])
    return Verdicts(*map(np.mean, (alarms, found[::2], found[1::2], covered, odd_covered)))


class Settings(NamedTuple):
    """How the advised settings fare."""

    advice: float  # the median over the logs
    lots_meeting: float  # the share of new lots, filled at the advice, that meet the three rules
    covered: float  # how often the fill target's 90% interval holds the true one


def settings(line, logs, seed=1):
    """Ask so many logs where to set the filler."""
    rng = np.random.default_rng(seed)
    products = (line.log(line.lot_means(rng), rng) for _ in range(logs))
    found = [judged(product, packer={}).packer.setting for product in products]
    advice = np.array([setting.advice for setting in found])
    covered = [setting.target.lower <= line.target <= setting.target.upper for setting in found]
    meeting = stats.norm.cdf(advice, line.lowest_lot_mean, line.lot_sd)
    return Settings(np.median(advice), meeting.mean(), np.mean(covered))


class Shipping(NamedTuple):
    """Shares of tries."""

    light_shipped: float  # for a lot whose mean is one pack sd under the label
    good_held: float  # for one that is two pack sds over
    good_shipped: float


def shipping(line, level, logs, seed=1):
    """Ask what to do with a light latest lot and a good one, on a line that runs at `level`."""
    rng, light, good = np.random.default_rng(seed), [], []
    for _ in range(logs):
        for found, sds in ((light, -1), (good, 2)):
            means = line.lot_means(rng, level)
            means[-1] = LABEL + sds * line.pack_sd
            found.append(judged(line.log(means, rng), packer={}).packer.advice[-1])
    return Shipping(
        light.count("ship") / logs, good.count("hold") / logs, good.count("ship") / logs
    )
