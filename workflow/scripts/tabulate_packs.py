"""Write every pack used, and everything skipped."""

import pandas as pd

from chocobayes.present.csv_files import csv_bytes
from chocobayes.project import files, layout
from chocobayes.reading.findings import Skip


def main() -> None:
    packs, skipped = files.load(layout.MEASUREMENTS)
    files.write(layout.TABLES / "measurements.csv", csv_bytes(packs))
    files.write(
        layout.TABLES / "skipped.csv", csv_bytes(pd.DataFrame(skipped, columns=Skip._fields))
    )
