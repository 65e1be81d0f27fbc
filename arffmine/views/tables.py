"""Itemsets and rules for people: aligned lines in a pipe, a table on a terminal."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from arffmine.mining.itemsets import Itemsets
from arffmine.mining.rules import Rules
from arffmine.wording import percent

if TYPE_CHECKING:
    from rich.table import Table

MOST_TABLE_ROWS = 1000  # beyond this, drawing a table takes longer than it is worth


class _Column(NamedTuple):
    title: str
    width: int
    cells: Callable[..., list[str]]  # of a block of the result


def as_lines(result: Itemsets | Rules, extra_measure: str | None = None) -> Iterator[str]:
    """A heading and a line for each row. The items come last, so no line is ever cut."""
    if not result:
        return
    columns = _columns(result, extra_measure)
    line = "".join(f"{{:>{column.width}}}  " for column in columns) + "{}\n"
    yield line.format(*(column.title for column in columns), result.noun)
    for block in result.blocks():
        cells = [column.cells(block) for column in columns]
        if isinstance(block, Rules):
            texts = map(
                "if {} then {}".format, *map(_lists, (block.antecedents, block.consequents))
            )
        else:
            texts = map("{{{}}}".format, _lists(block))
        yield "".join(map(line.format, *cells, texts))


def as_table(result: Itemsets | Rules, extra_measure: str | None = None) -> "Table":
    """The same cells, with the items first and folded to fit."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    columns = _columns(result, extra_measure)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(result.noun, overflow="fold")
    for column in columns:
        table.add_column(column.title, justify="right", no_wrap=True)
    if isinstance(result, Rules):
        texts = [
            Text.assemble(("if ", "dim"), (left, "cyan"), (" then ", "dim"), (right, "bold green"))
            for left, right in zip(
                _lists(result.antecedents), _lists(result.consequents), strict=True
            )
        ]
    else:
        texts = [
            Text.assemble(("{", "dim"), (names, "cyan"), ("}", "dim")) for names in _lists(result)
        ]
    for text, *cells in zip(texts, *(column.cells(result) for column in columns), strict=True):
        table.add_row(text, *cells)
    return table


def _columns(result: Itemsets | Rules, extra_measure: str | None) -> list[_Column]:
    total = result.basket_count
    # Three significant digits need one more place for each zero after the point.
    share_width = len("66.7%") + max(0, len(str((total - 1) // int(result.counts.min()))) - 2)
    fraction_width = 2 * len(str(total)) + 1

    @lru_cache(1 << 16)
    def fraction(count: int, out_of: int, width: int) -> str:
        return f"{count}/{out_of} {percent(count / out_of):>{width}}"

    def supports(block: Itemsets | Rules) -> list[str]:
        return [fraction(count, total, share_width) for count in block.counts.tolist()]

    def confidences(block: Rules) -> list[str]:
        both, left = (column.tolist() for column in block.contingency[:2])
        return [fraction(*pair, len("66.7%")) for pair in zip(both, left, strict=True)]

    def measure(name: str, digits: int) -> _Column:
        def cells(block: Rules) -> list[str]:
            return [f"{value:.{digits}f}" for value in block.measure(name).tolist()]

        return _Column(name, max(len(name), digits + 4), cells)

    columns = [_Column("support", fraction_width + 1 + share_width, supports)]
    if isinstance(result, Rules):
        confidence_width = max(len("confidence"), fraction_width + len(" 66.7%"))
        columns += [_Column("confidence", confidence_width, confidences), measure("lift", 2)]
        if extra_measure not in (None, "size", "support", "confidence", "lift"):
            columns.append(measure(str(extra_measure), 4))
    return columns


def _lists(itemsets: Itemsets) -> Iterator[str]:
    """Each itemset on one line."""
    return (", ".join(names).replace("\n", "\\n") for names in itemsets.names())
