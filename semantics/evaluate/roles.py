"""Verbs' arguments by their head words. The predicates are not given."""

import re
from collections.abc import Iterator

from semantics.errors import InputError
from semantics.evaluate.dependencies import arc_figures, gold_arcs
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, f1, f1_in_full, percent
from semantics.evaluate.treebanks import Gold, aligned, read_all
from semantics.knowledge.verbs import Verbs
from semantics.results import Argument, Frame, Sentence

CORE = re.compile(r"ARG[0-5]")
_SHORT_LABEL = re.compile(r"^A(?=\d|M-)")  # A0 and AM-TMP, as in most languages' files

Key = tuple[int, int, str]  # a predicate, an argument's head, and its label


def roles(job: Job) -> Iterator[Marks]:
    golds = [gold for gold in read_all(job) if any(gold.propositions)]
    if not golds:
        raise InputError(
            "the files have no propositions; give the Universal Propositions layout: "
            "CoNLL-U's ten columns, a roleset, then a column for each predicate"
        )
    if faulty := next((gold for gold in golds if not _is_whole(gold)), None):
        raise InputError(
            f"the sentence {faulty.text[:60]!r} needs a column for each predicate on every line"
        )
    verbs = job.engine.language.verbs
    for gold, sentence, to_gold in aligned(job, job.select(golds)):
        yield _marks(gold, sentence, to_gold, verbs)


def _rolesets(gold: Gold) -> dict[int, str]:
    return {word: row[0] for word, row in enumerate(gold.propositions) if row and row[0] != "_"}


def _is_whole(gold: Gold) -> bool:
    width = len(_rolesets(gold))
    return all(len(row) > width for row in gold.propositions)


def _arguments(gold: Gold) -> set[Key]:
    """R- and C- labels repeat an argument, and are left out."""
    return {
        (predicate, word, label)
        for column, predicate in enumerate(_rolesets(gold), 1)
        if gold.words[predicate].pos == "VERB"
        for word, row in enumerate(gold.propositions)
        if (label := _SHORT_LABEL.sub("ARG", row[column])).startswith("ARG")
    }


def _is_inside(gold: Gold, key: Key, wanted: set[Key]) -> bool:
    """Whether the word lies within a gold argument that has the same label."""
    predicate, word, label = key
    while word >= 0 and word != predicate and (head := gold.words[word].head) not in (None, word):
        assert head is not None
        if (predicate, word := head, label) in wanted:
            return True
    return False


def _marks(gold: Gold, sentence: Sentence, to_gold: list[int], verbs: Verbs) -> Marks:
    rolesets, wanted = _rolesets(gold), _arguments(gold)
    frames: dict[int, Frame] = {}
    said: dict[Key, Argument] = {}
    for frame in sentence.best.frames if sentence.readings else ():
        words, predicate = sentence.best.words, to_gold[frame.predicate]
        pos = gold.words[predicate].pos if predicate in rolesets else words[frame.predicate].pos
        if pos != "VERB":
            continue
        frames.setdefault(predicate, frame)
        for argument in frame.arguments:
            key = predicate, to_gold[argument.head], argument.label or "none"
            # The file names only the first of several conjuncts.
            if words[argument.head].relation != "conj" or not _is_inside(gold, key, wanted):
                said[key] = argument
    core_wanted, core_said = ({k for k in keys if CORE.fullmatch(k[2])} for keys in (wanted, said))
    role_at = {key[:2]: argument.role for key, argument in said.items()}
    named = [
        role_at[predicate, head] in linked
        for predicate, head, label in core_wanted
        if (predicate, head) in role_at
        and (linked := _linked(verbs, frames[predicate].lemma, rolesets[predicate], label))
    ]
    chosen = [frame.roleset == rolesets[p] for p, frame in frames.items() if p in rolesets]
    arcs = arc_figures(gold_arcs(gold), sentence, to_gold)
    figures = f1_in_full("core", core_wanted, core_said) | {
        "all": f1(wanted, set(said)),
        "thematic": percent(sum(named), len(named)),
        "rolesets": percent(sum(chosen), len(chosen)),
        "las": arcs["las"],
        "complete": arcs["complete"],
    }
    bets = tuple((said[key].probability, key in wanted) for key in sorted(core_said))
    return Marks(gold.genre, gold.text, figures, bets)


def _linked(verbs: Verbs, lemma: str, roleset: str, label: str) -> set[str]:
    """The roles that the lexicon gives to the gold roleset's label."""
    usages = [*verbs.usages(lemma, "v"), *verbs.usages(roleset.rpartition(".")[0], "v")]
    return {u.roles[label] for u in usages if u.roleset == roleset and label in u.roles}
