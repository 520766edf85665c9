"""The text, files and layout that `analyze` is given, as segments."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.text.files import TextFile, checked
from semantics.text.layouts import Layout
from semantics.text.sentences import Segment, lines_of

_SUFFIXES = ("conllu", "jsonl")


def add_input_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("text", nargs="?", metavar="TEXT", help="the text, in quotes")
    add(
        "--file",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="read these files, which may be gzipped; - is standard input",
    )
    add("--encoding", default="utf-8-sig", help="of the files (default: UTF-8)")
    add("--input", choices=["text", *_SUFFIXES], help="default: by the file's suffix, or text")
    add("--lines", action="store_true", help="each line is one sentence and its own document")
    add("--text-field", metavar="NAME", help="of JSON Lines input (default: text)")
    add("--id-field", metavar="NAME", help="passed through (default: id, or the line number)")


class Inputs:
    """Every option and file is checked here, before any work is done."""

    def __init__(self, options: Namespace) -> None:
        if (options.text is None) == (options.file is None):
            raise InputError('give either a "TEXT" in quotes or --file PATH')
        if options.lines and options.input in _SUFFIXES:
            raise InputError(
                f"--lines is for plain text; leave it out with --input {options.input}"
            )
        layouts = [_layout(options, path) for path in options.file or [""]]
        if (options.text_field or options.id_field) and "jsonl" not in layouts:
            raise InputError("--text-field and --id-field need --input jsonl")
        self._options = options
        self._files = [TextFile(path, options.encoding) for path in options.file or ()]
        self._current: TextFile | None = None

    def is_waiting(self) -> bool:
        return self._current is not None and self._current.is_waiting()

    def segments(self, engine: Engine) -> Iterator[Segment]:
        if not self._files:
            yield from self._read(engine, "", lines_of(checked(self._options.text, "the text")))
        for self._current in self._files:  # noqa: B020
            name = self._current.name
            try:
                for segment in self._read(engine, name, _with_progress(self._current)):
                    if len(self._files) > 1:
                        segment.origin = {"source": name, **(segment.origin or {})}
                    yield segment
            except InputError as error:
                raise InputError(error if name in str(error) else f"{name}: {error}") from None

    def _read(self, engine: Engine, name: str, lines: Iterable[str]) -> Iterator[Segment]:
        options = self._options
        if (layout := _layout(options, name)) == "jsonl":
            return engine.segments(lines, Layout(layout, options.text_field, options.id_field))
        return engine.segments(lines, layout)


def _layout(options: Namespace, path: str) -> str:
    suffix = Path(path.lower().removesuffix(".gz")).suffix[1:]
    return (
        "lines" if options.lines else options.input or (suffix if suffix in _SUFFIXES else "text")
    )


def _with_progress(file: TextFile) -> Iterator[str]:
    if not sys.stderr.isatty() or sys.stdout.isatty():  # results on the screen show it themselves
        yield from file
        return
    from tqdm import tqdm

    with tqdm(total=file.size or None, unit="B", unit_scale=True, delay=1, leave=False) as bar:
        for line in file:
            bar.update(len(line.encode()))
            yield line
