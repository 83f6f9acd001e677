"""Give each unknown pack's probability of being each product."""

import numpy as np

from chocobayes.answers.identify import identify
from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes
from chocobayes.project import files, layout
from chocobayes.project.plan import read_analyses


def main() -> None:
    packs = files.load(layout.OVERVIEW).unknown
    columns = packs.reindex(columns=["net_weight", "scale_step", "ball_number"])
    result = identify(read_analyses(), *np.array(columns, dtype=float).T)
    files.save(layout.IDENTIFICATION, result)
    files.write(layout.IDENTIFIED_TABLE, csv_bytes(tables.identified(packs, result)))
