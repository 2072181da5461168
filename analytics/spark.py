"""A Spark cluster for the commands that take `--spark MASTER`."""

from __future__ import annotations

import os
import pickle
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

from ..graph.batches import batched
from ..graph.errors import InputError, StoreError
from ..graph.progress import log

if TYPE_CHECKING:
    from pyspark import SparkContext

T = TypeVar("T")
U = TypeVar("U")

MASTER = re.compile(r"local(\[(\*|\d+)(, ?\d+)?\])?|local-cluster\[\d+, ?\d+, ?\d+\]|yarn|(spark|k8s)://\S+")
TASKS_PER_CORE = 2  # in one job of `spread`


@contextmanager
def cluster(master: str) -> Iterator[SparkContext]:
    """Give a Spark context, and stop it afterwards unless the program had one already.

    Spark's own exceptions are raised as StoreError.
    """
    if not MASTER.fullmatch(master):
        raise InputError(
            f"{master[:100]!r} is no Spark master. Give one such as local[*] or spark://host:7077."
        )
    if not find_spec("pyspark"):
        raise InputError("--spark needs PySpark. Install it with `pip install pyspark`.")
    from py4j.protocol import Py4JError
    from pyspark import SparkContext
    from pyspark.errors import PySparkException

    running = SparkContext._active_spark_context
    if running and running.master != master:
        raise InputError(
            f"This program already runs Spark on {running.master}. Name that master, or stop it."
        )
    context = None
    try:
        context = running or _start(master)
        yield context
    except (Py4JError, PySparkException) as error:
        raise StoreError(_explained(master, str(error), started=context is not None)) from error
    finally:
        if context and not running:
            context.stop()


def spread(context: SparkContext, work: Callable[[T], U], batches: Iterable[T]) -> Iterator[tuple[T, U]]:
    """Run `work` on the executors, and yield each batch with its result, in order.

    Only a few batches are held in memory at once.
    """
    from pyspark import cloudpickle

    # The function may hold a large model, so each executor gets it once, and not with each task.
    batches, shared = iter(batches), context.broadcast(cloudpickle.dumps(work))

    def run(batch: T) -> U:
        return _unpickled(shared.value)(batch)

    # Executors may still be joining, so their number is asked anew for each job.
    while wave := next(batched(batches, TASKS_PER_CORE * context.defaultParallelism), None):
        yield from zip(wave, context.parallelize(wave, len(wave)).map(run).collect(), strict=True)


@lru_cache(maxsize=1)
def _unpickled(work: bytes) -> Callable[[Any], Any]:
    return pickle.loads(work)  # on an executor, of what this program's own driver sent


def _start(master: str) -> SparkContext:
    from pyspark import SparkConf, SparkContext

    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise InputError(
            "Spark needs a full JDK, 17 or later; Neo4j's Java is not one. Install it, or set JAVA_HOME."
        )
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
    }
    if master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    log.info("Starting Spark on %s", master)
    return SparkContext(master, "Loregraph", conf=SparkConf().setAll(list(settings.items())))


def _explained(master: str, error: str, started: bool) -> str:
    if "JAVA_GATEWAY_EXITED" in error:
        return "Spark's Java did not start. Set JAVA_HOME to a full JDK, 17 or later."
    if "No module named" in error:
        return "Spark's executors lack Loregraph. Install it on each, and set PYSPARK_PYTHON."
    causes = re.findall(r"^(?::|Caused by:)? ?[\w.]+(?:Error|Exception): (.+)", error, re.MULTILINE)
    cause = (causes[-1] if causes else error.partition("\n")[0])[:300]
    what = "failed" if started else "did not start"
    return f"Spark {what} on {master} ({cause}). Check the cluster and its log."
