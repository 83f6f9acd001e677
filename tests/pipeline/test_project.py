"""Which jobs a project calls for, and which of them a change asks for again."""

import json
import subprocess
import sys

import pytest
from support import ROOT, write

from chocobayes.pipeline import jobs
from chocobayes.pipeline.project import PLAN, Project
from chocobayes.pipeline.recipes import shapes_fits
from chocobayes.questions import registry

PACKS = "product,net_weight / milk,29.3 / milk,29.5 / dark,26.1"


def ingested(folder, **overrides):
    project = Project(folder, overrides)
    (out := folder / project.data).mkdir(parents=True, exist_ok=True)
    jobs.ingest(out, project.inputs, folder)
    return project


ACROSS = {"tabulate_packs", "combine", "draw_across", "write_report"}
EACH = {"analyse milk", "analyse dark", "draw milk", "draw dark"}


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"custom": {"colour": "red"}}, set()),
        ({"title": "Bars"}, ACROSS),
        ({"rates": {"prize": {"column": "prize", "optional": True}}}, ACROSS),
        ({"products": {"dark": {"label_weight": 25}}}, ACROSS | {"analyse dark", "draw dark"}),
        ({"figure_formats": ["svg"]}, ACROSS | {"draw milk", "draw dark"}),
        ({"language": "ja"}, ACROSS | {"draw milk", "draw dark", "write_primer"}),
        ({"credible_mass": 0.8}, ACROSS | EACH),
    ],
)
def test_a_change_of_config_asks_again_for_just_the_jobs_it_bears_on(tmp_path, overrides, expected):
    write(tmp_path, "data/raw/a.csv", PACKS)
    before = ingested(tmp_path).folders("all")
    new = set(ingested(tmp_path, **overrides).folders("all")) - set(before)
    named = [name.rpartition("-")[0].split("/")[-2:] for name in new]
    assert {f"{r} {p}" if r in ("analyse", "draw") else r for r, p in named} == expected


@pytest.mark.parametrize(("products", "shown"), [(20, 3), (21, 1), (200, 1), (201, 0)])
def test_the_figures_drawn_by_default_are_those_that_the_report_shows(tmp_path, products, shown):
    project, names = Project(tmp_path, {}), ["answer", "fit", "trace"]
    plan = {f"bar-{i}": ["checksum", names] for i in range(products)}
    write(tmp_path, f"{project.data}/{PLAN}", json.dumps(plan))

    def drawn(target):
        return sorted(n for f in project.figure_folders(target) for n in project.drawings[f].names)

    assert drawn("all") == sorted(names[:shown] * products)
    assert drawn("figures") == sorted(names * products) and drawn("tables") == []


FITTING = """
import sys
from pathlib import Path
from chocobayes.config.keys import AnalysisConfig, PackerConfig
from chocobayes.pipeline.layout import PACKAGE
from chocobayes.questions.analysis import analyse
from products import bare_product

product = bare_product("bar", 28, [29 + i * 7 % 30 / 40 for i in range(30)], packer=PackerConfig())
for encode in analyse(product, AnalysisConfig(subset_sizes=[5])).draws.values():
    encode()
files = [Path(m.__file__) for name, m in sys.modules.items() if name.startswith("chocobayes")]
print(*(file.resolve().relative_to(PACKAGE).as_posix() for file in files))
"""


def test_the_recipe_for_fitting_covers_all_code_that_fitting_runs():
    script = f"import sys; sys.path.append({str(ROOT / 'tests')!r}){FITTING}"
    ours = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {f"questions/{name}/fit.py" for name in registry.functions("fit", "fit")} <= set(ours)
    assert [name for name in ours if not shapes_fits(name)] == []
