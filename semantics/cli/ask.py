"""`semantics ask`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress

import orjson

from semantics.cli.inputs import add_reading_options, layouts_of, typed_text
from semantics.cli.options import add_rule_options, engine_of
from semantics.cli.tell import Text, read_file
from semantics.errors import InputError
from semantics.formats.table import one_line
from semantics.qa import Evidence, KnowledgeBase
from semantics.qa.base import MAX_TURNS
from semantics.text.files import TextFile


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("question", nargs="?", metavar="QUESTION", help="without one, questions are read by line")
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("--store", metavar="DB", help="made by `semantics tell`")
    source("--text", help="ask about this text, and keep nothing")
    source("--file", metavar="PATH", help="ask about this file, and keep nothing")
    add("--source", metavar="NAME", help="answer from this source alone")
    add("--search", action="store_true", help="print the sentences that bear on it, not answers")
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
            Text(typed_text(options.text), "text", layout).tell(base)
        respond, turns = _search if options.search else _answer, list[str]()
        if options.question is not None:
            respond(base, options.question, turns, options)
            return
        for question in filter(str.strip, _typed() if sys.stdin.isatty() else TextFile("-")):
            try:
                turns = respond(base, question.strip(), turns, options)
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


def _answer(
    base: KnowledgeBase, question: str, follows: list[str], options: Namespace
) -> list[str]:
    """Print the answers, and return the turns that the next question follows."""
    answers = base.ask(question, options.limit, source=options.source, follows=follows)
    closest = [] if answers else base.search(question, 1, source=options.source, follows=follows)
    if options.format == "json":
        nearest = closest[0] if closest else None
        print(orjson.dumps({"question": question, "answers": answers, "nearest": nearest}).decode())
    elif not answers:
        print("(no answer found)")
        for each in closest:
            print(f"  nearest sentence: {_located(each)}")
    else:
        for answer in answers:
            source = f", according to {answer.according_to}" if answer.according_to else ""
            print(f"{one_line(answer.text + source)}  ({answer.confidence:.2f})")
            for each in answer.evidence:
                print(f"  {_located(each)}")
            for step in answer.steps if options.explain else ():
                print(f"  - {one_line(step)}")
    sys.stdout.flush()
    return [*follows, question, *(answer.text for answer in answers[:1])][-MAX_TURNS:]


def _search(
    base: KnowledgeBase, question: str, follows: list[str], options: Namespace
) -> list[str]:
    sentences = base.search(question, options.limit, source=options.source)
    if options.format == "json":
        print(orjson.dumps({"question": question, "sentences": sentences}).decode())
    else:
        print("\n".join(map(_located, sentences)) or "(no sentence found)")
    sys.stdout.flush()
    return []


def _located(evidence: Evidence) -> str:
    return one_line(f"{evidence.source}:{evidence.start}-{evidence.end}: {evidence.sentence}")
