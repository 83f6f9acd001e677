"""How well the level model finds today's level, beside four usual methods.

    python benchmarks/calibrate_answers.py [SERIES]

Each row is SERIES simulated series (200 by default). The priors were tuned on the series of seed 1,
so these are of another seed. The last lines need the real boxes of the chocoball example.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from level_peers import peer_intervals

from chocobayes.models.level.changes import CLEAR
from chocobayes.questions.analysis import analyse

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from lot_designs import CONFIG, Design, daily_lots, interval_score, level_of  # noqa: E402

SEED = 2
WHOLE_ANALYSES = 0.1  # the share of the series that also get a range for the next pack
BOXES = ROOT / "examples/chocoball/data/raw/choco_data.csv"
FLAVOURS = {0: 28.0, 12: 22.0, 1: 25.0}  # peanut, banana and strawberry, with their labels
UNEVEN = {"uneven": True, "uneven_gaps": True}
TABLES = {
    "Even lots": [
        Design(30, 5, 0.3),
        Design(6, 5, 0.5),
        Design(8, 5),
        Design(60, 1),
        Design(30, 5, 0.2, step=2, lots_after=10),
        Design(60, 1, 0.2, step=2, lots_after=20),
        Design(30, 5, 0.2, drift=1),
        Design(30, 5, 0.2, drift=2),
        Design(30, 5, 0.2, drift=4),
        Design(100, 5, 0.1, drift=2),
        Design(30, 5, 0.2, drift=3, lots_after=10),
        Design(40, 5, 0.2, walk=0.25),
        Design(52, 5, 0.2, sine=0.8),
        Design(40, 5, 0.1, saw=2),
    ],
    "Awkward lots": [
        Design(25, 4, 0.3, **UNEVEN),
        Design(3, 10, 0.5),
        Design(40, 3, 0.2, pack_noise="gamma"),
        Design(30, 5, 0.5, correlation=0.6),
        Design(20, 3, 0.3, decimals=0),
        Design(20, 3, sd=0.25, decimals=0),
        Design(30, 4, 0.2, step=2, lots_after=10, pack_noise="gamma", **UNEVEN),
        Design(30, 4, 0.2, drift=3, **UNEVEN),
        Design(30, 5, 0.2, drift=2, pack_noise="left-skewed"),
        Design(30, 5, 0.2, drift=3, decimals=0),
        Design(40, 4, 0.2, walk=0.25, **UNEVEN),
    ],
}


def measure(design: Design, count: int) -> pd.Series:
    """Return the means, over so many series, of our results and of each peer's score."""
    rows = []
    for number, (product, truth, new) in enumerate(design.series(count, SEED)):
        level, peers = level_of(product), peer_intervals(product)
        row = {f"peer {name}": interval_score(*ends, truth) for name, ends in peers.items()}
        row["covered"] = float(level.mean.lower < truth < level.mean.upper)
        row["score"] = interval_score(level.mean.lower, level.mean.upper, truth)
        row["moved"], row["falling"] = (
            float(level.p_changed > CLEAR),
            float(level.trend == "falling"),
        )
        if number < WHOLE_ANALYSES * count:
            _, lightest, heaviest = analyse(product, CONFIG).answer.next_pack
            row["next"] = np.mean((lightest < new) & (new < heaviest))
        rows.append(row)
    return pd.DataFrame(rows).mean()


def print_table(title: str, designs: list[Design], count: int) -> None:
    """Print a row for each design, and the geometric mean of our score over the best peer's."""
    print(f"\n| {title} | Covered | Score | Best peer | Next pack | Moved | Falling |")
    print(7 * "|---" + "|")
    ratios = []
    with ProcessPoolExecutor() as pool:
        for design, r in zip(
            designs, pool.map(partial(measure, count=count), designs), strict=True
        ):
            best = r.filter(like="peer").min()
            ratios.append(r.score / best)
            print(
                f"| {design} | {r.covered:.0%} | {r.score:.2f} | {best:.2f} | {r.next:.0%} "
                f"| {r.moved:.0%} | {r.falling:.0%} |",
                flush=True,
            )
    print(f"\nOur score over the best peer's: {np.exp(np.mean(np.log(ratios))):.2f}")


def real_boxes(boxes: pd.DataFrame, label: float):
    """Make a product of some real boxes, with a lot for each day of weighing."""
    lots, dates = pd.factorize(pd.to_datetime(boxes["measure_date"]))
    weights = (boxes["weight"] - boxes["box_weight"]).round(3).to_numpy()
    return daily_lots(weights, lots, label, days=(dates - dates[0]).days)


def print_real(boxes: pd.DataFrame, count: int) -> None:
    """Print what a few boxes drawn at random tell, and replay the peanut boxes day by day."""
    for n in (2, 3):
        rng, rows = np.random.default_rng(n), []
        for taste, label in count // len(FLAVOURS) * [*FLAVOURS.items()]:
            own = boxes[boxes["taste"] == taste]
            drawn = own.iloc[np.sort(rng.choice(len(own), n, replace=False))]
            mean, truth = level_of(real_boxes(drawn, label)).mean, own["weight"] - own["box_weight"]
            rows.append((mean.width / label, mean.lower < truth.mean() < mean.upper))
        widths, covered = np.transpose(rows)
        print(f"{n} real boxes: {np.median(widths):.1%} of the label; {covered.mean():.0%} covered")
    peanuts = real_boxes(boxes[boxes["taste"] == 0], FLAVOURS[0])
    levels = [level_of(peanuts.take(peanuts.dates <= day)) for day in np.unique(peanuts.dates)[1:]]
    print(f"Peanut, day by day: p_changed is at most {max(x.p_changed for x in levels):.2f}")
    print("It ends at {:.2f} g ({:.2f} to {:.2f})".format(*levels[-1].mean))


def print_times() -> None:
    """Print the processor time of one fit, for more and more lots."""
    for lots, packs in ((10, 5), (30, 5), (100, 5), (1000, 5), (10_000, 5), (10_000, 100)):
        [series], start = Design(lots, packs, 0.3).series(1, SEED), time.process_time()
        level_of(series.product)
        print(f"{lots} × {packs}: {time.process_time() - start:.2f} s")


def main(count: int) -> None:
    """Print every table."""
    for title, designs in TABLES.items():
        print_table(title, designs, count)
    print_times()
    if BOXES.exists():
        print_real(pd.read_csv(BOXES), 2 * count)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
