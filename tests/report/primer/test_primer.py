"""The textbook cases that ship in primer.yaml."""

import re

import numpy as np
import pytest
from legibility import assert_legible
from scipy import stats
from support import ROOT, write

from chocobayes.config.file import load
from chocobayes.errors import InputError
from chocobayes.present.language import speaking
from chocobayes.report.primer import beside_report, figures, page
from chocobayes.report.primer.cases import Cases

CASES = load(Cases, ROOT / "primer.yaml")


def test_bags_and_urns():
    bags, urns = (case.solve() for case in CASES.draws)
    assert bags["red"].posterior[0] == pytest.approx(10 / 13)
    assert bags["white"].posterior[0] == pytest.approx(5 / 17)
    assert urns["red"].posterior[0] == pytest.approx(9 / 29)
    assert urns["red"].evidence == pytest.approx(29 / 45)


def test_orange():
    assert CASES.measured[0].solve().posterior[0] == pytest.approx(0.2 * 0.32 / 0.872)


def test_following_the_coins_steps_gives_its_formulas():
    tosses = CASES.coins[0].solve()
    formulas = [toss.formula.replace("\u00a0", "") for toss in tosses]
    assert formulas == ["2p", "3p²", "12p²(1−p)", "20p³(1−p)", "60p³(1−p)²"]
    p, height = 0.3, 1
    for toss in tosses:
        height *= (p if toss.is_heads else 1 - p) / toss.evidence
        assert toss.posterior.density(p) == pytest.approx(height)
    assert height == pytest.approx(60 * p**3 * (1 - p) ** 2)


def test_the_grids_figure_draws_the_values_quoted_and_then_an_area_of_one():
    grid = CASES.grids[0].solve()
    assert grid.quoted == pytest.approx({0.1: 0.057396, 0.3: 0.266828}, abs=5e-7)
    assert (grid.mode, grid.evidence) == pytest.approx((0.3, 1 / 11), abs=5e-7)
    (p, joint), (_, posterior) = (axes.lines[0].get_data() for axes in figures.grid(grid).axes)
    assert joint == pytest.approx(120 * p**3 * (1 - p) ** 7)
    assert np.trapezoid(posterior, p) == pytest.approx(1)


def test_the_boxes_interval_is_students():
    # With a flat prior on the sd, the mean has n - 2 degrees of freedom. Its own prior is too
    # wide to matter.
    boxes = CASES.weighing.solve()
    scale = boxes.weights.std() / 8**0.5
    expected = stats.t.interval(0.9, 8, boxes.weights.mean(), scale)
    assert boxes.posteriors[10].interval("mean", 0.9)[1:] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("drawn: [red, white]", "drawn: [blue]", "evidence is zero"),
        ("prior: {A: 1, B: 1}", "prior: {A: -1, B: 1}", "greater than or equal to 0"),
        ("overall: 0.872", "overall: 0.01", "cannot be less"),
        ("heads: 3", "heads: 11", "evidence is zero"),
    ],
)
def test_impossible_cases_are_refused(tmp_path, old, new, cause):
    path = write(tmp_path, "primer.yaml", (ROOT / "primer.yaml").read_text().replace(old, new))
    with pytest.raises(InputError, match=rf"primer.yaml, line \d+: .*{cause}"):
        load(Cases, path)


def body(html):
    return re.sub(r'src="[^"]*"', "", html.decode().partition("<body")[2])


@pytest.fixture
def legible_primer(monkeypatch):
    """The page's text, with each figure checked in place of being saved."""
    monkeypatch.setattr(page, "encode", lambda figure: assert_legible(figure).encode())
    return lambda cases: body(page.primer(cases))


def test_the_page_shows_the_numbers_and_the_docs_copy_is_current(legible_primer):
    text = legible_primer(CASES)
    shown = ("10/13", "5/17", "9/29", "7.3%", "0.057396", "0.090909", "29.12, 28.74", "120 × p³(1")
    assert [number for number in shown if number not in text] == []
    assert "article" not in text
    copy = body((ROOT / "docs/primer.html").read_bytes())
    assert text == copy, "run tools/build_primer.py"


def test_links_to_the_report_show_only_beside_one():
    copy = (ROOT / "docs/primer.html").read_bytes()
    assert copy.count(b'href="report.html"') == copy.count(b"<p hidden>") == 2
    assert b"<p hidden>" not in beside_report(copy)


def test_in_japanese_no_english_is_left_and_the_page_says_who_translated_it(legible_primer):
    with speaking("ja"):
        html = legible_primer(CASES)
    assert html == body((ROOT / "docs/primer.ja.html").read_bytes()), "run tools/build_primer.py"
    text = re.sub(r"<[^>]*>", "", html.partition(">")[2])
    assert re.findall("[A-Za-z]{3,}", text) == []
    assert "言語モデル" in text


def test_a_users_own_cases_stay_as_typed_and_stay_text(legible_primer):
    names = ["red", "<b>a very long name for a jar of sweets</b>", "שקית", "$x^"]
    cases = Cases(
        draws=[
            {
                "title": "Prior",
                "prior": dict.fromkeys(names, 1),
                "contents": {name: {"white": i, "other": 1} for i, name in enumerate(names)},
                "drawn": ["white"],
            }
        ],
        coins=[{"title": "Lucky", "tosses": ["heads"] * 11 + ["tails"]}],
        grids=[{"title": "Flat", "heads": 0, "tosses": 1000, "points": 3, "show": [0, 0.4, 1]}],
        weighing={"title": "One box", "label_weight": 500, "weights": [503]},
    )
    with speaking("ja"):
        text = legible_primer(cases)
    assert all(typed in text for typed in (">Prior<", ">red<", "whiteを", "&lt;b&gt;a very"))
    assert "156p¹¹(1" in text  # 13! / 11!
