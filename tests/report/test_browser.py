"""The report as Chromium shows and prints it. The packs are simulated."""

import base64
import io
import os
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

import chocobayes
from chocobayes.present.figures import style

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
LEAST_TEXT = 10  # pixels
OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
HEBREW, MARKUP = "שוקולד פרה", '<b id="x">{name}</b> 100%'
LONG = "Extra_fine_dark_chocolate_with_sea_salt_and_caramelised_almond_pieces"
OPEN_ALL = "document.querySelectorAll('details').forEach(d => d.open = true)"
TEXT_SIZES = """[...document.querySelectorAll('body *')]
    .filter(e => [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize))"""
PLACE_OF = """(element, texts) => texts.map(text => {
    const nodes = [...element.childNodes].map(child => child.firstChild ?? child);
    const node = nodes.find(node => node.data.includes(text));
    const range = new Range(), at = node.data.indexOf(text);
    range.setStart(node, at); range.setEnd(node, at + text.length);
    return range.getBoundingClientRect().left })"""

in_english = pytest.mark.parametrize("report", ["en"], indirect=True)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture(scope="module", params=["en", "ja"])
def report(request, tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("report"), np.random.default_rng(0)
    sheet = pd.DataFrame(
        {
            "product": np.repeat([HEBREW, MARKUP, LONG], 8),
            "net_weight": (np.repeat([29.5, 28.0, 27.0], 8) + rng.normal(0, 0.2, 24)).round(2),
            "label_weight": 28,
            "measure_date": np.tile(pd.date_range("2026-01-01", periods=4).repeat(2), 3),
            "prize": ["yes", "no", "no"] * 8,
            "<i>remark</i>": "",
        }
    )
    sheet.loc[3, "net_weight"], sheet.loc[20, "net_weight"] = 39.5, np.nan
    sheet.to_csv(folder / "packs.csv", index=False)
    config = {"language": request.param, "subset_sizes": [3], "rates": {"win": {"column": "prize"}}}
    path = folder / "report.html"
    path.write_text(chocobayes.analyse(folder / "packs.csv", config).report, "utf-8")
    return path


@pytest.fixture
def opened(browser, report):
    def opened(viewport, **options):
        page = browser.new_page(viewport=viewport, java_script_enabled=False, **options)
        page.goto(report.as_uri())
        return page

    yield opened
    for context in browser.contexts:
        context.close()


def test_a_phone_shows_the_answer_first_and_everything_legibly(opened):
    page = opened(PHONE)
    assert page.locator(".rank").last.bounding_box()["y"] < PHONE["height"] - 50
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    lines = page.locator(".amount").evaluate_all("all => all.map(e => e.getClientRects().length)")
    assert set(lines) == {1}  # no number is parted from its unit
    assert min(page.evaluate(TEXT_SIZES)) >= LEAST_TEXT
    narrowest = min(page.evaluate("[...document.images].map(image => image.width)"))
    assert style.TEXT / 72 * narrowest / style.WIDTH >= LEAST_TEXT


@in_english
def test_it_stands_alone_and_users_text_stays_text(opened, report):
    page = opened(DESKTOP)
    links = page.evaluate("[...document.links].map(a => a.getAttribute('href'))")
    targets = page.evaluate("[...document.querySelectorAll('[id]')].map(e => '#' + e.id)")
    assert set(links) - set(targets) == {"primer.html"} and "#x" not in targets
    assert len(targets) == len(set(targets))
    assert not re.search(
        r"""<script|(src|href)="(?!data:|#|primer.html)|url\((?!data:)""", report.read_text("utf-8")
    )
    assert page.locator(".rank a").all_inner_texts() == [HEBREW, MARKUP, LONG]
    page.evaluate(OPEN_ALL)
    assert "<i>remark</i>" in page.inner_text("body")


def test_a_right_to_left_name_keeps_its_place_in_the_sentence(opened):
    finding = opened(DESKTOP).locator(".findings .caution", has_text=HEBREW).first
    name, weight = finding.evaluate(PLACE_OF, [HEBREW, "39.5"])
    assert name < weight


@in_english
def test_dark_mode_darkens_the_page_and_its_figures(opened):
    for scheme, is_dark in (("light", False), ("dark", True)):
        page = opened(DESKTOP, color_scheme=scheme)
        for shot in (page.screenshot(), page.locator("img").first.screenshot()):
            assert (np.median(Image.open(io.BytesIO(shot)).convert("L")) < 60) == is_dark


def test_print_has_every_figure_and_table_though_they_are_folded(opened):
    page = opened(DESKTOP, color_scheme="dark")
    pngs = page.evaluate("[...document.images].map(image => image.src.split(',')[1])")
    sizes = sorted(Image.open(io.BytesIO(base64.b64decode(png))).size for png in set(pngs))
    printed = re.findall(rb"/Subtype /Image\s+/Width (\d+)\s+/Height (\d+)", page.pdf())
    assert len(sizes) > 6 and sorted((int(w), int(h)) for w, h in printed) == sizes
    page.emulate_media(media="print")
    assert all(page.evaluate("[...document.querySelectorAll('td')].map(e => e.checkVisibility())"))


@in_english
def test_a_browser_that_cannot_unfold_by_style_unfolds_before_printing(browser, report):
    page = browser.new_page()
    page.goto(report.as_uri())
    assert page.locator("details:not([open])").count() > 3
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0
    page.close()


def test_no_english_is_left_in_japanese(opened):
    page = opened(DESKTOP)
    page.evaluate(OPEN_ALL)
    english = re.findall(r"\b(?:the|of|and|is|packs?|lots?|to) ", page.inner_text("body"))
    assert bool(english) == (page.get_attribute("html", "lang") == "en")
