"""`Plan`: how a table is to be read. A plain value, decided from a sample and applied to all."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from shlex import quote
from typing import Any, TypeGuard

from arffmine.errors import InputError
from arffmine.receipts.names import some

LETTERS = "letters"  # as a list's separator: each letter is an item


@dataclass(frozen=True)
class Plan:
    """Columns are given by position, counted from 0."""

    layout: str
    names: tuple[str, ...] = ()  # of the columns; "column 3" where the table gives none
    titles: tuple[str, ...] = ()  # the header's own cells
    header: bool = False
    header_mark: int | None = None  # the column in which a repeat of the header shows
    width: int = 0  # but for baskets and slots, a row with more cells than this is an error
    skip: int = 0  # rows above the data, blank ones and the header included

    items: tuple[int, ...] = ()  # the columns that hold items, as do those past `names` in baskets
    unused: tuple[int, ...] = ()

    id: tuple[int, ...] = ()
    merge: bool = False  # rows with the same id are one basket
    fill_down: bool = False  # a blank id repeats the one above
    cancellations: bool = False  # C123 cancels an invoice
    # Receipt numbers may start again in each shop or on each day. Only the whole table can tell.
    places: tuple[int, ...] = ()
    day: int | None = None
    id_day: int | None = None  # the id column of which only the day counts

    quantity: int | None = None  # zero or less: not bought
    amount: int | None = None  # below zero: a return
    status: int | None = None  # says "return" or the like

    list_separator: str = ","  # inside a list cell; " " is any white space
    bracketed: bool = False  # list cells look like {a, b} or ['a', 'b']
    has_counts: bool = False  # names in lists look like "2 x tea"

    marks: tuple[str, ...] = ()  # a matrix's own ways to say "bought"
    only_ones: bool = False  # 1 is the single mark, and a stray number is no purchase
    blank_says_no: bool = False  # so a row with only its id is an empty basket
    transposed: bool = False  # a matrix with a row for each product

    notes: tuple[str, ...] = ()

    def but(self, **changes: Any) -> "Plan":
        """The same plan with some fields changed."""
        return replace(self, **changes)

    def named(self, columns: Iterable[int]) -> str:
        """These columns' names, for a message."""
        return " + ".join(self.names[column] for column in columns)

    def option(self, column: int) -> str:
        """How to name a column on the command line."""
        title = self.titles[column] if column < len(self.titles) else ""
        return quote(title) if title else str(column + 1)

    def telling(self) -> list[int]:
        """The columns whose cells show that a row is a total, a header or without a receipt."""
        own = [column for column in self.id if column not in (*self.places, self.day)]
        first = [0] if self.header and self.layout != "lines" else []
        return sorted(filter(_is_given, {*own, *first, self.header_mark}))

    def columns_read(self) -> set[int]:
        """All the columns that the plan looks at."""
        single = {self.day, self.quantity, self.amount, self.status}
        return {*self.items, *self.id, *self.places, *self.telling(), *filter(_is_given, single)}

    def describe(self) -> str:
        """The reading in words."""
        receipt = f", receipt = {self.named(self.id)}" if self.id else ""
        if self.layout == "lines":
            counted = "" if self.quantity is None else f", quantity = {self.names[self.quantity]}"
            text = f"till lines{receipt}, item = {self.named(self.items)}{counted}"
        elif self.layout == "list":
            text = f"a list in each row{receipt}, items = {self.named(self.items)}"
            text += " without their counts" * self.has_counts
        elif self.transposed:
            text = "a matrix with a row for each product"
        else:
            text = _PLAIN_DESCRIPTIONS[self.layout] + receipt
        if self.layout == "baskets":
            text += ", under a header" if self.header else ", no header"
        return text

    def unused_notes(self) -> tuple[str, ...]:
        """Name the columns that were passed over, where one might take them for items."""
        names = [self.names[column] for column in self.unused if column not in self.id]
        if self.layout in ("lines", "list") or not names:
            return ()
        return (f"left out the column{'s' * (len(names) > 1)} {some(names, 6)}",)


_PLAIN_DESCRIPTIONS = {
    "baskets": "one basket a line",
    "slots": "slot columns",
    "matrix": "a matrix with a column for each product",
    "nominal": "a nominal table, whose items are column=value",
}


def _is_given(column: int | None) -> TypeGuard[int]:
    return column is not None


def ambiguous(*readings: tuple[str, str]) -> InputError:
    """The error that offers each plausible reading with the options that pick it."""
    offers = "".join(f"\n  {options}\n      {meaning}" for options, meaning in readings)
    return InputError(f"This can be read in more than one way. Choose with:{offers}")
