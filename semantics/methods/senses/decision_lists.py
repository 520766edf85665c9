"""Yarowsky's decision lists: the one strongest clue in a context decides its sense."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import orjson

from semantics.errors import InputError, unknown
from semantics.methods.english import language
from semantics.methods.senses.contexts import (
    Clue,
    Context,
    Example,
    SenseClassifier,
    Words,
    target_of,
)
from semantics.methods.senses.contexts import clues as clues_of
from semantics.runtime.tables import Array

SMOOTHING = 0.5  # added to each side's count, shared out by the senses' sizes
WEAKEST = 1.0  # a rule with lower log odds is left out
MOST_RULES = 5000  # which keeps an exported file within the size that --rules takes
UNLABELLED = -1


class Rule(NamedTuple):
    """A clue, the sense that it points to, and how strongly."""

    clue: Clue
    sense: str
    strength: float  # the log odds of the sense, given the clue

    def __str__(self) -> str:
        before, after, near, window = self.clue
        if near:
            condition = f"{near} within {window} words" if window else f"{near} in the context"
        else:
            condition = f"{before} _ {after}".strip() if before or after else "otherwise"
        return f"{self.strength:5.2f}  {condition:<34} => {self.sense}"


class Evidence:
    """Which clues hold in which contexts."""

    def __init__(self, contexts: Sequence[Context]) -> None:
        clue_sets = [clues_of(tagged, index) - {Clue()} for tagged, index in contexts]
        self.word = target_of(contexts)
        # Among equally strong clues the broadest comes first.
        self.clues = sorted(set().union(*clue_sets), key=lambda c: (bool(c.before and c.after), c))
        numbers = {clue: number for number, clue in enumerate(self.clues)}
        self.contexts = np.repeat(np.arange(len(clue_sets)), [len(row) for row in clue_sets])
        self.holding = np.array(
            [n for row in clue_sets for n in sorted(map(numbers.__getitem__, row))], int
        )

    def counts(self, labels: Array, senses: int) -> Array:
        """For each clue and sense, the labelled contexts in which the clue holds."""
        seen = labels[self.contexts]
        cells = (self.holding * senses + seen)[seen != UNLABELLED]
        return np.bincount(cells, minlength=len(self.clues) * senses).reshape(-1, senses)

    def decision_list(self, labels: Array, senses: list[str]) -> "DecisionList":
        sizes = np.bincount(labels[labels != UNLABELLED], minlength=len(senses))
        best, strengths = log_odds(self.counts(labels, len(senses)), sizes)
        order = np.argsort(-strengths, kind="stable")[:MOST_RULES].tolist()
        rules = [
            (*self.clues[i], senses[best[i]], round(float(strengths[i]), 3))
            for i in order
            if strengths[i] >= WEAKEST
        ]
        return DecisionList(self.word, [*rules, (*Clue(), senses[sizes.argmax()], 0.0)])


def log_odds(counts: Array, sizes: Array) -> tuple[Array, Array]:
    """Each clue's likeliest sense, and the log of its likelihood ratio against the others.

    The ratio leaves out the senses' sizes, or every common word would be a clue to the commonest.
    """
    others = counts.sum(1, keepdims=True) - counts
    shares = (sizes + 0.5) / (sizes.sum() + 1)
    odds = (counts / shares + 2 * SMOOTHING) / (others / (1 - shares) + 2 * SMOOTHING)
    return odds.argmax(1), np.log(odds.max(1))


class DecisionList(SenseClassifier):
    """Rules in order of strength. The first that applies decides."""

    def __init__(self, word: str, rules: Sequence[Sequence[Any]]) -> None:
        super().__init__(word=word, rules=rules)
        self.word = word
        self.rules = [Rule(Clue(*row[:4]), *row[4:]) for row in rules]
        self._ranks = {rule.clue: rank for rank, rule in reversed(list(enumerate(self.rules)))}

    @classmethod
    def train(cls, examples: Sequence[Example]) -> "DecisionList":
        senses = list(dict.fromkeys(sense for _, _, sense in examples))
        labels = np.array([senses.index(sense) for _, _, sense in examples])
        return Evidence([example[:2] for example in examples]).decision_list(labels, senses)

    def rule_for(self, tagged: Words, index: int) -> Rule:
        """The rule that decides."""
        last = len(self.rules) - 1
        return self.rules[min(self._ranks.get(clue, last) for clue in clues_of(tagged, index))]

    def classify(self, tagged: Words, index: int) -> str:
        return self.rule_for(tagged, index).sense

    def __str__(self) -> str:
        return "\n".join(map(str, self.rules))

    def to_rules(self, synsets: Mapping[str, str] | None = None, most: int | None = None) -> str:
        """A file for `--rules`. `synsets` maps the senses that are not WordNet synsets.

        `most` keeps only so many of the strongest rules, and leaves the rest to the engine.
        """
        senses = dict.fromkeys(rule.sense for rule in self.rules)
        names = synsets_for(self.word, senses, synsets or {})
        tables: list[str] = []
        for (sense, shape), run in groupby(self.rules[:most], _shape):
            rules = list(run)
            number = len(tables) + 1
            values: dict[str, object] = {"name": f"{self.word}-{number}", "word": self.word}
            values["sense"] = names[sense]
            for key in ("before", "after", "near"):
                if words := [word for rule in rules if (word := getattr(rule.clue, key))]:
                    values[key] = list(dict.fromkeys(words))
            values |= {"window": shape.window} if shape.window else {}
            lines = [f"{key} = {_toml(value)}" for key, value in values.items()]
            tables.append("\n".join([f"[[sense_rule]]  # log odds {rules[0].strength}", *lines]))
        return (
            "\n\n".join(["# A decision list: the first rule that applies decides.", *tables]) + "\n"
        )


def _shape(rule: Rule) -> tuple[str, Clue]:
    """Neighbouring rules of one shape share a table, because any word of a list will do."""
    before, after, near, window = rule.clue
    return rule.sense, Clue(
        before if after else before and "*", after and "*", near and "*", window
    )


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return orjson.dumps(value).decode().replace("\x7f", "\\u007f")


def synsets_for(word: str, senses: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """Each sense's synset, checked as the engine will check it."""
    wordnet = language().wordnet
    of_word = [synset for pos in "nvar" for synset in wordnet.synsets(word.replace(" ", "_"), pos)]
    names = {sense: given.get(sense, sense) for sense in senses}
    for sense, name in names.items():
        synset = wordnet.synset(name)
        if synset < 0 or (of_word and synset not in of_word):
            if misspelt := [label for label in given if label not in names]:
                raise InputError(unknown("sense", misspelt[0], names))
            raise InputError(
                f"{name!r} is not a WordNet sense of {word!r}; give one, as in --synset "
                f"{sense}={wordnet.names[of_word[0]] if of_word else 'entity.n.01'} (in Python, "
                f"`synsets`); `semantics lookup {word}` lists them"
            )
    return names
