"""The entry point: runs a command beside its progress display, and ends the process."""

import gc
import io
import os
import sys
import threading
from typing import NoReturn

from arffmine import files

INTERRUPTED = 130
_SECONDS_BEFORE_PROGRESS = 0.6


def main() -> NoReturn:
    """Run the command line."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its unused threads is slow
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    _prepare_streams()
    # The command gets a thread of its own, so that Ctrl-C is heard during long native calls.
    command = _Command(daemon=True)
    try:
        command.start()
        command.join(_SECONDS_BEFORE_PROGRESS)
        if command.is_alive() and sys.stderr.isatty():
            from arffmine.cli.progress_bars import show_progress_of

            show_progress_of(command)
        while command.is_alive():
            command.join(0.1)
    except KeyboardInterrupt:
        files.discard_drafts()
        os.write(2, b"Interrupted.\n")
        os._exit(INTERRUPTED)  # a normal exit would wait for the native call
    gc.freeze()  # spares the interpreter a last collection
    sys.exit(command.status)


class _Command(threading.Thread):
    status: str | int | None = 70  # what an unforeseen exception leaves

    def run(self) -> None:
        from arffmine.cli.group import arffmine

        try:
            arffmine.main(prog_name="arffmine")
        except SystemExit as ending:
            self.status = ending.code


def _prepare_streams() -> None:
    """A pipe gets UTF-8 and LF everywhere; a console gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.isatty():
            stream.reconfigure(errors="replace")
        else:
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
