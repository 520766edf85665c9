"""`semantics ask`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress

import orjson

from semantics.cli.inputs import add_reading_options, layouts_of
from semantics.cli.options import add_rule_options, engine_of
from semantics.cli.tell import Text, read_file
from semantics.errors import InputError
from semantics.formats.table import one_line
from semantics.qa import KnowledgeBase
from semantics.text.files import TextFile


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("question", nargs="?", metavar="QUESTION", help="without one, questions are read by line")
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("--store", metavar="DB", help="made by `semantics tell`")
    source("--text", help="ask about this text, and keep nothing")
    source("--file", metavar="PATH", help="ask about this file, and keep nothing")
    add("--format", choices=["text", "json"], default="text")
    add("--limit", type=int, default=20, metavar="N", help="the most answers (default: 20)")
    add("--explain", action="store_true", help="show the steps behind each answer")
    add_reading_options(parser)
    add_rule_options(parser)


def run(options: Namespace) -> None:
    if options.file == "-" and options.question is None:
        raise InputError("with --file -, give the QUESTION as an argument")
    (layout,) = layouts_of(options, [options.file or ""])
    engine = engine_of(options, lang=options.lang)
    with KnowledgeBase(options.store, engine, create=options.store is None) as base:
        if options.file is not None:
            Text(read_file(options.file, options.encoding), options.file, layout).tell(base)
        elif options.text is not None:
            Text(options.text, "text", layout).tell(base)
        if options.question is not None:
            _answer(base, options.question, options)
            return
        for question in filter(str.strip, _typed() if sys.stdin.isatty() else TextFile("-")):
            try:
                _answer(base, question.strip(), options)
            except InputError as error:
                if not sys.stdin.isatty():
                    raise
                print(f"semantics: {error}", file=sys.stderr)


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` a history)
    print("Ask a question on each line. End with Ctrl-D.", file=sys.stderr)
    with suppress(EOFError):
        while True:
            yield input("? ")


def _answer(base: KnowledgeBase, question: str, options: Namespace) -> None:
    answers = base.ask(question, options.limit)
    if options.format == "json":
        print(orjson.dumps({"question": question, "answers": answers}).decode())
    elif not answers:
        print("(not known)")
    else:
        for answer in answers:
            print(f"{one_line(answer.text)}  ({answer.confidence:.2f})")
            for each in answer.evidence:
                print("  " + one_line(f"{each.source}:{each.start}-{each.end}: {each.sentence}"))
            for step in answer.steps if options.explain else ():
                print(f"  - {one_line(step)}")
    sys.stdout.flush()
