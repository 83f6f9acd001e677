"""Parse dates and times, as people and spreadsheets write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.text import attempt, is_blank

ORDERS = ("dmy", "mdy", "ymd")
# English, German, French, Spanish, Italian and Dutch; a name matches by its first letters.
_MONTHS = (
    "jan jän ene gen, feb fév fev, mar mär mrz mrt maa, apr avr abr, may mai mag mei, "
    "jun juin giu, jul juil lug, aug aoû aou ago, sep set, oct okt ott, nov, dec dez déc dic"
)
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988}
EPOCH = datetime(1899, 12, 30)
_HALF_DAY = r"[ap]\.? ?m\.?|午前|午後|vorm\.|nachm\."
_AFTERNOON = ("p", "午後", "nachm")
# Such as `2:15:07 PM GMT+9`, `午後2時15分` or `14h15`, at the end of a cell.
_TIME = re.compile(
    rf"(?:[ t,]|at )*(?P<before>午前|午後)? ?(?<!\d)(?P<hour>\d\d?)[:時h](?P<minute>\d\d)"
    rf"(?:[:分](?P<second>\d\d(?:[.,]\d+)?))?[分秒]? ?(?P<after>{_HALF_DAY})?"
    r" ?(?:z|h|uhr|utc|[a-z]{2,4}[tz])?(?:[-+]\d\d?(?::?\d\d)?)?$"
)
_SERIAL_DAY = re.compile(r"[2-7]\d{4}([.,]\d+)?")  # a spreadsheet's count of days: 1954 to 2119
_ISO = re.compile(r"|(?:19|20)\d\d-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?", re.ASCII)
SECONDS_A_DAY = 86_400
_WEEKDAY = re.compile(r"\(.{1,3}\)|.曜日|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_ERA = re.compile(r"(令和|平成|r|h) ?(\d{1,2})(?!\d)")

# One date where the spelling settles it, None for a blank, or else a date for each possible order.
Reading = datetime | dict[str, datetime] | None


def parse_date(cell: str, epoch: datetime = EPOCH) -> Reading:
    """Parse a date and its time. A time zone is dropped: packs go by the clock on the wall.

    A bare number counts days from the `epoch`. Raises ValueError with the cause.
    """
    with suppress(ValueError):
        date = datetime.fromisoformat(cell)
        if 1900 <= date.year < 2200:
            return date.replace(tzinfo=None) if date.tzinfo else date
    text = unicodedata.normalize("NFKC", cell[:80]).casefold().strip()
    if _SERIAL_DAY.fullmatch(text):
        return epoch + _in_days(text)
    time = timedelta()
    if clock := _TIME.search(text):
        time, text = _time_of(clock), text[: clock.start()]
    if days := _days(text):
        if len(set(days.values())) == 1 and len(days) != 1:
            return next(iter(days.values())) + time
        return days[""] + time if "" in days else {order: day + time for order, day in days.items()}
    if is_blank(cell):
        return None
    raise ValueError(f"'{cell[:40]}' is not a date. Write it like 2026-04-03, or leave it empty.")


def parse_iso_dates(cells: list[str]) -> Array | None:
    """Parse a long log's dates at once, if all are blank or like 2026-04-03 14:30."""
    if all(map(_ISO.fullmatch, cells)):
        with suppress(ValueError):
            return np.array(cells, "M8[us]")
    return None


def is_date(cell: str) -> bool:
    """Tell whether a cell is a date even with no header to say so, which 25000 is not."""
    if _SERIAL_DAY.fullmatch(cell):
        return cell.startswith("4")  # 2009 to 2036
    return bool(attempt(parse_date, cell))


def look_swapped(dates: Array, is_text: Array) -> bool:
    """Tell whether a spreadsheet has swapped day and month wherever it could.

    Given day-first dates, a month-first spreadsheet converts those up to the 12th wrongly, and
    leaves the rest as text. Swapping them back then brings the dates much closer together.
    """
    is_text, days = is_text[~np.isnat(dates)], pd.DatetimeIndex(dates).dropna()
    if is_text.all() or not is_text.any() or ((days.day > 12) != is_text).any():
        return False
    as_read = 372 * days.year + 31 * days.month + days.day
    swapped = as_read + np.where(is_text, 0, 30 * (days.day - days.month))
    zigzag, straight = np.abs(np.diff([as_read, swapped])).sum(axis=1)
    return bool(np.ptp(as_read) > 2 * np.ptp(swapped) or zigzag > 2 * straight)


