"""`semantics tell`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import NamedTuple

import orjson

from semantics.cli.inputs import add_reading_options, layouts_of, naming, typed_text
from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import InputError
from semantics.formats.table import counted, one_line
from semantics.qa.base import MAX_TEXT, KnowledgeBase, check_text, iso_date
from semantics.qa.told_texts import Told
from semantics.text.files import TextFile
from semantics.text.layouts import Layout


class Text(NamedTuple):
    """A text that was given on the command line, or read from a file."""

    text: str
    source: str | None
    layout: Layout
    date: str | None = None

    def tell(self, base: KnowledgeBase) -> Told:
        with naming(self.source or "the text"):
            return base.tell(self.text, self.source, self.layout, date=self.date)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--store", metavar="DB", required=True, help="made if it does not exist")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("text", nargs="?", metavar="TEXT", help="the text, in quotes")
    add("--file", metavar="PATH", nargs="+", action="extend", help="- is standard input")
    add("--forget", metavar="NAME", help="remove a source and its facts")
    add("--list", action="store_true", help="print the sources' names")
    add("--export", action="store_true", help="print the facts as JSON Lines")
    add("--reanalyze", action="store_true", help="read every stored text again")
    parser.add_argument("--source", metavar="NAME", help="the text's name (default: its PATH)")
    parser.add_argument("--date", help="when the text was written: 2024, 2024-03 or 2024-03-05")
    add_reading_options(parser)
    add_rule_options(parser)


def run(options: Namespace) -> None:
    texts = _texts(options)
    engine = engine_of(options, lang=options.lang)
    with KnowledgeBase(options.store, engine, create=bool(texts)) as base:
        for text in texts:
            told = text.tell(base)
            sizes = f"{counted(told.sentences, 'sentence')}, {counted(told.facts, 'fact')}"
            print(f"{one_line(told.source)}: {sizes} ({told.status})")
            sys.stdout.flush()
        if options.forget is not None:
            base.forget(options.forget)
            print(f"{one_line(options.forget)}: forgotten")
        elif options.list:
            sys.stdout.writelines(f"{one_line(name)}\n" for name in base.sources())
        elif options.export:
            sys.stdout.writelines(f"{orjson.dumps(fact).decode()}\n" for fact in base.facts())
        elif options.reanalyze:
            base.reanalyze()
            print(f"{counted(len(base.sources()), 'source')} read again")


def _texts(options: Namespace) -> list[Text]:
    """All are read and checked before the store is opened."""
    paths = options.file or ([] if options.text is None else [""])
    if options.source is not None and len(paths) != 1:
        raise InputError("--source names one TEXT or one --file; leave it out here")
    if options.date is not None and not paths:
        raise InputError("--date dates a TEXT or a --file; leave it out here")
    names = [options.source or path if path in ("", "-") else path for path in paths]
    texts = []
    for path, layout in zip(paths, layouts_of(options, names), strict=True):
        text = read_file(path, options.encoding) if options.file else typed_text(options.text)
        check_text(text, "the text")
        source = path if options.source is None and path not in ("", "-") else options.source
        texts.append(Text(text, source, layout, iso_date(options.date)))
    return texts


def read_file(path: str, encoding: str) -> str:
    file, lines, size = TextFile(path, encoding), [], 0
    for line in file:
        lines.append(line)
        if (size := size + len(line)) > MAX_TEXT:
            raise InputError(f"{file.name} is over the limit of {MAX_TEXT:,} characters; split it")
    if not any(map(str.strip, lines)):
        raise InputError(f"{file.name} is empty; give a file with some text")
    return "".join(lines)
