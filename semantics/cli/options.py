"""Options that several commands share."""

from argparse import ArgumentParser, Namespace
from typing import Any

from semantics.engine import Engine
from semantics.knowledge.inventory import CUES


def add_rule_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules (each may be repeated)")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    group.add_argument("--rules", metavar="FILE.toml", help="add or override rules", **repeated)
    group.add_argument("--grammar", metavar="FILE.lark", help="extend the grammar", **repeated)
    group.add_argument("--without", choices=CUES, help="switch a cue off", **repeated)
    parser.add_argument("--tables", metavar="FOLDER", help="use tables made by `semantics build`")


def engine_of(options: Namespace, **more: Any) -> Engine:
    return Engine(options.rules, options.grammar, options.without, tables=options.tables, **more)
