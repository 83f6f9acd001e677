"""Read a column's header as words and a unit."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from chocobayes.config.units import BY_SPELLING, Unit
from chocobayes.ingest.cells.header_words import EVERYDAY
from chocobayes.text import fold

_LAST_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]*$)")  # NetWeightMg
_JOINED_UNIT = re.compile(r"(?<=[^\W_])(?=(kg|mg|oz|lbs?)$)|(?<=[\u3040-\u9fff])(?=(g|ml)$)")
_FLUID_OUNCES = re.compile(r"(?<![a-z])(?:(us|uk|imp)[\W_]*)?(?:fl[\W_]*oz|fluid[\W_]*ounces?)")
_ALSO_INITIALS = ("l", "cl", "dl", "cc")  # `Weight L` and `Weight CL` are no volumes
_NUMBERING = re.compile(
    r"(?:no|nr)?\d+(?:st|nd|rd|th|回目|個目)?|first|second|third|fourth|fifth|[a-f]$|(?<=t)i+$"
)


class Heading(NamedTuple):
    """A header as it was typed, its words without the unit, and that unit."""

    text: str
    words: tuple[str, ...]
    unit: Unit | None

    @property
    def key(self) -> str:
        """The header without case, spacing, punctuation or unit."""
        return "".join(self.words)

    @property
    def stem(self) -> str:
        """What `weight 2`, `Weight B` and `second weight` share with `weight`."""
        return _NUMBERING.sub("", self.key)

    @property
    def is_gross(self) -> bool:
        """Whether the header says that the wrapping was weighed too."""
        return "gross" in self.key or self.means("gross")

    def means(self, *meanings: str) -> bool:
        """Tell whether the whole header is an everyday word with one of these meanings."""
        return unaccented(self.key) in ranks(*meanings)

    def mentions(self, *meanings: str) -> bool:
        """Tell whether the header, or any word in it, has one of these meanings."""
        return any(unaccented(word) in ranks(*meanings) for word in (self.key, *self.words))


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    """Parse a header such as `Net Weight (g)`, `net_weight_kg` or `総重量g`."""
    plain = _LAST_CAPITAL.sub(" ", unicodedata.normalize("NFKC", text[:200])).casefold().strip()
    plain = _FLUID_OUNCES.sub(lambda m: f" {m[1] or ''}floz", _JOINED_UNIT.sub(" ", plain))
    words = re.findall(r"[^\W_]+", plain) or plain.split()
    units = [word for word in words if _is_unit(word, plain)]
    rest = [word for word in words if word not in units and not (units and word in ("in", "en"))]
    return Heading(text.strip(), tuple(rest or words), BY_SPELLING[units[0]] if units else None)


def column_key(header: str) -> str:
    """Return the key by which the config's name for a column is matched with its header."""
    return fold(header).replace("_", "")


@cache
def ranks(*meanings: str) -> dict[str, int]:
    """Number the everyday words for these meanings, starting with the one that is preferred."""
    words = " ".join(EVERYDAY[meaning] for meaning in meanings).replace("|", "").split()
    keys = dict.fromkeys(unaccented(word.replace("_", "").casefold()) for word in words)
    return {key: rank for rank, key in enumerate(keys)}


@lru_cache(maxsize=4096)
def unaccented(key: str) -> str:
    """Remove the accents from a word."""
    return "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))


def _is_unit(word: str, header: str) -> bool:
    if word not in _ALSO_INITIALS:
        return word in BY_SPELLING
    set_off = re.search(rf"([(\[/]|[ _](in|en)[ _]) ?{word}\b", header)
    return bool(set_off) or "vol" in header
