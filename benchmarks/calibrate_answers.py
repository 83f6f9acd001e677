"""How often the answers' 90% intervals hold the truth, and how often a change is reported.

    python benchmarks/calibrate_answers.py [SERIES]

Each row is SERIES simulated series (300 by default). The last rows need the real boxes.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from lot_designs import CONFIG, Design, daily_lots, score

from chocobayes.questions.analysis import analyse

BOXES = Path(__file__).parents[1] / "examples/chocoball/data/raw/choco_data.csv"
FLAVOURS = {0: 28.0, 12: 22.0, 1: 25.0}  # peanut, banana and strawberry, with their labels
DESIGNS = [
    Design(3, 10, 0.5),
    Design(6, 5, 0.5),
    Design(20, 10, 0.5),
    Design(40, 5, 0.2),
    Design(12, 5, 0.5, pack_noise="gamma"),
    Design(300, 1, 0.3, correlation=0.9),
    Design(8, 5),
    Design(60, 1),
    Design(60, 1, step=1, lots_after=30),
    Design(60, 1, step=1.5, lots_after=30),
    Design(20, 5, 0.3, step=2, lots_after=10),
    Design(12, 3, 0.3, step=6, lots_after=2),
    Design(2, 10, 0.3),
    Design(10, 20, 0.8),
    Design(15, 4, 0.4, uneven=True),
    Design(25, 5, 0.5, lot_noise="Student"),
    Design(30, 5, 0.5, correlation=0.6),
    Design(60, 1, pack_noise="gamma"),
    Design(10, 3, 0.2, pack_noise="left-skewed"),
    Design(10, 3, 0.3, decimals=0),
    Design(10, 3, sd=0.25, decimals=0),
    Design(5, 2, 0.3, sd=2.0),
    Design(200, 10, 0.3, step=1, lots_after=60),
    Design(3, 1, sd=2.8),
    Design(12, 3, 0.3, step=3, lots_after=2),
]


def few_real_boxes(count: int, series: int) -> tuple[float, float]:
    """The median width as a share of the label, and how often the flavour's average is inside."""
    boxes, rng, rows = pd.read_csv(BOXES), np.random.default_rng(count), []
    for taste, label in series // len(FLAVOURS) * [*FLAVOURS.items()]:
        own = boxes[boxes["taste"] == taste]
        drawn = own.iloc[np.sort(rng.choice(len(own), count, replace=False))]
        lots = pd.factorize(drawn["measure_date"])[0]
        product = daily_lots(drawn["net_weight"].round(3).to_numpy(), lots, label)
        mean = analyse(product, CONFIG).answer.mean
        rows.append((mean.width / label, mean.lower < own["net_weight"].mean() < mean.upper))
    widths, covered = np.array(rows).T
    return float(np.median(widths)), float(covered.mean())


def main(series: int) -> None:
    print("| Lots × packs | Mean covered | Width (g) | As independent | New packs | Change |")
    print("|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for design, s in zip(
            DESIGNS, pool.map(partial(score, series=series), DESIGNS), strict=True
        ):
            missed = "" if s.converged == 1 else f" ({1 - s.converged:.1%} did not converge)"
            print(
                f"| {design} | {s.covers_mean:.0%} | {s.width:.2f} | {s.independent_width:.2f} "
                f"| {s.covers_new_packs:.0%} | {s.changes:.0%} |{missed}",
                flush=True,
            )
    for count in (2, 3) if BOXES.exists() else ():
        width, covered = few_real_boxes(count, series)
        print(f"{count} real boxes: a width of {width:.1%} of the label; {covered:.0%} covered")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
