"""The textbook cases that ship in primer.yaml."""

import re

import pytest
from support import ROOT, write

from chocobayes.config_file import load
from chocobayes.errors import InputError
from chocobayes.primer.cases import Cases
from chocobayes.primer.page import primer

CASES = load(Cases, ROOT / "primer.yaml")


def test_bags_and_urns():
    bags, urns = (case.solve() for case in CASES.draws)
    assert bags["red"].posterior[0] == pytest.approx(10 / 13)
    assert bags["white"].posterior[0] == pytest.approx(5 / 17)
    assert urns["red"].posterior[0] == pytest.approx(9 / 29)
    assert urns["red"].evidence == pytest.approx(29 / 45)


def test_orange():
    assert CASES.measured[0].solve().posterior[0] == pytest.approx(0.2 * 0.32 / 0.872)


def test_coin():
    tosses = CASES.coins[0].solve()
    assert [toss.constant for toss in tosses] == pytest.approx([2, 3, 12, 20, 60])
    assert tosses[-1].posterior.density(0.3) == pytest.approx(60 * 0.3**3 * 0.7**2)


def test_grid():
    [case] = CASES.grids
    prior, posterior = case.solve()
    assert [case.joint(0.1), case.joint(0.3)] == pytest.approx([0.057396, 0.266828], abs=5e-7)
    assert posterior.rates[posterior.heights.argmax()] == pytest.approx(0.3)
    assert prior.marginal_likelihood(3, 10) == pytest.approx(1 / 11, abs=5e-7)
    assert posterior.area == pytest.approx(1)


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


def test_the_page_shows_the_numbers_and_the_docs_copy_is_current():
    page, copy = (
        re.sub(r'src="[^"]*"', "", p.decode())
        for p in (primer(CASES), (ROOT / "docs/primer.html").read_bytes())
    )
    assert all(
        number in page for number in ("10/13", "5/17", "9/29", "7.3%", "0.057396", "0.090909")
    )
    assert page == copy, "copy results/primer.html to docs/"
