"""Tell whether a column's cells fit the role that its everyday header suggests."""

import re
from collections.abc import Callable

import numpy as np

from chocobayes.arrays import Categorical, Floats
from chocobayes.config.keys import Config
from chocobayes.config.units import BY_SPELLING, GRAM, NO_UNIT, unit_named
from chocobayes.ingest.cells.dates import is_date, parse_time
from chocobayes.ingest.cells.headings import column_key
from chocobayes.ingest.cells.numbers import is_number, is_words, parse_number, value_in
from chocobayes.ingest.cells.times import are_times_of_day
from chocobayes.ingest.tables.claims import WEIGHTS
from chocobayes.ingest.tables.table import SAMPLE, Column, Table
from chocobayes.text import attempt, fold, is_blank, tidy

# Units that scales offer and we do not read. Taking them for grams would be a silent misread.
OTHER_UNITS = {"ct", "carat", "gn", "grain", "ozt", "dwt", "dag", "gal", "pt", "pint", "qt", "cup"}
LABEL_WITHIN = 2.0  # times the weights, for a column that is only perhaps the label
LABEL_NEAR = 1.15  # the same, where there is less to go by
SHORTEST_SERIAL = 5  # rows, unless it starts at 1: three packs may well hold 16, 17 and 18 pieces
OUNCE = BY_SPELLING["oz"].size
PACKS_IN_A_CARTON = range(4, 201)
PRICE = re.compile(r"[$£€¥円]|^\d{1,3}[.,]\d\d?$")


def is_serial(values: Floats) -> bool:
    """Tell whether numbers count rows, perhaps with gaps, anew for each product, or re-sorted."""
    values = values[~np.isnan(values)]
    if not len(values) or (values % 1).any():
        return False
    steps = np.diff(values)
    by_ones = max((steps == 1).sum(), (steps == -1).sum()) >= len(steps) / 2
    all_differ = len(np.unique(values)) == len(values)
    if values.min() in (0, 1):
        return bool(by_ones or (all_differ and values.max() < 2 * len(values)))
    return bool(by_ones and all_differ and len(values) >= SHORTEST_SERIAL)


def names_a_known_product(column: Column, config: Config) -> bool:
    """Tell whether any cell names a product of the config."""
    return any(fold(name) in config.product_names for name in column.sample().names)


def _most(column: Column, test: Callable[[str], object]) -> bool:
    """Tell whether half of the filled cells pass, so that a typo is refused, not overlooked."""
    cells = column.sample()
    filled = ~cells.map(is_blank)
    passed = (filled & cells.map(lambda cell: bool(attempt(test, cell)))).sum()
    return bool(passed and 2 * passed >= filled.sum())


def _is_pieces(column: Column, table: Table) -> bool:
    """Tell whether a column counts pieces, and not rows.

    A short file's 13, 14, 15 are no pieces, if that column counted the rows of the last file.
    """
    if column.is_empty.all():  # left unused, it would pass for one that counted rows
        return True
    values, earlier = column.sample_values(), table.findings.readings[-1:]
    goes_on = earlier and column.heading.text in earlier[0].unused and (np.diff(values) == 1).all()
    return _most(column, is_number) and not is_serial(values) and not goes_on


def _is_labels(column: Column, table: Table) -> bool:
    """Tell a label's weight from a sticker's number, a class, or whether there was a label."""
    weights = (table.weights or [column])[0]
    if _most(column, lambda cell: unit_named(parse_number(cell).unit)):
        return True
    if not _most(column, lambda cell: not parse_number(cell).unit):
        return False
    if column.unit != NO_UNIT:
        return True
    labels, ratios = column.sample_values(), column.ratios_to(weights)
    different = np.unique(labels[labels >= 0])
    # Ones alone may yet stand for a kilogram, or a litre.
    is_yes_or_no = set(column.sample().names) <= {"", "0", "1"}
    is_yes_or_no &= 0 in different or weights.unit == NO_UNIT
    if not len(ratios) or is_yes_or_no or (len(different) > 2 and is_serial(different)):
        return False
    # Labels recur. Numbers that never do must each be near their own pack's weight.
    all_differ = len(different) == len(ratios) > 1
    judged, within = (ratios, LABEL_NEAR) if all_differ else (np.median(ratios), LABEL_WITHIN)
    # A unit or a thousands mark may be in the way, which a later step sees to.
    sizes = dict.fromkeys([OUNCE, 1 / OUNCE, 1000, 1 / 1000], LABEL_NEAR)
    sizes |= dict.fromkeys([1, (weights.heading.unit or GRAM).size], within)
    return any(np.all(abs(np.log(judged / size)) < np.log(by)) for size, by in sizes.items())


