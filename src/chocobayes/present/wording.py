"""Numbers and names as people read them: in their unit and language, and no surer than they are.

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
MOST_MORE_DIGITS = 3

name = isolated  # of a product, a lot or a file, as it stands in a sentence


def places(width: float) -> int:
    """Decimal places for numbers whose interval is this wide."""
    return -math.floor(math.log10(width / 5)) if width > 0 else 3


def number(value: float, decimals: int, sign: str = "") -> str:
    """What rounds to zero has no sign."""
    value = round(value, decimals) + 0.0
    return f"{value:{sign if value else ''},.{max(decimals, 0)}f}".replace("-", "−")


def plain(value: float, digits: int = 12) -> str:
    """To so many significant digits, with no trailing zeros and no exponent."""
    decimals = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    text = number(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def round_count(n: int) -> int:
    """To two significant digits."""
    return round(n, 2 - len(str(n)))


def roughly(n: float) -> str:
    """A sampler that never moved has no effective sample size."""
    return f"{round_count(int(n)):,}" if math.isfinite(n) else "?"


def with_unit(text: str, unit: Unit) -> str:
    return text + unit.symbol if unit in (PER_CENT, BARE) else f"{text} {unit.symbol}"


def amount(value: float, unit: Unit = GRAM, digits: int = 6) -> str:
    """A reading, a limit or a setting, which has no interval to set its digits."""
    return with_unit(plain(value / unit.size, digits), unit)


def rounded(value: float, width: float, unit: Unit = GRAM, sign: str = "") -> str:
    """An amount, to the digits that an interval of this width bears."""
    return with_unit(number(value / unit.size, places(width / unit.size), sign), unit)


def decimals(interval: Interval, unit: Unit = GRAM) -> int:
    """Enough for the width, and for two digits of the larger end."""
    return places(min(interval.width, max(-interval.lower, interval.upper) / 2) / unit.size)


def estimate(interval: Interval, unit: Unit = GRAM, sign: str = "", least: int = -99) -> str:
    """With at `least` so many decimals."""
    digits = max(decimals(interval, unit), least)
    return with_unit(number(interval.estimate / unit.size, digits, sign), unit)


def span(
    interval: Interval, unit: Unit = GRAM, sign: str = "", least: int = -99, clear_of: float = 0.0
) -> str:
    """An end that only just clears zero, or a label, gets the digits that show that it does."""
    usual = max(decimals(interval, unit), least)

    def end(value: float, clearance: float) -> str:
        needed = -math.floor(math.log10(clearance / unit.size)) if clearance > 0 else usual
        return number(value / unit.size, min(max(needed, usual), usual + MOST_MORE_DIGITS), sign)

    lower = end(interval.lower, interval.lower - clear_of)
    return between(lower, with_unit(end(interval.upper, clear_of - interval.upper), unit))


def margin(interval: Interval) -> tuple[str, str]:
    """A margin in per cent and its interval, which read the same wherever they stand."""
    return estimate(interval, PER_CENT, "+", least=1), span(interval, PER_CENT, "+", least=1)


def between(lower: str, upper: str) -> str:
    return _("{lower} to {upper}", lower=lower, upper=upper)


def step(before: float, after: float, width: float, unit: Unit = GRAM) -> tuple[str, str, str]:
    """Before, after, and how far apart: rounded first, so that the three add up as printed."""
    digits = places(min(width, abs(after - before) * 2 or width) / unit.size)
    old, new = round(before / unit.size, digits), round(after / unit.size, digits)
    texts = [with_unit(number(x, digits), unit) for x in (old, new, abs(new - old))]
    return texts[0], texts[1], texts[2]


def counts(before: float, after: float, width: float) -> tuple[str, str]:
    """Two average counts. Those of packs that are filled by count need no decimals."""
    if before.is_integer() and after.is_integer():
        return plain(before), plain(after)
    return step(before, after, max(width, 0.5), BARE)[:2]


def chance(probability: float) -> str:
    """Never 0% or 100%: no amount of weighing makes anything certain."""
    if probability < LEAST_CHANCE:
        return _("under {share}", share=f"{LEAST_CHANCE:.1%}")
    if probability > 1 - LEAST_CHANCE:
        return _("over {share}", share=f"{1 - LEAST_CHANCE:.1%}")
    return f"{probability:.0%}" if 0.01 <= round(probability, 3) <= 0.99 else f"{probability:.1%}"


def chance_span(interval: Interval) -> str:
    """An interval that reaches nearly to 0 or 1 is a bound, and reads as one."""
    lower, upper = chance(interval.lower), chance(interval.upper)
    if lower == upper:
        return lower
    if interval.lower < LEAST_CHANCE and interval.upper <= 1 - LEAST_CHANCE:
        return _("up to {share}", share=upper)
    if interval.lower >= LEAST_CHANCE and interval.upper > 1 - LEAST_CHANCE:
        return _("at least {share}", share=lower)
    return between(lower, upper)


def rate(interval: Interval) -> tuple[str, str]:
    """A rate and its interval in per cent, which may be far under 0.1%."""
    middle, lower, upper = (per_cent(share, interval.width) for share in interval)
    return middle, between(lower, upper)


def per_cent(share: float, width: float) -> str:
    """To the digits that an interval of this width bears, and never rounded to 0% or 100%."""
    share = min(max(share, 1e-9), 1 - 1e-9)
    room = min(share, 1 - share)
    return number(100 * share, places(100 * min(width, 5 * room))) + "%"


def mass(share: float) -> str:
    return f"{100 * share:.6g}%"


def packs(n: int) -> str:
    return ngettext("{n} pack", "{n} packs", n)


def lots(n: int) -> str:
    return ngettext("{n} lot", "{n} lots", n)


def day(date: np.datetime64) -> str:
    return "" if np.isnat(date) else str(date.astype("M8[D]"))


def about(subject: str, text: str) -> str:
    return _("{name}: {text}", name=name(subject), text=text)


def bracketed(text: str, detail: str) -> str:
    return _("{text} ({detail})", text=text, detail=detail)


def either(items: Iterable[str]) -> str:
    *others, last = map(name, items)
    return _("{names} or {last}", names=_comma().join(others), last=last) if others else last


def listed(items: Iterable[str], most: int = 12) -> str:
    """As in 'a, b and c', or 'a, b and 5 more'."""
    names = [name(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    comma = _comma()
    if len(names) > most + 1:  # "and 1 more" would take as much room as the name
        return _("{names} and {n} more", names=comma.join(names[:most]), n=len(names) - most)
    return _("{names} and {last}", names=comma.join(names[:-1]), last=names[-1])


def paragraph(sentences: Iterable[str]) -> str:
    """Japanese has no space after a full stop."""
    return ("" if language() == "ja" else " ").join(filter(None, sentences))


def _comma() -> str:
    return "、" if language() == "ja" else ", "
