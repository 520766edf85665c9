"""`semantics diff`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from semantics.cli.inputs import add_reading_options, layouts_of, naming
from semantics.cli.options import add_rule_options, engine_of
from semantics.engine import Engine
from semantics.errors import InputError
from semantics.knowledge.inventory import CUES
from semantics.runtime.collector import collect_seldom
from semantics.text.files import TextFile
from semantics.text.layouts import Layout
from semantics.workbench.comparison import Comparison, Difference
from semantics.workbench.suites import plain_examples, read_suites


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a TOML suite, a folder of them, or a corpus")
    add("--format", choices=["table", "json"], default="table")
    add("--summary", action="store_true", help="print only the counts")
    add("--exit-code", action="store_true", help="exit with 1 if anything changed")
    add_reading_options(parser)
    parser.set_defaults(lang=None)  # a suite may name its own
    add_rule_options(parser)
    old = parser.add_argument_group("what to compare them with (default: the built-in rules)")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    old.add_argument("--old-rules", metavar="FILE.toml", **repeated)
    old.add_argument("--old-grammar", metavar="FILE.lark", **repeated)
    old.add_argument("--old-without", choices=CUES, **repeated)


def run(options: Namespace) -> int:
    old = options.old_rules, options.old_grammar, options.old_without
    if old == (options.rules, options.grammar, options.without):
        raise InputError(
            "both sides have the same rules; give the new ones with --rules, --grammar or "
            "--without, and any old ones with --old-rules, --old-grammar or --old-without"
        )
    layouts = layouts_of(options, options.files)
    if missing := [file for file in options.files if file != "-" and not Path(file).exists()]:
        raise InputError(f"cannot read {missing[0]}: No such file or directory")
    lang = options.lang or "auto"
    before = Engine(*old, lang=lang, tables=options.tables)
    comparison = Comparison(before, engine_of(options, lang=lang), not options.summary)
    collect_seldom()
    is_json = options.format == "json"
    for file, layout in zip(options.files, layouts, strict=True):
        for difference in _differences(comparison, file, layout, options):
            if not options.summary:
                print(_json(difference.record()) if is_json else difference.text() + "\n")
    print(_json(comparison.record()) if is_json else comparison.text())
    return 1 if options.exit_code and comparison.differing else 0


def _differences(
    comparison: Comparison, file: str, layout: Layout, options: Namespace
) -> Iterator[Difference]:
    if file.lower().endswith(".toml") or Path(file).is_dir():
        yield from comparison.of_examples(read_suites(file, lang=options.lang))
        return
    text = TextFile(file, options.encoding)
    with naming(text.name):
        if layout.name == "lines":  # a plain-text suite
            examples = plain_examples(text, text.name, options.lang or "auto")
            yield from comparison.of_examples(examples)
        else:
            yield from comparison.of_corpus(text, text.name, layout)


def _json(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False)
