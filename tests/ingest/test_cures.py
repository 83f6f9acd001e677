"""Every line for the config that a message prints gives the right packs, or another question."""

import re
from pathlib import Path

import pytest
import yaml
from support import write

from chocobayes.config.keys import Config
from chocobayes.errors import InputError
from chocobayes.ingest.listing import list_inputs
from chocobayes.ingest.loading import load_project

CASES = Path(__file__).with_name("cases")
ASKS_AGAIN = "another question"
CURE = re.compile(rf"'((?:{'|'.join(Config.model_fields)}): .+?)'(?=[.,]? |\.?$)", re.MULTILINE)


def outcome(folder, cure=""):
    """Each product's packs, lots and mean, or else the message."""
    try:
        found = load_project(list_inputs(yaml.safe_load(cure), folder), folder)[0].products
    except InputError as error:
        return str(error)
    return [(len(p.weights), len(p.lots.names), round(p.weights.mean(), 2)) for p in found]


def outcomes_of_the_cures(folder):
    message, found = outcome(folder), []
    assert isinstance(message, str)
    for cure in dict.fromkeys(CURE.findall(message)):
        result = outcome(folder, cure)
        assert result != message and "--config" not in result
        found.append(ASKS_AGAIN if isinstance(result, str) else result)
    return found


# In the order in which the cures are offered. A case that is not here must offer none.
OF_CASES = {
    "tally": [[(200, 1, 101.53)], [(11, 1, 99)]],
    "other-sheet-same-headers": [
        [(18, 6, 17.04), (18, 6, 20.47)],
        [(36, 12, 18.76)],
        [(18, 6, 20.47)],
    ],
    "lot-scientific": [[(50, 10, 101.15)]],
    "txt-other-header": [[(8, 1, 101.24)]],
    "weighed-liquid": [[(12, 4, 332.08)]],
    "suggests-wrong-column": [[(8, 1, 12.09)]],
    "utf16-bom": [[(18, 6, 101.08)]],
    "numbered-columns": [[(12, 4, 99.87)], [(12, 3, 99.87)], [(4, 4, 101.85)]],
    "column-a-product": [
        [(3, 1, 40.93), (4, 1, 46.05)],
        [(7, 4, 43.86)],
        [(7, 2, 43.86)],
        [(4, 1, 46.05)],
    ],
    "unknown-product-column": [[(6, 1, 51.2), (6, 1, 30.5)], [(12, 1, 40.85)]],
    "one-tare": [[(4, 1, 29.45)]],
    "ounces-no-unit": [[(4, 1, 340.9)]],
}


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir()))
def test_the_cures_of_each_case(case):
    if case in OF_CASES or isinstance(outcome(CASES / case), str):
        assert outcomes_of_the_cures(CASES / case) == OF_CASES.get(case, [])


GRID = "29.1,29.3 / 29.2,29.6 / 29.0,29.8"
WIDE = [[(6, 3, 29.33)], [(6, 2, 29.33)]]
LABELLED = "products: {unnamed: {label_weight: %s}}"


@pytest.mark.parametrize(
    ("files", "config", "expected"),
    [
        (f"x1,x2 / {GRID}", "", [*WIDE, [(3, 1, 29.1), (3, 1, 29.57)], [(3, 1, 29.1)]]),
        (f"weight,weight / {GRID}", "", WIDE),
        (f"weight,weight 2 / {GRID}", "", [*WIDE, [(3, 1, 29.1)]]),
        ("weight; / 29.1;29.3 / 29.2;29.9 / 29.0;29.4", "", [[(3, 1, 29.1)]]),
        ("weight (g),weight (oz) / 29.3,1.03", "", [[(1, 1, 29.3)]]),
        ("week,Cpk,n,fill / 3,1.31,5,101.2 / 5,1.3,5,99.8 / 9,1.32,5,100.5", "", [[(3, 1, 100.5)]]),
        (f"week 1,week 2 / {GRID}", "", [*WIDE, [(3, 1, 29.1), (3, 1, 29.57)], [(3, 1, 29.1)]]),
        ("Sugar (g),Bar mass (g) / 12.1,29.1 / 12.2,30.5", "", [[(2, 1, 29.8)]]),
        ("Gross bag mass / 34.1", "", [ASKS_AGAIN]),
        ("Total weight of bag (g) / 48.1 / 49.1", "", [[(2, 1, 48.6)]]),
        ("lb,oz / 1,12.4 / 1,12.6", "", []),
        ("week,Cpk / 3,1.31 / 5,1.42 / 9,1.22", "", []),
        ("id heft / 1 29.3 / 2 29.5", "", [[(2, 1, 29.4)]]),
        ('"a: b, {c}",id / 29.3,1 / 29.5,2', "", [[(2, 1, 29.4)]]),
        ("Bag mass (g),Empty bag mass (g) / 34.1,4.8 / 34.5,4.7", "", [[(2, 1, 34.3)]]),
        (
            "product,flavour,weight / bar,a,29 / bar,b,30",
            "",
            [[(2, 1, 29.5)], [(1, 1, 29), (1, 1, 30)]],
        ),
        ("date,date,weight / 2026-01-05,2026-01-06,29", "", []),
        ("weight / 29.3 / 292.123 / 29.1", "", [[(3, 1, 116.84)]]),
        ("product,gross / Milk Bar,34.1", "", [[(1, 1, 29.3)]]),
        ("weight / 12 / 12", LABELLED % 340, [[(2, 1, 340.19)]]),
        ("weight / 343.2", LABELLED % "330 ml", [[(1, 1, 330)], [(1, 1, 343.2)]]),
        ("weight,pieces / 29.3,many", "", [[(1, 1, 29.3)]]),
        ("weight,time / 29.3,9:30 / 29.5,10:15 / 29.4,1o:40", "", [[(3, 1, 29.4)]]),
        ("Gewicht;Anzahl / 99;2 / 100;5 / 101;3", "", [[(10, 1, 100.1)], [(3, 1, 100)]]),
        ({"a.csv": "weight / 29 / 30", "b.csv": "weight / 29 / 30"}, "", [[(4, 2, 29.5)]]),
    ],
)
def test_the_cures_of_each_message(tmp_path, files, config, expected):
    write(tmp_path, "config.yaml", config)
    for name, content in (files if isinstance(files, dict) else {"a.csv": files}).items():
        write(tmp_path / "data/raw", name, content)
    assert outcomes_of_the_cures(tmp_path) == expected


@pytest.mark.parametrize(
    ("case", "mend", "means"),
    [
        ("balance-headerless", lambda lines: ["net_weight", *lines], [25.4]),
        (
            "deviations-from-label",
            lambda lines: [
                re.sub(r"-?\d\.\d", lambda m: f"{100 + float(m[0]):g}", x) for x in lines
            ],
            [100.1],
        ),
        (
            "stacked-blocks",
            lambda lines: [
                "product,date,weight",
                *(f"salted,{line}" for line in lines[2:10]),
                *(f"plain,{line}" for line in lines[13:]),
            ],
            [48.6, 51.4],
        ),
    ],
)
def test_a_file_that_is_mended_as_the_message_says(read, case, mend, means):
    [path] = (CASES / case / "data/raw").iterdir()
    content = "\n".join(mend(path.read_text().splitlines()))
    products = read({path.name: content}, (CASES / case / "config.yaml").read_text()).products
    assert [round(product.weights.mean(), 1) for product in products] == means
