"""The Japanese catalogues, and switching between languages."""

import re
import runpy

import pytest
from support import ROOT

from chocobayes.present import wording
from chocobayes.present.html import _environment
from chocobayes.present.language import speaking

TOOL = runpy.run_path(str(ROOT / "tools/update_catalogues.py"))
PLACEHOLDER_OR_TAG = re.compile(r"\{\w+[^}]*\}|%\(\w+\)s|</?\w+[^>]*>")


@pytest.mark.parametrize("catalogue", TOOL["FOLDERS"])
def test_no_message_is_missing_or_stale(catalogue):
    translated = {english for english, text in TOOL["translations"](catalogue).items() if text}
    assert translated == set(TOOL["messages_in_use"](catalogue)), "run tools/update_catalogues.py"


def test_translations_keep_their_placeholders_and_markup_and_agree():
    seen = {}
    for catalogue in TOOL["FOLDERS"]:
        for english, text in TOOL["translations"](catalogue).items():
            key, fullest = (english, english) if isinstance(english, str) else english
            assert set(PLACEHOLDER_OR_TAG.findall(text)) == set(PLACEHOLDER_OR_TAG.findall(fullest))
            assert seen.setdefault(key, text) == text, f"{key!r} has two translations"


def test_the_language_lasts_only_as_long_as_it_is_spoken():
    with speaking("ja"):
        assert (wording.packs(1), wording.packs(1200)) == ("1個", "1,200個")
    assert (wording.packs(1), wording.packs(1200)) == ("1 pack", "1,200 packs")


def test_a_templates_message_keeps_its_markup_and_escapes_its_values():
    template = _environment().from_string("{% trans %}<b>{{ name }}</b>\n is 5%{% endtrans %}")
    assert template.render(name="<i>{x}%s") == "<b>&lt;i&gt;{x}%s</b> is 5%"
