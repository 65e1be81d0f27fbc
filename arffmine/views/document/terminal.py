"""A document for rich to draw, wrapped to the terminal's width."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table as Grid
from rich.text import Text

from arffmine.views.document.model import (
    Document,
    Heading,
    Numbered,
    Paragraph,
    Picture,
    Result,
    Table,
    one_line,
)

_STYLES = {"plain": "", "good": "green", "bad": "red", "aside": "yellow"}


def renderables(document: Document) -> Iterator[RenderableType]:
    yield Text(one_line(document.title), "bold")
    for block in document.blocks:
        if not isinstance(block, Picture):
            yield Text()
        match block:
            case Heading(text):
                yield Rule(Text(one_line(text), "bold cyan"), align="left", style="dim")
            case Paragraph(text):
                yield Text(one_line(text))
            case Result(text):
                yield Text(one_line(text), "bold")
            case Numbered(entries):
                yield from (Text(f"{n}. {one_line(entry)}") for n, entry in enumerate(entries, 1))
            case Table():
                yield _grid(block)


def _grid(table: Table) -> Grid:
    header, *rows = table.texts(one_line)
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, title in enumerate(header):
        is_numeric = number in table.numeric
        grid.add_column(Text(title), justify="right" if is_numeric else "left", overflow="fold")
    for (*cells, last), row in zip(rows, table.rows, strict=True):
        grid.add_row(*map(Text, cells), Text(last, _STYLES[row.tone]))
    return grid