def parse_time(cell: str) -> timedelta | None:
    """Parse a time of day, giving None for a blank. Raises ValueError with the cause."""
    text = unicodedata.normalize("NFKC", cell[:80]).casefold().strip()
    if re.fullmatch(r"0[.,]\d{3,}", text):  # a spreadsheet's share of a day
        return _in_days(text)
    text = re.sub(r"^(\d\d?)\.(\d\d)\.(\d\d)$", r"\1:\2:\3", text)
    text = re.sub(r"^(\d\d?(?=\.)|\d\d)\.?(\d\d)(?![\d./-])", r"\1:\2", text)  # 14.30, 1430
    text = re.sub(r"^(\d\d?) ?(?:[時h]$|(?=[ap]\.?m|uhr))", r"\1:00", text)  # 2 pm
    if (clock := _TIME.search(text)) and int(clock["hour"]) <= 24 and int(clock["minute"]) < 60:
        return _time_of(clock)
    if is_blank(cell):
        return None
    raise ValueError(f"'{cell[:40]}' is not a time. Write it like 14:30, or leave it empty.")


def _time_of(clock: re.Match[str]) -> timedelta:
    hour = int(clock["hour"])
    if half := clock["before"] or clock["after"]:
        hour = hour % 12 + (12 if half.startswith(_AFTERNOON) else 0)
    seconds = float((clock["second"] or "0").replace(",", "."))
    return timedelta(hours=hour, minutes=int(clock["minute"]), seconds=seconds)


def _in_days(text: str) -> timedelta:
    return timedelta(seconds=round(float(text.replace(",", ".")) * SECONDS_A_DAY))


@lru_cache(maxsize=4096)
def _days(text: str) -> dict[str, datetime]:
    """Return the day under each order that fits it, or under "" where no order is needed."""
    text = _WEEKDAY.sub("", text).replace("元年", "1年").strip()
    if era := _ERA.match(text):
        text = f"{_ERAS[era[1]] + int(era[2])}{text[era.end() :]}"
    text = re.sub(r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|de)\b", "", text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    parts = re.findall(r"\d+|[^\W\d年月日]+", text)
    if len(parts) != 3:
        return {}
    named = [i for i, part in enumerate(parts) if not part.isdecimal()]
    if named:
        starts = [parts[named[0]].startswith(tuple(m.split())) for m in _MONTHS.split(",")]
        if len(named) > 1 or named == [2] or not any(starts):
            return {}
        parts[named[0]] = str(starts.index(True) + 1)
    if len(parts[0]) == 4 or "年" in text:
        fixed = "ymd"
    else:
        fixed = "" if not named else "mdy" if named == [0] else "dmy"
    days = {}
    for order in [fixed] if fixed else ORDERS:
        year, month, day = (parts[order.index(letter)] for letter in "ymd")
        if len(year) == 2 or (len(year) == 4 and 1900 <= int(year) < 2200):
            century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
            with suppress(ValueError, OverflowError):
                days["" if fixed else order] = datetime(century + int(year), int(month), int(day))
    return days


def settle_order(readings: dict[int, dict[str, datetime]], preferred: str | None) -> str:
    """Return the order of day, month and year that one file's dates share.

    Raises ValueError with a date's key and the cause, if no order fits them all or several do.
    """
    fitting = [order for order in ORDERS if all(order in r for r in readings.values())]
    if not fitting:
        first = min(readings.values(), key=len)
        cause = "does not fit: this file mixes day-first and month-first dates. Write 2026-04-03."
        raise ValueError(next(key for key, r in readings.items() if first.keys() - r.keys()), cause)
    if preferred in fitting:
        return preferred
    # 13/04/26, 14/04/26 and 15/04/26 are three days running, not three years.
    years = {order: len({r[order].year for r in readings.values()}) for order in fitting}
    fitting = [order for order in fitting if years[order] < min(years.values()) + 2]
    for key in (key for key, r in readings.items() if len({r[order] for order in fitting}) > 1):
        cause = "can be read as more than one date, and no other date in this file settles which. "
        raise ValueError(key, f"{cause}Set 'date_order' in config.yaml to dmy, mdy or ymd.")
    return fitting[0]
