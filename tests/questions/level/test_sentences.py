"""What the reader is told, on simulated packs whose truth is known."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sheets import analysed, packs
from support import analysis_of, cautions_of, with_answers

from chocobayes.inference.interval import Interval
from chocobayes.questions.changes import text as changes
from chocobayes.questions.level import cautions
from chocobayes.questions.level import text as sentences
from chocobayes.questions.level.shortfall import Shortfall
from chocobayes.questions.level.verdict import decide
from chocobayes.questions.question import Urgency


def words(results):
    """All that is said of the level of each product."""
    return " ".join(
        text
        for a in results._study.analyses
        for text in (sentences.headline(a), cautions_of(a), *dict(sentences.answers(a)).values())
    )


@cache
def one_analysis():
    return analysis_of([29.3, 29.5, 29.1, 29.4])


def with_mean(centre, sd):
    """An analysis whose mean has this normal posterior, against a label of 28."""
    a, mean = one_analysis(), Interval(centre, centre - 1.645 * sd, centre + 1.645 * sd)
    verdict, doubt = decide(mean, 28)
    level = replace(a.answer.level, mean=mean)
    return with_answers(a, level=replace(a.answer, level=level, verdict=verdict, doubt=doubt))


@given(st.floats(25, 31), st.floats(0.005, 2))
def test_a_headlines_numbers_add_up(centre, sd):
    text = sentences.headline(with_mean(centre, sd))
    if gap := re.search(r"about ([\d.]+) g (over|under)", text):
        mean = float(re.search(r"holds ([\d.]+) g", text)[1])
        assert float(gap[1]) * (1 if gap[2] == "over" else -1) == pytest.approx(mean - 28)
        assert float(gap[1]) > 0


@example([0.5, 0.0, 1.0])
@given(st.lists(st.floats(0, 1) | st.floats(0, 0.003), min_size=3, max_size=3))
def test_no_share_is_told_beside_an_interval_that_excludes_it(shares):
    a, share = one_analysis(), Interval(shares[0], *sorted(shares[1:]))
    a = with_answers(a, level=replace(a.answer, under_label=Shortfall(28, share, 0, 0, 4)))
    text = dict(sentences.answers(a))["Packs under the label"]
    assert "About" not in text or share.lower <= share.estimate <= share.upper
    assert not re.search(
        r"(under|over) [\d.]+% to|to (under|over)|\b(0|100)%", text.replace(".", "_")
    )


def test_readings_on_the_label_explain_a_share_above_the_count():
    a = analysis_of([28, 28, 28, 27.9, 28.1, 28.2, 28.3, 28.1, 28.4, 28.2])
    text = dict(sentences.answers(a))["Packs under the label"]
    assert "Seen: 1 of 10. Another 3 read exactly 28 g" in text


def test_ounces_are_told_as_ounces_and_tabled_as_grams():
    results = analysed(packs("bag", 1.75, label=1.69, sd=0.03), unit="oz")
    text = words(results)
    assert re.search(r"holds 1\.75\d oz", text) and "its 1.69 oz label" in text
    assert not re.search(r"\d g\b", text)
    row = results.tables["summary"].iloc[0]
    assert row["sample_mean"] == pytest.approx(1.75 * 28.3495, abs=0.05)
    assert row["mean_lower"] < row["sample_mean"] < row["mean_upper"]


def test_two_packs_of_one_lot_speak_for_it_and_show_no_history():
    text = words(analysed(packs("bar", 29, 2, a_day=2)))
    assert "speaks for that lot alone" in text and "No lasting change" not in text


def test_weighing_more_is_about_the_verdict_unless_a_precision_was_set():
    full, level = packs("full", 30, sd=0.6), packs("level", 28, sd=0.6)
    assert "No: over or under is settled" in words(analysed(full))
    assert re.search(r"about \d+ more packs from \d+ new lots would", words(analysed(level)))
    assert "±" not in words(analysed(full, level))
    assert "Pinning the average to ±0.05 g" in words(analysed(full, precision="0.05 g"))


def test_nobody_is_told_to_weigh_thousands_to_settle_a_hair():
    assert "too close to its label" in words(analysed(packs("bar", 28, 900, sd=2, a_day=900)))


def test_a_rough_shared_tare_is_told_beside_the_headline():
    sheet = packs("bar", 32.85, 40).rename(columns={"net_weight": "weight"})
    text = words(analysed(sheet, products={"bar": {"tare": [4.5, 4.9, 5.1]}}))
    assert f"standard error of {np.std([4.5, 4.9, 5.1], ddof=1) / 3**0.5:.2f} g" in text
    assert "Weigh more empty packs first" in text and "wrapper" not in text


def test_cautions_appear_only_where_the_packs_call_for_them():
    skewed = np.random.default_rng(0).lognormal(0, 0.6, 30) + 28
    assert "too coarse" in cautions_of(analysis_of([29] * 5))
    assert "rests partly on" in cautions_of(analysis_of([29.31, 29.52]))
    unconverged = analysis_of(skewed, sampler={"ess_skewed": 10**6, "max_steps": 32})
    assert "did not converge" in cautions_of(unconverged) and not unconverged.answer.shape.converged
    assert not cautions_of(analysis_of(skewed))


def test_a_shared_caution_is_said_once_and_names_its_products():
    frames = [packs(name, 29, a_day=a_day) for name, a_day in (("a", 12), ("b", 12), ("c", 1))]
    [told] = cautions.shared(analysed(*frames)._study.analyses)
    assert told.text.startswith("a and b: The packs count as one lot")


def test_each_finding_names_its_product():
    typo = packs("typo", 29.3)
    typo.loc[3, "net_weight"] = 39.2
    falls = [packs("falls", 31), packs("falls", 29, start="2026-06-01")]
    study = analysed(packs("full", 30), packs("short", 27), typo, *falls)._study
    found = sentences.findings(study) + changes.findings(study)
    assert {finding.product: finding.urgency for finding in found} == {
        "short": Urgency.UNDER_THE_LABEL,
        "typo": Urgency.CHECK_THE_DATA,
        "falls": Urgency.FELL,
    }
    assert all(finding.product in finding.text for finding in found)
