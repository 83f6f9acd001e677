"""What later stages need of the data besides each product's packs."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from chocobayes.arrays import Array, Categorical
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import FileReading, Skip

if TYPE_CHECKING:  # fitting imports this file, and should not wait for pandas
    import pandas as pd

FIRST_SKIPPED = 100


@dataclass(frozen=True)
class CountedPacks:
    """The packs that a rate counts, in the order of its outcomes."""

    lots: Categorical  # never blank; two products never share a code, though they may share a name
    groups: dict[str, Categorical]  # by column of `compare_by`
    blank: int = 0  # packs left out because the rate's column is blank
    unless: dict[str, int] = field(default_factory=dict)  # packs left out, by column of `unless`
    periods: tuple[str, ...] = ()  # the keys of `groups` that are months, weeks or years


@dataclass(frozen=True)
class Overview:
    """The config, how the files were read, and the data that belong to no one product.

    It names only files and sheets that gave packs, since the report may be sent to anyone.
    """

    config: Config
    checksums: dict[str, str]
    readings: list[FileReading]  # for each file or sheet that gave packs
    skipped_count: int  # rows, sheets and files
    first_skipped: list[Skip]  # rows only
    outcomes: dict[str, Array]  # by rate: True for each hit, and False for each miss
    counted: dict[str, CountedPacks]  # by rate
    unknown: "pd.DataFrame"
    left_out: int = 0  # packs outside `since` and `until`, or with no date to tell by
    families: list[str] = field(default_factory=list)  # products seen under several labels
    guesses: list[str] = field(default_factory=list)  # these two are as in Findings
    notices: dict[str, list[str]] = field(default_factory=dict)
