"""The array types that the library shares, and a few operations on them."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Parameters = dict[str, Floats]


class Categorical(NamedTuple):
    """A column of text in which a row is an index into `names`, so work is done once a text.

    Among a product's groups, a blank cell has the code -1.
    """

    codes: Array
    names: list[str]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Categorical":
        """Number the texts in the order in which they first appear."""
        index: dict[str, int] = {}
        codes = [index.setdefault(text, len(index)) for text in texts]
        return cls(np.array(codes, np.int32), list(index))

    @classmethod
    def repeat(cls, text: str, rows: int) -> "Categorical":
        """Return a column that has the same text in every row."""
        return cls(np.zeros(rows, np.int32), [text])

    @classmethod
    def join(cls, parts: list["Categorical"]) -> "Categorical":
        """Join columns end to end. A text may then have several codes, until it is `renamed`."""
        if len(parts) == 1:
            return parts[0]
        codes: list[Array] = []
        names: list[str] = []
        for part in parts:
            codes.append(part.codes + len(names))
            names += part.names
        return cls(np.concatenate(codes), names)

    def paired(self, other: "Categorical") -> "Categorical":
        """Return a column of each row's two texts, with a space between."""
        count = max(len(other.names), 1)
        pairs, codes = np.unique(self.codes.astype(int) * count + other.codes, return_inverse=True)
        names = [f"{self.names[pair // count]} {other.names[pair % count]}" for pair in pairs]
        return Categorical(codes, names)

    def take(self, rows: Array | slice) -> "Categorical":
        """Return these rows, with all the names."""
        return Categorical(self.codes[rows], self.names)

    def at(self, row: Any) -> str:
        """Return one row's text."""
        return self.names[self.codes[row]]

    def map(self, function: Callable[[str], Any], dtype: Any = bool) -> Array:
        """Return the function's value for each row's text."""
        return np.fromiter(map(function, self.names), dtype, len(self.names))[self.codes]

    def renamed(self, function: Callable[[str], str]) -> "Categorical":
        """Apply the function to each name, and merge the names that become equal."""
        return Categorical.of(map(function, self.names)).take(self.codes)

    def pruned(self) -> "Categorical":
        """Drop the names that no row has. The rest keep their order."""
        is_used = np.zeros(len(self.names) + 1, bool)  # the last place is for the code -1
        is_used[self.codes] = True
        if len(used := np.flatnonzero(is_used[:-1])) == len(self.names):
            return self
        codes = np.full(len(is_used), -1, np.int32)
        codes[used] = np.arange(len(used))
        return Categorical(codes[self.codes], [self.names[i] for i in used.tolist()])


def positions_of_each(codes: Array) -> list[Array]:
    """Return the positions of each code that occurs, in order of the codes."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)


def midpoints(count: int) -> Floats:
    """Return the middles of so many equal parts of the range from 0 to 1."""
    return (np.arange(count) + 0.5) / count


def golden_sequence(count: int) -> Floats:
    """Return numbers that fill the range from 0 to 1 evenly, however few of the first are taken."""
    return (0.5 + np.arange(count) * ((5**0.5 - 1) / 2)) % 1


def evenly_spaced(values: Array, most: int) -> Array:
    """Return up to so many of the values, evenly spaced from the first to the last."""
    return values[np.linspace(0, len(values) - 1, min(len(values), most)).round().astype(int)]


def thinned(draws: Parameters, count: int) -> Parameters:
    """Return `count` evenly spaced joint draws, as flat arrays."""
    picks = np.linspace(0, next(iter(draws.values())).size - 1, count).astype(int)
    return {name: values.ravel()[picks] for name, values in draws.items()}
