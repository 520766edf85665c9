"""`semantics lookup`."""

import json
from argparse import ArgumentParser, Namespace

from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import InputError, unknown
from semantics.formats.entries import entry_table
from semantics.knowledge.definitions import has_definitions
from semantics.lookup import describe
from semantics.text.files import checked


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("word", nargs="+", metavar="WORD", help="a word, or a multiword entry")
    parser.add_argument("--format", choices=["table", "json"], default="table")
    add_rule_options(parser)


def run(options: Namespace) -> None:
    language, word = engine_of(options).language, checked(" ".join(options.word), "the word")
    entry = describe(language, word)
    if not entry["senses"] and not entry["usages"]:
        alike = {e[:-2] for e in language.wordnet.entries if e[:1] == word[:1].lower()}
        raise InputError(f"{unknown('word', word.lower(), alike)} (a rule file can add words)")
    if options.format == "json":
        print(json.dumps(entry, ensure_ascii=False))
        return
    print(entry_table(entry))
    if not has_definitions():
        print("\nWordNet's definitions are not installed; `semantics download` fetches them.")
