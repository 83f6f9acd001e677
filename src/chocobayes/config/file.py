"""Read a YAML file of settings, lay overrides on it, and tie each fault to where it was made."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from chocobayes.config.keys import Config, Section
from chocobayes.errors import InputError, Problem

S = TypeVar("S", bound=Section)
Keys = tuple[str, ...]
Lines = dict[Keys, int]

OVERRIDE = "--config or --configfile"
MOST_BYTES = 500_000
# Aliases can make a few lines stand for billions of values, or for themselves.
MOST_VALUES = 100_000
MOST_LEVELS = 30
MOST_FAULTS_SHOWN = 50


def load(
    kind: type[S],
    path: Path | None,
    overrides: Mapping[str, Any] | None = None,
    source: str = OVERRIDE,
) -> S:
    """Load the settings in `path`, which may be absent, and merge `overrides` in key by key.

    `source` names the overrides in messages.
    """
    values, lines = _read(path)
    try:
        merged = _merge(values, _Flattener().of_python(overrides or {}, ()), ())
    except _TooLarge as error:
        raise InputError(Problem(source, None, str(error))) from None
    try:
        return kind.model_validate(merged)
    except ValidationError as error:
        own = {_describe(fault) for fault in _faults(kind, values)}
        problems = [
            Problem(path.name, _nearest(lines, keys), cause)
            if path and (keys, cause) in own
            else Problem(source, None, cause)
            for keys, cause in map(_describe, error.errors()[:MOST_FAULTS_SHOWN])
        ]
        raise InputError(*problems) from None


def problem_at(path: Path | None, keys: Keys, cause: str) -> Problem:
    """Describe a fault in a setting that only the data could show, with its line if it has one."""
    line = _read(path)[1].get(keys)
    return Problem(path.name if path and line else "config", line, f"{'.'.join(keys)}: {cause}")


def _merge(below: Any, above: Any, at: Keys) -> Any:
    """Lists are replaced whole, as are a rate's weights. `false` drops a product or a rate."""
    is_table = at[:1] == ("rates",) and at[2:] == ("prior", "weights")
    if not isinstance(above, dict) or is_table:
        return above
    merged = dict(below) if isinstance(below, dict) else {}
    for key, value in above.items():
        is_off = at in (("products",), ("rates",)) and str(value).lower() == "false"
        if is_off or (value is None and at[:1] != ("custom",)):
            merged.pop(key, None)
        else:
            merged[key] = _merge(merged.get(key), value, (*at, key))
    return merged


def _read(path: Path | None) -> tuple[dict[str, Any], Lines]:
    if path is None or not path.exists():
        return {}, {}
    flattener, line = _Flattener(), None
    try:
        if path.stat().st_size > MOST_BYTES:
            raise _TooLarge(f"more than the limit of {MOST_BYTES:,} bytes. Shorten it.")
        root = yaml.compose(path.read_bytes())
        values = (root and flattener.of_yaml(root, ())) or {}
        if isinstance(values, dict):
            return _merge({}, values, ()), flattener.lines
        line, cause = 1, "write each setting as 'key: value'."
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = f"{error.problem}. Check the indentation, colons and brackets."
    except yaml.YAMLError:
        cause = "save this file as UTF-8 text."
    except _TooLarge as error:
        line, cause = flattener.lines.get(error.keys[:1]), str(error)
    except RecursionError:
        cause = f"nested more than {MOST_LEVELS} levels deep. Check the brackets."
    except OSError as error:
        cause = f"cannot be opened ({error.strerror})."
    raise InputError(Problem(path.name, line, cause))


class _TooLarge(Exception):
    def __init__(self, cause: str, keys: Keys = ()) -> None:
        super().__init__(f"{keys[0]}: {cause}" if keys else cause)
        self.keys = keys


