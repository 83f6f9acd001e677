"""Turn a DataFrame into a grid, so that it meets the same checks as a file."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Place
from chocobayes.ingest.sources.grid import BLOCK, Block, Grid, as_text

PLACE = Place("DataFrame")


def frame_grid(frame: pd.DataFrame) -> Grid:
    """Turn a DataFrame into a grid, whose lines are numbered as in a CSV file of it."""
    limits.enforce(len(frame), limits.LINES, "lines", PLACE.file)
    limits.enforce(frame.size, limits.CELLS, "cells", PLACE.file)
    if isinstance(frame.index, pd.DatetimeIndex) and frame.index.name is None:
        frame = frame.rename_axis("timestamp")
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [*((name, frame.index.get_level_values(name)) for name in named), *frame.items()]
    header = [" ".join(map(str, n)) if isinstance(n, tuple) else as_text(n) for n, _ in columns]
    texts = [_texts(values) for _, values in columns]
    return Grid(PLACE, {"": partial(_blocks, header, texts)})


def _texts(column: pd.Series | pd.Index) -> Array:
    if column.dtype == object:  # which may hold lists, and takes True for 1
        column = column.map(as_text, na_action="ignore")
    codes, values = pd.factorize(column)
    if values.dtype.kind == "f":  # as numpy writes them, a float32 of 29.3 stays 29.3
        texts = [text.removesuffix(".0") for text in values.to_numpy().astype(str).tolist()]
    else:
        plain = values.to_pytimedelta() if values.dtype.kind == "m" else values.tolist()
        texts = [as_text(value).removesuffix(" 00:00:00") for value in plain]
    return np.array([*texts, ""], object)[codes]


def _blocks(header: list[str], columns: list[Array]) -> Iterator[Block]:
    yield Block([1], [list(header)])
    for start in range(0, len(columns[0]) if columns else 0, BLOCK):
        rows = np.column_stack([cells[start : start + BLOCK] for cells in columns]).tolist()
        yield Block(range(start + 2, start + 2 + len(rows)), rows)
