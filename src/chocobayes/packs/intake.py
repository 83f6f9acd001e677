"""Everything that a project folder's data and config say, checked as a whole."""

from dataclasses import dataclass

import pandas as pd

from chocobayes.arrays import Array
from chocobayes.config import Config
from chocobayes.config_file import problem_at
from chocobayes.errors import InputError, Problem
from chocobayes.packs.folder import Measurements, read_folder, read_unknown
from chocobayes.packs.outcomes import NoSuchColumn, outcomes
from chocobayes.reading.download import fetch
from chocobayes.reading.findings import Findings, Skip
from chocobayes.reading.listing import CONFIG, RAW, UNKNOWN, Inputs

FIRST_SKIPPED = 100


@dataclass(frozen=True)
class Overview:
    """What later steps need besides each product's packs."""

    config: Config
    checksums: dict[str, str]
    skipped_count: int
    first_skipped: list[Skip]
    outcomes: dict[str, Array]  # by rate
    unknown: pd.DataFrame


def take_in(inputs: Inputs) -> tuple[Measurements, Overview]:
    """Paths are relative to the working folder."""
    config, folders = inputs.config, []
    for name, source in config.sources.items():
        fetch(RAW / name, source)
    problems: list[Problem | str] = []
    for read, folder, listing in (
        (read_folder, RAW, inputs.raw),
        (read_unknown, UNKNOWN, inputs.unknown),
    ):
        try:
            folders.append(read(folder, listing, config))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    known, unknown = folders
    skipped = known.skipped + unknown.skipped
    checksums = {
        (folder / name).as_posix(): checksum
        for folder, listing in ((RAW, inputs.raw), (UNKNOWN, inputs.unknown))
        for name, checksum in listing.items()
        if checksum
    }
    hits = _outcomes(known.packs, config)
    overview = Overview(
        config, checksums, len(skipped), skipped[:FIRST_SKIPPED], hits, unknown.packs
    )
    return Measurements(known.packs, known.products, skipped), overview


def _outcomes(packs: pd.DataFrame, config: Config) -> dict[str, Array]:
    findings, found = Findings(RAW), {}
    for name, rate in config.rates.items():
        try:
            found[name] = outcomes(packs, rate, config, findings)
        except NoSuchColumn as error:
            if not rate.optional:
                cause = f"{error}. Correct the name, or remove the rate."
                findings.problems.append(problem_at(CONFIG, ("rates", name), cause))
    findings.raise_if_any()
    return found
