"""`Attribute`: one column of an ARFF file."""

from typing import NamedTuple

NUMERIC_TYPES = ("numeric", "real", "integer")
DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"


class Attribute(NamedTuple):
    """A column's name and type.

    >>> Attribute("size", "nominal", ("small", "large")).kind, Attribute("price", "real").kind
    ('nominal', 'numeric')
    """

    name: str
    type: str  # nominal, numeric, real, integer, string, date or relational
    labels: tuple[str, ...] = ()
    date_format: str = DEFAULT_DATE_FORMAT
    attributes: "tuple[Attribute, ...]" = ()  # the columns inside a relational value
    weight: float = 1.0

    @property
    def kind(self) -> str:
        """The type, with real and integer as numeric: ARFF treats the three alike."""
        return "numeric" if self.type in NUMERIC_TYPES else self.type
