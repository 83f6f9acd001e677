"""Read a YAML file of settings, and tie each fault in it to its line."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from chocobayes.config import Config, Section
from chocobayes.errors import InputError, Problem

S = TypeVar("S", bound=Section)
Lines = dict[tuple[str, ...], int]


def load(kind: type[S], path: Path, overrides: Mapping[str, Any] | None = None) -> S:
    """The settings in `path`, which may be absent, with `overrides` on top."""
    values, lines = _read(path)
    try:
        return kind.model_validate({**values, **(overrides or {})})
    except ValidationError as error:
        raise InputError(*(_problem(path, lines, fault) for fault in error.errors())) from None


def line_of(path: Path, *keys: str) -> int | None:
    return _nearest(_read(path)[1], keys)


def _read(path: Path) -> tuple[dict[str, Any], Lines]:
    lines: Lines = {}
    try:
        root = yaml.compose(path.read_bytes()) if path.exists() else None
        values = _plain(root, (), lines) if root else {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = f"{error.problem}. Check the indentation, colons and brackets."
        raise InputError(Problem(path.name, line, cause)) from None
    except yaml.YAMLError:
        raise InputError(Problem(path.name, None, "save this file as UTF-8 text.")) from None
    if not isinstance(values, dict):
        raise InputError(Problem(path.name, 1, "write each setting as 'key: value'."))
    return values, lines


def _plain(node: yaml.Node, at: tuple[str, ...], lines: Lines) -> Any:
    """Keep scalars as typed: YAML alone would turn a product named `no` or `010` into a value."""
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*at, str(i)), lines) for i, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return {} if node.tag.endswith(":null") else node.value
    mapping = {}
    for key, value in node.value:
        place = (*at, str(key.value))
        if place in lines:
            raise yaml.MarkedYAMLError(
                problem=f"'{key.value}' already stands on line {lines[place]}; merge the two",
                problem_mark=key.start_mark,
            )
        lines[place] = key.start_mark.line + 1
        if not value.tag.endswith(":null") or at in (("products",), ("rates",)):
            mapping[place[-1]] = _plain(value, place, lines)
    return mapping


def _nearest(lines: Lines, keys: tuple[str, ...]) -> int | None:
    return next((lines[keys[:i]] for i in range(len(keys), 0, -1) if keys[:i] in lines), None)


def _problem(path: Path, lines: Lines, fault: Any) -> Problem:
    keys = tuple(str(key) for key in fault["loc"] if key != "[key]")
    if fault["type"] == "extra_forbidden":
        sections: list[type[Section]] = [Config, *Section.__subclasses__()]
        known = {key for section in sections for key in section.model_fields}
        close = difflib.get_close_matches(keys[-1], known - {keys[-1]}, n=1)
        cause = "unknown key. " + (f"Did you mean '{close[0]}'?" if close else "Remove or move it.")
    elif fault["type"] in ("model_type", "dict_type"):
        cause = "expected 'key: value' pairs here, such as {label_weight: 28} for a product."
    else:
        found = f" (found '{fault['input']}')" if isinstance(fault["input"], str) else ""
        cause = f"{fault['msg'].removeprefix('Value error, ')}{found}."
    return Problem(path.name, _nearest(lines, keys), f"{'.'.join(keys)}: {cause}")
