"""Store what the jobs hand each other, as .npz files that hold data and never code.

A file has one array for each dtype, holding all arrays of that dtype end to end: an analysis has
hundreds, and a zip member for each would take longer than the fit. The array named `outline` is
JSON, with everything else and each array's place. Equal values give equal bytes.
"""

import dataclasses
import io
import json
import math
import re
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

from chocobayes.arrays import Array

PLAIN = {str, int, float, bool, type(None)}  # what JSON has
# The only modules that a file may name. Their records hold values and do nothing on creation.
OUR_MODULES = re.compile(
    r"chocobayes\.(arrays|config|ingest|inference|models|questions)(\.[a-z]\w*)*"
)


def save(path: Path, value: Any) -> None:
    """Write a value to a file."""
    path.write_bytes(encode(value))


def load(path: Path) -> Any:
    """Read a value from a file."""
    return decode(path.read_bytes())


def encode(value: Any) -> bytes:
    """Return the bytes of a value's file. Raises TypeError for anything that is not data."""
    encoder = _Encoder()
    outline = np.frombuffer(json.dumps(encoder.outline(value)).encode(), np.uint8)
    joined = {dtype: np.concatenate(parts) for dtype, parts in encoder.parts.items()}
    np.savez(file := io.BytesIO(), allow_pickle=False, outline=outline, **joined)
    return file.getvalue()


def decode(content: bytes) -> Any:
    """Rebuild a value from the bytes of its file."""
    with np.load(io.BytesIO(content), allow_pickle=False) as file:
        arrays = dict(file)
    return json.loads(arrays["outline"].tobytes(), object_hook=lambda node: _build(node, arrays))


class _Encoder:
    """Whatever JSON lacks becomes {kind: details}, so a user's dict is never taken for a record."""

    def __init__(self) -> None:
        self.parts: dict[str, list[Array]] = {}
        self._sizes: dict[str, int] = {}

    def outline(self, value: Any) -> Any:
        kind = type(value)
        if kind in PLAIN:
            return value
        if kind is list:
            return [self.outline(item) for item in value]
        if kind is tuple:
            return {"tuple": self.outline(list(value))}
        if kind is dict:
            return {"dict": self.outline([list(pair) for pair in value.items()])}
        if kind is np.ndarray:
            return {"array": self._place(value)}
        if isinstance(value, np.generic):
            return {"scalar": self._place(np.asarray(value))}
        if kind is pd.DataFrame:
            columns = [[name, *_column(column)] for name, column in value.items()]
            return {"frame": self.outline([value.index.to_numpy(), columns])}
        fields = {name: getattr(value, name) for name in _field_names(kind)}
        return {"record": [kind.__module__, kind.__name__, self.outline(fields)]}

    def _place(self, array: Array) -> list[Any]:
        name = array.dtype.name
        start = self._sizes.get(name, 0)
        self.parts.setdefault(name, []).append(array.ravel())
        self._sizes[name] = start + array.size
        return [name, start, array.shape]


def _build(node: dict[str, Any], arrays: dict[str, Array]) -> Any:
    [(kind, details)] = node.items()
    match kind:
        case "tuple":
            return tuple(details)
        case "dict":
            return dict(details)
        case "array" | "scalar":
            name, start, shape = details
            array = arrays[name][start : start + math.prod(shape)].reshape(shape)
            return array if kind == "array" else array[()]
        case "frame":
            return _frame(*details)
        case _:
            return _record(*details)


def _field_names(kind: type) -> list[str]:
    if OUR_MODULES.fullmatch(kind.__module__):
        if dataclasses.is_dataclass(kind):
            return [field.name for field in dataclasses.fields(kind) if field.init]
        if hasattr(kind, "_fields"):
            return list(kind._fields)
        if issubclass(kind, BaseModel):
            return list(kind.model_fields)
    raise TypeError(f"{kind.__module__}.{kind.__name__} is not one of the records that are stored")


def _record(module: str, name: str, fields: dict[str, Any]) -> Any:
    kind = getattr(import_module(module), name) if OUR_MODULES.fullmatch(module) else None
    if not isinstance(kind, type) or list(fields) != _field_names(kind):
        raise TypeError(f"{module}.{name} is not one of the records that are stored")
    # A config was checked when it was read, and its validators expect what people type.
    return kind.model_construct(**fields) if issubclass(kind, BaseModel) else kind(**fields)


def _column(column: Any) -> tuple[str, Array, list[Any] | None]:
    """Return its dtype with its numbers, or else with codes and the values that they stand for."""
    dtype = str(column.dtype)
    if dtype == "category":
        return dtype, column.cat.codes.to_numpy(), column.cat.categories.tolist()
    if isinstance(column.dtype, np.dtype) and dtype != "object":
        return dtype, column.to_numpy(), None
    codes, values = column.factorize()
    return dtype, codes.astype(np.int32), values.tolist()


def _frame(index: Array, columns: list[Any]) -> pd.DataFrame:
    series = {}
    for name, dtype, numbers, values in columns:
        if values is None:
            cells = numbers
        elif dtype == "category":
            cells = pd.Categorical.from_codes(numbers, pd.Index(values, dtype=object))
        else:
            cells = np.array([*values, None], object)[numbers]  # a missing cell has the code -1
        series[name] = pd.Series(cells, dtype=dtype, copy=False)
    return pd.DataFrame(series, copy=False).set_axis(index)
