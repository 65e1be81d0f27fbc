"""How text becomes rows of cells: separators and quotes, or the notations that people type."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from arffmine.errors import InputError, OptionError
from arffmine.receipts import words
from arffmine.receipts.layouts.listed import QUOTED, words_are_items
from arffmine.receipts.names import some
from arffmine.receipts.plan import ambiguous
from arffmine.receipts.shapes import MOMENTS, shape

_SEPARATORS = "\t;|,"  # the earlier, the less often it is part of a name
_SPELLED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
_LINES_LOOKED_AT = 200
_MOST_HEADINGS = 3

_RULE = re.compile(r"\s*[|+]?\s*:?[-=]{2,}[-=:+|\s]*|\s*\|[-:|\s]*-[-:|\s]*")
_CLOSED = r"""(?:[^][{}'"]|(?<=\w)['"]|""" + QUOTED + ")*+"
_BRACKETS = re.compile(rf"\{{{_CLOSED}\}}|\[{_CLOSED}\]")
_PARENTHESES = re.compile(r"\([^()]*\)")
_NUMBER = r"(?:[^\W\d]{1,12} ?[-_#]?|#)?\d+"
_LABELLED = re.compile(
    rf"\s*(?:({_NUMBER})(?:[.)]\s+|\s*(?:[:=]|[-–—]\s|->|→)\s*|\s+|\s*$)|([^,;:\t\"]{{1,40}}):(?!\d\d)\s*)(.*)"
)

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    """`style` is csv, wrapped (each CSV line in quotes), markdown, brackets or labelled."""

    separator: str = ","  # " " is any white space
    style: str = "csv"
    headings: int = 0  # in a typed style, the first lines that are not data

    def rows(self, text: str, line: int = 1) -> list[list[str]]:
        """The cells of whole lines of text, the first of which has this number."""
        if self.style in ("csv", "wrapped"):
            rows = _separated(text, self.separator, line)
            if self.style == "csv":
                return rows
            return [_one_line(",".join(row), self.separator, line) for row in rows]
        lines = enumerate(_lines(_unbroken(text) if self.style == "brackets" else text), line)
        return [row for number, text in lines for row in self._typed(text, number)]

    @property
    def has_lists(self) -> bool:
        """Whether each row is a label and a list, with no header."""
        return self.style in _TYPED

    def notes(self, text: str) -> tuple[str, ...]:
        """Name the headings of text that starts like this."""
        lines = text.split("\n", self.headings)[: self.headings]
        headings = [line.strip() for line in lines if re.search(r"\w", line)]
        return (f"skipped {some(headings, 1)} above the data",) if headings else ()

    def _typed(self, text: str, number: int) -> Iterator[list[str]]:
        if not text.strip() or number <= self.headings or _RULE.fullmatch(text):
            yield []
        elif self.style == "markdown":
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\s*\||(?<!\\)\|\s*$", "", text))
            yield [re.sub(r"^(\*\*|`)(.*)\1$", r"\2", c.strip()).replace("\\|", "|") for c in cells]
        elif (rows := _TYPED[self.style](text)) is not None:
            yield from rows or [[]]
        else:
            raise InputError(
                f"{text.strip()[:60]!r} is not written like the other baskets. "
                "Correct it or delete it.",
                line=number,
            )


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def _separated(text: str, separator: str, line: int) -> list[list[str]]:
    if '"' not in text:
        split_at = None if separator == " " else separator
        return [row.split(split_at) for row in _lines(text)]
    try:
        if separator != " ":
            stream = io.StringIO(text)
            return list(csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # text after a closing quote, or a quote left open: go line by line
        pass
    return [_one_line(row, separator, number) for number, row in enumerate(_lines(text), line)]


def _one_line(text: str, separator: str, number: int) -> list[str]:
    if separator == " ":
        text = " ".join(text.split())
    reader = csv.reader([text.replace("\n", " "), ""], delimiter=separator, skipinitialspace=True)
    row = next(reader)
    if reader.line_num > 1:
        raise InputError(
            "A quote opens here and does not close. Close it, or double it if it is part of a "
            "name. The file may have been cut off.",
            line=number,
        )
    return row


def _labelled(text: str) -> list[list[str]] | None:
    """`T100: I1, I2` or `1000 tea, jam`, as a label and a list."""
    found = _LABELLED.fullmatch(text)
    if not found or found[3].startswith((",", ";", "|")):
        return None
    return [[found[1] or found[2], found[3].rstrip()]]


def _bracketed(text: str) -> list[list[str]] | None:
    """Each `{a, b}` or `['a', 'b']` of a line, after its label if it has one."""
    rows, end = [], 0
    text = re.sub(r"^\s*\[(\d+)\](?=\s*\{)", r"\1", text)  # as R numbers what it prints
    for found in list(_BRACKETS.finditer(text)) or _PARENTHESES.finditer(text):
        before = text[end : found.start()]
        is_name = before.rstrip().endswith(("[", "{"))  # `baskets = [[`
        label = "" if is_name else re.sub(r"(frozen)?set\($", "", before).strip(' \t,;:=.()"-–>→')
        if re.search(r"[,;|\t\[\]{}]", label) or len(label) > 40:
            return None
        rows.append([label, found[0]])
        end = found.end()
    return rows if re.fullmatch(r'(\w+ ?= ?)?[\s,;.()"\[\]{}]*', text[end:]) else None


def _bulleted(text: str) -> list[list[str]] | None:
    found = re.fullmatch(r"\s*[-*•–]\s+(.*)", text)
    return found and (_bracketed(found[1]) or _labelled(found[1]) or [["", found[1]]])


def _unbroken(text: str) -> str:
    """The text with each bracketed list on one line, and as many lines as before."""
    return _BRACKETS.sub(lambda one: one[0].replace("\n", " ") + "\n" * one[0].count("\n"), text)


_TYPED = {"brackets": _bracketed, "labelled": _labelled, "bullets": _bulleted}


def sniff(text: str, given: str | None) -> Dialect:
    """The dialect of text that starts like this.

    >>> sniff("no;items\\n1;tea, jam\\n", None).separator, sniff("T1: a, b\\nT2: b", None).style
    (';', 'labelled')
    """
    if given is not None:
        separator = _SPELLED.get(given.lower(), given)
        if len(separator) != 1 or separator in '"\r\n\0':
            raise OptionError(f"--separator takes one character, tab or space, not {given!r}.")
        return Dialect(separator)
    if told := re.match(r'"?sep=([^\w"\n])"?\W*\n', text):
        return Dialect(told[1])
    lines = [line[:20_000] for line in text.split("\n", _LINES_LOOKED_AT)[:_LINES_LOOKED_AT]]
    filled = [line for line in lines if line.strip()]
    piped = sum("|" in line for line in filled)
    if piped and (any(map(_RULE.fullmatch, filled)) or all(t.lstrip()[0] == "|" for t in filled)):
        if piped >= len(filled) / 3:
            return Dialect("|", "markdown")
    return _typed_dialect(lines) or _separated_dialect(filled)


def _typed_dialect(lines: list[str]) -> Dialect | None:
    for style, parse in _TYPED.items():
        whole = _unbroken("\n".join(lines)).split("\n") if style == "brackets" else lines
        numbered = [(n, t) for n, t in enumerate(whole) if t.strip() and not _RULE.fullmatch(t)]
        parsed = [(number, parse(line)) for number, line in numbered]
        first = next((at for at, (_, rows) in enumerate(parsed) if rows), len(parsed))
        if style == "labelled":  # `Receipts:` and `TID: Items` are headings too
            numbers = (
                at
                for at, (_, rows) in enumerate(parsed)
                if rows and not words.role(rows[0][0]) or rows and rows[0][0][-1].isdigit()
            )
            first = next(numbers, first)
        rows = [row for _, found in parsed[first:] for row in found or ()]
        misfits = sum(found is None for _, found in parsed[first:])
        if not rows or first > _MOST_HEADINGS or misfits > len(rows) / 4:
            continue
        headings = [line for _, line in numbered[:first]]
        items = {item.strip() for row in rows for item in re.split("[,;]", row[1])}
        if any(piece.strip() in items - {""} for line in headings for piece in line.split(",")):
            continue
        data = [line for _, line in numbered[first:]]
        check = _are_labelled if style == "labelled" else _are_bracketed
        if style == "bullets" or check(rows, data, headings):
            return Dialect(",", style, parsed[first][0])
    return None


def _are_bracketed(rows: list[list[str]], lines: list[str], headings: list[str]) -> bool:
    """Lists in quoted cells are ordinary CSV, and `tea (green)` is a name."""
    if any(re.search(r'(^|[,;\t])"(\w+\()?[\[{(]', line) for line in lines + headings):
        return False
    labels = [label for label, _ in rows if label]
    return len(set(labels)) == len(labels) and (
        rows[0][1][0] != "(" or all(shape(label) != "text" for label in labels)
    )


def _are_labelled(rows: list[list[str]], lines: list[str], headings: list[str]) -> bool:
    if len(rows) < 2 and not headings and ":" not in lines[0]:
        return False
    if any(shape(re.split("[,;\t]", line)[0].strip()) in MOMENTS for line in lines):
        return False
    if all(re.match(r"[^\s,]*\t", line) for line in lines + headings):
        return False
    labels, lists = {label for label, _ in rows}, [listed for _, listed in rows]
    if len(labels) < 0.8 * len(rows):  # till lines such as `12 whole milk`
        is_plain = not any(re.search("[,;|\t]", listed) for listed in lists)
        is_named = all(map(str.isdigit, labels)) and not any(t[:1].isdigit() for t in lists)
        return is_plain and is_named and not words_are_items(lists)
    if any(re.search("[,;]", line) for line in headings) and len(_widths(lines + headings)) == 1:
        return False
    if all(re.match(r"[^,;]*?(:|\d[.)]\s|\s[-–—=→])", line) for line in lines):
        return all(label[-1].isdigit() for label in labels) or not any(": " in t for t in lists)
    used = {word for listed in lists for word in re.split(r"[,;\s]+", listed)}
    is_apart = len(labels & used) < len(labels) / 2 or all(
        re.match(r"\d+\s+\d+,", t) for t in lines[:1]
    )
    is_ragged = bool(headings) and len({len(listed.split()) for listed in lists}) > 1
    return is_apart and (is_ragged or any(re.search("[,;]", listed) for listed in lists))


def _widths(lines: list[str], separator: str = ",") -> Counter[int]:
    return Counter(re.sub('"[^"]*"', "", line).count(separator) + 1 for line in lines)


def _separated_dialect(lines: list[str]) -> Dialect:
    lines = [line for line in lines if not line.startswith(("# ", "% ", "@"))] or lines
    # A quoted cell may hold line breaks.
    records = re.sub(r'(?<![^\n,;|\t ])"[^"]*"(?![^\n,;|\t "])', '""', "\n".join(lines)).split("\n")
    records = [record.strip(" ") for record in records]
    merits = {mark: _merit(records, mark) for mark in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    if merits[best] > 0.02 and not _is_spaced(records, best):
        return Dialect(best)
    if sum(record == '""' for record in records) > len(records) / 2:
        inner = [line.strip().removeprefix('"').removesuffix('"') for line in lines]
        inside = _separated_dialect([line.replace('""', "'").replace('"', "'") for line in inner])
        return Dialect(inside.separator, "wrapped") if inside.separator != " " else Dialect()
    for mark in "、，；":
        if sum(mark in record for record in records) > len(records) / 3:
            return Dialect(mark)
    spaced = sum(len(record.split()) > 1 for record in records)
    if not spaced:
        return Dialect(best if merits[best] else " " if records[0].isdigit() else ",")
    widths = Counter(len(record.split()) for record in records)
    is_table = len(records) > 2 and widths.most_common(1)[0][1] >= len(records) - 1
    is_numbered = sum(shape(record.split()[0]) != "text" for record in records if record.split())
    if is_table or is_numbered > 0.6 * len(records) or words_are_items(records):
        return Dialect(" ")
    raise ambiguous(
        ("--separator space", f"each word of {max(records[:20], key=len)[:60]!r} is an item"),
        ("--separator comma", "each line is one item"),
    )


def _is_spaced(records: list[str], mark: str) -> bool:
    """Whether the mark is only in a title, above rows of numbers with spaces between them."""
    plain = [record for record in records if mark not in record]
    return (
        len(plain) > 0.7 * len(records)
        and all(re.fullmatch(r"\d+( +\d+)*", r) for r in plain)
        and any(" " in r for r in plain)
    )


def _merit(records: list[str], mark: str) -> float:
    """How much of the text the mark cuts up, and how evenly."""
    counts = [record.count(mark) for record in records]
    cut = [count for count in counts if count]
    if not cut:
        return 0
    coverage = len(cut) / len(records)
    evenness = Counter(cut).most_common(1)[0][1] / len(records)
    if mark == "," and not any(re.search(r"\D,|,\D", record) for record in records):
        if any(other in record for record in records[-3:] for other in "\t;"):
            return coverage / 4  # decimal commas
    is_first = mark in records[0]
    return coverage * (1 if mark == "," else 1.6) + (evenness if evenness > 0.7 else 0) * (
        1 + is_first
    )
