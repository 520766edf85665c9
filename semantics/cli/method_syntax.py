"""`semantics methods pcfg`, `chunks`, `clauses`, `relations` and `trace`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from semantics import methods
from semantics.cli import method_options as shared
from semantics.cli.method_options import lines_in, note, say, sentences_in
from semantics.errors import InputError
from semantics.methods.parsing.annotation import SPLITS
from semantics.methods.senses.samples import tagged_words
from semantics.methods.tagging.chunks import Span, spans_of, tags_of

if TYPE_CHECKING:
    from nltk import Tree

_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_CHOSEN_WORDS = shared.listed("WORD,...", "the words with states of their own, or none")


def _horizontal(text: str) -> int | None:
    if text != "all" and not (text.isdecimal() and len(text) < 4):
        raise ArgumentTypeError(f"give a number from 0 to 999, or `all`, not {text!r}")
    return None if text == "all" else int(text)


def configure(add: Callable[..., ArgumentParser]) -> None:
    add_action = shared.add_actions(add("pcfg", "probabilistic parsers from a treebank"))
    parser = add_action("train", _train_parser)
    parser.add_argument("files", nargs="+", metavar="FILE", help="Penn trees")
    parser.add_argument("--vertical", type=int, metavar="N", help="1 is plain (default: 2)")
    siblings = "siblings remembered, or all (default: 1)"
    parser.add_argument("--horizontal", type=_horizontal, default=1, metavar="N", help=siblings)
    parser.add_argument("--lexicalised", action="store_true", help="Collins's head-driven model")
    parser.add_argument("--no-bilexical", action="store_true", help="with --lexicalised")
    splits = shared.listed("NAME,...", f"none, or some of: {', '.join(SPLITS)}")
    shared.add_options(parser, {"splits": splits, **shared.TREE_OPTIONS, **shared.OUTPUT})
    parser = add_action("parse", _parse)
    parser.add_argument("--model", required=True, metavar="MODEL.json")
    parser.add_argument("--probability", action="store_true", help="add each tree's, as log2")
    shared.add_text(parser)

    for name, train, find, files, more in (
        ("chunks", _train_chunker, _chunks, "CoNLL-2000's columns", {}),
        ("clauses", _train_clause_tagger, _clauses, "Penn trees", shared.TREE_OPTIONS),
    ):
        add_action = shared.add_actions(add(name, f"{name}, by a specialised HMM or the engine"))
        parser = add_action("train", train)
        parser.add_argument("files", nargs="+", metavar="FILE", help=files)
        shared.add_options(parser, {"words": _CHOSEN_WORDS, **more, **shared.OUTPUT})
        parser = add_action("find", find)
        parser.add_argument("--model", metavar="MODEL.json", help="(default: the engine's parse)")
        shared.add_text(parser)
        if name == "chunks":
            parser.add_argument("--iob", action="store_true", help="print CoNLL-2000's columns")

    shared.add_text(add("relations", _relations))
    parser = add("trace", _trace)
    parser.add_argument("grammar", metavar="GRAMMAR.lark", help="its terminals are words")
    parser.add_argument("sentence", metavar="SENTENCE")
    parser.add_argument("--strategy", choices=["top-down", "bottom-up", "chart"], default="chart")


def _trees(options: Namespace) -> list["Tree"]:
    from semantics.evaluate.constituents import read_gold_trees
    from semantics.evaluate.jobs import Selection

    shared.check_output(options.output, [*options.files, options.genres_from])
    golds = read_gold_trees(options.files, options.genres_from)
    return [gold.tree for gold in Selection(options.genre)(golds)]


def _chosen(names: list[str]) -> list[str] | None:
    return [] if names == ["none"] else names or None


def _train_parser(options: Namespace) -> None:
    """read a grammar off a treebank"""
    if options.no_bilexical and not options.lexicalised:
        raise InputError("--no-bilexical is for the head-driven model; add --lexicalised")
    if options.lexicalised and (
        options.splits or (options.vertical, options.horizontal) != (None, 1)
    ):
        raise InputError("--lexicalised takes no --vertical, --horizontal or --splits")
    trees = _trees(options)
    if options.lexicalised:
        model = methods.train_lexicalised(trees, not options.no_bilexical)
    else:
        vertical = 2 if options.vertical is None else options.vertical
        model = methods.train_pcfg(trees, vertical, options.horizontal, _chosen(options.splits))
    shared.save(model, options.output, f"{len(trees):,} trees")


def _parse(options: Namespace) -> None:
    """print each sentence's likeliest tree"""
    lines = lines_in(options)
    model = methods.load_model(options.model, methods.Pcfg, methods.LexicalisedParser)
    for segment in shared.segments_in(lines, options.lines):
        try:
            tree = model.parse([form.translate(_ESCAPES) for form in segment.forms])
        except InputError as error:
            note(f"the sentence at offset {segment.start} is left out: {error}")
            continue
        line = tree.pformat(margin=sys.maxsize)
        say([f"{tree.logprob():.2f}\t{line}" if options.probability else line])


def _train_chunker(options: Namespace) -> None:
    """learn from IOB tags"""
    shared.check_output(options.output, options.files)
    sentences = [sentence for path in options.files for sentence in methods.read_chunks(path)]
    model = methods.train_chunker(sentences, _chosen(options.words))
    shared.save(model, options.output, f"{len(sentences):,} sentences")


def _train_clause_tagger(options: Namespace) -> None:
    """learn from a treebank"""
    trees = _trees(options)
    model = methods.train_clause_tagger(trees, _chosen(options.words))
    shared.save(model, options.output, f"{len(trees):,} trees")


def _bracketed(forms: Sequence[str], spans: Sequence[Span]) -> str:
    """Outer spans come before inner ones."""
    words = list(forms)
    for label, start, end in reversed(spans):
        words[start] = f"[{label} {words[start]}"
        words[end - 1] += "]"
    return " ".join(words)


def _chunks(options: Namespace) -> None:
    """print each sentence's chunks"""
    model = options.model and methods.load_model(options.model, methods.Chunker)
    for sentence in sentences_in(lines_in(options), options.lines):
        tagged = tagged_words(sentence)
        spans = spans_of(model.tag(tagged)) if model else methods.chunks_of(sentence)
        if options.iob:
            rows = zip(tagged, tags_of(spans, len(tagged)), strict=True)
            say([*(f"{word} {tag} {iob}" for (word, tag), iob in rows), ""])
        else:
            say([_bracketed(sentence.segment.forms, spans)])


def _clauses(options: Namespace) -> None:
    """print each sentence's clauses"""
    model = options.model and methods.load_model(options.model, methods.ClauseTagger)
    for sentence in sentences_in(lines_in(options), options.lines):
        clauses = model.clauses(tagged_words(sentence)) if model else methods.clauses_of(sentence)
        say([_bracketed(sentence.segment.forms, [("S", start, end) for start, end in clauses])])


def _relations(options: Namespace) -> None:
    """the engine's grammatical relations, in Briscoe and Carroll's scheme"""
    for sentence in sentences_in(lines_in(options), options.lines):
        lemmas = [word.lemma for word in sentence.best.words]
        written = (relation.written(lemmas) for relation in methods.relations_of(sentence))
        say([" ".join(sentence.text.split()), *written, ""])


def _trace(options: Namespace) -> None:
    """follow a parser step by step on a small grammar"""
    say([methods.trace(options.grammar, options.sentence, options.strategy)])
