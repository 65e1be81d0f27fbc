"""Till lines: one row for each receipt and product."""

import re
from statistics import median

from arffmine import yesno
from arffmine.errors import InputError
from arffmine.receipts import words
from arffmine.receipts.layouts.baskets import shared_share
from arffmine.receipts.layouts.line_keys import (
    is_filled_once,
    is_row_number,
    keys_of,
    named_key,
    repeats,
)
from arffmine.receipts.names import some
from arffmine.receipts.plan import Plan, ambiguous
from arffmine.receipts.sample import Column, Sample
from arffmine.receipts.shapes import MOMENTS, quantity, stem

_ROWS_THAT_SETTLE = 6
_MOST_UNNAMED_COLUMNS = 12


def recognise(sample: Sample) -> Plan | None:
    """Find the columns of the receipt and of the product, by their names or by their shapes."""
    is_told = bool(sample.layout or sample.item or sample.quantity)
    if not is_told and (sample.is_overflowing or _has_slots(sample) or _is_mostly_marks(sample)):
        return None
    item = sample.item or _named_item(sample)
    key = sample.id or named_key(sample, item) or _key_by_shape(sample, item, is_told)
    if key and not item:
        item = _item_by_shape(sample, key, is_told)
        if item and not (is_told or sample.id or key[0].role) and _may_be_swapped(key[0], item):
            raise ambiguous(*(_as_lines(*pair) for pair in [(item, key[0]), (key[0], item)]))
    if key and item:
        return _plan(sample, key, item)
    if not is_told:
        return None
    wanted = " and ".join(["--id"] * (not key) + ["--item"] * (not item))
    names = some((column.name for column in sample.all_columns), 12)
    raise InputError(f"Till lines need a receipt and a product. Give {wanted}, from {names}.")


def _may_be_swapped(key: Column, item: Column) -> bool:
    """Whether these could as well be lines in the order of their products."""
    return item.index < key.index and item.shape == "integer"


def _as_lines(key: Column, item: Column) -> tuple[str, str]:
    meaning = f"till lines, with the receipt {key.values[0]!r} and the item {item.values[0]!r}"
    return f"--id {key.option} --item {item.option}", meaning


def _is_mostly_marks(sample: Sample) -> bool:
    """Whether this is rather a matrix, among whose products may be "baby products"."""
    columns = sample.columns[:100]
    marked = sum(_is_marks(column) or _is_sparse(column) for column in columns)
    return marked > max(3, 0.6 * len(columns)) and not any(
        column.shape == "text" and not _is_marks(column) for column in sample.with_role("item")
    )


def _is_sparse(column: Column) -> bool:
    """Whether the column has the blanks and zeros of one product's quantities."""
    if not column.is_numeric:
        return False
    bought = sum(count for value, count in column.counts.items() if quantity(value) > 0)
    return bought < 0.75 * len(column.cells) and len(column.counts) < 50


def _has_slots(sample: Sample) -> bool:
    named = [c for c in sample.columns if c.role == "item" or c.title.isdigit()]
    numbered = [column for column in named if re.search(r"\d", column.title)]
    if len(numbered) > 1 and numbered[0].is_numeric and numbered[1].shape == "text":
        return False  # pandas numbers the columns of till lines too
    return len(numbered) > 1 or (len(named) > 1 and len({c.title for c in named}) == 1)


def _is_marks(column: Column) -> bool:
    return len(column.counts) <= 2 and all(yesno.meaning(v) is not None for v in column.counts)


def _named_item(sample: Sample) -> Column | None:
    """The product's name before its code, and either before its category."""
    marked = sum(map(_is_marks, sample.columns[:100]))

    def merit(column: Column) -> tuple[int, ...]:
        is_code = words.is_code(column.title) or column.shape == "integer"
        is_sparse = len(column.values) < len(column.cells) / 2
        is_prose = median(map(len, column.counts)) > 60
        return not is_sparse, not is_prose, not is_code, column.role == "item", len(column.counts)

    fitting = [c for c in sample.with_role("item", "name") if not _is_marks(c) or marked < 2]
    fitting = [c for c in fitting if not _is_sparse(c) or len(sample.columns) < 3]
    coded = [column for column in fitting if column.role == "item"]
    fitting = [c for c in fitting if c in coded or not coded or _follows(c, coded[0])]
    return max(fitting, key=merit, default=None)


