"""How the questions plug in, and how they may depend on each other."""

import ast
import json
import os
import subprocess
import sys
from collections import defaultdict

import pytest
from projects import copy_folder
from support import ROOT

from chocobayes.questions import registry

HEAVIEST = {
    "__init__.py": """
from chocobayes.questions.question import Question, always
QUESTION = Question(tables=("heaviest",), product_figures={"in_order": always})
""",
    "fit.py": """
def fit(product, analysis, config):
    return float(product.weights.max())
""",
    "table.py": """
from chocobayes.present.tables import table_of
def heaviest(study):
    return table_of([(a.name, a.heaviest) for a in study.analyses], "product weight")
def summary_columns(analysis):
    return {"heaviest_pack": analysis.heaviest}
""",
    "figure.py": """
from chocobayes.present.figures.canvas import Canvas
def in_order(analysis, product):
    canvas = Canvas("Sorted packs")
    canvas.row()[0].plot(sorted(product.weights))
    return canvas.finish()
""",
    "text.py": """
def remarks(analysis):
    return [f"The heaviest pack holds {analysis.heaviest} g."]
""",
    "product.html": """<h4>Heaviest pack</h4>{{ picture("in_order", "All packs, sorted") }}""",
}
RUN = """
import json, chocobayes, pandas
results = chocobayes.analyse(pandas.DataFrame({"product": "bar", "net_weight": [29.1, 29.8, 29.4]}))
print(json.dumps({
    "table": results.tables["heaviest"].values.tolist(),
    "column": results.tables["summary"]["heaviest_pack"].tolist(),
    "figures": results.figures,
    "console": repr(results),
    "page": results.report,
}))
"""


def test_a_new_question_takes_one_new_folder_and_one_line(tmp_path):
    copy_folder(ROOT / "src/chocobayes", tmp_path / "chocobayes")
    questions = tmp_path / "chocobayes/questions"
    (questions / "heaviest").mkdir()
    for name, content in HEAVIEST.items():
        (questions / "heaviest" / name).write_text(content)
    listed = (questions / "registry.py").read_text()
    (questions / "registry.py").write_text(listed.replace('"level",', '"level",\n"heaviest",'))

    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    found = json.loads(subprocess.check_output([sys.executable, "-c", RUN], env=environment))
    assert (found["table"], found["column"]) == ([["bar", 29.8]], [29.8])
    assert ["in_order", "bar"] in found["figures"]
    assert "The heaviest pack holds 29.8 g." in found["console"]
    section = found["page"].partition("<h4>Heaviest pack</h4>")[2].partition("</div>")[0]
    assert 'src="data:image/png' in section and 'alt="bar: All packs, sorted"' in section


def questions_used_by(module, used):
    """Follow a module's imports, and note whose code they import and whose answers they read."""
    path = ROOT / "src" / f"{module.replace('.', '/')}.py"
    question = module.split(".")[2]
    if module in used[question] or question not in registry.NAMES or not path.exists():
        return
    used[question].add(module)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("chocobayes.questions."):
            for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                questions_used_by(name, used)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("analysis", "study"):
            used["level" if node.attr == "answer" else node.attr].add(module)


@pytest.mark.parametrize("question", registry.NAMES)
def test_a_fit_uses_only_the_questions_listed_before_it(question):
    questions_used_by(f"chocobayes.questions.{question}.fit", used := defaultdict(set))
    later = registry.NAMES[registry.NAMES.index(question) + 1 :]
    assert used[question] and {name: used[name] for name in later if used[name]} == {}
