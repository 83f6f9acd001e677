"""Notice different products that were read as one, because their column was not recognised."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from chocobayes.arrays import Coded, Floats
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Findings, Place
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.scale import decimal_step
from chocobayes.ingest.tables.dates import is_date
from chocobayes.ingest.tables.headers import column_key, heading
from chocobayes.text import as_yaml, is_blank, tidy

# Two values of a column are plainly different products when their packs lie this far apart:
LEAST_RATIO = 1.1  # more than one product's lots differ
LEAST_SPREADS = 5.0  # times the spread within a value, or the scale's step
LEAST_SHARE = 0.1  # of the packs on each side, so that a few marked "damaged" do not count
OTHER_SIZE = 2.0  # times; so far apart, it is enough to have
FEWEST_PACKS = 3
SAMPLE = 5000  # packs
NOT_PRODUCTS = ("circumstance", "lot", "carton", "best_before", "measure_date", "time", "unit")


class _Gap(NamedTuple):
    """The two values on either side of it, each with its packs' median."""

    lighter: tuple[str, float]
    heavier: tuple[str, float]


def refuse_pooled(packs: Packs, base: str, config: Config, findings: Findings) -> bool:
    """`packs` are one product's. True where a column splits them."""
    if not packs.carried or config.columns.get("product") == []:
        return False
    if len(packs) > SAMPLE:
        packs = packs.take(np.sort(np.random.default_rng(0).choice(len(packs), SAMPLE, False)))
    if packs.net.max() < LEAST_RATIO * packs.net.min():
        return False
    places = {packs.places[i] for i in np.unique(packs.source)}
    readings = [r for r in findings.readings if Place(r.file, r.sheet) in places]
    unused = {column_key(header) for reading in readings for header in reading.unused}
    for header, cells in packs.carried.items():
        if column_key(header) not in unused or _is_circumstance(header):
            continue
        if (gap := _gap(cells, packs.net)) and not all(is_date(value) for value, _ in gap):
            reading = next(r for r in readings if column_key(header) in map(column_key, r.unused))
            named_by = [use.header for use in reading.used if use.meaning == "product"]
            found = " and ".join(f"'{value}' about {weight:.4g} {base}" for value, weight in gap)
            findings.refuse(
                Place(reading.file, reading.sheet),
                reading.header_line,
                f"the column '{header}' seems to tell products apart: it has {found}. If it does, "
                f"add 'columns: {{product: {as_yaml([*named_by, header])}}}' to config.yaml. If "
                f"they are one product, add 'compare_by: {as_yaml([*config.compare_by, header])}'.",
            )
            return True
    return False


def _is_circumstance(header: str) -> bool:
    """Whether it, or a word of it as in `Filler head no.`, says where or when, and not what."""
    words = header.replace("_", " ").split()
    is_about_product = any(
        w.casefold() == "product" or heading(w).means("product", "brand") for w in words
    )
    return not is_about_product and any(heading(w).means(*NOT_PRODUCTS) for w in (header, *words))


def _gap(cells: Coded, weights: Floats) -> _Gap | None:
    codes, which = np.unique(cells.codes, return_inverse=True)
    values = Coded(which, [cells.names[code] for code in codes]).renamed(tidy)
    counts = np.bincount(values.codes)
    rows = (counts[values.codes] > 1) & ~values.map(is_blank)
    if 2 * rows.sum() <= len(rows):  # a remark, or an id
        return None
    codes, weights = values.codes[rows], weights[rows]
    medians = pd.Series(weights).groupby(codes).median().sort_values()
    sorted_medians = medians.to_numpy()
    # The mean distance from the median, times 1.25, is the sd of normal packs.
    spread = 1.25 * np.abs(weights - medians[codes].to_numpy()).mean()
    below = counts[medians.index].cumsum()[:-1]
    fewer = np.minimum(below, len(weights) - below)
    lower, upper = sorted_medians[:-1], sorted_medians[1:]
    is_other_size = (upper >= OTHER_SIZE * lower) & (fewer >= FEWEST_PACKS)
    is_many = (fewer >= LEAST_SHARE * len(weights)) | is_other_size
    plain = (
        (upper >= LEAST_RATIO * lower)
        & (upper - lower >= LEAST_SPREADS * max(spread, decimal_step(weights)))
        & is_many
    )
    if not plain.any():
        return None
    i = int(plain.argmax())
    lighter, heavier = (
        (values.names[medians.index[j]][:40], sorted_medians[j]) for j in (i, i + 1)
    )
    return _Gap(lighter, heavier)
