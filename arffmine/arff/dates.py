"""Checking dates against Java's SimpleDateFormat patterns. Dates are kept as their text."""

import re
from functools import lru_cache
from itertools import zip_longest

from arffmine.arff.tokens import shown
from arffmine.errors import InputError

_PIECE = re.compile(r"'(?:[^']|'')*+'|([A-Za-z])\1*|.", re.DOTALL)
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_LONGEST_FORMAT = 200

# For each letter that stands for a number: the least, the greatest, and its value at time 0.
_NUMBERS = {
    **dict.fromkeys("yY", (0, 10**9, 1970)),
    **dict.fromkeys("ML", (1, 12, 1)),
    **dict.fromkeys("ms", (0, 59, 0)),
    **{"d": (1, 31, 1), "D": (1, 366, 1), "w": (1, 53, 1), "W": (0, 6, 1), "F": (1, 6, 1)},
    **{"H": (0, 23, 0), "k": (1, 24, 24), "K": (0, 11, 0), "h": (1, 12, 12)},
    **{"u": (1, 7, 4), "S": (0, 999, 0)},
}
_ZONE = r"[+-]\d\d(?::?\d\d)?|[a-z]++(?:[+-]\d\d?:\d\d|(?: [a-z]++){0,3} time)?"
# For each letter that stands for a word: the words, and the one at time 0.
_WORDS = {
    **dict.fromkeys("ML", ("|".join([*_MONTHS.split(), *_MONTH_NUMBERS]), "January")),
    "E": ("|".join(f"{day}|{day[:3]}" for day in _WEEKDAYS.split()), "Thursday"),
    **{"a": ("am|pm", "AM"), "G": ("ad|bc", "AD")},
    **{"z": (_ZONE, "UTC"), "Z": (_ZONE, "+0000"), "X": (_ZONE, "Z")},
}


class DateFormat:
    """A pattern such as `yyyy-MM-dd`.

    >>> days = date_format("d MMM yyyy")
    >>> days.fits("29 Feb 2024"), days.fits("29 Feb 2023"), days.time_zero
    (True, False, '1 Jan 1970')
    """

    def __init__(self, pattern: str) -> None:
        if len(pattern) > _LONGEST_FORMAT:
            raise InputError(f"The date format is over {_LONGEST_FORMAT} characters long.")
        pieces = [found[0] for found in _PIECE.finditer(pattern)]
        self._letters: list[str] = []
        self.time_zero = ""  # what a sparse row means by leaving the date out
        expression = ""
        for piece, following in zip_longest(pieces, pieces[1:], fillvalue=" "):
            letter, width = piece[0], len(piece)
            if _is_number(piece):
                digits = f"{{1,{width}}}+" if _is_number(following) else r"{1,10}+(?!\d)"
                expression += rf"[ \t]*+(\d{digits})"
                zero = str(_NUMBERS[letter][2]).zfill(width)
                self.time_zero += zero[-2:] if width == 2 else zero
                self._letters.append(letter)
            elif letter in _WORDS:
                words, zero = _WORDS[letter]
                expression += rf"[ \t]*+((?>(?i:{words})))"
                self.time_zero += zero[:3] if width < 4 and letter in "MLE" else zero
                self._letters.append(letter)
            elif piece == "'" or (letter.isascii() and letter.isalpha()):
                raise InputError(
                    f"{shown(pattern)} is no date format, because of its {letter}. "
                    'Write one such as "yyyy-MM-dd HH:mm:ss".'
                )
            else:
                text = (piece[1:-1].replace("''", "'") or "'") if letter == "'" else piece
                expression += re.escape(text)
                self.time_zero += text
        self._expression = re.compile(expression, re.ASCII)

    def fits(self, text: str) -> bool:
        """Whether the text starts with a date that exists."""
        found = self._expression.match(text)
        if not found:
            return False
        fields = {}
        for letter, field in zip(self._letters, found.groups(), strict=True):
            if field.isdigit():
                fields[letter] = int(field)
                if not _NUMBERS[letter][0] <= fields[letter] <= _NUMBERS[letter][1]:
                    return False
            elif letter in "ML":
                fields[letter] = _MONTH_NUMBERS[field[:3].lower()]
        year, month, day = fields.get("y", 1970), fields.get("M", 1), fields.get("d", 1)
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        return day <= _DAYS_IN_MONTH[month - 1] - (month == 2 and not leap)


def _is_number(piece: str) -> bool:
    return piece[0] in _NUMBERS and not (piece[0] in "ML" and len(piece) > 2)


date_format = lru_cache(DateFormat)
