"""What a user can say about how to read the input. Whatever is unsaid is recognised."""

from dataclasses import dataclass

LAYOUTS = ("baskets", "list", "lines", "matrix", "slots", "nominal")


@dataclass(frozen=True)
class ReadOptions:
    """The input options of every command, and the keywords of `arffmine.read`."""

    layout: str | None = None
    id: tuple[str, ...] = ()
    item: str | None = None
    quantity: str | None = None
    ignore: tuple[str, ...] = ()
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    discretize: int | None = None
