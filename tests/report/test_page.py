"""What the page and the console put first, and how much they say. The packs are simulated."""

import re

import numpy as np
import pandas as pd
from sheets import analysed, console, packs, words

import chocobayes


def unfolded(page):
    return re.sub(r"(?<=</summary>).*?</details>", "", page, flags=re.DOTALL)


def test_four_packs_take_few_words():
    sheet = pd.DataFrame({"net_weight": [101.2, 99.8, 100.4, 100.9], "label_weight": 100})
    page = chocobayes.analyse(sheet).report
    assert len(words(unfolded(page)).split()) <= 200 and len(words(page).split()) <= 800
    assert "How certainty grew" in words(unfolded(page))


def test_each_finding_names_its_product_and_links_to_its_evidence():
    shops = packs("cup", 29, 60, days_apart=1).assign(shop=np.resize(["Ash", "Elm", "Oak"], 60))
    shops.loc[shops["shop"] == "Elm", "net_weight"] -= 1
    falls = packs("drops", 19, label=15), packs("drops", 15.5, label=15, start="2026-06-01")
    page = analysed(shops, *falls, packs("short", 27), compare_by="shop").report
    opening = page[page.index('class="verdict"') : page.index('class="ranked"')]
    found = {
        link: words(text) for text, link in re.findall('<li>(.*?)href="#(.*?)"', opening, re.S)
    }
    assert list(found) == ["product-short", "changes-drops", "groups-cup"]
    assert all(
        f'id="{link}"' in page and link.split("-")[1] in text for link, text in found.items()
    )
    assert "Elm" in found["groups-cup"]


def test_simulated_data_and_a_shared_note_are_said_once_at_the_top(tmp_path):
    pd.concat(map(packs, "abc", (29, 30, 31))).to_csv(tmp_path / "Simulated.csv", index=False)
    notes = {"a": {"note": "Old scale."}, "b": {"note": "Old scale."}, "c": {"note": "Melted."}}
    results = chocobayes.analyse(tmp_path, {"products": notes, "subset_sizes": [1000]})
    for text in (console(results), words(results._repr_html_())):
        assert text.startswith("The packs in Simulated.csv are simulated. b and a: Old scale.")
        assert text.count("Old scale.") == text.count("Melted.") == 1


def test_each_figure_links_to_its_other_formats_and_every_link_leads_somewhere(tmp_path):
    analysed(packs("bar", 29, 4), figure_formats=["svg"]).save(tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    links = re.findall(r'<a [^>]*href="([^#"]+)"', page)
    assert sum(link.endswith(".svg") for link in links) == page.count("<img") > 0
    assert "primer.html" in links and all((tmp_path / link).is_file() for link in links)


def test_many_products_are_a_table_on_the_console_with_its_columns_in_line():
    names = ["いちご", "ミルク", "a", "b", "c", "d"]
    text = repr(analysed(*(packs(name, 28.5 + i / 2, 3) for i, name in enumerate(names))))
    rows = [line for line in text.splitlines() if "  28 g  " in line]
    assert [row.split()[0] for row in rows] == names[::-1]
    assert len({len(row[: row.index(" 28 g ")].encode("shift_jis")) for row in rows}) == 1
