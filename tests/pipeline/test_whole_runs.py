"""Whole projects, from their files to their results."""

import html
import os
import re
import shutil
from pathlib import Path

import h5netcdf
import numpy as np
import pandas as pd
import pytest
from projects import assert_same, visible_files
from support import ROOT, reference, simulated_sample

import chocobayes
from chocobayes.questions.registry import FIGURES


def test_the_real_boxes(project, peanut_boxes):
    project.write("data/raw/choco_data.csv", reference("chocoball/choco_data.csv").read_bytes())
    shutil.copy(ROOT / "examples/chocoball/config.yaml", project.folder)
    output = project.run()
    assert (
        re.search(r"(?i)peanut.* 29\.[345]\d* g", output)
        and str(project.results / "report.html") in output
    )
    estimates = project.table("estimates").set_index(
        ["product", "n", "model", "method", "parameter"]
    )
    article = estimates.loc["peanut", 30, "normal", "exact", "mean"]
    assert (round(article["lower"], 2), round(article["upper"], 2)) == (29.39, 29.56)
    checks = project.table("checks")
    assert checks["converged"].all() and checks["agrees_with_exact"].dropna().all()
    summary = project.table("summary").set_index("product")
    assert (len(summary), summary["n"].sum()) == (14, 581)
    assert summary.loc["peanut", ["model", "packs_used", "tolerance_limit"]].tolist() == [
        "skewed",
        425,
        26.88,
    ]
    silver = project.table("rates").query("rate == 'silver angel'").iloc[-1]
    assert silver[["n", "hits", "lower", "upper"]].tolist() == pytest.approx(
        [467, 22, 0.03382, 0.06645], abs=1e-5
    )
    assert "2019-08-05" in (project.results / "report.html").read_text("utf-8")  # a light batch
    with h5netcdf.File(project.results / "products/peanut/posterior.nc") as file:
        expected = chocobayes.sample(peanut_boxes, label_weight=28)["mean"].reshape(4, -1)
        assert np.asarray(file["posterior"]["mean"]) == pytest.approx(expected, abs=1e-9)


def test_the_articles_boxes_times_a_thousand(peanut_boxes):
    rows = [
        (name, round(weight * k, 3), 28 * k)
        for name, k in (("box", 1), ("sack", 1000))
        for weight in peanut_boxes[:30]
    ]
    packs = pd.DataFrame(rows, columns=["product", "net_weight", "label_weight"])
    box, sack = (
        own[["estimate", "lower", "upper"]].to_numpy()
        for _, own in chocobayes.analyse(packs).tables["estimates"].groupby("product")
    )
    assert sack / 1000 == pytest.approx(box, rel=1e-4, nan_ok=True)


def test_the_sample_builds_its_report_offline(project):
    project.write("config.yaml", (ROOT / "config.yaml").read_bytes())
    project.write("data/raw/simulated-demo.csv", simulated_sample())
    project.write("data/raw/mine.csv", "id,net_weight / 1,19.1 / 2,19.2 / 3, / 4,19")
    assert "skipped.csv" in project.run()
    report = (project.results / "report.html").read_text("utf-8")
    assert set(re.findall(r'src="(data:|.)', report)) == {"data:"}
    assert report.count("<img") > 4 * 4 and "simulated-demo.csv are simulated" in report
    assert "tables/identified.csv" not in project.outputs()
    assert project.table("rates")["n"].max() == 102


def test_optional_results_come_and_go_with_their_keys(project):
    rng = np.random.default_rng(1)
    packs = pd.DataFrame({"lot": np.arange(24) // 4, "shop": ["a", "b"] * 12, "label_weight": 28})
    packs["net_weight"] = rng.normal(29, 0.3, 24).round(2)
    packs["ball_number"], packs["prize"] = rng.integers(15, 18, 24), rng.integers(2, size=24)
    project.write("data/raw/a.csv", packs.to_csv(index=False))
    project.write(
        "config.yaml",
        "subset_sizes: [1000] / language: ja / figure_formats: svg / compare_by: shop"
        " / packer: {lot_size: 500} / rates: {prize: {column: prize}}",
    )
    project.run()
    outputs = project.outputs()
    expected = FIGURES.keys() - {"labels"}  # no label was changed
    for ending in ("png", "svg"):
        assert {Path(name).stem for name in outputs if name.endswith(ending)} == expected
    assert b'lang="ja"' in outputs["report.html"]
    assert all(len(project.table(name)) for name in ("lots", "groups", "pieces"))
    chocobayes.analyse(project.folder).save(saved := project.folder.with_name("saved"))
    assert_same(outputs, visible_files(saved))
    project.write("config.yaml", "subset_sizes: [1000]")
    project.run("tables")
    assert {Path(name).suffix for name in project.outputs()} == {"", ".csv", ".nc"}
    assert project.table("groups").empty


def test_text_stays_text(project):
    names = ["<b>x", "$x^", "=1+1", "../x", "NA", "いちご", "{a}", "a'; touch hacked; '"]
    rows = [f"{name},{29 + i / 10},28,@SUM(1)" for i, name in enumerate(names)]
    tag = "" if os.name == "nt" else "<s>"  # which Windows allows in no file's name
    header = "product,net_weight,label_weight,note"
    project.write(f"data/raw/{tag} {{my}} $(file).csv", " / ".join([header, *rows]))
    project.write("config.yaml", "subset_sizes: [1000]")
    project.write(f"data/unknown/=a {tag}.csv", "net_weight / 29.3 / 2900")
    project.run()
    report = (project.results / "report.html").read_text("utf-8")
    assert not re.search("<b>x|<s>", report)
    assert all(name in html.unescape(report) for name in names) and "@font-face" in report
    summary, identified = project.table("summary"), project.table("identified")
    assert set(summary["product"]) == set(identified["product"]) == {*names, "'=1+1"} - {"=1+1"}
    assert identified.groupby("line")["probability"].sum().tolist() == pytest.approx([1, 1])
    assert set(project.table("measurements")["note"]) == {"'@SUM(1)"}
    assert all((project.results / folder / "fit.png").exists() for folder in summary["folder"])
    assert not [*project.folder.rglob("hacked")] and not (project.results / "x").exists()
    assert not any(log.read_text() for log in project.results.rglob("*.log"))


def test_with_many_products_only_what_the_report_shows_is_drawn_until_all_are_asked_for(project):
    rows = [f"bar-{i},{29 + i / 100}" for i in range(21)]
    project.write("data/raw/a.csv", " / ".join(["product,net_weight", *rows]))
    project.run()
    assert {path.name for path in project.results.glob("products/*/*.png")} == {"answer.png"}
    # Drawing the rest would take long, and is just more jobs of the same rule.
    planned = project.run("figures", "--dry-run")
    assert planned.count("rule draw:") == 21 and "rule analyse:" not in planned
