"""A path or standard input, as bytes and as text."""

import gzip
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Source:
    """Bytes to read, with the name that messages give them."""

    name: str
    content: bytes

    @classmethod
    def open(cls, path: str | Path) -> "Source":
        """`-` is standard input. Gzip is unpacked."""
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        if content.startswith(b"\x1f\x8b"):
            content = gzip.decompress(content)
        return cls("standard input" if path == "-" else str(path), content)
