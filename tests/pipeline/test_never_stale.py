"""Whatever happened, one plain run gives just what a first analysis of today's files would."""

import os
import re
import shutil
import subprocess
import time

import psutil
import pytest
from projects import Project, assert_same, copy_folder, visible_files
from support import ROOT

import chocobayes
from chocobayes.report.primer import beside_report

ANOTHER = "product,net_weight / dark,26.42"


def assert_current(project):
    """Against `analyse`, which keeps nothing from one call to the next."""
    fresh = project.folder.with_name("fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    chocobayes.analyse(project.folder).save(fresh)
    assert_same(project.outputs(), visible_files(fresh))


def shift_dates(paths, seconds):
    for path in paths:
        os.utime(path, (time.time() + seconds,) * 2)


def test_a_new_file_reruns_only_its_product(done):
    before, stamps = done.dates(), len([*done.results.glob(".work/*/*.done")])
    done.append("config.yaml", "# A comment, and keys of one's own.\ncustom: {colour: red}")
    assert "Nothing to be done" in done.run()
    done.write("data/raw/another.csv", ANOTHER)
    output = done.run()
    assert output.count("rule analyse:") == 1 and "product=milk" not in output
    changed = {name for name, date in done.dates().items() if date != before[name]}
    assert "report.html" in changed and not [name for name in changed if "/milk/" in name]
    assert len([*done.results.glob(".work/*/*.done")]) == stamps
    assert_current(done)


def test_a_zip_from_a_time_zone_ahead(done):
    done.write("data/raw/my {new} file.csv", ANOTHER)
    shift_dates(done.folder.rglob("*"), 8 * 3600)
    done.run("results/products/dark/fit.png")
    shift_dates(done.folder.rglob("*"), 8 * 3600)
    done.run()
    assert done.table("summary")["n"].tolist() == [2, 2]
    assert_current(done)
    assert "Nothing to be done" in done.run()


def test_a_clone_of_a_project_whose_tables_alone_were_brought_up_to_date(done):
    done.write("data/raw/another.csv", ANOTHER)
    assert "Report:" not in done.run("tables")
    assert not {"report.html", "products/dark/fit.png"} & done.outputs().keys()
    if not shutil.which("git"):
        pytest.skip("the rest needs git")
    done.write(".gitignore", ".snakemake")
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    git += ["-c", "core.autocrlf=false"]
    for command in ("init", "add .", "commit -m results", "clone . ../clone"):
        subprocess.run([*git, *command.split()], cwd=done.folder, check=True, capture_output=True)
    clone = Project(done.folder.with_name("clone"))
    assert clone.run().count("rule analyse:") == 0
    assert_current(clone)


def test_an_older_file_with_other_content_and_then_the_first_again(done, finished):
    first = (done.folder / "data/raw/milk.csv").read_text()
    shift_dates([done.write("data/raw/milk.csv", first.replace("31", "41"))], -1e7)
    done.run("results/tables/summary.csv")
    assert done.table("summary")["sample_mean"].tolist() == pytest.approx([26.05, 29.265])
    shift_dates([done.write("data/raw/milk.csv", first)], -1e7)
    shutil.rmtree(done.folder / ".snakemake")
    done.run("results/report.html", "tables")
    assert_same(done.outputs(), finished.outputs())


def test_results_that_were_deleted_or_altered_come_back(done, finished):
    for path in [*done.results.rglob("milk/trace.png"), *done.results.rglob("rates.csv")]:
        path.unlink()  # the copies in .work too
    next(done.results.glob(".work/analyse/dark-*/.analysis.npz")).write_bytes(b"")
    shutil.copy(done.results / "products/milk/answer.nc", done.results / "products/dark")
    done.write("results/tables/skipped.csv", "from another day")
    shutil.rmtree(next(done.results.glob(".work/draw/dark-*/")))
    next(done.results.glob(".work/publish/all-*.json")).write_text("[not a receipt")
    [line] = [line for line in done.run().splitlines() if "set-aside" in line]
    assert "products/dark/answer.nc" in line and "tables/skipped.csv" in line
    assert done.set_aside()["tables/skipped.csv"] == b"from another day"
    shutil.rmtree(done.results / "set-aside")
    assert_same(done.outputs(), finished.outputs())


def test_what_no_longer_applies_goes_and_the_users_files_stay(done):
    copy_folder(done.results / "products/dark", done.results / "products/milk-copy")
    mine = ["products/milk/notes.txt", "products/dark/fit.svg", "products/dark/pieces.png"]
    mine += ["tables/mine.csv"]
    for name in mine:
        done.write(f"results/{name}", "mine")
    (done.folder / "data/raw/milk.csv").unlink()  # and with it the only rate
    for name in ("data/unknown", ".snakemake", "results/.work"):
        shutil.rmtree(done.folder / name)
    done.run()
    for name in mine:
        (done.results / name).unlink()
    (done.results / "products/milk").rmdir()
    assert (done.results / "products/milk-copy/fit.png").exists()
    shutil.rmtree(done.results / "products/milk-copy")
    assert_current(done)


def test_rewording_refits_nothing_and_a_change_to_the_numbers_does(done, tmp_path):
    copy = tmp_path / "code with a space"
    for name in ("src", "workflow", "profiles"):
        copy_folder(ROOT / name, copy / name)
    for name in ("Snakefile", "primer.yaml", "docs/primer.html"):
        (copy / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    edited = Project(done.folder, copy / "Snakefile")

    def edit(name, old, new):
        path = copy / "src/chocobayes" / name
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        shift_dates([path], -1e7)

    edit("report/templates/base.html", "</html>", "Reworded</html>")
    assert "rule analyse:" not in edited.run()
    assert "Reworded" in (done.results / "report.html").read_text("utf-8")
    edit("config/tolerance.py", '(50, 9, "%")', '(50, 25, "%")')
    edited.run("tables")
    assert edited.table("summary")["tolerance_limit"][1] == 21


def test_killed_again_and_again_and_then_the_change_is_taken_back(done, finished):
    added = done.write("data/raw/more.csv", "product,net_weight / milk,30.4 / white,20.1")
    children = []
    for moment in ("localcheckpoint ingest", "(Rule: analyse)", "localrule publish"):
        with done.start() as process:
            assert any(moment in line for line in process.stdout)
            children += psutil.Process(process.pid).children(recursive=True)
            process.kill()
    added.unlink()
    done.run()
    assert_same(done.outputs(), finished.outputs())
    assert not [c for c in children if c.is_running() and c.status() != psutil.STATUS_ZOMBIE]


def test_the_primer_follows_its_cases_whatever_its_date(project):
    project.write("results/primer.html", "mine")
    shift_dates([project.results / "primer.html"], 3600)
    assert "Primer:" in project.run("results/primer.html")
    assert project.outputs()["primer.html"] == beside_report(
        (ROOT / "docs/primer.html").read_bytes()
    )
    assert project.set_aside() == {"primer.html": b"mine"}
    assert "Nothing to be done" in project.run("primer")
    cases = (ROOT / "primer.yaml").read_text("utf-8")
    project.write("primer.yaml", re.sub("title: ", "title: Our own ", cases, count=1).encode())
    project.run("primer")
    assert b"Our own" in project.outputs()["primer.html"]


def test_the_primer_alone_leaves_the_other_results_as_they_are(done, finished):
    done.run("primer", "--config", "language=ja")
    japanese = beside_report((ROOT / "docs/primer.ja.html").read_bytes())
    assert_same(done.outputs(), finished.outputs() | {"primer.html": japanese})
    assert "rule analyse:" not in done.run()
    assert_same(done.outputs(), finished.outputs())
