"""What each column of a table may mean, from its header."""

import re
import unicodedata
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from chocobayes.config.keys import Config
from chocobayes.config.units import BY_SPELLING, Unit, unit_named
from chocobayes.ingest.tables.header_words import CERTAIN, EVERYDAY, MEANINGS
from chocobayes.ingest.tables.numbers import is_number
from chocobayes.text import fold

WEIGHT_ROLES = ("net_weight", "weight")
AMOUNT_ROLES = (*WEIGHT_ROLES, "box_weight", "label_weight")
WIDEST = 1000  # cells of a row that are looked at as a header
_LAST_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]*$)")  # NetWeightMg
_JOINED_UNIT = re.compile(r"(?<=[^\W_])(?=(kg|mg|oz|lbs?)$)|(?<=[\u3040-\u9fff])(?=(g|ml)$)")
_FLUID_OUNCES = re.compile(r"(?<![a-z])(?:(us|uk|imp)[\W_]*)?(?:fl[\W_]*oz|fluid[\W_]*ounces?)")
_ALSO_INITIALS = ("l", "cl", "dl", "cc")  # `Weight L` and `Weight CL` are no volumes
_BEFORE_A_UNIT = ("in", "en")
_CERTAIN_KEYS = {
    role: [group.replace("_", "").split() for group in groups] for role, groups in CERTAIN.items()
}
_CERTAIN_WEIGHTS = [key for role in WEIGHT_ROLES for keys in _CERTAIN_KEYS[role] for key in keys]


class Heading(NamedTuple):
    text: str
    key: str  # without case, spacing, punctuation or unit
    unit: Unit | None

    @property
    def plain_key(self) -> str:
        return self.key if self.key.isascii() else _unaccented(self.key)

    def means(self, *meanings: str) -> bool:
        return any(self.plain_key in _ranks(meaning) for meaning in meanings)

    @property
    def is_gross(self) -> bool:
        return "gross" in self.key or self.means("gross")

    @property
    def is_volume(self) -> bool:
        return "volume" in self.key or self.means("volume")


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    plain = _LAST_CAPITAL.sub(" ", unicodedata.normalize("NFKC", text[:200])).casefold().strip()
    plain = _FLUID_OUNCES.sub(lambda m: f" {m[1] or ''}floz", _JOINED_UNIT.sub(" ", plain))
    words = re.findall(r"[^\W_]+", plain) or plain.split()
    units = [word for word in words if _is_unit(word, plain)]
    rest = [word for word in words if word not in units and not (units and word in _BEFORE_A_UNIT)]
    return Heading(text.strip(), "".join(rest or words), BY_SPELLING[units[0]] if units else None)


def column_key(header: str) -> str:
    """For matching the config's name of one of the user's own columns."""
    return fold(header).replace("_", "")


def _is_unit(word: str, header: str) -> bool:
    if word not in _ALSO_INITIALS:
        return word in BY_SPELLING
    set_off = re.search(rf"([(\[/]|[ _](in|en)[ _]) ?{word}\b", header)
    return bool(set_off) or "vol" in header


@lru_cache(maxsize=4096)
def _unaccented(key: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))


@cache
def _ranks(*meanings: str) -> dict[str, int]:
    words = " ".join(" ".join(EVERYDAY[meaning]) for meaning in meanings).split()
    keys = dict.fromkeys(_unaccented(word.replace("_", "").casefold()) for word in words)
    return {key: rank for rank, key in enumerate(keys)}


def weight_keys(config: Config) -> set[str]:
    """Every key that can head the weights, to pass over other rows quickly."""
    named = [*config.wide.packs, *config.wide.products]
    named += [n for role, names in config.columns.items() if role in WEIGHT_ROLES for n in names]
    usual = _ranks(*MEANINGS["net_weight"], *MEANINGS["weight"])
    return {*_CERTAIN_WEIGHTS, *usual, *(heading(name).plain_key for name in named)}


class Merit(NamedTuple):
    """How much a row looks like a header, not like a title or a header split wrongly.

    Compared as a tuple, so that the first field counts most.
    """

    has_no_numbers: bool
    is_certain: bool
    roles: int
    has_no_bare_unit: bool  # which `Weight, g` has when it is split at its comma
    cells: int


