"""Whatever happened, one plain run gives just what a cold run would."""

import os
import shutil
import signal
import time

import psutil
import pytest
from support import ROOT, Project

CONFIG = "products: {milk: {label_weight: 28}, dark: {label_weight: 25}}\n"
MILK = "product,net_weight,prize / milk,29.31,no / milk,29.12,yes"
DARK = "product,net_weight / dark,26.05"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("finished"))
    project.write("config.yaml", CONFIG + "rates: {prize: {column: prize}}")
    project.write("data/raw/milk.csv", MILK)
    project.write("data/raw/dark.csv", DARK)
    project.write("data/unknown/found.csv", "net_weight / 29.2")
    project.run()
    return project


@pytest.fixture
def project(project, finished):
    shutil.copytree(finished.folder, project.folder, dirs_exist_ok=True)
    return project


def cold_outputs(project):
    cold = Project(project.folder.with_name("cold"))
    shutil.copytree(project.folder / "data", cold.folder / "data")
    shutil.copy(project.folder / "config.yaml", cold.folder)
    cold.run("--cores", "1")
    return cold.outputs()


def assert_same(found, expected):
    assert [name for name in {*found, *expected} if found.get(name) != expected.get(name)] == []


def dated(path, days):
    os.utime(path, (time.time() + 86400 * days,) * 2)


def remove_a_product_a_rate_and_the_unknown(p):
    (p.folder / "data/raw/dark.csv").unlink()
    shutil.rmtree(p.folder / "data/unknown")
    p.write("config.yaml", CONFIG)


def remove_a_file_and_all_hidden_state(p):
    (p.folder / "data/raw/dark.csv").unlink()
    shutil.rmtree(p.folder / ".snakemake")
    shutil.rmtree(p.results / ".work")


EVENTS = {
    "renamed": lambda p: (p.folder / "data/raw/dark.csv").rename(
        p.folder / "data/raw/my {new} file.csv"
    ),
    "older copy": lambda p: dated(p.write("data/raw/milk.csv", MILK.replace("31", "41")), -400),
    "future date": lambda p: dated(p.write("data/raw/dark.csv", DARK + " / dark,26.3"), 400),
    "labels swapped": lambda p: p.write(
        "config.yaml", "products: {milk: {label_weight: 25}, dark: {label_weight: 28}}"
    ),
    "seed": lambda p: p.write("config.yaml", CONFIG + "seed: 2"),
    "things disappear": remove_a_product_a_rate_and_the_unknown,
    "hidden state deleted": remove_a_file_and_all_hidden_state,
}


@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_after(project, finished, event):
    event(project)
    project.run()
    assert project.outputs() != finished.outputs()
    assert_same(project.outputs(), cold_outputs(project))
    assert "Nothing to be done" in project.run()


@pytest.mark.parametrize(
    "name",
    [
        *("results/products/milk/trace.png", "results/products/milk/posterior.nc"),
        *("results/products/dark", "results/tables/summary.csv", "results/report.html"),
        *("results/.work/packs", ".snakemake"),
    ],
)
def test_what_is_deleted_comes_back(project, finished, name):
    path = project.folder / name
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    project.run()
    assert_same(project.outputs(), finished.outputs())


def test_a_new_file_reruns_only_its_product(project):
    before = project.dates()
    project.write("config.yaml", "# a comment\n" + (project.folder / "config.yaml").read_text())
    assert "Nothing to be done" in project.run()
    project.write("data/raw/another.csv", "product,net_weight / dark,26.42")
    project.run()
    kept = {name for name, date in project.dates().items() if date == before[name]}
    assert kept == {name for name in before if name.startswith("products/milk/")}
    assert_same(project.outputs(), cold_outputs(project))


def test_an_edited_library_module(project, tmp_path):
    copy = tmp_path / "code with a space"
    for name in ("src", "workflow", "profiles"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("Snakefile", "primer.yaml"):
        shutil.copy(ROOT / name, copy)
    edited = Project(project.folder, copy / "Snakefile")
    module = copy / "src/chocobayes/answers/tolerance.py"
    module.write_text(module.read_text("utf-8").replace('(50, 9, "%")', '(50, 25, "%")'), "utf-8")
    dated(module, -400)
    edited.run()
    assert edited.table("summary").set_index("product")["tolerance_limit"]["milk"] == 21


def test_pruning_spares_the_users_files(project):
    shutil.copytree(project.results / "products/dark", project.results / "products/dark-copy")
    for name in ("products/dark/notes.txt", "tables/mine.csv"):
        project.write(f"results/{name}", "mine")
    (project.folder / "data/raw/dark.csv").unlink()
    project.run()
    left = project.outputs()
    assert [name for name in left if name.startswith("products/dark/")] == [
        "products/dark/notes.txt"
    ]
    assert {"tables/mine.csv", "products/dark-copy/fit.png"} <= left.keys()


@pytest.mark.parametrize(
    ("moment", "delay", "whole_group"),
    [
        ("localcheckpoint ingest", 0.3, False),
        ("(Rule: ingest)", 0, True),
        ("(Rule: analyse)", 0, False),
        ("localrule draw_learning", 0.3, True),
        ("localrule write_report", 0.03, False),
    ],
)
def test_killed_and_then_the_change_is_taken_back(project, finished, moment, delay, whole_group):
    project.write("data/raw/milk.csv", MILK + " / milk,30.4,no / white,20.1,no")
    with project.start() as process:
        assert any(moment in line for line in process.stdout)
        time.sleep(delay)
        children = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if whole_group else os.kill)(process.pid, signal.SIGKILL)
    project.write("data/raw/milk.csv", MILK)
    project.run()
    assert_same(project.outputs(), finished.outputs())
    assert not [c for c in children if c.is_running() and c.status() != psutil.STATUS_ZOMBIE]


def test_a_second_run_at_the_same_time_is_refused(project, finished):
    with project.start("--forceall") as first:
        assert any("localcheckpoint ingest" in line for line in first.stdout)
        first.send_signal(signal.SIGSTOP)
        try:
            output = project.run(fails=True)
        finally:
            first.send_signal(signal.SIGCONT)
            first.communicate()
    assert "Another run is already working in this folder" in output and "Traceback" not in output
    assert first.returncode == 0
    assert_same(project.outputs(), finished.outputs())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "data/raw/dark.csv",
            DARK + " / dark,2o.2",
            "data/raw/dark.csv, line 3: net_weight: '2o.2'",
        ),
        ("data/unknown/found.csv", "net_weight / x", "data/unknown/found.csv, line 2"),
        ("config.yaml", CONFIG + "sede: 2", "config.yaml, line 2: sede: unknown key"),
    ],
)
def test_bad_input_keeps_the_last_good_results(project, finished, name, content, message):
    project.write(name, content)
    output = project.run(fails=True)
    assert message in output
    assert "Traceback" not in output and '  File "' not in output
    assert_same(project.outputs(), finished.outputs())
