"""`arffmine fpgrowth`: the report of Weka's FPGrowth."""

from pathlib import Path
from typing import Any

import click

from arffmine.cli.group import Command
from arffmine.cli.weka_options import file_options, print_report, read_table, weka_options
from arffmine.weka.flags import FPGROWTH_FLAGS
from arffmine.weka.options import FPGrowthOptions


@click.command(cls=Command)
@weka_options(FPGROWTH_FLAGS)
@file_options
def fpgrowth(
    file: str, words: list[str], run_info: bool, output: Path | None, reading: dict[str, Any]
) -> None:
    """Print the report of Weka's FPGrowth.

    Each attribute has one or two values, and gives one item. For -M, -U and -D, a value above 1
    is a number of rows.

    \b
    Example:
      arffmine fpgrowth shop.arff -N 10 -C 0.6
      arffmine fpgrowth receipts.csv -S -M 0.5 -rules Piwo
    """
    from arffmine.weka.fpgrowth import FPGrowthReport

    options = FPGrowthOptions.parse(words)
    report = FPGrowthReport(read_table(file, reading, output), options)
    print_report(report, run_info, output)
