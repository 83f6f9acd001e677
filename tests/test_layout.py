"""The project's own shape."""

import ast
import re

from support import ROOT, simulated_sample

from chocobayes.config.file import load
from chocobayes.config.keys import Config, Section

LAYERS = [
    *("arrays", "errors", "text", "config"),
    *("ingest", "inference", "models", "present", "questions", "report"),
    *("pipeline", "sampling", "api", "quick", "cli", "__init__", "__main__"),
]


def test_imports_run_one_way():
    package = ROOT / "src/chocobayes"
    for path in package.rglob("*.py"):
        layer = LAYERS.index(path.relative_to(package).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    top, *rest = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                    assert top != "chocobayes" or LAYERS.index(rest[0]) <= layer, (path, rest)


def test_the_sample_is_what_its_script_makes():
    made = simulated_sample()
    sample = ROOT / "data/raw/simulated-demo.csv"
    assert made.count(",demo-") == made.count(",simulated") == 102
    assert not sample.exists() or sample.read_text() == made


def test_every_config_key_is_documented():
    page = (ROOT / "docs/configuration.md").read_text("utf-8")
    sections = [
        kind for kind in (Config, *Section.__subclasses__()) if kind.__module__ == Config.__module__
    ]
    assert [
        key
        for kind in sections
        for key in kind.model_fields
        if not re.search(rf"[`.]{key}[`.]", page)
    ] == []


def test_the_starters_commented_keys_are_valid(tmp_path):
    lines = (ROOT / "src/chocobayes/starter/config.yaml").read_text().splitlines()
    (path := tmp_path / "config.yaml").write_text(
        "\n".join(x[2:] for x in lines if re.match(r"# +\w+:", x))
    )
    assert load(Config, path).products["peanut"].label_weight == 28
