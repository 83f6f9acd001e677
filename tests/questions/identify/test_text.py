"""What the console and the report say of unknown packs."""

import pytest
from support import write

import chocobayes
from chocobayes.questions.identify import text

KNOWN = "product,net_weight / " + " / ".join(
    f"{name},{weight + step / 10}"
    for name, weight in (("<b>milk", 29), ("dark", 50))
    for step in (2, 0, 3, 1, 4)
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    write(folder / "data/raw", "a.csv", KNOWN)
    write(folder / "data/unknown", "b.csv", "net_weight / 29.3 / 50.1 / 75 / 29 / 29.1 / 29.2")
    return chocobayes.analyse(folder)


def test_the_console_names_the_first_packs_products(results):
    _heading, milk, dark, stranger, *others = text.console_lines(results._study)
    assert "29.3 g (line 2 of b.csv): <b>milk (over 99.9%)" in milk
    assert "dark" in dark and "none of them" in stranger
    assert "The first 5 of 6 packs" in others[-1]


def test_the_report_lists_them_all_and_names_stay_text(results):
    assert "line 7 of b.csv" in results.report and "The first 5" not in results.report
    assert "&lt;b&gt;milk (over 99.9%)" in results.report and "<b>milk" not in results.report
    assert "factor of 10" in text.methods(results._study)[0][1]
