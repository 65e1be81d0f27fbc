"""What a single cell looks like: a number, a date, a code or plain text."""

import math
import re
from functools import lru_cache

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?"
_DAY = (
    r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
    rf"|\d\d?[- ]{_MONTH}[- ]\d\d(?:\d\d)?|{_MONTH} \d\d?,? \d{{4}}"
)
_AMOUNT = r"(?:\d{1,3}(?:[ \u202f.,']\d{3})+|\d+)(?:[.,]\d+)?|[.,]\d+"
_SHAPES = re.compile(
    r"(?P<integer>[-+−]?\d+(?:\.0+)?)"
    rf"|(?P<date>(?:{_DAY})(?:,?[ T]+{_CLOCK})?)"
    rf"|(?P<time>{_CLOCK})"
    rf"|(?P<decimal>[-+−]?[$€£¥₹]? ?-?(?:{_AMOUNT})(?:e[-+]?\d+)? ?(?:[$€£%]|zł|eur|usd|pln)?)"
    r"|(?P<code>[^\W\d]{1,12}[-_#/ .]{0,2}\d[-\w/.]*|#\d+|\d+[.):]"
    r"|(?=.*\d)[-\da-f]{8,}|\d+[-/][-/\d]+)",
    re.IGNORECASE,
)
_LEADING_NUMBER = re.compile(
    r"(\(?)[x×$€£¥₹]? ?([-+−]?)[$€£¥₹]? ?(\d*[.,]?\d+(?:e[-+]?\d+)?)[\d.,]*(-$)?", re.IGNORECASE
)
# The part of a timestamp after its day. Polars reads this pattern too.
TIME_OF_DAY = r"[ T]+\d\d?:.*"

NUMBERS = ("integer", "decimal")
MOMENTS = ("date", "time")


@lru_cache(maxsize=8192)
def shape(cell: str) -> str:
    """One of integer, decimal, date, time, code and text.

    >>> [shape(cell) for cell in ("007", "1,95", "21-07-2015", "09:58", "T100", "7 up")]
    ['integer', 'decimal', 'date', 'time', 'code', 'text']
    """
    found = _SHAPES.fullmatch(cell) if len(cell) <= 40 else None
    return str(found.lastgroup) if found else "text"


def stem(cell: str) -> str:
    """What comes before the first digit: the `T` of `T100`."""
    return re.split(r"\d", cell, maxsplit=1)[0]


def number(cell: str) -> float:
    """The value of a cell that has the shape of a number, in either decimal notation.

    >>> [number(cell) for cell in ("1,95", "1.234,5", "$1,234.5", "1 200", "1e3")]
    [1.95, 1234.5, 1234.5, 1200.0, 1000.0]
    """
    digits = re.sub(r"(?i)eur|[^\d.,e-]", "", cell.replace("−", "-")).replace("--", "-")
    *whole, last = re.split("[.,]", digits)
    marks = re.findall("[.,]", digits)
    is_grouping = not marks or marks.count(marks[-1]) > 1
    return float("".join(whole) + ("" if is_grouping else ".") + last)


def quantity(cell: str) -> float:
    """The number that a cell starts with, or NaN. Only its sign is certain.

    >>> [quantity(cell) for cell in ("2 kg", "0,5", "(3)", "4-", "x2", "many")]
    [2.0, 0.5, -3.0, -4.0, 2.0, nan]
    """
    found = _LEADING_NUMBER.match(cell)
    if not found:
        return math.nan
    bracket, sign, digits, trailing_minus = found.groups()
    size = float(digits.replace(",", "."))
    return -size if bracket or trailing_minus or sign in ("-", "−") else size
