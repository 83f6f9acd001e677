"""A DataFrame as a grid, so that it meets the same checks as a file."""

from collections.abc import Iterator
from datetime import datetime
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
    index = frame.index
    if isinstance(index, pd.DatetimeIndex) and index.name is None:
        index = index.rename("timestamp")
    levels = [
        (name, index.get_level_values(i))
        for i, name in enumerate(index.names)
        if name is not None and name not in frame.columns
    ]
    columns = [*levels, *frame.items()]
    header = [" ".join(map(str, n)) if isinstance(n, tuple) else as_text(n) for n, _ in columns]
    texts = [_texts(values) for _, values in columns]
    return Grid(PLACE, {"": partial(_blocks, header, texts)})


def _texts(column: pd.Series | pd.Index) -> Array:
    if column.dtype == object:  # which may hold lists, and takes True for 1
        column = column.map(as_text, na_action="ignore")
    codes, values = pd.factorize(column)
    if values.dtype.kind == "f":  # as numpy writes them, a float32 of 29.3 stays 29.3
        texts = [text.removesuffix(".0") for text in values.to_numpy().astype(str).tolist()]
    elif values.dtype.kind == "m":
        texts = [str(value) for value in values.to_pytimedelta()]
    else:
        texts = [_day_or_text(value) for value in values.tolist()]
    return np.array([*texts, ""], object)[codes]


def _day_or_text(value: object) -> str:
    text = as_text(value)
    return text.removesuffix(" 00:00:00") if isinstance(value, datetime) else text


def _blocks(header: list[str], columns: list[Array]) -> Iterator[Block]:
    yield Block([1], [list(header)])
    for start in range(0, len(columns[0]) if columns else 0, BLOCK):
        rows = np.column_stack([cells[start : start + BLOCK] for cells in columns]).tolist()
        yield Block(range(start + 2, start + 2 + len(rows)), rows)
