"""Brackets, chunks and clauses, from the engine or from a trained model. Tokens are given."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from semantics.corpora.conll2000 import Chunked, read_chunks
from semantics.corpora.files import PathName, corpus_name
from semantics.corpora.penn_trees import read_trees
from semantics.corpora.treebanks import read_treebank
from semantics.errors import InputError
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, f1, f1_in_full
from semantics.evaluate.parseval import brackets_of, parseval
from semantics.methods.parsing.treebank import node_of, unescaped
from semantics.methods.tagging.chunks import Chunker, Span, spans_of
from semantics.methods.tagging.clause_tags import ClauseTagger, tree_clauses
from semantics.methods.tagging.shallow import chunks_of, clauses_of

if TYPE_CHECKING:
    from nltk import Tree


class GoldTree(NamedTuple):
    """A treebank's tree."""

    genre: str
    forms: list[str]
    tree: "Tree"


class GoldChunks(NamedTuple):
    """A sentence with its annotated chunks."""

    genre: str
    forms: list[str]
    rows: list[Chunked]


def _letters(forms: list[str]) -> str:
    return "".join(filter(str.isalnum, "".join(forms)))


def read_gold_trees(paths: Sequence[PathName], genres_from: PathName | None) -> list[GoldTree]:
    """A tree has the genre of the sentence with the same words in `genres_from`, or its file's."""
    genres: dict[str, deque[str]] = defaultdict(deque)
    for gold in read_treebank(genres_from) if genres_from else ():
        genres[_letters(gold.forms)].append(gold.genre)
    gold_trees, matched = [], 0
    for path in paths:
        for tree in read_trees(path):
            forms = [unescaped(word) for word, tag in tree.pos() if tag != "-NONE-"]
            matched += bool(waiting := genres.get(_letters(forms)))
            gold_trees.append(
                GoldTree(waiting.popleft() if waiting else corpus_name(path), forms, tree)
            )
    if genres_from and 2 * matched < len(gold_trees):
        raise InputError(f"{genres_from} lacks most of the trees' sentences; give the same corpus")
    return gold_trees


def _spans(branches: list[Any]) -> list[Span]:
    """The phrases of one of the engine's trees."""
    spans: list[Span] = []

    def extent(node: Any) -> tuple[int, int]:
        if isinstance(node, int):
            return node, node + 1
        starts, ends = zip(*map(extent, node[1:]), strict=True)
        spans.append((node[0], min(starts), max(ends)))
        return spans[-1][1:]

    extent(branches)
    return spans


def brackets(job: Job) -> Iterator[Marks]:
    """The engine's labels are not the treebank's, so it is scored on spans alone."""
    from semantics.methods.parsing.collins import LexicalisedParser
    from semantics.methods.parsing.pcfg import MOST_WORDS, Pcfg

    model = job.load(Pcfg, LexicalisedParser)
    golds = job.select(read_gold_trees(job.files, job.genres_from))
    analysed = iter(()) if model else job.analyze_tokens(gold.forms for gold in golds)
    for gold in golds:
        spans, tags = [], None
        if not model:
            sentence = next(analysed)
            if sentence.readings:
                spans = _spans(sentence.best.details.branches())
                tags = [word.xpos for word in sentence.best.words]
        elif len(gold.forms) <= MOST_WORDS:
            root = node_of(model.parse(gold.forms))
            spans, tags = brackets_of(root), [tag for _, tag in root.tagged()]
        figures = parseval(node_of(gold.tree), spans, tags, labelled=bool(model))
        yield Marks(gold.genre, " ".join(gold.forms), figures)


def clauses(job: Job) -> Iterator[Marks]:
    """A model is given the gold tags."""
    model = job.load(ClauseTagger)
    golds = job.select(read_gold_trees(job.files, job.genres_from))
    roots = [node_of(gold.tree) for gold in golds]
    if model:
        predicted = (model.clauses(root.tagged()) for root in roots)
    else:
        predicted = (
            clauses_of(sentence) for sentence in job.analyze_tokens(g.forms for g in golds)
        )
    for gold, root, said in zip(golds, roots, predicted, strict=True):
        wanted = tree_clauses(root)
        figures = f1_in_full("clauses", wanted, said)
        for side, name in enumerate(("starts", "ends")):
            figures[name] = f1({c[side] for c in wanted}, {c[side] for c in said})
        yield Marks(gold.genre, " ".join(gold.forms), figures)


def chunks(job: Job) -> Iterator[Marks]:
    """A model is given the file's tags."""
    model = job.load(Chunker)
    golds = job.select(
        GoldChunks(corpus_name(path), [unescaped(word) for word, _, _ in rows], rows)
        for path in job.files
        for rows in read_chunks(path)
    )
    if model:
        predicted = (
            spans_of(model.tag([(word, tag) for word, tag, _ in gold.rows])) for gold in golds
        )
    else:
        predicted = (chunks_of(sentence) for sentence in job.analyze_tokens(g.forms for g in golds))
    for gold, said in zip(golds, predicted, strict=True):
        wanted = spans_of([chunk for _, _, chunk in gold.rows])
        figures = f1_in_full("chunks", wanted, said)
        for label in sorted({span[0] for span in (*wanted, *said)} - {""}):
            figures[label] = f1(*([s for s in side if s[0] == label] for side in (wanted, said)))
        yield Marks(gold.genre, " ".join(gold.forms), figures)
