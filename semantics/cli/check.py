"""`semantics check`."""

import gc
import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from semantics.cli.inputs import naming
from semantics.cli.options import add_rule_options, engine_of
from semantics.engine import Engine
from semantics.errors import InputError, SemanticsError
from semantics.runtime.collector import collect_seldom
from semantics.settings import ENGLISH, languages
from semantics.text.files import TextFile
from semantics.text.layouts import layout_of
from semantics.workbench.bench import Bench
from semantics.workbench.report import Report
from semantics.workbench.suggestions import suggest
from semantics.workbench.suggestions.printing import rule_file
from semantics.workbench.suites import read_suites, suite_files
from semantics.workbench.watch import each_change


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "suites",
        nargs="+",
        metavar="SUITE",
        help="a TOML suite, a folder of them, or a text file with a sentence a line and * before "
        "the ungrammatical ones",
    )
    add("--known", metavar="FILE", help="the sentences that are known to fail, one a line")
    add("--lang", choices=["auto", *languages()], help="of the examples that name none")
    add("--format", choices=["table", "json"], default="table")
    add("--watch", action="store_true", help="run again whenever one of the files is saved")
    add("--verbose", action="store_true", help="list known failures and unfired built-in rules too")
    add("--suggest", action="store_true", help="print rules that mend the failing examples")
    add("--corpus", metavar="FILE", help="with --suggest: a text in which to list their changes")
    add_rule_options(parser)


def run(options: Namespace) -> int:
    collect_seldom()
    if options.corpus and not options.suggest:
        raise InputError("--corpus is for --suggest; `semantics diff` runs rules over a corpus")
    if not options.watch:
        return _check(options)
    others = [*options.rules, *options.grammar, *filter(None, [options.known])]
    for _ in each_change(lambda: (Path(str(f)) for f in (*suite_files(options.suites), *others))):
        try:
            _check(options)
        except SemanticsError as error:
            print(f"semantics: {error}", file=sys.stderr)
        print("Watching for changes. Ctrl-C stops.\n", file=sys.stderr, flush=True)
        gc.collect()  # the engine that has just been used
    return 0


def _check(options: Namespace) -> int:
    examples = read_suites(*options.suites, lang=options.lang, known=options.known)
    # The rule files are looked over for one language, and warnings are about that one.
    has_english = any(example.lang == ENGLISH for example in examples)
    engine = engine_of(options, lang=ENGLISH if has_english else examples[0].lang)
    bench = Bench(engine)
    outcomes = bench.run(examples)
    report = Report(bench, outcomes)
    suggestions = suggest(examples, engine, _corpus(options, engine)) if options.suggest else []
    if options.format == "json":
        more = {"suggestions": [s.record() for s in suggestions]} if options.suggest else {}
        print(json.dumps(report.record() | more, ensure_ascii=False), flush=True)
    elif options.suggest:
        print(rule_file(suggestions, outcomes, bool(options.corpus)), flush=True)
    else:
        print(report.text(options.verbose), flush=True)
    return 1 if report.counts["failed"] else 0


def _corpus(options: Namespace, engine: Engine) -> list[str]:
    """Its sentences, read as the file's suffix implies."""
    if not options.corpus:
        return []
    text = TextFile(options.corpus)
    with naming(text.name):
        return [s.plain_text for s in engine.segments(text, layout_of(options.corpus))]
