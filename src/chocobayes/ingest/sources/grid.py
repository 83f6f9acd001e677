"""Every source of measurements is first turned into a grid: numbered rows of text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chocobayes.ingest.findings import Place

BLOCK = 500  # rows; few enough that they die before the garbage collector looks at them


class Block(NamedTuple):
    """Some rows, each with the line on which it starts."""

    lines: Sequence[int]
    rows: list[list[str]]


@dataclass(frozen=True)
class Grid:
    """A file or a sheet, before anything is known of its layout."""

    place: Place
    # Its rows under each separator that it may use. The key is "" where cells come ready split.
    splits: dict[str, Callable[[], Iterator[Block]]]
    # By column, the first and last line of each run that only repeats a merged cell above it.
    merged: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    counts_from_1904: bool = False  # as old Mac workbooks count their days


def as_text(cell: Any) -> str:
    """Write a cell's value as a spreadsheet shows it, with 29 for 29.0."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
