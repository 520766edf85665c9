"""`semantics evaluate`."""

import math
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

import orjson

from semantics.cli.method_options import (
    SAMPLE_OPTIONS,
    TREE_OPTIONS,
    add_options,
    check_output,
    positive,
    say,
)
from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import InputError, unknown
from semantics.evaluate import Report, evaluate
from semantics.evaluate.report_formats import record, table
from semantics.evaluate.tasks import TASKS
from semantics.settings import LESK_FORMS, PARSERS, languages

_OPTIONS: dict[str, dict[str, Any]] = {
    "jobs": {"type": int, "default": 1, "metavar": "N", "help": "worker processes"},
    "gold_tokens": {"action": "store_true", "help": "give the engine the file's tokens"},
    "model": {"metavar": "MODEL.json", "help": "score a model from `semantics methods`"},
    "key": {"metavar": "FILE", "help": "the answers (default: NAME.gold.key.txt, beside the XML)"},
    "lines": {"action": "store_true", "help": "each line is one sentence"},
    "one_store": {"action": "store_true", "help": "tell every paragraph to the same store"},
    **SAMPLE_OPTIONS,
    **TREE_OPTIONS,
}
_ENGINE_SETTINGS = {"lang": "en", "parser": "chart", "lesk": "extended", "readings": None}


def _floor(text: str) -> tuple[str, float]:
    name, _, value = text.rpartition("=")
    try:
        if name and math.isfinite(float(value)):
            return name, float(value)
    except ValueError:
        pass
    raise ArgumentTypeError(f"give a figure and its floor, as in las=80, not {text!r}")


def configure(parser: ArgumentParser) -> None:
    tasks = parser.add_subparsers(title="tasks", metavar="TASK", dest="task", required=True)
    for name, task in TASKS.items():
        command = tasks.add_parser(name, help=task.summary, description=f"Score {task.summary}.")
        add = command.add_argument
        add("files", nargs="+", metavar="FILE", help="plain or gzipped")
        add_options(
            command, {key: _OPTIONS[key] for key in ("genre", *task.options) if key in _OPTIONS}
        )
        add("--longest", type=positive, metavar="N", help="only sentences of up to N tokens")
        add("--limit", type=positive, metavar="N", help="score an even sample of N")
        add("--by-genre", action="store_true", help="also give each genre's figures")
        add("--show", type=positive, default=0, metavar="N", help="print the N worst sentences")
        add("--save", metavar="RUN.json", help="keep each sentence's marks, for --against")
        add("--against", metavar="RUN.json", help="test the difference from a saved run")
        floors = "exit with 1 if the figure is lower"
        add("--need", type=_floor, action="append", default=[], metavar="NAME=VALUE", help=floors)
        add("--format", choices=["table", "json"], default="table")
        if "engine" in task.options:
            add("--lang", choices=["auto", *languages()], help="(default: en)")
            add("--parser", choices=PARSERS, help="earley also counts parses")
            add("--lesk", choices=LESK_FORMS, help="the form of gloss overlap")
            add("--readings", type=int, metavar="K", help="keep K readings, however unlikely")
            add_rule_options(command)
            command.set_defaults(**_ENGINE_SETTINGS)


def run(options: Namespace) -> int:
    given, task = vars(options), TASKS[options.task]
    settings = {name: given[name] for name in _ENGINE_SETTINGS if name in given}
    if given.get("model") and any(map(given.get, ("rules", "grammar", "without", "tables"))):
        raise InputError("rules change the engine, not a model; leave out either them or --model")
    check_output(options.save, options.files)
    baseline = Report.load(options.against) if options.against else None
    report = evaluate(
        options.task,
        options.files,
        engine_of(options, **settings) if settings and not given.get("model") else None,
        genres=options.genre,
        longest=options.longest,
        limit=options.limit,
        **{name: given[name] for name in task.options if name != "engine"},
    )
    if options.save:
        report.save(options.save)
    written = record(report, baseline, options.by_genre, options.show)
    if options.format == "json":
        print(orjson.dumps(written).decode())
    else:
        say(table(written))
    return _check(report.values(), dict(options.need))


def _check(values: dict[str, float], floors: dict[str, float]) -> int:
    if missing := [name for name in floors if name not in values]:
        raise InputError(unknown("figure", missing[0], values))
    short = [name for name, floor in floors.items() if values[name] < floor]
    for name in short:
        print(f"semantics: {name} is {values[name]:.2f}, under {floors[name]:g}", file=sys.stderr)
    return int(bool(short))
