"""The workflow as Snakemake's users expect to handle one."""

import re
import shutil

from filelock import FileLock
from projects import Project, copy_folder
from support import ROOT

from chocobayes.pipeline.run import Run
from chocobayes.pipeline.workers import WORKERS

PROFILE = ("--workflow-profile", str(ROOT / "profiles/default"))


def everything_in(folder):
    """But for Snakemake's own folder, where it keeps a log."""
    paths = (path for path in folder.rglob("*") if ".snakemake" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in paths}


def test_looking_writes_nothing_and_takes_no_lock(done):
    with FileLock(done.results / ".work/lock"):
        before = everything_in(done.folder)
        assert "checkpoint ingest" in done.run("--dry-run", "--config", "seed=2")
        summary = done.run("--detailed-summary")
        graph = done.run("--dag")
        assert everything_in(done.folder) == before
    for name in ("config.yaml", "data/raw/milk.csv", "data/raw/dark.csv", "data/unknown/found.csv"):
        assert name in summary
    assert "dark.csv+milk.csv" in graph
    rules = dict(re.findall(r'(\d+)\[label = "(\w+)', graph))
    edges = {(rules[a], rules[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)}
    assert {b for a, b in edges if a == "ingest"} >= {"analyse", "draw", "tabulate_packs"}
    assert {a for a, b in edges if b == "write_report"} >= {"analyse", "draw", "draw_across"}


def test_listing_the_rules_makes_no_folder(project):
    assert "write_report" in project.run("--list-rules")
    assert not everything_in(project.folder)


def test_snakemakes_report_is_whole_or_refused(done):
    done.run("--report", "whole.html")
    page = (done.folder / "whole.html").read_text("utf-8")
    shown = [name for name in done.outputs() if name.endswith((".csv", ".png", ".html"))]
    assert [name for name in shown if name.rpartition("/")[2] not in page] == ["primer.html"]
    assert "with the file and line that it came from" in page  # a caption
    done.write("data/raw/another.csv", "product,net_weight / dark,26.42")
    assert "does not exist" in done.run("--report", "old.html", fails=True)
    assert not (done.folder / "old.html").exists()


def test_overrides_merge_key_by_key_and_take_the_blame_for_their_faults(done):
    done.append("config.yaml", "priors: {sd_max: 0.5}")
    done.write("other.yaml", "products: {milk: {label_weight: 29}}")
    done.run("tables", "--configfile", "other.yaml", "--config", "priors={mean_sd: 5}")
    assert done.table("summary")["label_weight"].tolist() == [25, 29]
    spreads = done.table("estimates").query("method == 'exact' and parameter == 'sd'")
    assert spreads["upper"].max() < 0.5 * 29 / 28
    output = done.run("--config", "subset_sizes=many", fails=True)
    assert "--config or --configfile: subset_sizes" in output and "config.yaml, line" not in output


def test_a_rule_of_ones_own_as_the_docs_give_it(done):
    docs = (ROOT / "docs/running.md").read_text("utf-8")
    [snakefile] = re.findall(r"```snakemake\n(import chocobayes\n\ninclude.*?)```", docs, re.S)
    done.append("config.yaml", "custom: {fewest_packs: 2}")
    own = Project(done.folder, done.write("Snakefile", snakefile.encode()))
    assert "ingest" not in own.run(*PROFILE, "results/weigh_more.txt")
    assert (done.results / "weigh_more.txt").read_text() == "dark\n"
    done.append("data/raw/dark.csv", "white,20.1")
    own.run(*PROFILE, "results/weigh_more.txt")
    assert (done.results / "weigh_more.txt").read_text() == "dark\nwhite\n"


MODULE = """\
import chocobayes

module choc:
    snakefile: chocobayes.SNAKEFILE
    config: {"products": {"dark": {"label_weight": 26}}}
    prefix: "shop"

use rule * from choc as choc_*
"""


def test_as_a_module_with_renamed_rules_and_a_prefix(project, finished):
    copy_folder(finished.folder, project.folder / "shop")
    parent = Project(project.folder, project.write("Snakefile", MODULE))
    output = parent.run(*PROFILE, "choc_all")
    assert output.count("rule choc_analyse:") == 1
    assert Project(project.folder / "shop").table("summary")["label_weight"].tolist() == [26, 28]
    assert {path.name for path in project.folder.iterdir()} == {".snakemake", "Snakefile", "shop"}
    # With none of our options, as in a parent workflow that has a profile of its own.
    project.write("shop/data/raw/dark.csv", "product,net_weight / dark,26.15")
    parent.run("shop/results/tables/measurements.csv")
    assert 26.15 in Project(project.folder / "shop").table("measurements")["net_weight"].tolist()


def test_no_more_workers_start_than_there_is_work_for(done, monkeypatch):
    sizes = []
    monkeypatch.setattr(WORKERS, "grow", sizes.append)
    for method in ("submit", "result"):
        monkeypatch.setattr(WORKERS, method, lambda *_: None)
    for gone in ("draw", "analyse", "combine", "write_report", "draw_across", "tabulate_packs"):
        shutil.rmtree(done.results / ".work" / gone)  # ten jobs in all
    monkeypatch.setattr("chocobayes.pipeline.run.JOBS_A_WORKER", 2)
    for target, cores in (("all", 64), ("tables", 64), ("all", 1)):
        (run := Run(done.folder, {})).ask_for(target)
        assert run.call("analyse", cores, done.folder, done.folder)
    assert sizes == [5, 2, 1]


def test_a_file_as_the_target_is_forced_by_the_one_private_name_that_we_use(done):
    """Without `dag.forcefiles`, Snakemake would find the file in place and do nothing."""
    done.write("results/tables/summary.csv", "edited")
    assert "Forced execution" in done.run("results/tables/summary.csv")
    assert len(done.table("summary")) == 2
