"""What `semantics methods` and `semantics evaluate` share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from semantics.cli.inputs import typed_text
from semantics.corpora.files import read_lines
from semantics.errors import InputError
from semantics.methods.english import engine, language
from semantics.methods.models import Model
from semantics.results import Sentence
from semantics.text.sentences import Segment, lines_of

Options = dict[str, dict[str, Any]]

_CONTROL = dict.fromkeys({*range(32), *range(127, 160)} - {9, 10}, "\ufffd")


def positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or not int(text):
        raise ArgumentTypeError(f"give a whole number from 1 to 999,999,999, not {text!r}")
    return int(text)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def listed(metavar: str, summary: str) -> dict[str, Any]:
    """An option that takes names with commas between them, and may be repeated."""
    return {"action": "extend", "type": _names, "default": [], "metavar": metavar, "help": summary}


SAMPLE_OPTIONS: Options = {
    "word": {"help": "the ambiguous word"},
    "only": listed("SENSE,...", "use only the samples of these senses"),
    "hold_out": {"type": positive, "metavar": "N", "help": "every Nth sample is for testing"},
}
TREE_OPTIONS: Options = {
    "genre": listed("GENRE,...", "use only these genres"),
    "genres_from": {"metavar": "FILE.conllu", "help": "the same sentences, with their genres"},
}
OUTPUT: Options = {"output": {"required": True, "metavar": "MODEL.json", "help": "or .json.gz"}}


def add_options(parser: Any, options: Options) -> None:
    for name, settings in options.items():
        parser.add_argument("--" + name.replace("_", "-"), **settings)


def add_actions(parser: ArgumentParser) -> Callable[..., ArgumentParser]:
    """A function that adds a subcommand, given its name and a handler with a docstring."""
    actions = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, handler: Callable[[Namespace], None] | str) -> ArgumentParser:
        summary = handler if isinstance(handler, str) else handler.__doc__ or ""
        command = actions.add_parser(name, help=summary, description=summary)
        command.set_defaults(handler=handler)
        return command

    return add


def add_text(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", metavar="TEXT", help="the text, in quotes")
    parser.add_argument("--file", metavar="PATH", help="read this file; - is standard input")
    parser.add_argument("--lines", action="store_true", help="each line is one sentence")


def lines_in(options: Namespace) -> Iterable[str]:
    if (options.text is None) == (options.file is None):
        raise InputError('give either a "TEXT" in quotes or --file PATH')
    if options.file is not None:
        return read_lines(options.file)
    return lines_of(typed_text(options.text))


def segments_in(lines: Iterable[str], each_line: bool) -> Iterator[Segment]:
    splitter = language().splitter
    split = splitter.each_line if each_line else splitter.running_text
    return (segment for segment in split(lines) if segment.forms)


def sentences_in(lines: Iterable[str], each_line: bool) -> Iterator[Sentence]:
    """A sentence that cannot be analysed is reported, and passed over."""
    for sentence in engine().stream(lines, "lines" if each_line else "text"):
        if sentence.readings:
            yield sentence
        elif sentence.problems:
            cause = sentence.problems[0].message
            note(f"the sentence at offset {sentence.start} is left out. {cause}")


def check_output(path: str | None, inputs: Iterable[str | None]) -> None:
    """Refuse before the work is done, not after."""
    if path is None:
        return
    if not (target := Path(path).resolve()).parent.is_dir() or target.is_dir():
        raise InputError(f"cannot write {path}; name a file in a folder that exists")
    if any(name and Path(name).resolve() == target for name in inputs):
        raise InputError(f"{path} is also an input; give the output another name")


def save(model: Model, path: str, learnt_from: str) -> None:
    model.save(path)
    note(f"learnt from {learnt_from}, and saved {path}")


def note(message: str) -> None:
    print(f"semantics: {message}".translate(_CONTROL), file=sys.stderr)


def say(lines: Iterable[object]) -> None:
    """Print lines that may hold a user's text, without its control characters."""
    for line in lines:
        print(str(line).translate(_CONTROL))
