"""The independent-packs models on growing subsets: their priors, their list, and what is told."""

import numpy as np
import pandas as pd
import pytest
from products import bare_product
from scipy import stats
from support import CONFIG, with_moments

import chocobayes
from chocobayes.config.keys import AnalysisConfig, OwnPrior, PriorConfig
from chocobayes.models.base import Model
from chocobayes.models.prior import Prior
from chocobayes.models.registry import MODELS
from chocobayes.models.skewed import Skewed
from chocobayes.questions.analysis import analyse


class Lognormal(Model):
    """All that a new model's file has to hold. Coordinates: the logs of the mean and the sd."""

    name = "lognormal"
    fewest_packs = 15

    @staticmethod
    def score(weight, parameters):
        variance = np.log1p((parameters["sd"] / parameters["mean"]) ** 2)
        weight = np.maximum(weight, 1e-9)
        score = (np.log(weight / parameters["mean"]) + variance / 2) / np.sqrt(variance)
        return score, -np.log(weight * np.sqrt(variance))

    def parameters(self, coordinates):
        return {"mean": np.exp(coordinates[..., 0]), "sd": np.exp(coordinates[..., 1])}

    def log_posterior(self, coordinates):
        p = self.parameters(coordinates)
        return self.log_likelihood(p) + self.prior.log_density(**p) + coordinates.sum(axis=-1)

    def start(self):
        n, mean, sd = self.readings.n, self.readings.mean, self.readings.sd
        return np.log([mean, sd]), np.diag([(sd / mean) ** 2 / n, 1 / n])


@pytest.fixture
def third_model():
    MODELS.append(Lognormal)
    yield
    MODELS.remove(Lognormal)


def test_a_model_that_is_listed_is_fitted_where_it_suits(third_model):
    weights = stats.lognorm(0.2, scale=28).ppf(np.random.default_rng(0).random(40))
    config = AnalysisConfig(subset_sizes=[3, 10])
    subsets = analyse(bare_product("bar", 28, weights), config).subsets
    assert [(fit.n, fit.model) for fit in subsets.fits] == [
        *[(3, "normal"), (10, "normal"), (10, "skewed")],
        *[(40, "normal"), (40, "skewed"), (40, "lognormal")],
    ]
    assert [fit.n for fit in subsets.normal_fits] == [3, 10, 40]
    added = subsets.fits[-1]
    assert added.converged and list(added.estimates) == ["emcee"]
    mean, sd = np.meshgrid(np.linspace(23, 37, 100), np.linspace(3, 15, 100))
    spread = 1 + (sd / mean) ** 2
    packs = stats.lognorm(np.log(spread) ** 0.5, scale=mean / spread**0.5)
    density = packs.pdf(weights[:, None, None]).prod(axis=0) * stats.norm.pdf(mean, 28, 10)
    assert added.best["mean"].estimate == pytest.approx(np.average(mean, weights=density), abs=0.03)
    draws = chocobayes.sample(weights, 28, "lognormal")
    assert draws["mean"].mean() == pytest.approx(added.best["mean"].estimate)


def test_a_model_that_is_listed_can_answer_and_is_shown(third_model, monkeypatch):
    monkeypatch.setattr(Skewed, "fewest_packs", 1000)  # it holds the lognormal, and might win
    weights = stats.lognorm(0.3, scale=28).ppf(
        np.random.default_rng(0).permutation(300) / 300 + 1e-3
    )
    config = {"subset_sizes": [1000], "products": {"bar": {"label_weight": 28}}}
    results = chocobayes.analyse(
        pd.DataFrame({"product": "bar", "net_weight": weights.round(2)}), config
    )
    assert list(results.tables["summary"]["model"]) == ["lognormal"]
    assert list(results.tables["checks"]["model"]) == ["normal", "lognormal"]
    assert "<td>lognormal</td>" in results.report


@pytest.mark.parametrize(
    ("label", "own", "expected"),
    [
        (280, {}, (280, 100, 1000)),
        (280, {"mean": 300, "mean_sd": 1, "sd_max": 5}, (300, 1, 5)),
        (280, {"sd_max": 5}, (280, 100, 5)),
        (None, {"sd_max": 5}, (56, np.inf, 5)),
        (None, {"mean": 84}, (84, 30, 300)),
    ],
)
def test_a_products_own_prior_is_taken_as_typed(label, own, expected):
    assert Prior.of(np.array([56.0]), label, PriorConfig(), OwnPrior(**own)) == Prior(*expected)


def test_a_products_own_prior_reaches_its_fits():
    own = OwnPrior(mean=300, mean_sd=0.01, sd_max=50)
    product = bare_product("bag", 280, with_moments(3, 290, 2), prior=own)
    fit = analyse(product, CONFIG).subsets.fits[-1]
    assert fit.best["mean"] == pytest.approx([300, 300 - 0.01645, 300 + 0.01645], abs=1e-4)
    assert fit.converged and fit.best["sd"].upper < 50
