"""`semantics analyze`."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial

from semantics.batches import batches
from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import InputError
from semantics.formats.output import FORMATS, render
from semantics.settings import LESK_FORMS, PARSERS, languages
from semantics.text.files import TextFile, checked
from semantics.text.sentences import lines_of


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="the text, in quotes")
    add("--file", metavar="PATH", help="read this file; - is standard input")
    add("--encoding", default="utf-8-sig", help="of the file (default: UTF-8)")
    add("--lines", action="store_true", help="each line is one sentence and its own document")
    add("--input", choices=["text", "conllu"], default="text")
    add("--format", choices=FORMATS, default="table")
    add("--lang", choices=["auto", *languages()], default="auto")
    add("--explain", action="store_true", help="show cues, hypernym paths and overlapping words")
    add("--jobs", type=int, default=1, metavar="N", help="worker processes")
    add("--readings", type=int, metavar="K", help="keep K readings, however unlikely")
    add("--parser", choices=PARSERS, default="chart", help="earley: list every parse")
    add("--lesk", choices=LESK_FORMS, default="extended", help="the form of gloss overlap")
    add_rule_options(parser)


def run(options: Namespace) -> None:
    if (options.text is None) == (options.file is None):
        raise InputError('give either a "TEXT" in quotes or --file PATH')
    if options.lines and options.input != "text":
        raise InputError("--lines is for plain text; leave it out with --input conllu")
    file = TextFile(options.file, options.encoding) if options.text is None else None
    lines = _with_progress(file) if file else lines_of(checked(options.text, "the text"))
    names = ("lang", "readings", "parser", "lesk")
    engine = engine_of(options, **{name: getattr(options, name) for name in names})
    gc.set_threshold(100_000, 50, 50)  # a batch makes many objects and no cycles
    segments = engine.segments(lines, "lines" if options.lines else options.input)
    work = batches(segments, file.is_waiting if file and options.jobs == 1 else bool)
    is_empty = True
    for text in engine.map(partial(render, options.format, options.explain), work, options.jobs):
        sys.stdout.write(text)
        sys.stdout.flush()
        is_empty = False
    if is_empty and options.format == "table":
        print("semantics: the input has no words", file=sys.stderr)


def _with_progress(file: TextFile) -> Iterable[str]:
    if not sys.stderr.isatty() or sys.stdout.isatty():  # results on the screen show it themselves
        return file

    def counted() -> Iterator[str]:
        from tqdm import tqdm

        with tqdm(total=file.size or None, unit="B", unit_scale=True, delay=1, leave=False) as bar:
            for line in file:
                bar.update(len(line.encode()))
                yield line

    return counted()
