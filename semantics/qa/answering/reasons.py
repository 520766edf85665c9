"""The clauses that a sentence's connectives give as reasons. The ranker has seen few of them."""

from collections.abc import Iterator

import numpy as np

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.store.passages import Passage
from semantics.qa.words import words_of
from semantics.runtime.tables import Array
from semantics.text import ud

_GAIN = 6.0  # in log odds
_LEAST = 2.0  # the log odds of the best of them, if the sentence has the whole question


def favouring_reasons(alignment: Alignment, stretches: Array, odds: Array) -> Array:
    """The stretches' log odds as answers to `why`, raised for those that are given as reasons."""
    passage, lists = alignment.passage, words_of(alignment.lexis.language).lists
    event = alignment.partner(alignment.question.anchor)
    event = max(alignment.shared, default=0) if event is None else event
    pauses = (p for p in range(event, len(passage.words)) if passage.words[p].pos == "PUNCT")
    starts = {place + 2 for place in pauses if passage.after(place) in lists["causes"]}
    ends = set(_ends_of_causes(passage, event, lists["results"]))

    def is_a_reason(stretch: Stretch) -> bool:
        is_linked = stretch.start in starts or stretch.end in ends
        subjects = passage.subjects(stretch.head)
        return is_linked and any(stretch.start <= word < stretch.end for word in subjects)

    are_reasons = np.array([is_a_reason(Stretch(*each)) for each in stretches.tolist()], bool)
    if not are_reasons.any():
        return odds
    gain = _GAIN if alignment.missing else max(_GAIN, _LEAST - odds[are_reasons].max())
    return np.where(are_reasons, odds + gain, odds)


def _ends_of_causes(passage: Passage, event: int, results: frozenset[str]) -> Iterator[int]:
    """After `late` in `Ann was late, and so she ran` and in `Ann was so late that she ran`."""
    words = passage.words
    joined = (w for w in passage.lineages[event] if words[w].relation == ud.CONJ)
    start = next((passage.extents[w].start for w in joined if passage.subjects(w)), 0)
    for place in (place for place in range(start, event) if passage.lower[place] in results):
        if words[place].head == place + 1 and words[place + 1].pos in ("ADJ", "ADV"):
            yield from (later for later in range(place, event) if passage.lower[later] == "that")
        elif passage.after(place) not in ("that", "as"):  # those open a purpose
            end = place
            while end and words[end - 1].pos in ("PUNCT", "CCONJ"):
                end -= 1
            yield end
