"""What the reader is told, on simulated packs whose truth is known."""

import html
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import analysis_of, with_answers

import chocobayes
from chocobayes.inference.interval import Interval
from chocobayes.questions.changes import text as changes
from chocobayes.questions.level import basis
from chocobayes.questions.level import text as sentences
from chocobayes.questions.level.fit import Shortfall
from chocobayes.questions.ranking import ranked_view
from chocobayes.questions.ranking.fit import rank


def packs(product, mean, n=12, label=28, sd=0.2, a_day=1, start="2026-01-01"):
    noise = np.random.default_rng([n, int(mean * 10)]).normal(0, sd, n)
    return pd.DataFrame(
        {
            "product": product,
            "net_weight": (mean + noise - noise.mean()).round(2),
            "label_weight": label,
            "measure_date": pd.Timestamp(start) + pd.to_timedelta(np.arange(n) // a_day * 7, "D"),
        }
    )


def analysed(*frames, **config):
    return chocobayes.analyse(pd.concat(frames), {"subset_sizes": [1000], **config})


def words(results):
    """The answers as a notebook shows them, without markup."""
    text = re.sub(r"<style>.*?</style>|<[^>]*>", "", results._repr_html_(), flags=re.DOTALL)
    return " ".join(html.unescape(text).split())


@cache
def one_analysis():
    return analysis_of([29.3, 29.5, 29.1, 29.4])


def with_mean(name, centre, sd):
    """An analysis whose mean has this normal posterior, against a label of 28."""
    a, means = one_analysis(), np.sort(np.random.default_rng(0).normal(centre, sd, 200))
    answer = replace(
        a.answer,
        mean=Interval.of(means, 0.9),
        mean_quantiles=means,
        chance_mean_below_label=float(np.mean(means < 28)),
    )
    return with_answers(replace(a, name=name), level=answer)


def test_the_verdict_counts_and_crowns_but_never_a_mistyped_label():
    results = analysed(
        packs("full", 30), packs("short", 27), packs("level", 28), packs("typo", 29, 3, label=82)
    )
    for text in (repr(results), words(results)):
        text = " ".join(text.split())
        assert "1 of 3 products holds more than its label, on average. 1 holds less. For 1" in text
        assert "most generous is full (+7.1%). The least generous is short (−3.6%)." in text
        assert "Check the label: 82 g is far from" in text
        assert text.index("full holds") < text.index("level holds") < text.index("short holds")


def test_equal_products_crown_none_and_two_leaders_are_named_together():
    equals = [with_mean(f"p{i}", 29 + 0.01 * i, 0.2) for i in range(9)]
    ranking = rank(equals)
    assert ranking.first == ranking.last == []
    ranking = rank([*equals, with_mean("a", 31, 0.2), with_mean("b", 31.1, 0.2)])
    assert ([a.name for a in ranking.first], ranking.last) == (["b", "a"], [])


@given(st.lists(st.tuples(st.floats(20, 36), st.floats(0.001, 5)), min_size=1, max_size=6))
def test_every_estimate_and_the_label_are_on_the_ranked_views_axis(posteriors):
    [view] = ranked_view.views(rank([with_mean(str(i), *p) for i, p in enumerate(posteriors)]))
    places = [row.bar.estimate for row in view.rows]
    assert places == sorted(places, reverse=True)
    assert all(0 < place < 100 for place in [*places, view.zero])
    assert len(view.ticks) >= 2 and view.zero in [tick.place for tick in view.ticks]


@given(st.floats(25, 31), st.floats(0.005, 2))
def test_a_headlines_numbers_add_up(centre, sd):
    text = sentences.headline(with_mean("bar", centre, sd))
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
    assert "Estimated" not in text or share.lower <= share.estimate <= share.upper
    assert not re.search(
        r"(under|over) [\d.]+% to|to (under|over)|\b(0|100)%", text.replace(".", "_")
    )


def test_readings_on_the_label_explain_a_share_above_the_count():
    a = analysis_of([28, 28, 28, 27.9, 28.1, 28.2, 28.3, 28.1, 28.4, 28.2])
    text = dict(sentences.answers(a))["Packs under the label"]
    assert "Seen: 1 of 10. Another 3 read exactly 28 g." in text


def test_two_packs_of_one_lot_speak_for_it_and_show_no_history():
    text = words(analysed(packs("bar", 29, 2, a_day=2)))
    assert "speaks for that lot alone" in text and "No lasting change" not in text


def test_a_slip_is_named_beside_the_headline(tmp_path):
    sheet = packs("bar", 29.3, 8)
    sheet.loc[3, "net_weight"] = 39.2
    sheet.to_csv(tmp_path / "packs.csv", index=False)
    results = chocobayes.analyse(tmp_path / "packs.csv", {"subset_sizes": [1000]})
    for text in (repr(results), words(results)):
        assert "39.2 g on line 5 of packs.csv" in text and "'plausible'" in text
        told = re.search(r"plain average is ([\d.]+) g", text)[1]
        assert float(told) == pytest.approx(sheet["net_weight"].mean(), abs=0.005)
    assert results.tables["summary"]["set_apart"].tolist() == [1]


def test_a_fall_and_a_cut_label_are_what_shrank():
    results = analysed(
        packs("drops", 19, label=15),
        packs("drops", 15.2, label=15, start="2026-06-01"),
        packs("bar", 51.3, 5, label=51),
        packs("bar", 48.2, 5, label=48, start="2026-09-01"),
    )
    text = " ".join(repr(results).split())
    assert "bar: the label was cut from 51 g to 48 g" in text
    assert "The contents fell by 3.1 g, from 51.3 g to 48.2 g." in text
    told = re.search(
        r"drops: At pack 13 on 2026-06-01, .*? by (\S+) g, from (\S+) g to (\S+) g", text
    )
    gap, before, after = map(float, told.groups())
    assert gap == pytest.approx(before - after) and f"drops holds {told[3]} g" in text
    table = results.tables["changes"].set_index("product")
    columns = ["first_pack", "label_before", "label_after", "mean_before", "mean_after"]
    assert table.loc["bar (48 g)", columns].tolist() == pytest.approx([1, 51, 48, 51.3, 48.2], 1e-3)
    assert table.loc["drops", columns].tolist() == pytest.approx([13, 15, 15, 19, 15.2], 1e-2)
    assert table["probability"].between(0.5, 1, inclusive="neither").all()


@pytest.mark.parametrize("probability", [0.6, 0.99])
def test_only_a_sure_change_is_told_as_a_fact(probability):
    a = analysis_of([19.1, 18.9, 19.0] * 4 + [15.1, 14.9, 15.0] * 4, label=15)
    [change] = a.answer.history.changes
    history = replace(a.answer.history, changes=[change._replace(probability=probability)])
    a = with_answers(a, level=replace(a.answer, history=history))
    [row] = ranked_view.views(rank([a]))[0].rows
    hedges = [
        "probably changed" in sentences.headline(a),
        "only how lots vary" in changes.latest(a),
        "only how lots vary" in dict(sentences.answers(a))["Did it change?"],
        "likely" in row.remark,
    ]
    assert hedges == [probability < 0.9] * 4


def test_whether_to_weigh_more_is_answered_before_a_count_is_given():
    text = words(analysed(packs("full", 30, sd=0.6), packs("level", 28, sd=0.6)))
    answers = re.findall(r"worth weighing more\?(.*?)\. Pinning", text)
    assert answers == [
        "Only for finer figures, or to watch for a change",
        "Yes, as it may be over or under its label",
    ]


def test_nobody_is_told_to_weigh_thousands_from_one_lot():
    text = words(analysed(packs("nuts", 2.5, 50, label=None, sd=0.5, a_day=50)))
    assert "Yes, from other lots" in text and "more packs would pin" not in text


def test_lots_that_may_be_alike_get_a_bound_and_no_sd_of_zero():
    a = one_analysis()
    a = with_answers(a, level=replace(a.answer, lot_sd=Interval(0, 0, 0.4)))
    assert "probably under 0.40 g" in dict(basis.basis(a))["Spread"]


def test_many_that_shrank_are_only_named_before_the_ranking():
    before = [packs(name, 19, 6, label=15) for name in "abc"]
    after = [packs(name, 15 + i / 2, 6, 15, start="2026-06-01") for i, name in enumerate("abc")]
    assert "3 products appear to have shrunk: a, b and c." in words(analysed(*before, *after))


def test_undated_rows_say_that_their_order_was_taken_as_time():
    frames = (packs("bar", mean, label=15).drop(columns="measure_date") for mean in (19, 15.2))
    assert "the order of the rows was taken as time" in repr(analysed(*frames))


def test_lots_that_differ_ask_for_more_lots():
    means = {"2026-01-01": 28.4, "2026-02-01": 29.4, "2026-03-01": 28.1, "2026-04-01": 29.1}
    lots = (packs("bar", mean, 10, a_day=10, start=day) for day, mean in means.items())
    assert "More packs from the same lots would not do." in words(analysed(*lots))


def test_a_rough_shared_tare_is_told_beside_the_headline():
    sheet = packs("bar", 34).rename(columns={"net_weight": "weight"})
    text = words(analysed(sheet, products={"bar": {"tare": [4.5, 4.9, 5.1]}}))
    assert f"standard error of {np.std([4.5, 4.9, 5.1], ddof=1) / 3**0.5:.2f} g" in text
    assert "Weigh more empty packs first" in text


def test_no_hit_gives_a_bound_and_no_advice_to_buy():
    sheet = packs("bar", 29, 467, a_day=50).assign(gold="no")
    results = analysed(sheet, rates={"gold": {"column": "gold"}})
    bound = 1 - 0.05 ** (1 / 468)
    assert f"under {bound:.2%} with 95% probability" in repr(results) and "468" not in repr(results)
    assert results.tables["rates"]["upper"].iloc[-1] == pytest.approx(bound)


def test_ounces_are_told_as_ounces_and_tabled_as_grams():
    results = analysed(packs("bag", 1.75, label=1.69, sd=0.03), unit="oz")
    text = words(results)
    assert re.search(r"holds 1\.75\d oz", text) and "its 1.69 oz label" in text
    assert not re.search(r"\d g\b", text)
    assert results.tables["summary"]["mean"][0] == pytest.approx(1.75 * 28.3495, abs=0.05)


def test_many_products_are_a_table_on_the_console_with_its_columns_in_line():
    names = ["いちご", "ミルク", "a", "b", "c", "d"]
    text = repr(analysed(*(packs(name, 28.5 + i / 2, 3) for i, name in enumerate(names))))
    rows = [line for line in text.splitlines() if " 28 g " in line]
    assert [row.split()[0] for row in rows] == names[::-1]
    assert len({len(row[: row.index(" 28 g ")].encode("shift_jis")) for row in rows}) == 1
