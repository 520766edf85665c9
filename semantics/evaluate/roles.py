"""Verbs' arguments by their head words. The predicates are not given."""

import re
from collections.abc import Iterator

from semantics.corpora.treebanks import GoldSentence
from semantics.errors import InputError
from semantics.evaluate.alignment import aligned, read_all
from semantics.evaluate.dependencies import arc_figures, gold_arcs
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, f1, f1_in_full, percent
from semantics.knowledge.verbs import Verbs
from semantics.results import Argument, Frame, Sentence
from semantics.text import ud

CORE = re.compile(r"ARG[0-5]")

Key = tuple[int, int, str]  # a predicate, an argument's head, and its label


def roles(job: Job) -> Iterator[Marks]:
    golds = [gold for gold in read_all(job) if gold.propositions is not None]
    if not golds:
        raise InputError(
            "the files have no propositions; give the Universal Propositions layout: "
            "CoNLL-U's ten columns, a roleset, then a column for each predicate"
        )
    verbs = job.engine.language.verbs
    for gold, sentence, to_gold in aligned(job, job.select(golds)):
        yield _marks(gold, sentence, to_gold, verbs)


def _rolesets(gold: GoldSentence) -> dict[int, str]:
    return {each.predicate: each.roleset for each in gold.propositions or ()}


def _arguments(gold: GoldSentence) -> set[Key]:
    """R- and C- labels repeat an argument, and are left out."""
    return {
        (predicate, word, label)
        for predicate, _, labels in gold.propositions or ()
        if gold.words[predicate].pos == "VERB"
        for word, label in labels.items()
        if label.startswith("ARG")
    }


def _is_inside(gold: GoldSentence, key: Key, wanted: set[Key]) -> bool:
    """Whether the word lies within a gold argument that has the same label."""
    predicate, word, label = key
    while word >= 0 and word != predicate and (head := gold.words[word].head) not in (None, word):
        assert head is not None
        if (predicate, word := head, label) in wanted:
            return True
    return False


def _marks(gold: GoldSentence, sentence: Sentence, to_gold: list[int], verbs: Verbs) -> Marks:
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
            if words[argument.head].relation != ud.CONJ or not _is_inside(gold, key, wanted):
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
    usages = [*verbs.entries(lemma, "v"), *verbs.entries(roleset.rpartition(".")[0], "v")]
    return {u.roles[label] for u in usages if u.roleset == roleset and label in u.roles}
