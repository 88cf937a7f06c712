"""Numbers, yes and no, and dates, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, TypeVar

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files.spelling import folded

DateOrder = Literal["day-first", "month-first", "year-first"]
T = TypeVar("T")

CROSSES = {"x", "X", "✓", "✔", "☑"}
ERROR = re.compile(r"#(N/A|NV|NAME\?|[A-Z/0]{3,12}!)|Err:\d{3}")
"""What a spreadsheet shows for a formula that failed."""

_YES = {"yes", "y", "true", "t", "x", "1", "ja", "j", "wahr", "oui", "vrai", "si", "sim", "tak", "waar", "✓", "✔", "☑"}
_NO = {"no", "n", "false", "f", "0", "nein", "falsch", "non", "faux", "nee", "nej", "nei", "nie", "onwaar", "-", "☐"}
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_MONTHS = (
    "jan|ene",
    "feb|fev",
    "mar|mrz|mrt",
    "apr|avr|abr",
    "may|mai|mei",
    "jun|juin",
    "jul|juil",
    "aug|aou|ago",
    "sep",
    "oct|okt",
    "nov",
    "dec|dez|dic",
)
_WHOLE = re.compile(r"'?\+?(\d{1,9}(?:[.,]\d{0,20})?(?:[eE][+-]?\d\d?)?)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]000")
_TIME = re.compile(r"(?:,?\s+|T)(?:at )?\d{1,2}[:h]\d\d.*$")
_DOTTED_TIME = re.compile(r"(?<=\d\d)[.,]?(?:\s+|T)(?:(?:at|klo|kl\.?) )?\d{1,2}\.\d\d(?:\.\d\d)?(?:\s.*)?$")
_BETWEEN_PARTS = re.compile(r" [-/] |[–—:,()]")
_SERIAL_DAY = re.compile(r"([2-7]\d{4})(?:[.,]\d*)?")
_SERIAL_ZERO = date(1899, 12, 30)

# A long sheet repeats the same few words, numbers and dates.
_remembered = lru_cache(maxsize=1024)


plain = _remembered(folded)
"""For matching headers and fixed words."""


@_remembered
def parts(text: str) -> tuple[str, ...]:
    """A form's choice may say more than its answer, as in "A - Dieulouard" or "Allies (US)"."""
    return tuple(map(plain, _BETWEEN_PARTS.split(text)))


def choice(text: str, meanings: Mapping[str, T]) -> T | None:
    """What the text means, or else what its parts agree on. The meanings are by plain words."""
    if (whole := plain(text)) in meanings:
        return meanings[whole]
    found = {meanings[part] for part in parts(text) if part in meanings}
    return found.pop() if len(found) == 1 else None


@_remembered
def whole_number(text: str, least: int, most: int) -> int:
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    number = float(found[1].replace(",", ".")) if found and not _THOUSANDS.fullmatch(text) else None
    if number is None or not number.is_integer() or not least <= number <= most:
        raise BadInput(f"{quoted(text)} should be a whole number from {least} to {most}")
    return int(number)


@_remembered
def yes_or_no(text: str) -> bool:
    for word in (text, plain(re.sub(r"[.,]0+$", "", text))):
        if word in _YES or word in _NO:
            return word in _YES
    if len(parts(text)[0]) > 1 and parts(text)[0] in _ANSWERS and (answer := choice(text, _ANSWERS)) is not None:
        return answer
    raise BadInput(f"{quoted(text)} should be yes or no")


def date_orders(texts: Iterable[str]) -> set[DateOrder]:
    """Those that fit a whole column: 13/09/2026 settles what 01/02/2026 means. Empty if no date depends on one."""
    column = [found for found in map(_readings, set(texts)) if found and None not in found]
    orders = {order for found in column for order in found if order and all(order in other for other in column)}

    def span(order: DateOrder) -> int:
        return (max(found[order] for found in column) - min(found[order] for found in column)).days

    # An order that reads days as years would spread one season's games over many years.
    return {order for order in orders if span(order) < 365} or orders


def is_vague(text: str) -> bool:
    return len(set(_readings(text).values())) > 1


def has_time(text: str) -> bool:
    return bool(_TIME.search(text[:80]) or _DOTTED_TIME.search(text[:80]) or re.fullmatch(r"\d{5}[.,]\d+", text))


@_remembered
def day(text: str, order: DateOrder | None) -> date:
    found = _readings(text)
    if not found:
        raise BadInput(f"{quoted(text)} is not a date; write it as in 2026-09-20")
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    if order not in found:
        years = len({reading.year for reading in found.values()}) > 1
        named = (f"{reading.day} {reading:%B}" + f" {reading.year}" * years for reading in found.values())
        raise BadInput(f"{quoted(text)} could be {' or '.join(dict.fromkeys(named))}; say which part comes first")
    return found[order]


def _readings(text: str) -> dict[DateOrder | None, date]:
    """Each date that the text could mean, by the order that it takes for granted."""
    text = _DOTTED_TIME.sub("", _TIME.sub("", text[:80])).lstrip("'")
    if serial := _SERIAL_DAY.fullmatch(text):
        return {None: _SERIAL_ZERO + timedelta(int(serial[1]))}
    found = {}
    for order, (year, month, day_of_month) in _splits(text).items():
        with suppress(ValueError, OverflowError):
            reading = date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day_of_month))
            if 1900 <= reading.year < 2200:
                found[order] = reading
    return found


def _splits(text: str) -> dict[DateOrder | None, tuple[str, str, str]]:
    """As year, month and day."""
    words = [plain(word) for word in re.findall(r"[^\W\d_]+", text)]
    months = [str(n) for word in words for n, names in enumerate(_MONTHS, 1) if re.match(names, word)]
    match re.findall(r"\d+", text), months:
        case [first, second], [*_, month]:
            return {None: (first, month, second) if len(first) == 4 else (second, month, first)}
        case [digits], [] if len(digits) == 8:
            return {None: (digits[:4], digits[4:6], digits[6:])}
        case [first, second, third], [] if len(first) == 4:
            return {None: (first, second, third)}
        case [first, second, third], []:
            splits: dict[DateOrder | None, tuple[str, str, str]] = {"day-first": (third, second, first)}
            if "." not in text:
                splits["month-first"] = (third, first, second)
            if len(first) == len(second) == len(third) == 2:
                splits["year-first"] = (first, second, third)
            return splits
    return {}
