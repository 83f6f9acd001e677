"""The model behind the answers, as emcee samples it: today's level and the spread, given lots."""

from copy import copy
from typing import NamedTuple, Self

import numpy as np
from scipy.special import logsumexp, ndtr, softmax

from chocobayes.arrays import Array, Floats, Parameters
from chocobayes.inference.posterior import LogPosterior
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.lot_series import LotSeries
from chocobayes.models.lot_sums import Sums

Course = tuple[int, ...]  # the edges at which the level may have changed
ANY_STEP = 25.0  # total sds: given a change, the level before it has no pull on today's
# A level that has moved once is likelier to be one that wanders. Given a change, the patterns with
# a correlation get this many times their prior odds.
WANDER_AFTER_CHANGE = 4.0
FINENESS = 3.0  # of the tables, which are read by straight lines between their points


class _Tables(NamedTuple):
    """What the likelihood needs, by scenario and log ratio."""

    level: Floats  # today's, as the data alone give it
    log_variance: Floats  # of that, in units of the total variance
    squares: Floats  # of all residuals, scaled so that dividing by the total variance is left
    log_factor: Floats  # all that is free of the level and the sd, the ratio's prior included


class Lots(LogPosterior):
    """Coordinates, each near standard normal: the level, the log sd, the log ratio, the scenario.

    A scenario is a course of changes with a pattern of lots. The last coordinate picks one, each
    about as often as quadrature says that it is right; the density makes up for what that misses.
    The others are standardised given the scenario, so that one proposal suits them all.
    """

    name = "lots"
    steps = 28
    reported = ("mean", "sd", "pack_sd")

    def __init__(self, series: LotSeries, courses: dict[Course, float], prior: AnswerPrior) -> None:
        """`courses` come with their probabilities, which the fit takes as given."""
        self.packs, self.prior = series.packs, prior
        self._log_ratios, onto_grid = series.ratios.grid(FINENESS)
        tables = _tabulate(series, list(courses), self._log_ratios, onto_grid)
        log_mass = self._rough_log_mass(tables)
        log_evidence = logsumexp(log_mass, axis=(1, 2), keepdims=True)
        log_weight = np.log(list(courses.values()))[:, None, None] - log_evidence
        chances = softmax(logsumexp(log_mass + log_weight, axis=-1)).ravel().clip(1e-12)
        self._thresholds = chances.cumsum()[:-1] / chances.sum()
        log_factor = tables.log_factor + log_weight - np.log(chances).reshape(len(courses), -1, 1)
        self._tables = np.stack(tables._replace(log_factor=log_factor)).reshape(len(tables), -1)

        shares = softmax(log_mass, axis=-1).reshape(len(chances), -1)
        self._centres = shares @ self._log_ratios
        spreads = (shares * (self._log_ratios - self._centres[:, None]) ** 2).sum(axis=-1)
        self._scales = np.sqrt(spreads + np.diff(self._log_ratios)[0] ** 2 / 12)
        self._lots_differ, self._correlations, _ = np.tile(
            np.array(series.ratios.patterns).T, len(courses)
        )

    def under(self, prior: AnswerPrior) -> Self:
        """The same model with another prior, in matching coordinates."""
        other = copy(self)
        other.prior = prior
        return other

    def start(self) -> tuple[Floats, Floats]:
        return np.zeros(4), np.eye(4)

    def parameters(self, coordinates: Floats) -> Parameters:
        scenario, log_ratio, at = self._place(coordinates)
        sd = np.exp(self._log_sd(coordinates, at)[0])
        centre, scale, _ = self._given_sd(at, sd * sd)
        share = self._lots_differ[scenario] / (1 + np.exp(-log_ratio))
        return {
            "mean": centre + scale * coordinates[..., 0],
            "sd": sd,
            "lot_sd": sd * np.sqrt(share),
            "pack_sd": sd * np.sqrt(1 - share),
            "correlation": self._correlations[scenario],
        }

    def level_given(self, coordinates: Floats) -> Parameters:
        """Centre and scale of the level, which is normal given the other coordinates."""
        at = self._place(coordinates)[2]
        centre, scale, _ = self._given_sd(at, np.exp(2 * self._log_sd(coordinates, at)[0]))
        return {"centre": centre, "scale": scale}

    def log_posterior(self, coordinates: Floats) -> Floats:
        scenario, log_ratio, at = self._place(coordinates)
        log_sd, log_sd_scale = self._log_sd(coordinates, at)
        density = (
            self._log_joint(at, log_sd)
            + np.log(self._scales[scenario] * log_sd_scale)
            - (coordinates[..., 0] ** 2 + coordinates[..., 3] ** 2) / 2
        )
        allowed = (self._log_ratios[0] <= log_ratio) & (log_ratio <= self._log_ratios[-1])
        return np.where(allowed & (log_sd <= np.log(self.prior.sd_max)), density, -np.inf)

    def _place(self, coordinates: Floats) -> tuple[Array, Floats, _Tables]:
        scenario = np.searchsorted(self._thresholds, ndtr(coordinates[..., 3]))
        log_ratio = self._centres[scenario] + self._scales[scenario] * coordinates[..., 2]
        grid, points = self._log_ratios, len(self._log_ratios)
        along = ((log_ratio - grid[0]) / (grid[1] - grid[0])).clip(0, points - 1.000001)
        cell = along.astype(int)
        below, above = (self._tables.take(scenario * points + cell + i, axis=1) for i in (0, 1))
        return scenario, log_ratio, _Tables(*(below + (above - below) * (along - cell)))

    def _log_sd(self, coordinates: Floats, at: _Tables) -> tuple[Floats, float]:
        centre, scale = self._rough_log_sd(at)
        return centre + scale * coordinates[..., 1], scale

    def _rough_log_sd(self, at: _Tables) -> tuple[Floats, float]:
        """Centre and scale of the log sd, were its prior and its likelihood both normal."""
        freedom = self.packs - 1
        of_data, of_prior = 2 * freedom**2 / (freedom + 1.5), (1.2 * self.prior.log_scale) ** -2
        seen = np.log(at.squares / max(freedom - 1, 0.5)) / 2
        centre = of_data * seen + of_prior * np.log(self.prior.typical_sd)
        return centre / (of_data + of_prior), (of_data + of_prior) ** -0.5

    def _given_sd(self, at: _Tables, variance: Floats) -> tuple[Floats, Floats, Floats | float]:
        """The level's centre and scale, and the log of how well its prior foresaw the data."""
        of_data = variance * np.exp(at.log_variance)
        if not self.prior.proper:
            return at.level, np.sqrt(of_data), 0.0
        gap, both = self.prior.centre - at.level, of_data + self.prior.mean_sd**2
        scale = self.prior.mean_sd * np.sqrt(of_data / both)
        return at.level + gap * of_data / both, scale, -(gap * gap / both + np.log(both)) / 2

    def _log_joint(self, at: _Tables, log_sd: Floats) -> Floats:
        """Of the log ratio and the log sd, with the level integrated out."""
        variance = np.exp(2 * log_sd)
        # One pack leaves no residual: its `squares` are only the allowance for rounding.
        misfit = at.squares / (2 * variance) if self.packs > 1 else 0
        likelihood = at.log_factor - (self.packs - 1) * log_sd - misfit
        return likelihood + self.prior.log_sd_density(log_sd) + self._given_sd(at, variance)[2]

    def _rough_log_mass(self, tables: _Tables) -> Floats:
        """Of each log ratio, up to a constant. The log sd's posterior is equally wide in all."""
        return self._log_joint(tables, self._rough_log_sd(tables)[0])