def _follows(column: Column, leader: Column) -> bool:
    """Whether the leader's value nearly settles this column's."""
    pairs = {pair for pair in zip(leader.cells, column.cells, strict=True) if all(pair)}
    return len(pairs) <= 1.1 * len(leader.counts) and len(column.counts) > len(leader.counts) / 2


def _key_by_shape(sample: Sample, item: Column | None, is_told: bool) -> list[Column]:
    """The column of numbers or codes that cuts the rows into the most groups."""
    filled = [column for column in sample.columns if column.values and column is not item]
    rows = len(sample.rows)
    if not sample.has_header and not is_told and not _may_be_lines(sample, filled):
        return []
    unnamed = [column for column in filled if column.role in ("", "id", "customer", *MOMENTS)]
    numbered = [c for c in unnamed if c.shape in ("integer", "code", "date") and not _is_marks(c)]
    grouped = [
        column
        for column in (unnamed if item and _is_sure(item) else numbered)
        if (column.is_grouped or is_filled_once(column)) and column.runs > max(1, rows / 300)
        if column.shape != "decimal" and (is_told or not item or _lists_once(column, item))
    ]
    if grouped:
        best = max(grouped, key=lambda column: (column.shape != "date", column.runs))
        # A quantity or an age comes in runs by chance, and a sorted table by design.
        is_slot = (
            shared_share([column for column in filled[:10] if column.shape == best.shape]) > 0.3
        )
        if is_filled_once(best) and (is_slot or best.index > 1):
            return []
        if best.index < 3 or best.runs > 4 or item:
            return [best]
    plain = [column for column in filled if column.shape != "decimal"]
    plain = [column for column in plain if column.role not in ("quantity", "money", *MOMENTS)]
    plain = [column for column in plain if column.title or not is_row_number(column) or is_told]
    if len(plain) + bool(item) > 3 and not is_told:
        return []
    for column in plain[:1] if item is None or len(plain) == 1 else ():
        is_likely = column in numbered or is_told
        is_likely = is_likely or bool(item and _is_sure(item) and _lists_once(column, item))
        if is_likely and (repeats([column]) or is_told or not sample.complete):
            return [column]
    return []


def _lists_once(key: Column, item: Column) -> bool:
    """Whether most items come once in a group, unlike the values of a sorted nominal table."""
    pairs = keys_of([key, item])
    return len(set(pairs)) > len(pairs) / 2 or is_filled_once(key)


def _is_sure(item: Column) -> bool:
    """Whether the name promises a product, and not just a name of something."""
    return item.role != "name"


def _may_be_lines(sample: Sample, filled: list[Column]) -> bool:
    """Whether rows without a header are a table with a purpose for each column."""
    rows = len(sample.rows)
    if rows < 3 or not 2 <= len(filled) <= _MOST_UNNAMED_COLUMNS:
        return False
    if sum(len(row) > filled[-1].index for row in sample.rows) < 0.9 * rows:
        return False
    first, second = filled[:2]
    texts = [column for column in filled if column.shape == "text"]
    if shared_share(texts) > 0.2:
        return False
    if not texts and len({(c.shape, stem(c.values[0])) for c in filled}) == 1:
        return _are_numbered_lines(sample, filled)
    are_names = len(texts) == len(filled) == 2 and first.is_grouped and len(first.counts) > 2
    if are_names and len(set(keys_of(filled))) == rows >= _ROWS_THAT_SETTLE:
        _ask(first, second)
    return len(texts) < len(filled)


def _are_numbered_lines(sample: Sample, filled: list[Column]) -> bool:
    """Receipts and products are both numbers, so the rows could be short baskets too."""
    first, rows = filled[0], len(sample.rows)
    is_varied = len(set(keys_of(filled))) > 0.8 * rows
    if len(filled) > 5 or not is_varied:
        return False
    if first.is_grouped and len(first.counts) > 2 and rows >= _ROWS_THAT_SETTLE * (len(filled) - 1):
        return True
    others = {value for column in filled[1:] for value in column.counts}
    is_apart = others.isdisjoint(first.counts) and len(first.counts) > 1 and not first.is_unique
    if len(filled) == 2 and rows > 3 and (is_apart or rows > 50):
        _ask(first, filled[1])
    if is_apart and len(first.counts) > 10:
        _ask(first, max(filled[1:], key=lambda column: len(column.counts)))
    return False


def _ask(key: Column, item: Column) -> None:
    raise ambiguous(
        _as_lines(key, item), ("--layout baskets", "each row is a basket, and each cell an item")
    )


