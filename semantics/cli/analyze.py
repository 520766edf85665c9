"""`semantics analyze`."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import partial

from semantics.cli.inputs import Inputs, add_input_options
from semantics.cli.options import add_rule_options, engine_of
from semantics.engine import MOST_JOBS
from semantics.errors import InputError, SemanticsError, missing_extra
from semantics.formats.output import FORMATS, render, writer
from semantics.readings.batches import batches
from semantics.runtime.collector import collect_seldom
from semantics.settings import LESK_FORMS, PARSERS


def configure(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add = parser.add_argument
    add("--format", choices=FORMATS, default="table")
    add("--explain", action="store_true", help="show cues, hypernym paths and overlapping words")
    add("--jobs", type=int, default=1, metavar="N", help="worker processes")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://host:8786")
    add("--readings", type=int, metavar="K", help="keep K readings, however unlikely")
    add("--parser", choices=PARSERS, default="chart", help="earley: list every parse")
    add("--lesk", choices=LESK_FORMS, default="extended", help="the form of gloss overlap")
    add_rule_options(parser)


def run(options: Namespace) -> None:
    collect_seldom()
    inputs, layout = Inputs(options), FORMATS[options.format]
    names = ("lang", "readings", "parser", "lesk")
    engine = engine_of(options, **{name: getattr(options, name) for name in names})
    with _cluster(options.scheduler, options.jobs) as (executor, jobs):
        work = batches(inputs.segments(engine), inputs.is_waiting if jobs == 1 else bool)
        results = engine.map(partial(render, options.format, options.explain), work, jobs, executor)
        first = next(results, "")  # so that input that fails at once leaves no output
        if not first and options.format == "table":
            print("semantics: the input has no words", file=sys.stderr)
        print(writer(layout.opening)(), first, sep="", end="", flush=True)
        for text in results:
            print(text, end="", flush=True)
        print(writer(layout.closing)(), end="")


@contextmanager
def _cluster(address: str | None, jobs: int) -> Iterator[tuple[Executor | None, int]]:
    """A Dask cluster's executor and its number of threads, if an address is given."""
    if address is None:
        yield None, jobs
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ModuleNotFoundError:
        raise missing_extra("--scheduler needs Dask", "dask") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    dask_log = logging.getLogger("distributed")  # it prints a traceback for each lost connection
    dask_log.handlers, dask_log.propagate = [logging.NullHandler()], False
    with client:
        try:
            threads = sum(client.nthreads().values())
            yield client.get_executor(pure=False), min(max(jobs, 2, threads), MOST_JOBS)
        except Exception as error:
            is_lost = isinstance(error, CancelledError | CommClosedError | KilledWorker)
            if is_lost or client.status != "running":
                raise SemanticsError(
                    f"the Dask cluster at {address} closed or lost its workers, so the output "
                    "is incomplete; start it and run this again"
                ) from None
            raise
