"""Units of mass and volume."""

import re
import unicodedata
from typing import NamedTuple


class Unit(NamedTuple):
    """A unit that people use. Amounts are worked out and tabled in its `base` unit."""

    symbol: str
    base: str  # "g" or "ml"
    size: float  # in base units

    @property
    def is_metric(self) -> bool:
        """Whether it is neither ounces nor pounds."""
        return not self.symbol.endswith(("oz", "lb"))


GRAM = Unit("g", "g", 1.0)
MILLILITRE = Unit("ml", "ml", 1.0)
# Without spaces or full stops. Each unit's first spelling is its name in messages.
SPELLINGS = {
    GRAM: "grams gram gr gm gms gramm gramme grammes gramo gramos グラム",
    Unit("oz", "g", 28.349523125): "ounces ounce ozs オンス",
    Unit("kg", "g", 1e3): "kilograms kilogram kgs kilo kilos kilogramm kilogramme キログラム",
    Unit("mg", "g", 1e-3): "milligrams milligram milligramm ミリグラム",
    Unit("lb", "g", 453.59237): "pounds pound lbs",
    MILLILITRE: "millilitres millilitre milliliters milliliter mililitros cc cm3 ミリリットル",
    Unit("fl oz", "ml", 29.5735295625): "floz usfloz fluidounce fluidounces",
    Unit("l", "ml", 1e3): "litres litre liters liter litros litro ltr リットル",
    Unit("cl", "ml", 10.0): "centilitres centilitre centiliters centiliter",
    Unit("dl", "ml", 100.0): "decilitres decilitre deciliters deciliter",
    Unit("imp fl oz", "ml", 28.4130625): "impfloz ukfloz",
}
UNITS = tuple(SPELLINGS)
NO_UNIT = -1  # in an array, a unit is held as its position in UNITS, or as this
BY_SPELLING = {
    spelling: unit
    for unit, spellings in SPELLINGS.items()
    for spelling in (unit.symbol.replace(" ", ""), *spellings.split())
}
KNOWN = "g, kg, mg, oz, lb, ml, cl, dl, l or fl oz"  # for messages
_AROUND_A_LABEL = re.compile(r"^net ?(?:wt|weight)?[.:]* *(?=\d)|(?<=[a-z)])(?: ?℮| e)$")
_DUAL = re.compile(
    r"(?P<first>.*\d ?(?P<unit>[a-z. ]+?)) ?(?:\([^()]*\d[^()]*\)|/ ?[\d.,]+ ?(?P<other>[a-z. ]+))"
)
_POUNDS_AND_OUNCES = re.compile(
    r"\+?(\d+) ?(?:lbs?|pounds?)[.,]* ?(\d+(?:[.,]\d+)?) ?(?:oz|ounces?)\.?"
)


class Amount(NamedTuple):
    """A number as it was typed. With no unit it is in grams, or millilitres beside volumes."""

    number: float
    unit: Unit | None = None

    @property
    def in_base(self) -> float:
        """The amount in grams or millilitres."""
        return round(self.number * (self.unit or GRAM).size, 9)

    def __str__(self) -> str:
        return f"{self.number:.12g} {(self.unit or GRAM).symbol}"


def unit_named(text: str) -> Unit | None:
    """Return the unit that a text such as `kg`, `(oz)` or `Fl. Oz.` names."""
    spelling = unicodedata.normalize("NFKC", text[:40]).casefold()
    return BY_SPELLING.get(re.sub(r"[\s.()\[\]]", "", spelling))


def unit_code(unit: Unit | None) -> int:
    """Return the number that stands for a unit in an array."""
    return UNITS.index(unit) if unit else NO_UNIT


def as_one_amount(text: str) -> str:
    """Rewrite lower-case `net wt 12 oz (340 g)` as `12 oz`, and `1 lb 4 oz` as `20 oz`."""
    text = _AROUND_A_LABEL.sub("", text)
    if (dual := _DUAL.fullmatch(text)) and unit_named(dual["unit"]):
        text = (
            dual["first"] if unit_named(dual["unit"]) != unit_named(dual["other"] or "") else text
        )
    if parts := _POUNDS_AND_OUNCES.fullmatch(text):
        # With so many decimals, the point cannot be taken for a thousands mark.
        return f"{16 * int(parts[1]) + float(parts[2].replace(',', '.')):.6f} oz"
    return text


def unit_name(unit: Unit) -> str:
    """Return a unit's name in a message, such as `ounces`."""
    return "fluid ounces" if unit.symbol.endswith("fl oz") else SPELLINGS[unit].split()[0]
