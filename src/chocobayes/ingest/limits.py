"""The most input that is accepted."""

from chocobayes.errors import InputError, Problem

LINES = 6_000_000
BYTES = 600_000_000  # a workbook counts as unpacked
CELLS = 60_000_000
LINE_BYTES = 1_000_000
LINE_CELLS = 20_000  # a spreadsheet may pad each row to 16,384
WORKBOOK_CELLS = 20_000_000  # empty ones too, since the library keeps 32 bytes for each
FILES = 10_000
COLUMNS = 100
PRODUCTS = 1_000
GROUPS = 50  # values in a column of `compare_by`
PERIODS = 120  # months, weeks or years there
SPELLINGS = 50  # of one product or group, on average
UNKNOWN_PACKS = 10_000


def enforce(amount: int, limit: int, what: str, where: str) -> None:
    """Raise InputError if an amount is over its limit."""
    if amount > limit:
        cause = f"more than the limit of {limit:,} {what}. Split the data between project folders."
        raise InputError(Problem(where, None, cause))
