"""Which columns of till lines name the receipt, going by the header's words."""

from arffmine.receipts import words
from arffmine.receipts.plan import ambiguous
from arffmine.receipts.sample import Column, Sample, holds_value


def keys_of(key: list[Column]) -> list[tuple[str, ...]]:
    """Each row's cells in these columns."""
    return list(zip(*(column.cells for column in key), strict=True))


def repeats(key: list[Column]) -> bool:
    """Whether two rows have the same key."""
    keys = [cells for cells in keys_of(key) if all(cells)]
    return len(set(keys)) < len(keys)


def named_key(sample: Sample, item: Column | None) -> list[Column]:
    """A receipt number, or else a customer's visit, a number of some kind, or a moment."""
    receipts = sample.with_role("receipt")
    receipts.sort(key=lambda c: (not c.is_grouped or c.runs < len(c.cells) / 100, -len(c.counts)))
    customer = sample.with_role("customer")
    customer = sorted(customer, key=lambda column: -len(column.counts))[:1]
    moment = sample.with_role("date")[:1] + sample.with_role("time")[:1]
    visits = [customer + moment, customer + moment[:1]] if customer and moment else []
    if moment and not customer and moment[-1].values[0].count(":"):
        visits = [sample.with_role("place")[:1] + moment]
    numbers = [[column] for column in sample.with_role("id") if not is_row_number(column)]
    if item is None and not receipts and len(sample.columns) > len(customer + moment) + 3:
        return []
    if receipts and (repeats(receipts[:1]) or is_filled_once(receipts[0])):
        return receipts[:1]
    if receipts:
        if not (sample.complete or receipts[0].is_rising):
            return receipts[:1]  # in a long, shuffled file the other lines come later
        if item and (visit := next((key for key in visits if repeats(key)), None)):
            raise ambiguous(
                (f"--id {receipts[0].option}", "each row is a basket of one item"),
                (" ".join(f"--id {c.option}" for c in visit), "rows that agree in these are one"),
            )
        others = [c for c in sample.with_role("") if c.shape == "text"]
        return receipts[:1] if item and not others else []
    if customer and visits and item and customer[0].is_grouped:
        _doubt_visits(customer, visits[-1])
    grouped = [key for key in numbers if key[0].is_grouped and not words.role(key[0].title[:-2])]
    fewest = 0.8 * len(set(keys_of(visits[-1]))) if visits else 0
    grouped = [key for key in grouped if len(key[0].counts) >= fewest]
    for key in [*grouped, *visits, *numbers, customer]:
        if key and (repeats(key) or is_filled_once(key[0]) or (item and not sample.complete)):
            return key
    return sample.with_role("id") if item and len(sample.columns) == 2 else []


def _doubt_visits(customer: list[Column], visit: list[Column]) -> None:
    """Ratings and clicks each have their own moment, and belong together by person."""
    rows = len(visit[0].cells)
    if len(set(keys_of(visit))) > 0.8 * rows and customer[0].runs < 0.5 * rows:
        raise ambiguous(
            (f"--id {customer[0].option}", "all the rows of a customer are one basket"),
            (" ".join(f"--id {c.option}" for c in visit), "each visit is a basket"),
        )


def is_row_number(column: Column) -> bool:
    """Whether the column just counts the rows."""
    return column.is_unique and column.is_rising and not is_filled_once(column)


def is_filled_once(column: Column) -> bool:
    """Whether only the first line of each receipt has its number, as merged cells leave it."""
    if not holds_value(column.cells[0]) or len(column.counts) < len(column.values):
        return False
    return len(column.cells) - len(column.values) > max(1, 0.2 * len(column.cells))
