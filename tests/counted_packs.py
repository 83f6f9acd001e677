"""Simulated counts of pieces, and how well they are answered."""

from typing import NamedTuple

import numpy as np
from products import bare_product

from chocobayes.arrays import Categorical
from chocobayes.config.keys import AnalysisConfig
from chocobayes.questions.groups.amounts import level_of
from chocobayes.questions.pieces.fit import count_pieces

CONFIG = AnalysisConfig()


class Design(NamedTuple):
    """A count is a normal number, rounded. Amounts are in pieces."""

    lots: int
    packs: int  # a lot
    pack_sd: float
    lot_sd: float = 0.0
    fall: float = 0.0
    lots_since: int = 0  # the fall
    mean: float = 18.0  # before it


def pieces_of(product):
    """What a product's counts say, given the level of its weights."""
    return count_pieces(product, level_of("weight", product, CONFIG), [], CONFIG)


def measure(design, repeats, seed=1):
    """How often a change is reported or suspected, and the interval covers today's true mean."""
    rng, rows = np.random.default_rng(seed), []
    lots = np.arange(design.lots).repeat(design.packs)
    levels = design.mean - design.fall * (lots >= design.lots - design.lots_since)
    spread = np.hypot(design.pack_sd, design.lot_sd)
    truth = rng.normal(levels[-1], spread, 200_000).round().mean()
    for _ in range(repeats):
        counts = rng.normal(
            levels + rng.normal(0, design.lot_sd, design.lots)[lots], design.pack_sd
        ).round()
        product = bare_product(
            "simulated",
            28,
            rng.normal(29.3, 0.4, len(lots)).round(2),
            pieces=counts,
            dates=np.datetime64("2026-01-01", "us") + lots.astype("m8[D]"),
            lots=Categorical(lots, [str(lot) for lot in range(design.lots)]),
        )
        found = pieces_of(product)
        covers = found.mean.lower <= truth <= found.mean.upper
        changed, told = bool(found.movement.changes), bool(found.movement.latest)
        rows.append((changed, told and not changed, covers, bool(found.clusters)))
    return dict(zip(["changed", "suspected", "covers", "clusters"], np.mean(rows, 0), strict=True))


STEADY = [
    Design(3, 1, 1.0),
    Design(2, 6, 0.8, 0.6),
    Design(60, 1, 1.0),
    Design(6, 5, 0.8, 0.6),
    Design(20, 10, 0.8, 0.6),
    Design(12, 3, 0.3, mean=15.4),  # two counts
    Design(12, 3, 0.25, 0.25, mean=15.4),
    Design(12, 5, 0.15, mean=11.7),  # filled by count, with one pack in eleven a piece short
    Design(30, 1, 0.15, mean=11.7),
]
