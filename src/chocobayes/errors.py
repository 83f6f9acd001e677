"""Faults that the user can mend, reported together and without a traceback."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """A place in the user's files, with what is wrong there and how to mend it."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


class InputError(ValueError):
    """One or more problems in the data or the config."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems: Sequence[Problem | str] = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
