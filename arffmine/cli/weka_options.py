"""What `associate` and `fpgrowth` share: Weka's flags as click options, input and output."""

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arffmine.cli.options import (
    INPUT_PATH,
    Command,
    Decorator,
    announce,
    input_options,
    output_option,
    refuse_to_overwrite,
    stacked,
)
from arffmine.cli.output import note, on_terminal, show, write
from arffmine.weka.flags import Flag

if TYPE_CHECKING:
    from arffmine.arff.nominal import NominalTable
    from arffmine.weka.report import Report


def weka_options(flags: Sequence[Flag]) -> Decorator:
    """Add the file and Weka's flags. The command gets `file`, and `words` as Weka would."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gather(file: str | None, training_file: str | None, **given: Any) -> Any:
            if (file is None) == (training_file is None):
                raise click.UsageError("Name one file to mine, as FILE or with -t FILE.")
            words = []
            for flag in flags:
                for value in given.pop(flag.field):
                    words += [flag.short, value] if flag.read else [flag.short]
            return command(file=file or training_file, words=words, **given)

        return stacked(
            click.argument("file", type=INPUT_PATH, required=False),
            click.option(
                "-t", "--training-file", type=INPUT_PATH, metavar="FILE", help="The same as FILE."
            ),
            *map(_option, flags),
            click.option("--run-info", is_flag=True, help="Begin with the Explorer's header."),
        )(gather)

    return decorate


def _option(flag: Flag) -> Decorator:
    kind: dict[str, Any] = {"metavar": flag.metavar} if flag.read else {"is_flag": True}
    return click.option(flag.short, flag.long, flag.field, multiple=True, help=flag.help, **kind)


file_options = stacked(output_option, input_options)


def read_table(file: str, reading: dict[str, Any], output: Path | None) -> "NominalTable":
    """Read a command's input. How is said only if there was something to work out."""
    from arffmine.reading import read_nominal

    refuse_to_overwrite(output, file)
    table = read_nominal(file, **reading)
    if table.reading.layout != "arff" or table.reading.notes:
        announce(table.reading)
    return table


def print_report(
    report: "Report", run_info: bool, output: Path | None, after: Iterable[str] = ()
) -> None:
    """Print a report, in colour on a terminal, and then its notes on standard error."""
    chunks = report.explorer_chunks() if run_info else report.chunks()
    if on_terminal(output):
        from arffmine.views.weka import coloured

        for part in coloured(chunks):
            write([part]) if isinstance(part, str) else show([part])
    else:
        write((chunk for part in (chunks, after) for chunk in part), output)
    for line in report.notes:
        note(f"Note: {line}")