def _is_products(column: Column, table: Table) -> bool:
    config = table.config
    if "wide.products" in table or names_a_known_product(column, config):
        return "wide.products" not in table
    compared = column_key(column.heading.text) in map(column_key, config.compare_by)
    return not (compared or config.has_default_product or _tells_packs_apart(column.sample()))


def _tells_packs_apart(cells: Categorical) -> bool:
    """Tell whether cells name packs and not products, as `box 1`, `B` and `3b6fe5` do."""
    names = [name for name in map(tidy, cells.names) if name]
    stems = {re.sub(r"[\W\d]+", "", name) for name in names}
    each_once = len(names) == (~cells.map(is_blank)).sum() > 1
    if stems <= {""}:
        return True
    if len(stems) == 1 or max(map(len, stems)) == 1:
        numbers = cells.map(lambda cell: value_in(re.sub(r"\D", "", cell)), float)
        return bool(each_once or (len(names) > 1 and is_serial(numbers)))
    are_codes = not any(" " in name or is_words(name) for name in names)
    return bool(each_once and are_codes and len(names) >= SHORTEST_SERIAL)


def _is_times(column: Column, table: Table) -> bool:
    # A form's timestamp says when a pack was entered, which need not be on the day it names.
    if column.heading.key == "timestamp" and _most(column, is_date):
        return False
    if not _most(column, lambda cell: parse_time(cell) is not None):
        return False
    cells = column.sample()
    days = table["measure_date"].sample().codes if "measure_date" in table else 0 * cells.codes
    return are_times_of_day(cells, days)


def _is_units(column: Column, _: Table) -> bool:
    """Tell units of weight from a `unit` that is a machine, or a size such as S, M or L."""
    names = {fold(name) for name in column.cells.names[:SAMPLE] if not is_blank(name)}
    units = {name for name in names if unit_named(name) or name in OTHER_UNITS}
    return bool(units - {"l", *OTHER_UNITS}) or (bool(units) and units == names)


def _is_lots(column: Column, _: Table) -> bool:
    """Tell a lot's name from a carton's state, its weight, or how many packs it holds."""
    if column.heading.key == "charge":  # a batch in German, and a price in English
        return not column.is_empty.all() and not _most(column, PRICE.search)
    if column.is_empty.all() or not column.heading.means("carton"):
        return not column.is_empty.all()
    if _most(column, lambda cell: is_words(cell) and len(cell.strip()) > 1):
        return False
    numbers = np.unique([value_in(cell) for cell in column.sample().names if not is_blank(cell)])
    are_counts = np.isin(numbers, PACKS_IN_A_CARTON).all() and (np.diff(numbers) > 1).all()
    return not are_counts and not (numbers % 1 > 0).any()


# By role. A test may depend on the roles that were given before.
FITS: dict[str, Callable[[Column, Table], object]] = {
    # Beside a plain `weight`, `Netto` may as well be what the label says.
    "net_weight": lambda c, t: _most(c, is_number) and all(w.heading.is_gross for w in t.weights),
    # Beside a certain net weight, `mass` or `volume` is something else.
    "weight": lambda c, t: _most(c, is_number) and not t.is_certain(*WEIGHTS),
    "box_weight": lambda c, t: _most(c, is_number) and not t.is_certain("net_weight"),
    "label_weight": _is_labels,
    "product": _is_products,
    "measure_date": lambda c, _: _most(c, is_date),
    "time": _is_times,
    "ball_number": _is_pieces,
    "unit": _is_units,
    "lot": _is_lots,
    # A number in most rows is an adjusted weight.
    "adjusted": lambda c, _: 2 * (c.sample_values() > 1).sum() <= len(c.sample().codes),
    "price": lambda *_: True,
}
