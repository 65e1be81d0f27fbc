"""Writing a file so that it is either whole or as it was before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

_drafts: set[Path] = set()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft beside `path`, which takes its place when the block ends without an error."""
    target = Path(path)
    if target.exists() and not target.is_file():  # a device or a pipe cannot be replaced
        with target.open("wb") as stream:
            yield stream
        return
    target = target.resolve()  # a link keeps pointing at the file
    draft = target.with_name(f".arffmine-{os.urandom(6).hex()}.part")
    _drafts.add(draft)
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as problem:
        if problem.filename in (None, str(draft)):
            problem.filename = os.fspath(path)
        raise
    finally:
        _discard(draft)


def discard_drafts() -> None:
    """Remove unfinished drafts, before the process ends in the middle of its work."""
    for draft in list(_drafts):
        _discard(draft)


def _discard(draft: Path) -> None:
    if draft.exists():
        draft.unlink(missing_ok=True)
    _drafts.discard(draft)
