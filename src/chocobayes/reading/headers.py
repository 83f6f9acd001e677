"""What each column of a table means, from its header."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from chocobayes.reading.numbers import UNITS, is_number, unit_in

# Where a table has several headers for one role, an earlier group here outranks a later one.
NAMES = {
    "net_weight": ("net_weight", "net net_wt weight_net"),
    "weight": ("gross_weight weight", "gross gross_wt weight_gross"),
    "box_weight": ("box_weight tare", "tare_weight"),
    "product": ("product taste flavour flavor", "product_name"),
    "measure_date": ("measure_date", "date", "timestamp date_time"),
    "ball_number": ("ball_number", "pieces", "number"),
    "label_weight": ("label_weight",),
    "unit": ("unit units",),
}
WEIGHT_ROLES = ("net_weight", "weight")


class Heading(NamedTuple):
    text: str
    key: str  # without case, spacing, punctuation or unit
    unit: float | None


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]*$)", " ", unicodedata.normalize("NFKC", text[:200]))
    spaced = re.sub(r"(?<=[^\W_])(?=(kg|mg|oz|lbs?)$)", " ", spaced.casefold().strip())
    words = re.findall(r"[^\W_]+", spaced)
    unit = next((UNITS[word] for word in words if word in UNITS), None)
    rest = [word for word in words if word not in UNITS and not (unit and word == "in")]
    return Heading(text.strip(), "".join(rest or words), unit)


class Header:
    """One row, read as a table's header. `configured` is the config's `columns`."""

    def __init__(self, cells: list[str], configured: Mapping[Any, list[str]]) -> None:
        self.cells = cells
        self.headings = [heading(cell) for cell in cells]
        self.candidates: dict[str, list[int]] = {}
        for role, names in configured.items():
            wanted = [heading(name) for name in names]
            # `Weight (oz)` in the config picks that column over `Weight (g)`.
            exact = self._find({h.key for h in wanted}, {h.unit for h in wanted})
            self.candidates[role] = exact or self._find({h.key for h in wanted})
        for role, groups in NAMES.items():
            for group in groups if configured.get(role) != [] else ():
                keys = set(group.replace("_", "").split())
                self.candidates[role] = self.candidates.get(role) or self._find(keys)
        self.roles = {role: found[0] for role, found in self.candidates.items() if found}
        self.weights = [self.roles[role] for role in WEIGHT_ROLES if role in self.roles]

    @property
    def merit(self) -> tuple[bool, int, bool, int]:
        """How much the row looks like a header, not like a title or a header split wrongly."""
        filled = [cell for cell in self.cells if cell.strip()]
        return (
            not any(map(is_number, filled)),
            len(self.roles),
            not any(map(unit_in, filled)),
            len(self.cells),
        )

    def _find(self, keys: set[str], units: set[float | None] | None = None) -> list[int]:
        taken = {i for found in self.candidates.values() for i in found}
        return [
            i
            for i, h in enumerate(self.headings)
            if h.key in keys and i not in taken and (units is None or h.unit in units)
        ]
