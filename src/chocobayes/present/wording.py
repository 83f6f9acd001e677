"""Write numbers and names for people: in their unit and language, and with no false precision.

Amounts come in grams or millilitres, and go out in the `Unit` given.
"""

import math
from collections.abc import Iterable

import numpy as np

from chocobayes.config.units import GRAM, Unit
from chocobayes.inference.interval import Interval
from chocobayes.present.language import _, language, ngettext
from chocobayes.text import isolated

PER_CENT = Unit("%", "", 1.0)
BARE = Unit("", "", 1.0)  # for counts, and for amounts whose unit is named nearby

LEAST_CHANCE = 0.001
NO_ANSWER = 0.8  # the width of an interval for a share that says next to nothing

name = isolated  # of a product, a lot or a file, as it stands in a sentence


def places(width: float) -> int:
    """Return the decimal places that suit numbers whose interval is this wide."""
    return -math.floor(math.log10(width / 5)) if width > 0 else 3


def number(value: float, decimals: int, sign: str = "") -> str:
    """Write a number with thousands separators. One that rounds to zero gets no sign."""
    value = round(value, decimals) + 0.0
    return f"{value:{sign if value else ''},.{max(decimals, 0)}f}".replace("-", "−")


def plain(value: float, digits: int = 12) -> str:
    """Write a number to so many significant digits, with no trailing zeros or exponent."""
    decimals = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    text = number(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def round_count(n: int) -> int:
    """Round a count to two significant digits."""
    return round(n, 2 - len(str(n)))


def roughly(n: float) -> str:
    """Write a count to two significant digits, or a question mark if it is not finite."""
    return f"{round_count(int(n)):,}" if math.isfinite(n) else "?"


def with_unit(text: str, unit: Unit) -> str:
    """Put a unit's symbol after a written number."""
    return text + unit.symbol if unit in (PER_CENT, BARE) else f"{text} {unit.symbol}"


def amount(value: float, unit: Unit = GRAM, digits: int = 6) -> str:
    """Write a reading, a limit or a setting, which has no interval to set its digits."""
    return with_unit(plain(value / unit.size, digits), unit)


def rounded(value: float, width: float, unit: Unit = GRAM, sign: str = "") -> str:
    """Write an amount to the digits that an interval of this width supports."""
    return with_unit(number(value / unit.size, places(width / unit.size), sign), unit)


def decimals(interval: Interval, unit: Unit = GRAM) -> int:
    """Return enough decimals for an interval's width, and for two digits of its larger end."""
    return places(min(interval.width, max(-interval.lower, interval.upper) / 2) / unit.size)


def estimate(interval: Interval, unit: Unit = GRAM, sign: str = "", least: int = -99) -> str:
    """Write an interval's estimate, with at `least` so many decimals."""
    digits = max(decimals(interval, unit), least)
    return with_unit(number(interval.estimate / unit.size, digits, sign), unit)


def span(
    interval: Interval, unit: Unit = GRAM, sign: str = "", least: int = -99, clear_of: float = 0.0
) -> str:
    """Write an interval, with the same number of decimals at both ends.

    An end that only just clears zero, or a label, must not be printed as equal to it. Both ends
    then get one more decimal, and that end is kept at least one last digit away.
    """
    digits = max(decimals(interval, unit), least)
    lower, upper, zero = (value / unit.size for value in (*interval[1:], clear_of))
    clearance = max(lower - zero, zero - upper)
    if 0 < clearance <= 10.0**-digits / 2:
        digits += 1
        if lower > zero:
            lower = max(lower, zero + 10.0**-digits)
        else:
            upper = min(upper, zero - 10.0**-digits)
    return between(number(lower, digits, sign), with_unit(number(upper, digits, sign), unit))


def margin(interval: Interval) -> tuple[str, str]:
    """Write a margin in per cent and its interval, the same way wherever they stand."""
    return estimate(interval, PER_CENT, "+", least=1), span(interval, PER_CENT, "+", least=1)


def between(lower: str, upper: str) -> str:
    """Join two written numbers as a range."""
    return _("{lower} to {upper}", lower=lower, upper=upper)


def step(before: float, after: float, width: float, unit: Unit = GRAM) -> tuple[str, str, str]:
    """Write before, after and their difference, so that the three add up as printed."""
    digits = places(min(width, abs(after - before) * 2 or width) / unit.size)
    old, new = round(before / unit.size, digits), round(after / unit.size, digits)
    texts = [with_unit(number(x, digits), unit) for x in (old, new, abs(new - old))]
    return texts[0], texts[1], texts[2]


def counts(before: float, after: float, width: float) -> tuple[str, str]:
    """Write two average counts, with no decimals if both are whole."""
    if before.is_integer() and after.is_integer():
        return plain(before), plain(after)
    return step(before, after, max(width, 0.5), BARE)[:2]


def chance(probability: float) -> str:
    """Write a probability, but never as 0% or 100%: no weighing makes anything certain."""
    if probability < LEAST_CHANCE:
        return _("under {share}", share=f"{LEAST_CHANCE:.1%}")
    if probability > 1 - LEAST_CHANCE:
        return _("over {share}", share=f"{1 - LEAST_CHANCE:.1%}")
    return f"{probability:.0%}" if 0.01 <= round(probability, 3) <= 0.99 else f"{probability:.1%}"


def chance_span(interval: Interval) -> str:
    """Write an interval for a share, as a bound if it reaches nearly to 0 or 1."""
    lower, upper = chance(interval.lower), chance(interval.upper)
    if lower == upper:
        return lower
    if interval.lower < LEAST_CHANCE and interval.upper <= 1 - LEAST_CHANCE:
        return _("up to {share}", share=upper)
    if interval.lower >= LEAST_CHANCE and interval.upper > 1 - LEAST_CHANCE:
        return _("at least {share}", share=lower)
    return between(lower, upper)


def rate(interval: Interval) -> tuple[str, str]:
    """Write a rate and its interval in per cent, which may be far under 0.1%."""
    middle, lower, upper = (per_cent(share, interval.width) for share in interval)
    return middle, between(lower, upper)


def per_cent(share: float, width: float) -> str:
    """Write a share to the digits that this width supports, but never as 0% or 100%."""
    share = min(max(share, 1e-9), 1 - 1e-9)
    room = min(share, 1 - share)
    return number(100 * share, places(100 * min(width, 5 * room))) + "%"


def mass(share: float) -> str:
    """Write an exact share, such as a credible interval's mass, in per cent."""
    return f"{100 * share:.6g}%"


def packs(n: int) -> str:
    """Write a number of packs."""
    return ngettext("{n} pack", "{n} packs", n)


def lots(n: int) -> str:
    """Write a number of lots."""
    return ngettext("{n} lot", "{n} lots", n)


def day(date: np.datetime64) -> str:
    """Write a date without its time, or nothing if it is missing."""
    return "" if np.isnat(date) else str(date.astype("M8[D]"))


def dated(date: np.datetime64, is_best_before: bool) -> str:
    """Write a date with any time that it has, and say so if it is a best-before date."""
    text = str(date).replace("T", " ")
    return _("best-before date {date}", date=text) if is_best_before else text


def line(file: str, number: int) -> str:
    """Name a line of a file."""
    return _("line {line} of {file}", line=number, file=name(file))


def about(subject: str, text: str) -> str:
    """Put the name of its subject before a sentence."""
    return _("{name}: {text}", name=name(subject), text=text)


def said_once(subjects: dict[str, list[str]], total: int, most: int = 12) -> dict[str, str]:
    """Put the names of its subjects before each sentence, unless it holds of all `total` of them.

    A sentence that is empty, or has no subjects, is left out.
    """
    return {
        text: text if len(names) == total else about(listed(names, most), text)
        for text, names in subjects.items()
        if text and names
    }


def bracketed(text: str, detail: str) -> str:
    """Put a detail in brackets after a text."""
    return _("{text} ({detail})", text=text, detail=detail)


def either(items: Iterable[str]) -> str:
    """Join names as in 'a, b or c'."""
    *others, last = map(name, items)
    return _("{names} or {last}", names=_comma().join(others), last=last) if others else last


def listed(items: Iterable[str], most: int = 12) -> str:
    """Join names as in 'a, b and c', or as in 'a, b and 5 more' beyond `most`."""
    names = [name(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    comma = _comma()
    if len(names) > most + 1:  # "and 1 more" would take as much room as the name
        return _("{names} and {n} more", names=comma.join(names[:most]), n=len(names) - most)
    return _("{names} and {last}", names=comma.join(names[:-1]), last=names[-1])


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences, leaving out empty ones. Japanese has no space after a full stop."""
    return ("" if language() == "ja" else " ").join(filter(None, sentences))


def _comma() -> str:
    return "、" if language() == "ja" else ", "


def money(value: float, currency: str, decimals: int = 2) -> str:
    """Write a sum with a sign such as € before it, or a word such as EUR or 円 after it."""
    sum_ = number(value, decimals)
    return f"{sum_} {name(currency)}" if currency[-1:].isalpha() else currency + sum_
