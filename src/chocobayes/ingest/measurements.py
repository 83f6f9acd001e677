"""Give the checked packs their two final forms: one table, and a Product for each product."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Categorical, positions_of_each
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Skip
from chocobayes.ingest.packs.lots import in_order
from chocobayes.ingest.packs.named_columns import periods_among
from chocobayes.ingest.packs.naming import Kind
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.packs.values import IS_VOLUME
from chocobayes.ingest.product import Product
from chocobayes.ingest.tables.claims import ROLES
from chocobayes.text import natural_order, tidy

MOST_OTHER_COLUMNS, FEW_VALUES = 10, 20  # for a product's `other_columns`


@dataclass(frozen=True)
class Measurements:
    """All that was read from the files."""

    packs: pd.DataFrame  # in the order of weighing
    products: list[Product]  # in the order of their names
    skipped: list[Skip]


def products_of(
    packs: Packs,
    kinds: list[Kind],
    lots: Categorical,
    groups: dict[str, Categorical],
    config: Config,
) -> list[Product]:
    """Split the packs into products, each with its own settings."""
    files = Categorical(packs.source, [str(file.place) for file in packs.files])
    is_best_before = np.array([bool(file.header_of("best_before")) for file in packs.files])
    may_order = packs.lot_may_order & packs.lot.map(str.strip)
    with_role = {use.header for file in packs.files for use in file.used if use.role in ROLES}
    spare = {
        header: cells.renamed(tidy)
        for header, cells in packs.carried.items()
        if header not in with_role and len(cells.names) <= 10 * FEW_VALUES * len(packs.files)
    }
    products = []
    for kind, rows in zip(kinds, positions_of_each(packs.product.codes), strict=True):
        entry, dates, tared = kind.entry, packs.date[rows], packs.tared[rows]
        own_lots, lots_in_order = in_order(lots.take(rows), dates, bool(may_order[rows].all()))
        others = ((header, cells.take(rows).pruned()) for header, cells in spare.items())
        few = [(header, cells) for header, cells in others if 1 < len(cells.names) <= FEW_VALUES]
        error = config.scale_error if entry.scale_error is None else entry.scale_error
        product = Product(
            name=kind.name,
            label=kind.label,
            weights=packs.net[rows],
            steps=packs.step[rows],
            dates=dates,
            pieces=packs.pieces[rows],
            lots=own_lots,
            files=files.take(rows).pruned(),
            lines=packs.line[rows],
            tared=tared,
            adjusted=packs.adjusted[rows],
            prices=packs.price[rows],
            groups={column: values.take(rows).pruned() for column, values in groups.items()},
            empties=tuple(e.in_base / (kind.density or 1) for e in entry.empties if tared.any()),
            family=kind.family,
            unit=kind.unit,
            label_text=kind.label_text,
            prior=entry.prior,
            extremes_are_real=entry.plausible is not None,
            note=entry.note,
            periods=periods_among(groups),
            other_columns=dict(few[:MOST_OTHER_COLUMNS]),
            lots_in_order=lots_in_order,
            bare_weight=bool(packs.bare[rows].any()),
            dates_are_best_before=bool(is_best_before[packs.source[rows]].all()),
            scale_error=error and error / (kind.density or 1),
            density=entry.density if kind.unit.base == "ml" else None,
            spec=entry.spec,
            tolerance=config.tolerance if entry.tolerance is None else entry.tolerance,
            packer=config.packer_of(entry),
        )
        products.append(product)
    return sorted(products, key=lambda product: natural_order(product.name))


def frame_of(packs: Packs, lots: Categorical | None = None) -> pd.DataFrame:
    """Make the table with a row for each pack. A column that no file gave is left out."""
    files = Categorical(packs.source, [file.file.rpartition("/")[2] for file in packs.files])
    sheets = Categorical(packs.source, [file.place.sheet for file in packs.files])
    volumes = IS_VOLUME[packs.unit]
    columns: dict[str, Array | Categorical] = {
        "product": packs.product,
        "net_weight": packs.net,
        "measure_date": packs.date,
        "file": files,
        "line": packs.line,
        **({"sheet": sheets} if any(sheets.names) else {}),
        "scale_step": packs.step,
    }
    amounts = {
        "label_weight": packs.label,
        "weight": packs.gross,
        "box_weight": packs.tare,
        "ball_number": packs.pieces,
    }
    columns |= {name: values for name, values in amounts.items() if not np.isnan(values).all()}
    if volumes.any():
        columns["unit"] = Categorical(volumes.astype(np.int8), ["g", "ml"])
    own = {"lot": lots} if lots and any(packs.lot.names) else {}
    for header, cells in (own | packs.carried | own).items():
        columns[f"{header} (yours)" if header in (*columns, *amounts) else header] = cells
    return pd.DataFrame({name: _series(column) for name, column in columns.items()}, copy=False)


def _series(column: Array | Categorical) -> Array | pd.Categorical:
    if not isinstance(column, Categorical):
        return column
    column = column.pruned()
    codes, names = pd.factorize(np.array(column.names, object))
    # Left to itself, pandas would check and copy every string.
    return pd.Categorical.from_codes(codes[column.codes], pd.Index(names, dtype=object))
