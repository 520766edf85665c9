"""`semantics find`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from semantics.cli.inputs import Inputs, add_input_options
from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import InputError
from semantics.find import Match, Pattern
from semantics.find.output import WRITERS
from semantics.runtime.collector import collect_seldom


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", metavar="PATTERN", help="such as 'buy(agent=?buyer, theme=?goods)'")
    add_input_options(parser)
    add("--store", metavar="DB", help="search the texts of a store made by `semantics tell`")
    add("--format", choices=WRITERS, default="table")
    add("--no-event-nouns", action="store_true", help="buy does not match 'the purchase of'")
    add("--no-converses", action="store_true", help="buy does not match 'sold to'")
    add("--jobs", type=int, default=1, metavar="N", help="worker processes")
    add_rule_options(parser)


def run(options: Namespace) -> None:
    if [options.text, options.file, options.store].count(None) != 2:
        raise InputError(
            'after the pattern, give one of a "TEXT" in quotes, --file PATH or --store DB'
        )
    engine = engine_of(options, lang=options.lang)
    switches = {"event_nouns": not options.no_event_nouns, "converses": not options.no_converses}
    pattern = Pattern(options.pattern, engine, **switches)
    collect_seldom()
    if options.store is None:
        inputs = Inputs(options, names_every_file=True)
        is_waiting = inputs.is_waiting if options.jobs == 1 else bool
        batches = pattern.find_in_batches(inputs.segments(engine), options.jobs, is_waiting)
        _write(pattern, batches, options.format)
        return
    from semantics.qa import KnowledgeBase  # slow to import

    with KnowledgeBase(options.store, engine, create=False) as base:
        _write(pattern, pattern.find_in_batches(base.segments(), options.jobs), options.format)


def _write(pattern: Pattern, batches: Iterable[list[Match]], format_name: str) -> None:
    is_empty = True
    for text in WRITERS[format_name](pattern, batches):
        print(text, end="", flush=True)
        is_empty = False
    if is_empty and format_name == "table":
        print("semantics: nothing matches", file=sys.stderr)
