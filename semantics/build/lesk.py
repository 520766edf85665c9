"""Lesk signatures: each gloss as a set of term ids, from which its text cannot be read back."""

import re
from collections import Counter
from functools import cache

import numpy as np

from semantics.build.wordnet import all_synsets, synset_ids
from semantics.languages.english import English
from semantics.runtime.tables import Ragged, Table

MOST_RELATED = 14
COMMONEST = 0.02  # a term in more of the glosses than this says nothing
_LINKS = (
    "hypernyms instance_hypernyms topic_domains part_holonyms member_holonyms substance_holonyms "
    "similar_tos also_sees attributes verb_groups entailments part_meronyms substance_meronyms"
)


def build_lesk(language: English, table: Table) -> None:
    wordnet, synsets = language.wordnet, all_synsets()

    @cache
    def lemma_of(word: str) -> str:
        entries = language.morphology.analyses(word).values()
        return wordnet.entries[max(entries, key=wordnet.frequency)][:-2] if entries else ""

    def terms_of(texts: list[str]) -> set[str]:
        return {lemma_of(word) for text in texts for word in re.findall("[a-z]{3,}", text.lower())}

    defining = [terms_of([s.definition(), *s.lemma_names()]) for s in synsets]
    showing = [terms_of(s.examples()) - terms for s, terms in zip(synsets, defining, strict=True)]
    counts = Counter(term for terms in (*defining, *showing) for term in terms)
    kept = sorted(
        term for term, count in counts.items() if term and 1 < count < COMMONEST * len(synsets)
    )
    ids = {term: number for number, term in enumerate(kept, 1)}
    defined, shown = (
        [sorted(ids[t] for t in terms if t in ids) for terms in part]
        for part in (defining, showing)
    )
    rarity = [0, *(10 * np.log(len(synsets) / counts[term]) for term in kept)]
    lemmas = [entry[:-2] for entry in wordnet.entries]
    ambiguous = set(
        wordnet.senses.values[np.diff(wordnet.senses.offsets)[wordnet.entry_of_sense] > 1].tolist()
    )
    table.write(
        terms=Ragged.of(
            [first + second for first, second in zip(defined, shown, strict=True)], np.uint16
        ),
        defined=np.array([len(terms) for terms in defined], np.uint8),
        related=Ragged.of(
            [_related(number) if number in ambiguous else [] for number in range(len(synsets))]
        ),
        rarity=np.array(rarity, np.uint8),
        term_of_entry=np.array(
            [ids.get(w) or ids.get(w.rpartition("_")[2], 0) for w in lemmas], np.uint16
        ),
    )


def _related(number: int) -> list[int]:
    synset = all_synsets()[number]
    near = [other for link in _LINKS.split() for other in sorted(getattr(synset, link)())]
    forms = (
        form
        for lemma in synset.lemmas()
        for form in lemma.derivationally_related_forms() + lemma.pertainyms()
    )
    near += sorted(form.synset() for form in forms)
    near += sorted(
        sorted(synset.hyponyms()), key=lambda other: -sum(lemma.count() for lemma in other.lemmas())
    )
    return list(dict.fromkeys(synset_ids()[other] for other in near))[:MOST_RELATED]
