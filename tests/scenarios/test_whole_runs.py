import html
import re
import shutil

import h5netcdf
import numpy as np
import pytest
from support import ROOT, reference, simulated_sample

import chocobayes


def test_the_real_boxes(project, peanut_boxes):
    project.write("data/raw/choco_data.csv", reference("chocoball/choco_data.csv").read_bytes())
    shutil.copy(ROOT / "examples/chocoball/config.yaml", project.folder)
    output = project.run()
    assert "peanut holds 29.47 g" in output and str(project.results / "report.html") in output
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
    silver = project.table("rates").query("rate == 'silver_angel'").iloc[-1]
    assert silver[["n", "hits", "lower", "upper"]].tolist() == pytest.approx(
        [467, 22, 0.03382, 0.06645], abs=1e-5
    )
    assert "light batch of 5 packs from pack 417 on 2019-08-05" in (
        project.results / "report.html"
    ).read_text("utf-8")
    with h5netcdf.File(project.results / "products/peanut/posterior.nc") as file:
        expected = chocobayes.sample(peanut_boxes)["mean"].reshape(4, -1)
        assert np.asarray(file["posterior"]["mean"]) == pytest.approx(expected, abs=1e-9)


def test_the_articles_boxes_times_a_thousand(project, peanut_boxes):
    rows = [
        f"{name},{w * k:.3f},{28 * k}"
        for name, k in (("box", 1), ("sack", 1000))
        for w in peanut_boxes[:30]
    ]
    project.write("data/raw/a.csv", " / ".join(["product,net_weight,label_weight", *rows]))
    project.run("tables")
    assert not [name for name in project.outputs() if name.endswith((".png", ".html"))]
    box, sack = (
        own[["estimate", "lower", "upper"]].to_numpy()
        for _, own in project.table("estimates").groupby("product")
    )
    assert sack / 1000 == pytest.approx(box, rel=1e-4, nan_ok=True)


def test_the_sample_builds_every_page_offline(project):
    project.write("config.yaml", (ROOT / "config.yaml").read_bytes())
    project.write("data/raw/demo.csv", simulated_sample())
    project.write(
        "data/raw/mine.csv", "id,net_weight / 1,19.1 / 2,19.2 / 3,19 / 4, / 5,15.1 / 6,15 / 7,15.2"
    )
    assert "Skipped: 1" in project.run("all", "primer")
    report = (project.results / "report.html").read_text("utf-8")
    for page in (report, (project.results / "primer.html").read_text("utf-8")):
        assert set(re.findall(r'(?:src|href)="(data:|#|.)', page)) <= {"data:", "#"}
    assert report.count("<img") == 4 * 7 + 2
    assert "Simulated data." in report and "Skipped: 1" in report and "Which product" not in report
    assert "This change is in undated packs" in report
    assert "tables/identified.csv" not in project.outputs()
    assert project.table("rates")["n"].max() == 102
    [change] = project.table("changes").query("product == 'unnamed'").itertuples()
    assert (change.first_pack, change.mean_before, change.mean_after) == pytest.approx(
        (4, 19.1, 15.1)
    )
    project.run("--report", "snakemake.html")
    assert "Lasting steps in a product" in (project.folder / "snakemake.html").read_text("utf-8")


def test_text_stays_text(project):
    names = ["<b>x", "$x^", "=1+1", "../x", "NA", "いちご", "{a}", "a'; touch hacked; '"]
    rows = [f"{name},{29 + i / 10},28,@SUM(1)" for i, name in enumerate(names)]
    project.write(
        "data/raw/<i> {my} file.csv", " / ".join(["product,net_weight,label_weight,note", *rows])
    )
    project.write("data/unknown/=a <u>.csv", "net_weight / 29.3 / 2900")
    project.run()
    report = (project.results / "report.html").read_text("utf-8")
    assert not re.search("<b>x|<i>|<u>", report)
    assert all(f"<b>{name}</b>" in html.unescape(report) for name in names)
    assert "Looks like none of them" in report and "@font-face" in report
    summary, identified = project.table("summary"), project.table("identified")
    assert set(summary["product"]) == set(identified["product"]) == {*names, "'=1+1"} - {"=1+1"}
    assert identified.groupby("line")["probability"].sum().tolist() == pytest.approx([1, 1])
    assert set(project.table("measurements")["note"]) == {"'@SUM(1)"}
    assert all((project.results / folder / "fit.png").exists() for folder in summary["folder"])
    assert {path.name for path in project.folder.iterdir()} == {".snakemake", "data", "results"}
    assert not any(log.read_text() for log in project.results.rglob("*.log"))
