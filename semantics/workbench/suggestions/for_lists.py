"""Draft additions to the word lists: control, factive and reporting verbs, hedges and negators."""

from collections.abc import Iterator

from semantics.results import Frame, Word
from semantics.text import ud
from semantics.workbench.suggestions.cases import Case
from semantics.workbench.suggestions.draft_rules import DraftRule, list_rule

_MOST_GOVERNORS = 2


def _governors(case: Case, frame: Frame) -> Iterator[Word]:
    """The words above the clause, nearest first, and a verb that is set off beside it."""
    word = case.words[frame.head]
    yield from case.dependents(word, frozenset([ud.PARATAXIS]))
    for _ in range(_MOST_GOVERNORS):
        if word.head is not None:
            yield (word := case.words[word.head])


def _additions(case: Case, group: str, word: Word) -> Iterator[DraftRule]:
    lists = case.language.lexicon["rule_terms"].get("lists_to_try", {})
    return (list_rule(path, case.lemma(word)) for path in lists.get(group, ()))


def for_control(case: Case) -> Iterator[DraftRule]:
    """A clause with no subject of its own may lack one, or have the wrong one."""
    for verb, roles in case.unmet_frames():
        frame = case.named.nearest_frame(verb, roles)
        if frame and not case.dependents(case.words[frame.head], ud.SUBJECTS):
            for governor in _governors(case, frame):
                yield from _additions(case, "control", governor)


def for_status(case: Case) -> Iterator[DraftRule]:
    for verb in case.expected["status"] if "status" in case.failing else ():
        for frame in case.named.frames_of(verb):
            head = case.words[frame.head]
            for governor in _governors(case, frame):
                yield from _additions(case, "governors", governor)
            for adverb in case.dependents(head, frozenset([ud.ADVMOD])):
                yield from _additions(case, "adverbs", adverb)
            for marker in case.dependents(head, ud.MARKERS):
                yield from _additions(case, "markers", marker)
