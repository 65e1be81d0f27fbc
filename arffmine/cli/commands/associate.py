"""`arffmine associate`: the report of Weka's Apriori."""

from pathlib import Path
from typing import Any

import click

from arffmine.cli.group import Command
from arffmine.cli.weka_options import (
    file_options,
    print_report,
    read_table,
    typed_input,
    weka_options,
)
from arffmine.weka.flags import APRIORI_FLAGS
from arffmine.weka.options import AprioriOptions


@click.command(cls=Command)
@weka_options(APRIORI_FLAGS)
@click.option("--why", is_flag=True, help="After the report, explain why it came out so.")
@file_options
def associate(
    file: str,
    words: list[str],
    run_info: bool,
    why: bool,
    output: Path | None,
    reading: dict[str, Any],
) -> None:
    """Print the report of Weka's Apriori.

    Like Weka, it lowers the support from 95% in steps of -D until it has -N rules or reaches -M.
    For every rule at one exact support, use `arffmine rules`.

    \b
    Example:
      arffmine associate shop.arff -N 10 -C 0.6
      arffmine associate receipts.csv --why
    """
    from arffmine.weka.apriori import AprioriReport

    options = AprioriOptions.parse(words)
    report = AprioriReport(read_table(file, reading, output), options)
    explanation = None
    if why:
        from arffmine.views.weka_why import why_document

        explanation = why_document(report, typed_input(file, reading))
    print_report(report, run_info, output, explanation)
