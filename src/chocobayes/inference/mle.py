"""Maximum likelihood, with classical confidence intervals."""

import numpy as np
from scipy.special import chdtri, stdtrit

from chocobayes.inference.interval import Interval, tails
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import Skewed


def normal_mle(readings: Readings, mass: float) -> dict[str, Interval]:
    """The textbook t and chi-square intervals, on the readings as they stand.

    They are empty where the readings show no spread.
    """
    n, mean, sd = readings.n, readings.mean, readings.sd
    if sd == 0:
        return {"mean": Interval(mean), "sd": Interval(sd)}
    reach = stdtrit(n - 1, tails(mass)[1]) * sd / (n - 1) ** 0.5
    lower, upper = sd * np.sqrt(n / chdtri(n - 1, tails(mass)))
    return {"mean": Interval(mean, mean - reach, mean + reach), "sd": Interval(sd, lower, upper)}


def skewed_mle(model: Skewed, mass: float) -> dict[str, Interval]:
    """Wald intervals by the delta method, for the mean and for log sd."""
    point, covariance = model.peak(lambda at: model.log_likelihood(model.parameters(at)))
    shift = 1e-3
    near = model.parameters(point + shift * np.vstack([np.zeros(4), np.eye(4)]))
    multiple = stdtrit(model.readings.n - 4, tails(mass)[1])
    intervals = {}
    for name, values in (("mean", near["mean"]), ("sd", np.log(near["sd"]))):
        gradient = (values[1:] - values[0]) / shift
        reach = multiple * np.sqrt(gradient @ covariance @ gradient)
        ends = values[0] + np.array([0, -reach, reach])
        intervals[name] = Interval(*map(float, ends if name == "mean" else np.exp(ends)))
    return intervals
