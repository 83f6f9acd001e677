"""Put into words how the files were read, what was left out, and which settings had no effect."""

from collections import defaultdict
from typing import NamedTuple

from chocobayes.ingest.findings import ColumnUse, FileReading, Skip
from chocobayes.ingest.overview import Overview
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.text import N_

MOST_NAMED = 50  # files, or unused columns
MEANINGS = {
    "net_weight": N_("net weight"),
    "volume": N_("volume"),
    "weight": N_("gross weight"),
    "tared": N_("gross weight, less the product's tare"),
    "box_weight": N_("tare"),
    "product": N_("product"),
    "measure_date": N_("date"),
    "best_before": N_("date"),
    "time": N_("time of day"),
    "ball_number": N_("pieces in the pack"),
    "label_weight": N_("label"),
    "unit": N_("unit"),
    "lot": N_("lot"),
    "adjusted": N_("the filler was adjusted"),
    "price": N_("price"),
    "count": N_("how many packs the row stands for"),
    "wide.packs": N_("a pack in each cell, and a lot in each row"),
    "wide.lots": N_("one lot's packs"),
    "wide.products": N_("one product's packs"),
    "skip_rows": N_("rows to skip"),
    "compare_by": N_("groups to compare"),
    "rate": N_("a rate"),
}


class Way(NamedTuple):
    """Files that were read alike."""

    files: str
    used: list[tuple[str, str]]  # headers, with what they were read as
    unused: str


def notices(overview: Overview) -> list[str]:
    """Return what the reader must know before the answers: the window, and any doubts."""
    told = [_(text, names=w.listed(names)) for text, names in overview.notices.items()]
    if n := overview.left_out:
        since, until = overview.config.since, overview.config.until
        window = w.between(since, until) if since and until else ""
        window = window or (_("from {day}", day=since) if since else _("up to {day}", day=until))
        text = ngettext(
            "Only packs dated {window} are used; {n} other was left out.",
            "Only packs dated {window} are used; {n} others were left out.",
            n,
            window=window,
        )
        told.insert(0, text)
    return told


def remarks(overview: Overview) -> list[str]:
    """Return the guesses that are about no one column, and how much else was not read."""
    told = [_(guess) for guess in overview.guesses]
    roles = ("lot", "wide.packs", "wide.lots")
    if not all(reading.header_of(*roles) for reading in overview.readings):
        told.append(_("Where no lot is named, each day is a lot, or else each file or sheet."))
    if n := overview.skipped_count - len(overview.first_skipped):
        text = ngettext(
            "{n} file, folder, sheet or further row was skipped; skipped.csv names it.",
            "{n} files, folders, sheets or further rows were skipped; skipped.csv names them.",
            n,
        )
        told.append(text)
    return told


def ways_of_reading(readings: list[FileReading]) -> list[Way]:
    """Tell files that were read alike together, so that one that differs stands out."""
    alike = defaultdict(list)
    for reading in readings:
        headers = defaultdict(list)
        for use in reading.used:
            headers[_use(use)].append(use.header)
        used = tuple((w.listed(names, MOST_NAMED), use) for use, names in headers.items())
        alike[used, w.listed(reading.unused, MOST_NAMED)].append(_file(reading))
    return [
        Way(w.listed(files, MOST_NAMED), list(used), unused)
        for (used, unused), files in alike.items()
    ]


def place(file: str, sheet: str) -> str:
    """Name a file, with the sheet if it is a workbook."""
    if not sheet:
        return w.name(file)
    return _("{file}, sheet {sheet}", file=w.name(file), sheet=w.name(sheet))


def reason(skip: Skip) -> str:
    """Say why a row was skipped."""
    return _(skip.reason)


def _file(reading: FileReading) -> str:
    file, packs = place(reading.file, reading.place.sheet), w.packs(reading.packs)
    if reading.header_line <= 1:
        return w.bracketed(file, packs)
    text = _("{file} ({packs}, under the header on line {line})")
    return text.format(file=file, packs=packs, line=reading.header_line)


def _use(use: ColumnUse) -> str:
    text = _(MEANINGS[use.role])
    if use.units:
        text = _("{meaning}, in {units}", meaning=text, units=w.listed(use.units))
    for guess in use.guesses:
        text = _("{meaning}; {guess}", meaning=text, guess=_(guess))
    return text