def _item_by_shape(sample: Sample, key: list[Column], is_told: bool) -> Column | None:
    """The column that changes from line to line of a receipt, and recurs in other receipts."""
    keys = keys_of(key)
    is_named = is_told or bool(sample.id) or key[0].role == "receipt"
    if is_filled_once(key[0]):
        keys = _filled_down(keys)
    receipts = len(set(keys))
    fitting = []
    for column in sample.columns:
        if column in key or not column.values or column.role not in ("", "id", "category"):
            continue
        if column.shape in ("decimal", *MOMENTS) or (_is_marks(column) and len(sample.columns) > 2):
            continue
        pairs = len(set(zip(keys, column.cells, strict=True)))
        changes = pairs - receipts >= (0.3 if is_named else 0.6) * (len(keys) - receipts)
        if changes and not (is_row_number(column) and column.shape == "integer" and pairs > 5):
            fitting.append(column)
    if len(fitting) > 1 and shared_share([c for c in fitting if c.shape == "text"]) > 0.2:
        return None  # slots
    if len(fitting) > 3 and not any(column.shape == "text" for column in fitting):
        return None  # a matrix of quantities
    if receipts == len(keys) and not is_told:
        is_shuffled = not sample.complete and not key[0].is_rising
        if not is_shuffled or sum(column.shape == "text" for column in fitting) > 1:
            return None
    texts = [column for column in fitting if column.shape != "integer"]
    texts = [column for column in texts if column.shape == "text"] or texts
    codes = [column for column in fitting if median(map(quantity, column.values)) > 5]
    ranked = sorted(texts or codes or fitting, key=lambda column: -len(column.counts))
    if not ranked or (len(ranked[0].counts) < 3 and not is_named and len(sample.columns) > 2):
        return None
    for rival in ranked[1:]:
        settled = len(set(keys_of([ranked[0], rival]))) <= 1.1 * len(ranked[0].counts)
        if not settled and len(rival.counts) > len(ranked[0].counts) / 2:
            if not is_named and (sample.has_header or texts):
                return None
            raise ambiguous(
                *((f"--item {c.option}", f"till lines of {some(c.counts)}") for c in ranked[:3]),
                ("--layout nominal", "each row is a basket of column=value items")
                if sample.has_header
                else ("--layout baskets", "each row is a basket"),
            )
    return ranked[0]


def _filled_down(keys: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    filled = keys[:1]
    for cells in keys[1:]:
        filled.append(cells if any(cells) else filled[-1])
    return filled


def _plan(sample: Sample, key: list[Column], item: Column) -> Plan:
    rest = [column for column in sample.columns if column not in (*key, item) and column.values]
    counted = sample.quantity or _quantity(rest, item)
    amounts = [column for column in rest if column.role == "money" and column.is_numeric]
    amounts = [c for c in amounts if not re.search("(?i)disc|rabat|profit|tax|vat", c.title)]
    amounts += [c for c in rest if not c.role and c.shape == "decimal" and not c.title]
    status = next(filter(_tells_returns, rest), None)
    numbers = [value for value in key[0].counts if re.fullmatch(r"C?\d+", value)]
    digits = sum(map(str.isdigit, numbers))
    return sample.plan("lines", [item], key).but(
        quantity=counted and counted.index,
        amount=amounts[-1].index if amounts and not counted else None,
        status=status and status.index,
        fill_down=is_filled_once(key[0]),
        cancellations="invoice" in key[0].title.lower() and digits > len(key[0].counts) / 2,
    )


def _quantity(columns: list[Column], item: Column) -> Column | None:
    """The column named so, or else one of small whole numbers that are rarely below 1."""
    named = [column for column in columns if column.role == "quantity"]
    named += [c for c in columns if yesno.meaning(c.title) and len(c.title) > 4 and _is_marks(c)]
    for column in named:
        if column.is_numeric and not any(quantity(value) > 0 for value in column.counts):
            continue
        return column
    small = []
    for column in columns:
        if not column.role and column.shape == "integer" and not is_row_number(column):
            sizes = list(map(quantity, column.values))
            if 0 < median(sizes) <= 12 and sizes.count(0) <= len(sizes) / 50:
                small.append(column)
    return min(small, key=lambda column: abs(column.index - item.index), default=None)


def _tells_returns(column: Column) -> bool:
    if column.role == "return":
        return _is_marks(column)
    is_status = re.search("(?i)status|typ|tipo|rodzaj|тип", column.title) and column.role == "other"
    has_returns = len(column.counts) < 8 and any(map(words.RETURN.fullmatch, column.counts))
    return has_returns or bool(is_status)
