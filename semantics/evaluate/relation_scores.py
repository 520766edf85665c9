"""Grammatical relations, scored at every level of the hierarchy."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from semantics.corpora.files import PathName, blocks, corpus_name, read_lines
from semantics.corpora.treebanks import GoldSentence
from semantics.errors import InputError, unknown
from semantics.evaluate.alignment import aligned, read_all
from semantics.evaluate.dependencies import gold_arcs, is_version_1, with_trees
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Figures, Marks, f1, f1_in_full
from semantics.methods.parsing import relations as scheme

Triple = tuple[str, Hashable, Hashable]  # a relation, its head and its dependent


class Listed(NamedTuple):
    """A sentence, and its relations between words."""

    genre: str
    forms: list[str]
    triples: list[tuple[str, str, str]]


def relations(job: Job) -> Iterator[Marks]:
    """From CoNLL-U, or from lists of relations such as `(ncsubj leave Paul _)`."""
    if "-" in job.files:
        raise InputError("this task reads its file twice; give a path, not standard input")
    is_conllu = any(line.count("\t") > 8 for line in read_lines(job.files[0]))
    return _from_treebanks(job) if is_conllu else _from_lists(job)


def _figures(wanted: Sequence[Triple], said: Sequence[Triple]) -> Figures:
    """At each level, a pair of words is right if both sides put it under that relation."""
    figures = f1_in_full("relations", wanted, said)
    for level in scheme.PARENTS:
        sides = ([t[1:] for t in side if level in scheme.lineage(t[0])] for side in (wanted, said))
        figures[level] = f1(*sides)
    return figures


def _enhanced_arcs(gold: GoldSentence) -> Iterator[scheme.Arc]:
    for place, word in enumerate(gold.words):
        for head, _, relation in (arc.partition(":") for arc in (word.graph or "").split("|")):
            if head.isdecimal() and scheme.universal(relation) in scheme.SHARED:
                yield int(head) - 1, place, relation


def _from_treebanks(job: Job) -> Iterator[Marks]:
    """Second heads count only where the file has enhanced dependencies."""
    golds = with_trees(read_all(job))
    is_old = is_version_1(golds)
    for gold, sentence, to_gold in aligned(job, job.select(golds)):
        arcs = [(h, w, r.removesuffix(":arg")) for h, w, r in gold_arcs(gold, is_old)]
        wanted = scheme.to_relations(arcs, _enhanced_arcs(gold))
        shared = scheme.shared_arcs(sentence) if any(word.graph for word in gold.words) else ()
        said = scheme.to_relations(scheme.basic_arcs(sentence), shared)
        mapped = [(r.name, to_gold[r.head], to_gold[r.dependent]) for r in said]
        yield Marks(gold.genre, gold.text, _figures([r[:3] for r in wanted], mapped))


def _read_lists(path: PathName) -> Iterator[Listed]:
    for (_, text), *rows in blocks(read_lines(path)):
        triples = []
        for number, line in rows:
            name, *slots = line.strip().removeprefix("(").removesuffix(")").lower().split() or [""]
            is_bracketed = line.lstrip().startswith("(")
            if is_bracketed and name not in scheme.PARENTS:
                cause = unknown("relation", name, scheme.PARENTS)
                raise InputError(f"{path}, line {number}: {cause}")
            if not is_bracketed or len(slots := slots[scheme.is_typed(name) :]) < 2:
                raise InputError(
                    f"{path}, line {number}: after a sentence give a relation a line, as in "
                    "(ncsubj intend Paul _) or (xcomp to intend leave), then a blank line"
                )
            triples.append((name, slots[0], slots[1]))
        yield Listed(corpus_name(path), text.split(), triples)


def _from_lists(job: Job) -> Iterator[Marks]:
    """A word is named by its form or its lemma."""
    items = job.select(item for path in job.files for item in _read_lists(path))
    analysed = job.analyze_texts(" ".join(item.forms) for item in items)
    for item, sentence in zip(items, analysed, strict=True):
        lemmas = [word.lemma.lower() for word in sentence.best.words] if sentence.readings else []
        known = {t.text.lower(): lemma for t, lemma in zip(sentence.tokens, lemmas, strict=False)}
        wanted = [(name, known.get(a, a), known.get(b, b)) for name, a, b in item.triples]
        said = [
            (r.name, lemmas[r.head], lemmas[r.dependent]) for r in scheme.relations_of(sentence)
        ]
        yield Marks(item.genre, sentence.text, _figures(wanted, said))
