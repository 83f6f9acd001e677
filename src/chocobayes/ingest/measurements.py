"""Checked packs as one table, and as products."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Coded, Floats
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Skip
from chocobayes.ingest.packs.checks import Checked
from chocobayes.ingest.packs.lots import renumbered
from chocobayes.ingest.packs.named_columns import PERIODS
from chocobayes.ingest.packs.packs import Packs, positions_of_each
from chocobayes.ingest.product import Product
from chocobayes.ingest.tables.columns import IS_VOLUME
from chocobayes.text import fold, natural_order


@dataclass(frozen=True)
class Measurements:
    packs: pd.DataFrame  # in the order of weighing
    products: list[Product]  # in the order of their names
    skipped: list[Skip]


def products_of(
    checked: Checked, lots: Coded, groups: dict[str, Coded], config: Config
) -> list[Product]:
    packs, products = checked.packs, []
    files = Coded(packs.source, [str(place) for place in packs.places])
    for kind, rows in zip(checked.kinds, positions_of_each(checked.kind), strict=True):
        dates, tared = packs.date[rows], packs.tared[rows]
        own_lots, in_order = renumbered(lots.take(rows), dates)
        entry = kind.entry
        others = {name: cells.take(rows).pruned() for name, cells in packs.carried.items()}
        few = [(name, cells) for name, cells in others.items() if 1 < len(cells.names) <= 20]
        product = Product(
            name=kind.name,
            label=kind.label,
            weights=packs.net[rows],
            steps=checked.steps[rows],
            dates=dates,
            pieces=packs.pieces[rows],
            lots=own_lots,
            files=files.take(rows).pruned(),
            lines=packs.line[rows],
            tared=tared,
            groups={column: values.take(rows).pruned() for column, values in groups.items()},
            empties=tuple(empty.in_base for empty in kind.entry.empties) if tared.any() else (),
            family=kind.family,
            unit=kind.unit,
            label_text=kind.label_text,
            prior=kind.entry.prior,
            extremes_are_real=kind.entry.plausible is not None,
            note=kind.entry.note,
            adjusted=packs.adjusted[rows],
            prices=packs.price[rows],
            periods=tuple(name for name in groups if fold(name) in PERIODS),
            other_columns={name: cells.renamed(str.strip) for name, cells in few[:10]},
            lots_in_order=in_order and all(packs.lot.take(rows).pruned().names),
            bare_weight=bool(packs.lone_weight[rows].any()),
            dates_are_best_before=bool(packs.best_before[rows].all()),
            scale_error=config.scale_error if entry.scale_error is None else entry.scale_error,
            density=entry.density,
            spec=entry.spec,
            tolerance=config.tolerance if entry.tolerance is None else entry.tolerance,
            packer=config.packer_of(entry),
        )
        products.append(product)
    return sorted(products, key=lambda product: natural_order(product.name))


def frame_of(
    packs: Packs, products: Coded, labels: Floats, steps: Floats, lots: Coded | None = None
) -> pd.DataFrame:
    """A row for each pack. A column that no file gave is left out."""
    files, sheets = (Coded(packs.source, list(names)) for names in zip(*packs.places, strict=True))
    volumes = IS_VOLUME[packs.unit]
    columns: dict[str, Array | Coded] = {
        "product": products,
        "net_weight": packs.net,
        "measure_date": packs.date,
        "file": files,
        "line": packs.line,
        **({"sheet": sheets} if any(sheets.names) else {}),
        "scale_step": steps,
    }
    amounts = {
        "label_weight": labels,
        "weight": packs.gross,
        "box_weight": packs.tare,
        "ball_number": packs.pieces,
    }
    columns |= {name: values for name, values in amounts.items() if not np.isnan(values).all()}
    if volumes.any():
        columns["unit"] = Coded(volumes.astype(np.int8), ["g", "ml"])
    carried = dict(packs.carried)
    if lots and any(packs.lot.names):
        columns["lot"] = lots
        carried.pop("lot", None)
    for header, cells in carried.items():
        columns[f"{header} (yours)" if header in (*columns, *amounts) else header] = cells
    return pd.DataFrame({name: _series(column) for name, column in columns.items()}, copy=False)


def _series(column: Array | Coded) -> Array | pd.Categorical:
    if not isinstance(column, Coded):
        return column
    column = column.pruned()
    codes, names = pd.factorize(np.array(column.names, object))
    # Left to itself, pandas would check and copy every string.
    return pd.Categorical.from_codes(codes[column.codes], pd.Index(names, dtype=object))
