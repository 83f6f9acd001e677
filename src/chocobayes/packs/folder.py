"""A data folder as checked measurements."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Floats
from chocobayes.config import Config
from chocobayes.errors import InputError, Problem
from chocobayes.packs.gather import Gathered, gather
from chocobayes.packs.naming import Kind, groups, name_products
from chocobayes.packs.plausible import implausible
from chocobayes.packs.product import Coded, Product
from chocobayes.packs.repeats import find_repeats
from chocobayes.packs.scale import scale_steps
from chocobayes.reading import limits
from chocobayes.reading.findings import Findings, Skip
from chocobayes.reading.listing import Listing
from chocobayes.text import natural_order

OPTIONAL = ("label_weight", "weight", "box_weight", "ball_number")


@dataclass(frozen=True)
class Measurements:
    packs: pd.DataFrame  # in the order of weighing
    products: list[Product]  # in the order of their names
    skipped: list[Skip]


def read_folder(folder: Path, listing: Listing, config: Config) -> Measurements:
    """Raises InputError with every problem found."""
    findings = Findings(folder)
    if not (packs := gather(listing, config, findings)):
        findings.raise_if_any()
        cause = "holds no weights. Add a .csv, .tsv or .xlsx file with a net_weight column."
        skips = [Problem(f"{folder.as_posix()}/{s.file}", *s[1:]) for s in findings.skipped[:20]]
        raise InputError(Problem(folder.as_posix(), None, cause), *skips)
    fields = packs.fields
    codes, kinds = name_products(
        fields["product"], fields["label_weight"], config, folder.as_posix()
    )
    fields["scale_step"] = np.empty(len(codes))
    for kind, rows in zip(kinds, groups(codes), strict=True):
        own = {name: values[rows] for name, values in fields.items()}
        fields["scale_step"][rows] = kind.entry.scale_step or config.scale_step or _steps(own)
        fields["label_weight"][rows] = kind.label or np.nan
        for i, cause in implausible(kind, own):
            findings.refuse(packs.places[own["source"][i]], own["line"][i], cause)
    _refuse_repeats(packs, codes, config, findings)
    findings.raise_if_any()
    order = np.argsort(fields["measure_date"], kind="stable")  # numpy sorts NaT last
    products = [
        _product(kind, packs, order[rows])
        for kind, rows in zip(kinds, groups(codes[order]), strict=True)
    ]
    products.sort(key=lambda product: natural_order(product.name))
    names = pd.Categorical.from_codes(codes, pd.Index([kind.name for kind in kinds], dtype=object))
    frame = _frame(packs, names).take(order).reset_index(drop=True)
    return Measurements(frame, products, _in_order(findings.skipped))


def read_unknown(folder: Path, listing: Listing, config: Config) -> Measurements:
    """Packs of no known product, in the order of their files. There may be none."""
    findings = Findings(folder)
    packs = gather(listing, config, findings)
    findings.raise_if_any()
    frame = pd.DataFrame()
    if packs:
        count = len(packs.fields["line"])
        limits.enforce(count, limits.UNKNOWN_PACKS, "packs to identify", folder.as_posix())
        packs.fields["scale_step"] = np.full(count, config.scale_step or _steps(packs.fields))
        frame = _frame(packs, packs.fields["product"])
    skipped = [skip._replace(file=f"{folder.as_posix()}/{skip.file}") for skip in findings.skipped]
    return Measurements(frame, [], _in_order(skipped))


def _in_order(skipped: list[Skip]) -> list[Skip]:
    places = {name: natural_order(name) for name in {skip.file for skip in skipped}}
    return sorted(skipped, key=lambda skip: (places[skip.file], skip.line or 0))


def _steps(packs: dict[str, Array]) -> Floats:
    """In grams. A scale that shows ounces has its step in ounces."""
    steps = np.empty(len(packs["unit"]))
    for rows in groups(packs["unit"]):
        files = [rows[part] for part in groups(packs["source"][rows])]
        for file, step in zip(
            files, scale_steps([packs["reading"][f] for f in files]), strict=True
        ):
            steps[file] = float(f"{step * packs['unit'][file[0]]:.12g}")
    return steps


def _refuse_repeats(packs: Gathered, codes: Array, config: Config, findings: Findings) -> None:
    checked = np.array([place.file not in config.distinct_files for place in packs.places])
    rows = checked[packs.fields["source"]]
    source, line, weight, step, date, *others = (
        packs.fields[name][rows]
        for name in ("source", "line", "net_weight", "scale_step", "measure_date", *OPTIONAL)
    )
    others += [cells[rows] for cells in packs.carried.values()]
    for row, original in find_repeats(source, codes[rows], weight, step, date, others):
        place = packs.places[source[row]]
        findings.refuse(
            place,
            line[row],
            f"rows from here repeat {packs.places[source[original]]} from line {line[original]}, "
            "and would be counted twice. Remove the copy or the repeated rows. If they really are "
            f"other packs, add 'distinct_files: [{place.file}]' to config.yaml.",
        )


def _product(kind: Kind, packs: Gathered, rows: Array) -> Product:
    own = {name: values[rows] for name, values in packs.fields.items()}
    files = np.array([str(place) for place in packs.places], object)[own["source"]]
    days = own["measure_date"].astype("M8[D]")
    return Product.of(
        kind.name,
        kind.label,
        own["net_weight"],
        steps=own["scale_step"],
        dates=own["measure_date"],
        pieces=own["ball_number"],
        lots=_coded(np.where(np.isnat(days), files, days.astype(str))),
        files=_coded(files),
        lines=own["line"],
        prior=kind.entry.prior,
        extremes_are_real=kind.entry.plausible is not None,
        note=kind.entry.note,
    )


def _coded(texts: Array) -> Coded:
    codes, names = pd.factorize(texts)
    return Coded(codes, names.tolist())


def _frame(packs: Gathered, products: Array | pd.Categorical) -> pd.DataFrame:
    fields = packs.fields
    files, sheets = (np.array(texts, dtype=object) for texts in zip(*packs.places, strict=True))
    columns = {
        "product": products,
        "net_weight": fields["net_weight"],
        "measure_date": fields["measure_date"],
        "file": files[fields["source"]],
        "line": fields["line"],
        **({"sheet": sheets[fields["source"]]} if sheets.any() else {}),
        "scale_step": fields["scale_step"],
        **{name: fields[name] for name in OPTIONAL if not np.isnan(fields[name]).all()},
    }
    for header, cells in packs.carried.items():
        columns[f"{header} (yours)" if header in (*columns, *OPTIONAL) else header] = cells
    # Left to itself, pandas would check and copy every string.
    return pd.DataFrame({name: pd.Series(c, dtype=c.dtype) for name, c in columns.items()})
