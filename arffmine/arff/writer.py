"""Writing ARFF that comes back exactly as it was, in this reader and in Weka's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from arffmine.arff.attributes import Attribute
from arffmine.arff.block import Block
from arffmine.arff.dataset import Dataset, Values
from arffmine.arff.redirected import CHECK_LINE
from arffmine.arff.tokens import quote

_SPECIAL_NUMBERS = {"inf": "Infinity", "-inf": "-Infinity"}


def dataset_chunks(dataset: Dataset) -> Iterator[str]:
    """A dataset's text, piece by piece."""
    if dataset.description:
        for line in re.split(r"\r\n?|\n", dataset.description.replace("\0", "")):
            yield f"% {line}\n" if line else "%\n"
    yield header_text(dataset.relation, dataset.attributes)
    for lines in _lines(dataset.attributes, dataset.blocks()):
        yield "".join(f"{line}\n" for line in lines)


def header_text(relation: str, attributes: Sequence[Attribute], check: bool = False) -> str:
    """The lines from `@relation` to `@data`. `check` adds the comment that reveals garbling."""
    opening = f"@relation {quote(relation)}\n"
    declarations = "\n".join(attribute_lines(attributes))
    if check and not (opening.isascii() and declarations.isascii()):
        opening += CHECK_LINE
    return f"{opening}\n{declarations}\n\n@data\n"


def attribute_lines(attributes: Iterable[Attribute]) -> Iterator[str]:
    """The declarations of attributes."""
    types: dict[tuple[object, ...], str] = {}
    stripped_names = {""}
    for attribute in attributes:
        name = quote(attribute.name)
        # liac-arff strips every quote mark from a name's ends, and then refuses equal names.
        if name.strip("'\"") in stripped_names:
            name = "'" + "".join(map(_escaped, attribute.name)) + "'"
        stripped_names.add(name.strip("'\""))
        if attribute[1:] not in types:
            types[attribute[1:]] = _type_text(attribute)
        yield f"@attribute {name} {types[attribute[1:]]}"
        if attribute.type == "relational":
            yield from attribute_lines(attribute.attributes)
            yield f"@end {name}"


def _escaped(letter: str) -> str:
    return f"\\{ord(letter):03o}" if letter < "\x80" else f"\\{letter}"


def _type_text(attribute: Attribute) -> str:
    text = attribute.type
    if attribute.type == "nominal":
        text = "{" + ",".join(map(quote, attribute.labels)) + "}"
        # liac-arff takes the last quote mark that a space follows for the end of the name.
        text = re.sub("""(?<=['"])[ \xa0]""", lambda space: f"\\{ord(space[0]):03o}", text)
    elif attribute.type == "date":
        text = f"date {quote(attribute.date_format)}"
    return text if attribute.weight == 1 else f"{text} {{{number_text(attribute.weight)}}}"


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number.

    >>> number_text(3.0), number_text(0.1234567), number_text(1e-7)
    ('3', '0.1234567', '1e-07')
    """
    text = repr(float(number))
    return _SPECIAL_NUMBERS.get(text) or text.removesuffix(".0")


def _lines(attributes: Sequence[Attribute], blocks: Iterable[Block]) -> Iterator[list[str]]:
    """The lines of each block."""
    quoted = [one._replace(labels=tuple(map(quote, one.labels))) for one in attributes]
    values = Values(quoted)
    is_label = [attribute.type == "nominal" for attribute in attributes]

    def token(column: int, value: object) -> str:
        if isinstance(value, str):
            return value if is_label[column] else quote(value)
        if isinstance(value, float):
            return number_text(value)
        if isinstance(value, Block):
            return quote("\n".join(next(_lines(attributes[column].attributes, [value]))))
        return "?"

    for block in blocks:
        columns = block.columns.tolist()
        tokens = list(map(token, columns, values.of(block).tolist()))
        lines = []
        for (start, stop), sparse, weight in zip(
            pairwise(block.offsets.tolist()),
            block.sparse.tolist(),
            block.weights.tolist(),
            strict=True,
        ):
            line = _row(columns[start:stop], tokens[start:stop], sparse, len(attributes))
            lines.append(line if weight == 1 else f"{line},{{{number_text(weight)}}}")
        yield lines


def _row(columns: list[int], tokens: list[str], sparse: bool, width: int) -> str:
    if sparse:
        return "{" + ",".join(map("{} {}".format, columns, tokens)) + "}"
    if len(tokens) == width:
        return ",".join(tokens)
    cells = ["?"] * width
    for column, token in zip(columns, tokens, strict=True):
        cells[column] = token
    return ",".join(cells)
