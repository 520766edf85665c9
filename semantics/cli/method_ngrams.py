"""`semantics methods ngrams` and `semantics methods languages`."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from semantics.cli import method_options as shared
from semantics.cli.method_options import lines_in, positive, say
from semantics.corpora.files import read_lines
from semantics.errors import InputError
from semantics.methods.models import load_model
from semantics.methods.ngrams import identifier as languages
from semantics.methods.ngrams.model import NgramModel, train_ngrams

UNITS = ("words", "tags", "characters")


def configure(add: Callable[..., ArgumentParser]) -> None:
    add_action = shared.add_actions(add("ngrams", "n-gram models of words, tags or characters"))
    parser = add_action("train", _train)
    parser.add_argument("files", nargs="+", metavar="FILE", help="plain text")
    parser.add_argument("--order", type=int, default=3, metavar="N", help="(default: 3)")
    parser.add_argument("--unit", choices=UNITS, default="words")
    parser.add_argument("--lines", action="store_true", help="each line is one sentence")
    shared.add_options(parser, shared.OUTPUT)
    parser = add_action("score", _score)
    parser.add_argument("--model", required=True, metavar="MODEL.json")
    shared.add_text(parser)
    parser = add_action("generate", _generate)
    parser.add_argument("--model", required=True, metavar="MODEL.json")
    parser.add_argument("--start", default="", metavar="TEXT", help="begin each sentence so")
    parser.add_argument("--count", type=positive, default=1, metavar="N", help="(default: 1)")
    parser.add_argument("--longest", type=positive, default=100, metavar="N", help="(default: 100)")
    parser.add_argument("--seed", type=positive, default=1, metavar="N", help="(default: 1)")

    add_action = shared.add_actions(add("languages", "language identification"))
    parser = add_action("identify", _identify)
    parser.add_argument("--model", metavar="FOLDER", help="(default: the built-in languages)")
    shared.add_text(parser)
    parser = add_action("train", _train_identifier)
    parser.add_argument("files", nargs="+", metavar="FILE", help="one a language, as in fr.txt")
    parser.add_argument("--output", required=True, metavar="FOLDER")


def _sequences(lines: Iterable[str], unit: str, each_line: bool) -> Iterator[Sequence[str]]:
    if unit == "tags":
        return ([w.xpos for w in s.best.words] for s in shared.sentences_in(lines, each_line))
    segments = shared.segments_in(lines, each_line)
    return (" ".join(s.text.split()) if unit == "characters" else s.forms for s in segments)


def _joined(sequence: Sequence[str], unit: str) -> str:
    return ("" if unit == "characters" else " ").join(sequence)


def _train(options: Namespace) -> None:
    """count a text's n-grams"""
    shared.check_output(options.output, options.files)
    texts = (_sequences(read_lines(path), options.unit, options.lines) for path in options.files)
    sequences = list(chain.from_iterable(texts))
    model = train_ngrams(sequences, options.order, options.unit)
    shared.save(model, options.output, f"{len(sequences):,} sentences")


def _score(options: Namespace) -> None:
    """print each sentence's log2 probability, then the text's perplexity"""
    model = load_model(options.model, NgramModel)
    total, symbols = 0.0, 0
    for sequence in _sequences(lines_in(options), model.unit, options.lines):
        score = model.log_probability(sequence)
        total, symbols = total + score, symbols + len(sequence) + 1
        say([f"{score / math.log(2):.2f}\t{_joined(sequence, model.unit)}"])
    if not symbols:
        raise InputError("the text has no words; perplexity needs at least one")
    say([f"perplexity: {math.exp(-total / symbols):.2f}"])


def _generate(options: Namespace) -> None:
    """print random sentences"""
    model = load_model(options.model, NgramModel)
    start = options.start.split() if model.unit == "tags" else options.start
    if model.unit == "words":
        start = next(_sequences([start], model.unit, True), [])
    for number in range(options.count):
        sequence = model.generate(start, options.longest, [options.seed, number])
        say([_joined(sequence, model.unit)])


def _identify(options: Namespace) -> None:
    """print the language of the text, or of each line"""
    identifier = languages.load_identifier(options.model) if options.model else None
    texts = lines_in(options) if options.lines else ["".join(lines_in(options))]
    say(languages.identify_language(text, identifier) for text in texts)


def _train_identifier(options: Namespace) -> None:
    """learn languages of your own; each is named after its file"""
    texts = languages.read_languages(options.files)
    languages.train_language_identifier(texts, options.output)
    shared.note(f"learnt {len(texts)} languages, and saved {options.output}")
