"""What the console and the report say of rates."""

import pandas as pd
import pytest

import chocobayes
from chocobayes.present.language import speaking
from chocobayes.questions.rates import text

PACKS = pd.DataFrame(
    {
        "net_weight": [29.1, 29.4, 29.2, 29.6, 29.3, 29.5, 29.0, 29.7],
        "angel": ["1", "0", "0", "2", "", "0", "0", ""],
        "campaign": [0, 0, 0, 0, 0, 1, 2, 1],
        "broken": ["no"] * 8,
    }
)
SILVER = {"column": "angel", "equals": 1, "unless": {"campaign": [1, 2]}}
LEFT_OUT = (
    "This counts 4 of 8 packs, leaving out 2 whose campaign is 1 or 2 and 2 whose angel is blank."
)


def analysed(**rates):
    return chocobayes.analyse(PACKS, {"rates": rates})


@pytest.fixture(scope="module")
def alike():
    return analysed(silver=SILVER, gold=SILVER | {"equals": 2})


def test_packs_that_all_rates_leave_out_are_told_once(alike):
    silver, gold, left_out = text.console_lines(alike._study)
    assert silver.startswith("silver: 1 of 4 packs") and gold.startswith("gold: 1 of 4 packs")
    assert left_out == LEFT_OUT
    assert alike.report.count(LEFT_OUT) == 1
    [(_topic, method)] = text.methods(alike._study)
    assert method.count("Beta(1, 1)") == 1


def test_in_japanese_too(alike):
    with speaking("ja"):
        assert text.left_out(alike._study)[0].startswith("8個のうち4個")


def test_where_rates_differ_each_is_named():
    study = analysed(silver=SILVER, broken={"column": "broken", "prior": {"beta": 9}})._study
    assert text.left_out(study) == [f"silver: {LEFT_OUT}"]
    assert "broken: The prior is Beta(1, 9)." in text.methods(study)[0][1]


def test_nothing_is_said_of_rates_where_there_are_none():
    study = analysed()._study
    assert text.console_lines(study) == text.methods(study) == []
