"""The text, files and layout that a command is given. Every command reads them through here."""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.settings import languages
from semantics.text.files import TextFile, checked
from semantics.text.layouts import LAYOUTS, Layout, layout_of
from semantics.text.sentences import Segment, lines_of


def add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("how to read the input").add_argument
    add("--encoding", default="utf-8", help="of files with no byte-order mark (default: UTF-8)")
    add("--input", choices=LAYOUTS, help="default: by the file's suffix, or text")
    add("--lines", action="store_true", help="each line is one sentence and its own document")
    add("--text-field", metavar="NAME", help="of JSON Lines or CSV (default: text)")
    add("--id-field", metavar="NAME", help="passed through (default: id, or the line number)")
    add("--lang", choices=["auto", *languages()], default="auto")


def add_input_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    # With nargs="?", argparse would lose a text that an option parts from an earlier argument.
    add("text", metavar="[TEXT]", help="the text, in quotes").required = False
    add(
        "--file",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="read these files, which may be gzipped; - is standard input",
    )
    add_reading_options(parser)


def layouts_of(options: Namespace, names: list[str]) -> list[Layout]:
    """The layout of each input: the one that the options give, or that its name implies."""
    if options.lines and options.input not in (None, "text", "lines"):
        raise InputError(f"--lines is for plain text; leave it out with --input {options.input}")
    chosen = "lines" if options.lines else options.input
    layouts = [Layout(chosen) if chosen else layout_of(name) for name in names]
    has_records = any(layout.has_records for layout in layouts)
    return [
        Layout(layout.name, options.text_field, options.id_field)  # refuses fields it cannot use
        if layout.has_records or not has_records
        else layout
        for layout in layouts
    ]


def typed_text(text: str) -> str:
    """The TEXT of a command. A file's name in its place would quietly be read as one word."""
    if os.path.splitext(text)[1][1:].isalnum() and os.path.isfile(text):  # noqa: PTH113, PTH122
        raise InputError(f"{text} is a file; to read it, write --file {shlex.quote(text)}")
    return checked(text, "the text")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts an input's name in any message about it."""
    try:
        yield
    except InputError as error:
        raise InputError(error if name in str(error) else f"{name}: {error}") from None


class Inputs:
    """Every option and file is checked here, before any work is done."""

    def __init__(self, options: Namespace, names_every_file: bool = False) -> None:
        if (options.text is None) == (options.file is None):
            raise InputError('give either a "TEXT" in quotes or --file PATH')
        self._text = typed_text(options.text or "")
        self._layouts = layouts_of(options, options.file or [""])
        self._files = [TextFile(path, options.encoding) for path in options.file or ()]
        self._current: TextFile | None = None
        self._names_files = names_every_file or len(self._files) > 1

    def is_waiting(self) -> bool:
        return self._current is not None and self._current.is_waiting()

    def segments(self, engine: Engine) -> Iterator[Segment]:
        if not self._files:
            yield from engine.segments(lines_of(self._text), self._layouts[0])
        for file, layout in zip(self._files, self._layouts, strict=False):
            self._current = file
            with naming(file.name):
                for segment in engine.segments(_with_progress(file), layout):
                    if self._names_files:
                        segment.origin = {"source": file.name, **(segment.origin or {})}
                    yield segment


def _with_progress(file: TextFile) -> Iterable[str]:
    if not sys.stderr.isatty() or sys.stdout.isatty():  # results on the screen show it themselves
        yield from file
        return
    from tqdm import tqdm

    with tqdm(total=file.size or None, unit="B", unit_scale=True, delay=1, leave=False) as bar:
        for line in file:
            bar.update(len(line.encode()))
            yield line
