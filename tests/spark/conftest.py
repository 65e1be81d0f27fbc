import os
import shutil
import sys
from importlib.util import find_spec

import pytest

ON_THIS_MACHINE = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.connect.grpc.binding.address": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    # These jobs end before Java's optimising compiler would repay its time.
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}


@pytest.fixture(scope="package")
def installed():
    """Skip without Spark, and keep it on this machine and in this Python."""
    if not find_spec("pyspark"):
        pytest.skip("no pyspark: pip install '.[spark]'")
    if not shutil.which("java") and "JAVA_HOME" not in os.environ:
        pytest.skip("no Java for Spark")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        yield


@pytest.fixture(scope="package")
def spark(installed):
    from pyspark.sql import SparkSession

    session = SparkSession.builder.master("local[2]").config(map=ON_THIS_MACHINE).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    yield session
    session.stop()