class Header:
    """One row, read as a table's header. Columns are given by their positions."""

    def __init__(self, cells: list[str], config: Config) -> None:
        self.cells = cells
        self.headings = [heading(cell) for cell in cells[:WIDEST]]
        self.wide: dict[int, str] = {}  # the config's name for each column of a wide sheet
        self.wide_role = ""  # what each of those stands for: a "lot" of packs, or a "product"
        self.certain: dict[str, list[int]] = {}  # by role; more than one is a clash
        self.configured: set[str] = set()  # the roles whose column the config names
        self.possible: dict[str, list[int]] = {}  # by role, the likeliest first
        # Each step takes only the columns and roles that the ones before it left.
        self._find_wide(config)
        closed: set[str] = {role for role, names in config.columns.items() if not names}
        closed |= set(WEIGHT_ROLES) if self.wide else set()
        roles = [role for role in CERTAIN if role not in closed]
        self._find_configured(roles, config)
        self._find_usual(roles)
        certain = [self.certain[role][0] for role in WEIGHT_ROLES if role in self.certain]
        possible = [i for role in WEIGHT_ROLES for i in self.possible.get(role, [])]
        self.weights = list(self.wide) or certain or possible
        self.is_certain = bool(self.wide or certain)

    @cached_property
    def merit(self) -> Merit:
        filled = [c for i, c in enumerate(self.cells[:WIDEST]) if c.strip() and i not in self.wide]
        return Merit(
            has_no_numbers=not any(map(is_number, filled)),
            is_certain=self.is_certain,
            roles=len(self.certain) + len(self.wide) + len(self.possible),
            has_no_bare_unit=not any(map(unit_named, filled)),
            cells=len(self.cells),
        )

    def may_have_role(self, position: int) -> bool:
        found = [*self.certain.values(), *self.possible.values(), self.wide]
        return any(position in positions for positions in found)

    def _find_wide(self, config: Config) -> None:
        """A file that has just one of the config's wide columns may be an ordinary one."""
        for role, names in (("lot", config.wide.packs), ("product", config.wide.products)):
            found = {i: name for name in names for i in self._find_named([name])}
            if len(found) > 1 or (found and role == "product" and not self._names_a_weight()):
                self.wide, self.wide_role = dict(sorted(found.items())), role
                return

    def _find_configured(self, roles: list[str], config: Config) -> None:
        for role, names in config.columns.items():
            if role in roles and (found := self._find_named(names)):
                self.certain[role] = found
                self.configured.add(role)

    def _find_usual(self, roles: list[str]) -> None:
        for role in roles:
            for keys in _CERTAIN_KEYS[role]:
                if role not in self.certain and (found := self._find(keys)):
                    self.certain[role] = found
        for role in roles:
            if role not in self.certain and (found := self._find_everyday(role)):
                self.possible[role] = found

    def _names_a_weight(self) -> bool:
        return bool(self._find(_CERTAIN_WEIGHTS)) or any(map(self._find_everyday, WEIGHT_ROLES))

    def _find_named(self, names: list[str]) -> list[int]:
        """`Weight (oz)` in the config picks that column over `Weight (g)`."""
        wanted = [heading(name) for name in names]
        found = self._find([h.key for h in wanted])
        units = {h.unit for h in wanted}
        return [i for i in found if self.headings[i].unit in units] or found

    def _find_everyday(self, role: str) -> list[int]:
        ranks = _ranks(*MEANINGS.get(role, (role,)))
        found = {
            i: ranks[key]
            for i, h in self._free()
            if (key := h.plain_key) in ranks and (role in AMOUNT_ROLES or not h.unit)
        }
        return sorted(found, key=found.__getitem__)

    def _find(self, keys: list[str]) -> list[int]:
        return [i for i, h in self._free() if h.key in keys]

    def _free(self) -> list[tuple[int, Heading]]:
        taken = {i for found in self.certain.values() for i in found} | self.wide.keys()
        return [(i, h) for i, h in enumerate(self.headings) if h.key and i not in taken]
