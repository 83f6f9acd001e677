"""What the tables, the figure and the page say of how certainty grew."""

import numpy as np
import pandas as pd
import pytest
from legibility import assert_legible
from sheets import words

import chocobayes
from chocobayes.inference.interval import Interval
from chocobayes.present import wording

SIZES = [1, 3, 5, 10, 12]
QUICK = {"sampler": {"ess": 1000, "ess_skewed": 500}}


@pytest.fixture(scope="module")
def packs():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "date": np.repeat(pd.date_range("2026-01-01", periods=4, freq="7D"), 3),
            "net_weight": (rng.normal(29.3, 0.4, 4).repeat(3) + rng.normal(0, 0.2, 12)).round(2),
            "label_weight": 28,
        }
    )


@pytest.fixture(scope="module")
def results(packs):
    return chocobayes.analyse(packs, QUICK)


def headline_of(results):
    return list(results.tables["summary"].loc[0, ["mean", "mean_lower", "mean_upper"]])


def answer_rows(results):
    rows = results.tables["estimates"].query("model == 'answer'")
    assert set(rows["parameter"]) == {"mean"} and rows["method"].notna().all()
    return rows.set_index("n")[["estimate", "lower", "upper"]]


def test_each_answer_row_is_the_headline_that_those_packs_alone_give(packs, results):
    rows = answer_rows(results)
    assert list(rows.index) == SIZES
    assert list(rows.loc[12]) == pytest.approx(headline_of(results), abs=5e-5)  # as it is rounded
    early = chocobayes.analyse(packs[:5], QUICK)
    assert list(rows.loc[5]) == pytest.approx(headline_of(early), abs=0.03)
    assert results.tables["estimates"]["n"].is_monotonic_increasing


def test_the_figure_draws_the_answer_beside_the_simpler_methods(results):
    figure = results.figure("convergence")
    text = " ".join(assert_legible(figure).split())
    dots = {line.get_label().split(",")[0]: line.get_ydata() for line in figure.axes[0].lines}
    normal = results.tables["estimates"].query("model == 'normal' and parameter == 'mean'")
    by_method = normal.groupby("method")["estimate"].apply(list)
    assert dots["The headline's answer"] == pytest.approx(list(answer_rows(results)["estimate"]))
    assert dots["Independent-packs model"] == pytest.approx([28, *by_method["emcee"]])
    assert dots["Maximum likelihood"] == pytest.approx(by_method["mle"])
    assert "Label, 28 g" in text


def test_the_page_ties_the_growth_to_the_headline_and_credits_the_model(results):
    first, last = (wording.span(Interval(*answer_rows(results).loc[n])) for n in (3, 12))
    sentence = (
        f"After 3 packs the average's interval was {first}; "
        f"after 12 packs it is the headline's {last}."
    )
    text = words(results.report)
    assert words(sentence) in text and "How certainty grew" in text
    assert "converged in every fit" in text
    assert "Yoichi Tokita" in text and "estimates are posterior means" in text


def test_fits_that_did_not_converge_are_counted_and_flagged(packs):
    config = {"sampler": {"ess": 10**6, "max_steps": 32}}
    results = chocobayes.analyse(packs[:3].assign(product="milk"), config)
    assert "did not converge in 2 of 2 fits, for" in words(results.report)
    assert "did not converge" in " ".join(assert_legible(results.figure("convergence")).split())


def test_two_packs_get_an_axis_that_suits_the_answer_and_not_the_wide_prior():
    results = chocobayes.analyse(pd.DataFrame({"net_weight": [101.2, 99.8]}), QUICK)
    rows = answer_rows(results)
    lower, upper = results.figure("convergence").axes[0].get_ylim()
    assert 0 < lower < rows["lower"].min() and rows["upper"].max() < upper < 200


def test_a_level_that_moved_is_not_passed_off_as_growing_certainty(packs, results):
    fallen = pd.concat([packs, packs.assign(date=packs["date"] + pd.Timedelta(days=28))])
    fallen["net_weight"] = np.r_[packs["net_weight"], packs["net_weight"][::-1] - 4]
    assert "level may have moved" in chocobayes.analyse(fallen, QUICK).report
    assert "itself moved" not in results.report
