"""A Spark session for the length of one command."""

import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from arffmine import progress
from arffmine.errors import ArffmineError, OptionError
from arffmine.mining.spark import require_extra

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_MASTERS = ("local", "spark://", "k8s://", "yarn", "sc://")
_QUIET = f"-Dlog4j2.configurationFile={Path(__file__).with_name('log4j2.properties').as_uri()}"
_ON_THIS_MACHINE = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
}


@contextmanager
def started(master: str) -> Iterator["SparkSession"]:
    """A session on a master or a Spark Connect address. Spark's failures become our errors."""
    if not master.startswith(_MASTERS):
        raise OptionError(
            f"--spark takes local[2], spark://HOST:7077, yarn, k8s://HOST or sc://HOST; "
            f"not {master!r}."
        )
    require_extra()
    from py4j.protocol import Py4JError  # type: ignore[import-untyped]
    from pyspark.errors import PySparkException
    from pyspark.sql import SparkSession

    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")  # we use Arrow
    try:
        is_ours = SparkSession.getActiveSession() is None  # a caller's own session stays open
        with progress.task("Starting Spark"):
            session = _builder(master).getOrCreate()
        try:
            yield session
        finally:
            if is_ours:
                session.stop()
    except (PySparkException, Py4JError) as problem:
        raise ArffmineError(f"Spark failed on {master}: {_reason(problem)}") from problem


def _builder(master: str) -> "SparkSession.Builder":
    from pyspark.sql import SparkSession

    builder = SparkSession.Builder().appName("arffmine")
    builder.config("spark.sql.session.timeZone", "UTC")  # days end alike on every machine
    if master.startswith("sc://"):
        return builder.remote(master)
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=Path(home, "bin") if home else None):
        raise OptionError("Spark needs Java: install Java 17 or 21, or point JAVA_HOME at it.")
    builder.config("spark.ui.showConsoleProgress", "false")
    builder.config("spark.driver.defaultJavaOptions", _QUIET)
    if master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        builder.config(map=dict(_ON_THIS_MACHINE))
    return builder.master(master)


def _reason(problem: Exception) -> str:
    """The line that names Spark's error condition, or else the last before Java's stack trace."""
    text = str(problem).partition("\n\tat ")[0].partition("JVM stacktrace")[0].strip()
    named = re.search(r"\[[A-Z_.]{8,}\] .*", text)
    return (named[0] if named else text.rpartition("\n")[2].lstrip(": "))[:500]
