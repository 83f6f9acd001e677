"""Notice different products that were read as one, because nothing was seen to name them.

The user is asked if the values of an unused column, or the sheets of a workbook, split a product's
packs into a lighter and a heavier set with a clear gap between them.
"""

from itertools import chain, groupby

import numpy as np
import pandas as pd

from chocobayes.arrays import Categorical, Floats
from chocobayes.config.keys import Config
from chocobayes.ingest.cells.dates import is_date
from chocobayes.ingest.cells.headings import column_key, heading
from chocobayes.ingest.findings import FileReading, Findings
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.scale import decimal_step
from chocobayes.ingest.tables.sheets import says_when
from chocobayes.text import N_, is_blank, setting, tidy

# Two values of a column are plainly different products when their packs lie this far apart:
LEAST_RATIO = 1.1  # more than one product's lots differ
LEAST_RATIO_OF_SHEETS = 1.03  # less will do, since a sheet's name so often is the product
LEAST_SPREADS = 5.0  # times the spread within a value, or the scale's step
LEAST_SHARE = 0.1  # of the packs on each side, so that a few marked "damaged" do not count
OTHER_SIZE = 2.0  # times; so far apart, it is enough to have
FEWEST_PACKS = 3
SAMPLE = 5000  # packs
POOLED_SHEETS = N_(
    "The sheets {names} were read as one product. If they are not, list them under products, or "
    "list those that hold weights under sheets."
)
NOT_PRODUCTS = ("circumstance", "lot", "carton", "best_before", "measure_date", "time", "unit")


def refuse_pooled(packs: Packs, base: str, findings: Findings) -> bool:
    """Check one product's packs, and return True if something splits them."""
    config = findings.config
    if config.columns.get("product") == [] or not (packs.carried or len(packs.files) > 1):
        return False
    if len(packs) > SAMPLE:
        packs = packs.take(np.sort(np.random.default_rng(0).choice(len(packs), SAMPLE, False)))
    files = [packs.files[i] for i in np.unique(packs.source)]
    unused = {column_key(header): file for file in files for header in file.unused}
    suspects = [
        (unused[column_key(header)], header, cells, LEAST_RATIO)
        for header, cells in packs.carried.items()
        if column_key(header) in unused and not _is_circumstance(header)
    ]
    if sheets := _named_sheets(files, config):
        names = [file.place.sheet if file in sheets else "" for file in packs.files]
        cells = Categorical(packs.source, names)
        suspects.append((sheets[0], "sheet", cells, LEAST_RATIO_OF_SHEETS))
        findings.notice(POOLED_SHEETS, [file.place.sheet for file in sheets])
    for file, header, cells, least_ratio in suspects:
        if (gap := _gap(cells, packs.net, least_ratio)) and not all(map(is_date, gap)):
            named_by = [use.header for use in file.used if use.role == "product"]
            found = " and ".join(f"'{name}' about {w:.4g} {base}" for name, w in gap.items())
            what, more = f"the column '{header}'", ""
            if header not in packs.carried:
                best = max(gap, key=lambda name: heading(name).mentions("weigh", "mass", "net"))
                what = "the sheet's name"
                more = f" To read only one, add {setting('sheets', [best])}."
            cause = (
                f"{what} seems to tell products apart: it has {found}. If it does, add "
                f"{setting('columns', 'product', [*named_by, header])} to config.yaml. If they are "
                f"one product, add {setting('compare_by', [*config.compare_by, header])}.{more}"
            )
            findings.refuse(file.place, file.header_line, cause)
            return True
    return False


def _is_circumstance(header: str) -> bool:
    """Tell whether a header such as `Filler head no.` says where or when, and not what."""
    title = heading(header)
    is_about_product = title.mentions("product", "brand") or "product" in title.words
    return title.mentions(*NOT_PRODUCTS) and not is_about_product


def _named_sheets(files: list[FileReading], config: Config) -> list[FileReading]:
    """Find sheets of one workbook whose different names may say what each of them holds."""
    if "sheet" in map(column_key, chain(config.compare_by, *config.columns.values())):
        return []
    unnamed = (f for f in files if not f.header_of("product") and not says_when(f.place.sheet))
    books = (list(sheets) for _, sheets in groupby(unnamed, key=lambda file: file.file))
    return next((b for b in books if len({heading(f.place.sheet).stem for f in b}) > 1), [])


def _gap(cells: Categorical, weights: Floats, least_ratio: float) -> dict[str, float]:
    """Return the value on each side of the first clear gap with its packs' median, or nothing."""
    if weights.max() < least_ratio * weights.min():
        return {}
    values = cells.pruned().renamed(tidy)
    counts = np.bincount(values.codes)
    rows = (counts[values.codes] > 1) & ~values.map(is_blank)
    if 2 * rows.sum() <= len(rows):  # a remark, or an id
        return {}
    codes, weights = values.codes[rows], weights[rows]
    medians = pd.Series(weights).groupby(codes).median().sort_values()
    # The mean distance from the median, times 1.25, is the sd of normal packs.
    spread = 1.25 * np.abs(weights - medians[codes].to_numpy()).mean()
    below = counts[medians.index].cumsum()[:-1]
    fewer = np.minimum(below, len(weights) - below)
    lower, upper = medians.to_numpy()[:-1], medians.to_numpy()[1:]
    is_other_size = (upper >= OTHER_SIZE * lower) & (fewer >= FEWEST_PACKS)
    plain = (
        (upper >= least_ratio * lower)
        & (upper - lower >= LEAST_SPREADS * max(spread, decimal_step(weights)))
        & ((fewer >= LEAST_SHARE * len(weights)) | is_other_size)
    )
    pair = medians.iloc[plain.argmax() :][:2].items() if plain.any() else ()
    return {values.names[code][:40]: median for code, median in pair}
