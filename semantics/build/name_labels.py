"""Sentences with their names, from the teacher's labels and from what a treebank knows better."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from semantics.corpora.treebanks import GoldSentence
from semantics.entities.name_network import KINDS
from semantics.runtime.tables import Array
from semantics.text import ud
from semantics.text.tokens import plain

# The teacher's columns: a word begins a name of each kind, continues one, or is outside any.
BEGINNING, CONTINUING, NONE = slice(0, len(KINDS)), slice(len(KINDS), 2 * len(KINDS)), -1
_BEGINS_PERSON = np.eye(2 * len(KINDS) + 1)[0]
_LONGEST_ACRONYM = 5


class Labelled(NamedTuple):
    """A name in a sentence."""

    first: int
    end: int
    kinds: Array  # the probability of each of the KINDS

    @property
    def kind(self) -> int:
        return int(self.kinds.argmax())


class Example(NamedTuple):
    """A sentence to learn from."""

    forms: list[str]
    names: list[Labelled]

    def words_of(self, name: Labelled) -> list[str]:
        return self.forms[name.first : name.end]


def _is_proper(gold: GoldSentence) -> list[bool]:
    return [word.pos == "PROPN" or "NNP" in (word.xpos or "") for word in gold.words]


def recased(gold: GoldSentence) -> list[str]:
    """The sentence with the capitals of edited text, which the teacher depends on."""
    is_shouted = sum(form.isupper() and len(form) > 1 for form in gold.forms) > len(gold.forms) / 2
    forms = []
    for form, is_proper in zip(map(plain, gold.forms), _is_proper(gold), strict=True):
        is_loud = form.isupper() and (is_shouted or len(form) > _LONGEST_ACRONYM)
        if is_proper:
            forms.append(form.capitalize() if form.islower() or is_loud else form)
        else:
            forms.append(form.lower() if is_shouted else form)
    return forms


def from_teacher(forms: list[str], said: Array, is_adjective: Array) -> Example:
    """The teacher takes adjectives such as Dutch for names, and they are left out."""
    is_inside = said[:, NONE] < 0.5
    begins = said[:, BEGINNING].sum(1) > said[:, CONTINUING].sum(1)
    names = _names(said, is_inside, begins)
    kept = [n for n in names if not (is_adjective[n.end - 1] and KINDS[n.kind] == "other")]
    return Example(forms, kept)


def from_treebank(gold: GoldSentence, said: Array, is_first_name: Callable[[str], bool]) -> Example:
    """The tree settles where a name's words belong together, and which names are people's."""
    is_proper, heads, relations = _is_proper(gold), gold.heads, gold.relations
    said = said.copy()
    for word, form in enumerate(gold.forms):
        if not is_proper[word] or not form.rstrip(".").isalpha():
            continue
        has_surname = word + 1 < len(heads) and (relations[word + 1], heads[word + 1]) == (
            ud.FLAT,
            word,
        )
        is_addressed = relations[word] in (ud.ROOT, ud.VOCATIVE) and sum(is_proper) == 1
        is_missed = said[word, NONE] > 0.5
        if is_first_name(form.lower()) and (is_addressed or is_missed or has_surname):
            said[word] = 0.2 * said[word] + 0.8 * _BEGINS_PERSON
    is_inside = said[:, NONE] < 0.5
    begins = said[:, BEGINNING].sum(1) > said[:, CONTINUING].sum(1)
    for word, relation in enumerate(relations):
        if relation == ud.FLAT and is_proper[word] and is_inside[heads[word]]:
            is_inside[word], begins[word] = True, False
        elif relation == ud.NMOD_DESC and word < heads[word]:  # a title, unless as in St. Paul
            is_inside[word] &= (
                said[heads[word], BEGINNING][0] + said[heads[word], CONTINUING][0] < 0.5
            )
    names = _names(said, is_inside, begins)
    return Example(gold.forms, [name for name in names if any(is_proper[name.first : name.end])])


def _names(said: Array, is_inside: Array, begins: Array) -> list[Labelled]:
    spans: list[range] = []
    for word in np.flatnonzero(is_inside).tolist():
        if spans and spans[-1].stop == word and not begins[word]:
            spans[-1] = range(spans[-1].start, word + 1)
        else:
            spans.append(range(word, word + 1))
    kinds = said[:, BEGINNING] + said[:, CONTINUING]
    totals = (kinds[span.start : span.stop].sum(0) + 1e-9 for span in spans)
    return [Labelled(s.start, s.stop, t / t.sum()) for s, t in zip(spans, totals, strict=True)]


def made_consistent(examples: list[Example]) -> list[Example]:
    """A name's kind in one sentence is mixed with its kinds in all the others."""
    seen = defaultdict(list)
    for example in examples:
        for name in example.names:
            seen[" ".join(example.words_of(name)).lower()].append(name.kinds)
    usual = {text: np.mean(kinds, 0) for text, kinds in seen.items()}

    def mixed(example: Example, name: Labelled) -> Labelled:
        return name._replace(
            kinds=0.4 * name.kinds + 0.6 * usual[" ".join(example.words_of(name)).lower()]
        )

    return [Example(e.forms, [mixed(e, name) for name in e.names]) for e in examples]


def with_other_names(examples: list[Example], donors: Iterable[Example]) -> Iterator[Example]:
    """Each name swapped for another of its kind, so that the context has to be learned."""
    rng = random.Random(0)
    by_kind: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for donor in donors:
        for name in donor.names:
            if name.kinds.max() > 0.8:
                by_kind[name.kind][" ".join(donor.words_of(name))] = donor.words_of(name)
    choices = {kind: list(names.values()) for kind, names in by_kind.items()}
    for example in (example for example in examples if example.names):
        swappable = [name for name in example.names if name.kind in choices]
        yield _swapped(example, {name.first: rng.choice(choices[name.kind]) for name in swappable})


def with_unknown_names(examples: list[Example], words: list[str]) -> Iterator[Example]:
    """Sentences about organisations, with names that could be anything: the context must tell."""
    rng = random.Random(0)
    for example in examples:
        sure = [n for n in example.names if n.kinds.max() > 0.9 and KINDS[n.kind] != "other"]
        if any(KINDS[name.kind] == "organisation" for name in sure):
            yield _swapped(example, {name.first: [rng.choice(words)] for name in sure})


def _swapped(example: Example, new_words: dict[int, list[str]]) -> Example:
    """`new_words` are keyed by the first token of the name that they replace."""
    forms, names, place = list[str](), [], 0
    for name in example.names:
        words = new_words.get(name.first, example.words_of(name))
        forms += example.forms[place : name.first]
        names.append(Labelled(len(forms), len(forms) + len(words), name.kinds))
        forms, place = forms + words, name.end
    return Example(forms + example.forms[place:], names)


def in_other_case(examples: list[Example]) -> Iterator[Example]:
    """Some as careless writers type, and some as headlines shout."""
    for forms, names in examples[::12]:
        yield Example([form.lower() for form in forms], names)
    for forms, names in examples[1::20]:
        yield Example([form.upper() for form in forms], names)
