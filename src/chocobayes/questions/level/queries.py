"""Labels and dates that can be read but look mistyped. They are queried, and used as typed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, positions_of_each
from chocobayes.ingest.product import Product
from chocobayes.questions.level.wrong_years import JUMP, YEAR, wrong_years

# Between a label and its median pack. Honest overfill and dishonest shortfall both stay inside it.
LARGEST_LABEL_RATIO = 1.25


class Rows(NamedTuple):
    """Some of a product's packs in one file. Other products' rows may lie between them."""

    file: str
    first_line: int
    last_line: int
    packs: int


@dataclass(frozen=True)
class LabelQuery:
    """A label that is too far from its packs to be believed."""

    label: float
    typical: float  # the median pack
    rows: list[Rows]  # one for each file


@dataclass(frozen=True)
class DateQuery:
    """Rows whose year looks wrong."""

    packs: Array  # their positions in the product
    rows: Rows
    date: np.datetime64  # on the first of those lines, as typed
    years: int  # after their neighbours; negative for before


@dataclass(frozen=True)
class Queries:
    """All that looks mistyped in one product."""

    label: LabelQuery | None
    dates: list[DateQuery]


def find_queries(product: Product, levels: Sequence[float] = ()) -> Queries:
    """Find what looks mistyped. A label that suits one of the product's `levels` does not."""
    return Queries(_label_query(product, levels), _date_queries(product))


def with_years_mended(product: Product, queries: list[DateQuery]) -> Product:
    """Return the product as it would be if each queried year were indeed a mistake."""
    dates = product.dates.copy()
    for query in queries:
        dates[query.packs] -= np.timedelta64(round(query.years * YEAR), "D")
    return replace(product, dates=dates).take(np.argsort(dates, kind="stable"))


def _label_query(product: Product, levels: Sequence[float]) -> LabelQuery | None:
    if not product.label:
        return None
    typical = float(np.median(product.weights))
    ratios = [level / product.label for level in (typical, *levels)]
    if any(1 / LARGEST_LABEL_RATIO <= ratio <= LARGEST_LABEL_RATIO for ratio in ratios):
        return None
    files = _by_file(product, np.arange(len(product.weights)))
    return LabelQuery(product.label, typical, [_rows(product, packs) for packs in files])


def _date_queries(product: Product) -> list[DateQuery]:
    dated = np.flatnonzero(~np.isnat(product.dates))
    days = product.dates.astype("M8[D]").astype(np.int64)
    if not len(dated) or np.ptp(days[dated]) <= JUMP:
        return []
    queries = []
    for packs in _by_file(product, dated):
        for rows, years in wrong_years(days[packs], _new_group(product, packs)):
            odd = packs[rows]
            queries.append(DateQuery(odd, _rows(product, odd), product.dates[odd[0]], years))
    return queries


def _new_group(product: Product, packs: Array) -> Array:
    """Mark each pack that is the first of its shop, say, in a file that is listed by shop."""
    firsts = np.zeros(len(packs), bool)
    for column in product.groups.values():
        codes = column.codes[packs]
        starts = np.flatnonzero(np.diff(codes)) + 1
        if len(starts) + 1 == np.count_nonzero(np.bincount(codes + 1)):
            firsts[starts] = True
    return firsts


def _by_file(product: Product, packs: Array) -> list[Array]:
    """Return the positions of each file's packs, in the order of its lines."""
    files = (packs[own] for own in positions_of_each(product.files.codes[packs]))
    return [own[np.argsort(product.lines[own], kind="stable")] for own in files]


def _rows(product: Product, packs: Array) -> Rows:
    file = product.files.at(packs[0])
    return Rows(file, int(product.lines[packs[0]]), int(product.lines[packs[-1]]), len(packs))
