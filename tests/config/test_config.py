"""The config file, and overrides on top of it."""

import pytest
from support import write

from chocobayes.config.file import load
from chocobayes.config.keys import AnalysisConfig, Config, PackerConfig
from chocobayes.errors import InputError


@pytest.fixture
def config(tmp_path):
    return lambda text, overrides=None: load(
        Config, write(tmp_path, "config.yaml", text), overrides
    )


def test_overrides_merge_key_by_key(config):
    text = "priors: {sd_max: 50} / products: {a: {label_weight: 28, aliases: [x, y]}, 7: {note: n}}"
    changes = {"priors": {"mean_sd": 5}, "products": {"a": {"aliases": ["z"]}, 7: {"tare": 2}}}
    merged = config(text, changes)
    assert (merged.priors.mean_sd, merged.priors.sd_max) == (5, 50)
    assert (merged.products["a"].label_weight, merged.products["a"].aliases) == (28, ["z"])
    assert (merged.products["7"].note, merged.products["7"].tare) == ("n", [2])


def test_a_table_of_prior_weights_is_replaced_whole(config):
    text = "rates: {r: {column: c, prior: {weights: {0: 1, 0.5: 2}}}}"
    merged = config(text, {"rates": {"r": {"prior": {"weights": {0.1: 1, 0.2: 1}}}}})
    assert merged.rates["r"].prior.weights == {0.1: 1, 0.2: 1}


def test_each_fault_is_blamed_on_where_it_was_made(config):
    with pytest.raises(InputError) as caught:
        config("seed: 1 / priors: /   sd_max: -1", {"seed": "x", "priors": {"mean_sb": 1}})
    assert [(p.file, p.line, p.cause.split(":")[0]) for p in caught.value.problems] == [
        ("--config or --configfile", None, "seed"),
        ("config.yaml", 3, "priors.sd_max"),
        ("--config or --configfile", None, "priors.mean_sb"),
    ]
    assert config("seed: x", {"seed": 2}).seed == 2


@pytest.mark.parametrize(
    ("text", "overrides", "packer"),
    [
        ("", None, None),
        ("packer:", None, PackerConfig()),
        ("packer: {}", None, PackerConfig()),
        ("", {"packer": None}, PackerConfig()),
        ("packer: {lot_size: 200}", {"packer": {}}, PackerConfig(lot_size=200)),
        ("packer: {lot_size: 200}", {"packer": False}, None),
    ],
)
def test_the_packer_is_on_once_it_is_named(config, text, overrides, packer):
    assert config(text, overrides).packer == packer


def test_anchors_and_merges(config):
    products = config(
        "custom: {box: &box {label_weight: 28, tare: 4.8}, other: &other {tare: 1, note: n}} / "
        "products: /   no: {<<: *box, label_weight: 25} /   010: {<<: [*box, *other]}"
    ).products
    assert (products["no"].label_weight, products["no"].tare) == (25, [4.8])
    assert (products["010"].tare, products["010"].note) == ([4.8], "n")


def test_the_users_own_keys_have_yamls_types_and_everything_survives_as_json(config):
    loaded = config("custom: {a: 3, b: [0.5, yes, x], c: } / products: {p: {label_weight: 2oz}}")
    assert loaded.custom == {"a": 3, "b": [0.5, True, "x"], "c": None}
    assert Config.model_validate_json(loaded.model_dump_json()) == loaded


@pytest.mark.parametrize("off", [False, "false", "False"])
def test_false_takes_a_product_or_a_rate_out(tmp_path, off):
    (path := tmp_path / "config.yaml").write_text("products: {a: , b: }\nrates: {r: {column: c}}")
    config = load(Config, path, {"products": {"a": off}, "rates": {"r": off}})
    assert (list(config.products), config.rates) == (["b"], {})


def test_subsets():
    assert AnalysisConfig(subset_sizes=[1, 3, 5, 10, 20, 30]).sizes_up_to(425) == [
        1,
        3,
        5,
        10,
        20,
        30,
        50,
        100,
        200,
        425,
    ]
    assert AnalysisConfig(subset_sizes=[5, 150]).sizes_up_to(1000) == [5, 150, 200, 500, 1000]
    assert AnalysisConfig(subset_sizes=[1, 3, 5]).sizes_up_to(2) == [1, 2]
