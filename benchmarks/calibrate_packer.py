"""How unusual lots, the setting and the advice to ship fare on simulated lines.

python benchmarks/calibrate_packer.py [logs for each row] [lots|setting|shipping ...]
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from filling_line import SHAPES, Line, settings, shipping, verdicts

FOR_LOTS = [
    Line(30, 10),
    Line(30, 10, lot_sd=0),
    Line(30, 10, lot_sd=1, pack_sd=0.33),
    Line(30, 10, shape="right-skewed"),
    Line(12, 5),
    Line(6, 5),
    Line(20, 2, lot_sd=0.25, shape="lognormal"),
    Line(60, 1, lot_sd=0),
    Line(60, 1, lot_sd=0, shape="right-skewed"),
    Line(30, 1, lot_sd=0, shape="left-skewed"),
    Line(60, 1, lot_sd=0, shape="lognormal"),
]
FOR_SETTING = [
    Line(30, 10),
    Line(30, 10, lot_sd=0.1),
    Line(30, 10, shape="mildly left-skewed"),
    *(Line(30, 10, pack_sd=2, shape=shape) for shape in SHAPES if shape != "lognormal"),
    Line(10, 5, pack_sd=1.5),
    Line(4, 10),
]
FOR_SHIPPING = [  # each with the level that the line runs at
    (Line(30, 10), 36.0),
    (Line(30, 10, lot_sd=0.05), 35.2),
    (Line(30, 10, pack_sd=2), 38.0),
    (Line(1, 10), 36.0),
]


def lots_table(logs: int) -> None:
    """Print how often lots are called unusual, and how often their intervals hold their means."""
    print("| Line | Steady called unusual | Light found | Heavy found | Covered | Moved covered |")
    for line in FOR_LOTS:
        print(f"| {line} |", *(f"{share:.1%} |" for share in verdicts(line, logs)), flush=True)


def setting_table(logs: int) -> None:
    """Print the advised setting beside the true target, and how new lots fare at it."""
    print("| Line | True target | Advice | Over by, in sds | New lots meeting | Target covered |")
    for line in FOR_SETTING:
        advice, meeting, covered = settings(line, logs)
        over = (advice - line.target) / line.sd
        cells = f"{line.target:.2f} | {advice:.2f} | {over:+.2f} | {meeting:.1%} | {covered:.0%}"
        print(f"| {line} | {cells} |", flush=True)


def shipping_table(logs: int) -> None:
    """Print how often a light lot is shipped, and a good one held or shipped."""
    print("| Line | Runs at | Light shipped | Good held | Good shipped |")
    for line, level in FOR_SHIPPING:
        shares = (f"{share:.1%} |" for share in shipping(line, level, logs))
        print(f"| {line} | {level:g} g |", *shares, flush=True)


if __name__ == "__main__":
    tables = {"lots": lots_table, "setting": setting_table, "shipping": shipping_table}
    for name in sys.argv[2:] or tables:
        tables[name](int(sys.argv[1]) if sys.argv[1:] else 200)
