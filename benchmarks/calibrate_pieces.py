"""Calibrate the answers on simulated piece counts.

python benchmarks/calibrate_pieces.py [data sets a row]
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from counted_packs import STEADY, Design, measure

FALLEN = [
    Design(12, 3, 0.0, fall=3, lots_since=6),
    Design(12, 3, 0.0, fall=1, lots_since=2),
    Design(12, 3, 0.8, 0.6, fall=3, lots_since=6),
    Design(12, 3, 0.8, 0.6, fall=3, lots_since=2),
    Design(2, 6, 0.8, 0.6, fall=3, lots_since=1),
    Design(30, 1, 1.0, fall=3, lots_since=10),
    Design(60, 1, 1.0, fall=1, lots_since=30),
]


def main():
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    columns = "Lots × packs,Mean,Pack sd,Lot sd,Fall,Change,Suspected,Covered,Clusters"
    print("| " + " | ".join(columns.split(",")) + " |")
    print("|---" * 9 + "|")
    for d in STEADY + FALLEN:
        fall = f"{d.fall:g}, {d.lots_since} lots ago" if d.fall else ""
        shares = [f"{share:.0%}" for share in measure(d, repeats).values()]
        cells = [f"{d.lots} × {d.packs}", f"{d.mean:g}", f"{d.pack_sd:g}", f"{d.lot_sd:g}", fall]
        print("| " + " | ".join(cells + shares) + " |", flush=True)


if __name__ == "__main__":
    main()
