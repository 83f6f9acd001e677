"""Sort packs into products, and check them against their labels and each other."""

import unicodedata
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.packs.naming import Kind, name_products
from chocobayes.ingest.packs.packs import Packs, positions_of_each
from chocobayes.ingest.packs.plausible import Plausibility
from chocobayes.ingest.packs.pooling import refuse_pooled
from chocobayes.ingest.packs.repeats import find_repeats
from chocobayes.ingest.packs.surprise import Rows
from chocobayes.ingest.scale import scale_steps
from chocobayes.ingest.tables.columns import SIZES
from chocobayes.text import as_yaml


class Checked(NamedTuple):
    """In the order of weighing."""

    packs: Packs
    kinds: list[Kind]
    kind: Array  # each pack's index into `kinds`
    steps: Floats


def check(packs: Packs, config: Config, findings: Findings) -> Checked:
    """Raises InputError with every problem found so far."""
    codes, kinds = name_products(packs, config, findings.folder or packs.places[0].file)
    steps = np.empty(len(packs))
    plausibility, pooled = Plausibility(findings), False
    for kind, rows in zip(kinds, positions_of_each(codes), strict=True):
        own = packs if len(kinds) == 1 else packs.take(rows)
        steps[rows] = kind.entry.scale_step or config.scale_step or steps_of(own)
        # Pooled products are implausible too, but that would be the wrong thing to say.
        pooled = pooled or refuse_pooled(own, kind.unit.base, config, findings)
        if not pooled:
            plausibility.check(kind, own)
    plausibility.finish()
    _refuse_repeats(packs, codes, steps, config, findings)
    findings.raise_if_any()
    order = np.argsort(packs.date, kind="stable")  # numpy sorts NaT last
    if (np.diff(order) == 1).all():
        return Checked(packs, kinds, codes, steps)
    return Checked(packs.take(order), kinds, codes[order], steps[order])


def steps_of(packs: Packs) -> Floats:
    """In grams or millilitres. A scale that shows ounces has its step in ounces."""
    steps, sizes = np.empty(len(packs)), SIZES[packs.unit]
    for rows in positions_of_each(sizes):
        files = [rows[part] for part in positions_of_each(packs.source[rows])]
        own_steps = scale_steps([packs.reading[file] for file in files])
        for file, step in zip(files, own_steps, strict=True):
            steps[file] = float(f"{step * sizes[file[0]]:.12g}")
    return steps


def _refuse_repeats(
    packs: Packs, codes: Array, steps: Floats, config: Config, findings: Findings
) -> None:
    if len(packs.places) == 1:
        return
    distinct = {unicodedata.normalize("NFC", name) for name in config.distinct_files}
    rows = np.array([place.file not in distinct for place in packs.places])[packs.source]
    if not rows.any():
        return
    packs = packs if rows.all() else packs.take(rows)
    others = [packs.label, packs.gross, packs.tare, packs.pieces]
    others += [np.array(cells.names, object)[cells.codes] for cells in packs.carried.values()]
    compared = Rows(packs.source, codes[rows], packs.net, steps[rows], packs.date)
    for row, original in find_repeats(compared, others):
        listed = as_yaml([packs.place(row).file])
        findings.refuse(
            packs.place(row),
            packs.line[row],
            f"rows from here repeat {packs.place(original)} from line {packs.line[original]}, "
            "and would be counted twice. Remove the copy or the repeated rows. If they really are "
            f"other packs, add 'distinct_files: {listed}' to config.yaml.",
        )
