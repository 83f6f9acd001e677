"""Units of mass and volume."""

import re
import unicodedata
from typing import NamedTuple


class Unit(NamedTuple):
    """Amounts are worked and tabled in `base` units, and shown to people in this one."""

    symbol: str
    base: str  # "g" or "ml"
    size: float  # in base units

    @property
    def is_metric(self) -> bool:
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
BY_SPELLING = {
    spelling: unit
    for unit, spellings in SPELLINGS.items()
    for spelling in (unit.symbol.replace(" ", ""), *spellings.split())
}
KNOWN = "g, kg, mg, oz, lb, ml, cl, dl, l or fl oz"  # for messages


class Amount(NamedTuple):
    """A number as it was typed. With no unit it is in grams, or millilitres beside volumes."""

    number: float
    unit: Unit | None = None

    @property
    def in_base(self) -> float:
        return round(self.number * (self.unit or GRAM).size, 9)

    def __str__(self) -> str:
        return f"{self.number:.12g} {(self.unit or GRAM).symbol}"


def unit_named(text: str) -> Unit | None:
    """The unit that a text such as `kg`, `(oz)` or `Fl. Oz.` names."""
    spelling = unicodedata.normalize("NFKC", text[:40]).casefold()
    return BY_SPELLING.get(re.sub(r"[\s.()\[\]]", "", spelling))


def unit_name(unit: Unit) -> str:
    return "fluid ounces" if unit.symbol.endswith("fl oz") else SPELLINGS[unit].split()[0]
