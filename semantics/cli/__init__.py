"""The command line: a module a command, each with `configure` and `run`."""

import argparse
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

from semantics.errors import InputError, SemanticsError

COMMANDS = {
    "analyze": "turn text into role frames",
    "find": "list the frames that fit a pattern",
    "check": "run example suites",
    "diff": "compare the results under two sets of rules",
    "tell": "add text to a store of facts",
    "ask": "answer a question from a store of facts",
    "serve": "serve the web page and the HTTP API",
    "methods": "train and run the textbook methods",
    "evaluate": "score the engine on standard files",
    "lookup": "show a word's senses, verb classes and restrictions",
    "download": "fetch WordNet's definitions, which lookup and the page then show",
    "build": "compile the lexicon and train the weights",
}


class _Parser(argparse.ArgumentParser):
    """Reports a fault of usage as any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


class _Version(argparse.Action):
    """Looks the version up only when it is asked for, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"semantics {version('semantics')}")
        parser.exit()


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="semantics", description="Text in, explained thematic-role frames out.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name in arguments[:1]:  # only the chosen command is imported
            module = import_module(f"semantics.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    options, extra = parser.parse_known_args(arguments)
    if extra:
        hint = "" if extra[0].startswith("-") else "; put a text of several words in quotes"
        chosen = commands.choices.get(arguments[0], parser)
        chosen.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
    return options


@contextmanager
def _interruptible() -> Iterator[None]:
    """Ctrl-C is a KeyboardInterrupt, even where a library that is loading calls it a failure."""
    is_interrupted = False

    def interrupt(*_: object) -> NoReturn:
        nonlocal is_interrupted
        is_interrupted = True
        raise KeyboardInterrupt

    def end_if_interrupted(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is KeyboardInterrupt:  # raised in a callback, where nothing can catch it
            os._exit(130)
        sys.__unraisablehook__(lost)

    is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_usual or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    usual_hook, sys.unraisablehook = sys.unraisablehook, end_if_interrupted
    try:
        yield
    except Exception:
        if is_interrupted:
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = usual_hook


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 a check failed, 2 bad input or usage."""
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        with _interruptible():
            options = _parse(sys.argv[1:] if arguments is None else arguments)
            status: int = options.run(options) or 0
        sys.stdout.flush()
    except SemanticsError as error:
        print(f"semantics: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nothing left to flush
        if isinstance(error, BrokenPipeError):
            return 141
        print(
            f"semantics: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr
        )
        return 2
    return status