class _Flattener:
    """It turns settings into plain dicts, lists and scalars, of a bounded size."""

    def __init__(self) -> None:
        self.lines: Lines = {}
        self._values = self._letters = 0

    def of_python(self, value: Any, at: Keys) -> Any:
        self._count(value, at)
        if isinstance(value, Mapping):
            return {str(k): self.of_python(v, (*at, str(k))) for k, v in value.items()}
        if isinstance(value, list | tuple | set | range):
            return [self.of_python(item, (*at, "")) for item in value]
        if hasattr(value, "tolist"):  # from numpy or pandas
            return self.of_python(value.tolist(), at)
        if value is None:
            return _bare(at)
        return value if isinstance(value, str | int | float | Section) else str(value)

    def of_yaml(self, node: yaml.Node, at: Keys) -> Any:
        """Scalars stay as typed: YAML alone makes a product named `no` or `010` into a value."""
        self._count(node.value, at)
        if isinstance(node, yaml.SequenceNode):
            return [self.of_yaml(item, (*at, str(i))) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, at)
        if node.tag.endswith(":null"):
            return _bare(at)
        # The user's own keys have no types of ours to go by, so they get YAML's.
        if at[:1] == ("custom",) and node.tag.endswith((":int", ":float", ":bool")):
            try:
                return yaml.constructor.SafeConstructor().construct_object(node)
            except (ValueError, KeyError):
                return node.value
        return node.value

    def _mapping(self, node: yaml.MappingNode, at: Keys, level: int = 0) -> dict[str, Any]:
        """Lay its own keys over those that `<<` brings in. `level` counts nested merges."""
        self._count("", at + ("<<",) * level)
        mapping: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _syntax_error("a key must be a name", key)
            if key.tag.endswith(":merge"):
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(source, yaml.MappingNode):
                        raise _syntax_error("'<<' needs 'key: value' pairs to take in", key)
                    inherited = self._mapping(source, at, level + 1) | inherited
                continue
            if (name := key.value) in lines:
                twice = f"'{name}' already stands on line {lines[name]}; merge the two"
                raise _syntax_error(twice, key)
            self._count(name, at)
            lines[name] = self.lines[*at, name] = key.start_mark.line + 1
            mapping[name] = self.of_yaml(value, (*at, name))
        return inherited | mapping

    def _count(self, value: Any, at: Keys) -> None:
        self._values += 1
        self._letters += len(value) if isinstance(value, str) else 0
        if len(at) > MOST_LEVELS:
            cause = f"holds itself, or is nested over {MOST_LEVELS} levels deep. Write it out."
            raise _TooLarge(cause, at)
        if self._values > MOST_VALUES or self._letters > 4 * MOST_BYTES:
            cause = f"more than the limit of {MOST_VALUES:,} values, with any aliases written out."
            raise _TooLarge(cause, at)


def _bare(at: Keys) -> dict[str, Any] | None:
    """Say what a key with no value means. A product, a rate or the packer gets its defaults."""
    is_packer = at == ("packer",) or (at[:1], at[2:]) == (("products",), ("packer",))
    return {} if is_packer or at[:-1] in (("products",), ("rates",)) else None


def _syntax_error(problem: str, node: yaml.Node) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


def _faults(kind: type[Section], values: dict[str, Any]) -> list[Any]:
    try:
        kind.model_validate(values)
    except ValidationError as error:
        return error.errors()[: 2 * MOST_FAULTS_SHOWN]
    return []


def _nearest(lines: Lines, keys: Keys) -> int | None:
    return next((lines[keys[:i]] for i in range(len(keys), 0, -1) if keys[:i] in lines), None)


def _describe(fault: Any) -> tuple[Keys, str]:
    keys = tuple(str(key) for key in fault["loc"] if key != "[key]")
    if fault["type"] == "extra_forbidden":
        cause = f"unknown key. {_advice_on_unknown(keys[-1])}"
    elif fault["type"] in ("model_type", "dict_type"):
        cause = "expected 'key: value' pairs here, such as {label_weight: 28} for a product."
    else:
        found = f" (found '{fault['input'][:80]}')" if isinstance(fault["input"], str) else ""
        cause = f"{fault['msg'].removeprefix('Value error, ')}{found}."
    return keys, f"{'.'.join(keys)}: {cause}"


def _advice_on_unknown(key: str) -> str:
    first, dot, rest = key.partition(".")
    if dot and first in Config.model_fields:
        return f"Write it nested, like {first}: {{{rest}: ...}}."
    sections: list[type[Section]] = [Config, *Section.__subclasses__()]
    known = {name for section in sections for name in section.model_fields}
    close = difflib.get_close_matches(key, known - {key}, n=1)
    return f"Did you mean '{close[0]}'?" if close else "Remove it, or move it under 'custom'."
