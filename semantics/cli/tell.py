"""`semantics tell`."""

import sys
from argparse import ArgumentParser, Namespace

import orjson

from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import InputError
from semantics.formats.table import one_line
from semantics.qa.base import MAX_TEXT, KnowledgeBase, check_text
from semantics.text.files import TextFile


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
    parser.add_argument("--encoding", default="utf-8-sig", help="of the file (default: UTF-8)")
    add_rule_options(parser)


def run(options: Namespace) -> None:
    count = len(options.file or []) + (options.text is not None)
    if options.source is not None and count != 1:
        raise InputError("--source names one TEXT or one --file; leave it out here")
    texts = [(options.source, options.text)] * (options.text is not None)
    for path in options.file or []:
        name = options.source or (None if path == "-" else path)
        texts.append((name, read_file(path, options.encoding)))
    for _, text in texts:
        check_text(text, "the text")
    with KnowledgeBase(options.store, engine_of(options), create=bool(texts)) as base:
        for name, text in texts:
            told = base.tell(text, name)
            sizes = f"{_counted(told.sentences, 'sentence')}, {_counted(told.facts, 'fact')}"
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
            print(f"{_counted(len(base.sources()), 'source')} read again")


def read_file(path: str, encoding: str) -> str:
    file, lines, size = TextFile(path, encoding), [], 0
    for line in file:
        lines.append(line)
        if (size := size + len(line)) > MAX_TEXT:
            raise InputError(f"{file.name} is over the limit of {MAX_TEXT:,} characters; split it")
    if not any(map(str.strip, lines)):
        raise InputError(f"{file.name} is empty; give a file with some text")
    return "".join(lines)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