def _tabulate(
    series: LotSeries, courses: list[Course], log_ratios: Floats, onto_grid: Floats
) -> _Tables:
    """Shaped (course, pattern, ratio)."""
    most = max(map(len, courses))
    # Edge 0 has no lots before it, so it pads the shorter courses without effect.
    columns = np.array([[*c, *(most - len(c)) * [0], series.level, -1] for c in courses])
    products = series.sums.products[..., columns[:, :, None], columns[:, None, :]]
    sums = Sums(np.moveaxis(products, 2, 0), series.sums.log_determinant)
    *changes, level, _ = np.eye(most + 2)
    for change in changes:
        sums = sums.without(change, series.variances(ANY_STEP))
    precision, pull = sums.products[..., -2, -2], sums.products[..., -2, -1]
    sums = sums.without(level)

    between = np.exp(series.log_between(sums.products[..., -1, -1]) @ onto_grid)
    log_total = np.log1p(series.ratios.ratios(log_ratios))  # variance, in units of the packs'
    log_factor = ((series.packs - 1) * log_total - sums.log_determinant @ onto_grid) / 2
    wanders = [pattern.correlation > 0 for pattern in series.ratios.patterns]
    log_factor += np.outer([*map(bool, courses)], wanders)[..., None] * np.log(WANDER_AFTER_CHANGE)
    return _Tables(
        level=series.origin + (pull / precision) @ onto_grid,
        log_variance=-np.log(precision) @ onto_grid - log_total,
        squares=(series.within + between) * np.exp(log_total),
        log_factor=log_factor + series.ratios.log_prior(log_ratios),
    )
