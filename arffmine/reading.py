"""`read`: any input that arffmine takes, as baskets."""

import csv
import os
from typing import Any

from arffmine.baskets import Baskets
from arffmine.sources import Source


def read(data: Any, **options: Any) -> Baskets:
    """Read a file with one basket a line, or lists of items."""
    if isinstance(data, Baskets):
        return data
    if isinstance(data, str | os.PathLike):
        data = csv.reader(Source.open(os.fspath(data)).content.decode().splitlines())
    return Baskets.from_names(map(str, basket) for basket in data)
