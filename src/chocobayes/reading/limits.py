"""The most input that is accepted."""

from chocobayes.errors import InputError, Problem

LINES = 6_000_000
BYTES = 600_000_000  # a workbook counts as unpacked
FILES = 10_000
COLUMNS = 100
PRODUCTS = 1_000
UNKNOWN_PACKS = 10_000


def enforce(amount: int, limit: int, what: str, where: str) -> None:
    if amount > limit:
        cause = f"more than the limit of {limit:,} {what}. Split the data between project folders."
        raise InputError(Problem(where, None, cause))
