"""`semantics methods`."""

from argparse import ArgumentParser, Namespace

from semantics.cli import method_ngrams, method_senses, method_syntax
from semantics.cli.method_options import add_actions


def configure(parser: ArgumentParser) -> None:
    add = add_actions(parser)
    for module in (method_senses, method_syntax, method_ngrams):
        module.configure(add)


def run(options: Namespace) -> None:
    options.handler(options)
