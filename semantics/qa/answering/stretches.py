"""The stretches of a sentence that could be answers: each phrase, whole and trimmed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from semantics.qa.store.passages import Passage, Reference
from semantics.text import ud

_LONGEST = 30  # words
_MOST_ENDS = 6  # for one head, so that a long list does not multiply them
_NO_HEAD = frozenset(["PUNCT", "ADP", "CCONJ", "SCONJ", "PART", "DET", "AUX"])
_NOT_FIRST = frozenset([ud.PUNCT, ud.CC, ud.FIXED])
_NAME_PARTS = frozenset([ud.FLAT, ud.FIXED, ud.GOESWITH])
_PAIRS = {"(": ")", "[": "]", "“": "”", '"': '"'}


class Stretch(NamedTuple):
    """Consecutive words, with their head. The end is exclusive."""

    start: int
    end: int
    head: int


def stretches(passage: Passage, lists: Mapping[str, frozenset[str]]) -> list[Stretch]:
    heads: dict[tuple[int, int], int] = {}
    depths = [len(lineage) for lineage in passage.lineages]
    for head in sorted(range(len(depths)), key=depths.__getitem__):
        if passage.words[head].pos not in _NO_HEAD or passage.words[head].form[0].isupper():
            ends = _ends(passage, head)
            for start in _starts(passage, head, lists):
                for end in ends:
                    heads.setdefault((start, end), head)
    for start, end in _runs(passage):
        heads.setdefault((start, end), min(range(start, end), key=depths.__getitem__))
    return [
        Stretch(start, end, head) for (start, end), head in heads.items() if end - start <= _LONGEST
    ]


def _starts(passage: Passage, head: int, lists: Mapping[str, frozenset[str]]) -> list[int]:
    """The head, and the start of each phrase before it. A phrase keeps its article."""
    starts = {head}
    for child in passage.children[head]:
        is_idle = passage.lower[child] in lists["idle"]
        if child < head and not is_idle and passage.words[child].relation not in _NOT_FIRST:
            start = passage.extents[child].start
            starts |= {start, start + 1} if passage.words[start].pos == "CCONJ" else {start}
    after_an_article = {start + 1 for start in starts if passage.lower[start] in lists["articles"]}
    figures = {start for start in starts if passage.words[start].pos == "NUM"}
    inside_a_number = {start for start in figures if start - 1 in figures}  # 50 million
    return sorted(starts - after_an_article - inside_a_number)


def _ends(passage: Passage, head: int) -> list[int]:
    """After the head and each phrase that follows it, and then within those phrases."""
    after = [c for c in passage.children[head] if c > head and passage.words[c].pos != "PUNCT"]
    whole = {head + 1, *(passage.extents[child].stop for child in after)}
    cut = set()
    for place in range(head + 1, passage.extents[head].stop - 1):
        word, following = passage.words[place : place + 2]
        if word.pos not in _NO_HEAD and word.head < place and following.relation not in _NAME_PARTS:
            cut.add(place + 1)
    return [*whole, *sorted(cut - whole)[: max(_MOST_ENDS - len(whole), 2)]]


def _runs(passage: Passage) -> Iterator[tuple[int, int]]:
    """Names, values and quotations, which a faulty parse may have split."""
    yield from ((value.start, value.end) for value in passage.values)
    start, is_capitalised = 0, [word.form[0].isupper() for word in passage.words]
    for place, word in enumerate(passage.words):
        if not is_capitalised[place] and not word.form[0].isdigit():
            start = place + 1
        elif place > start and not is_capitalised[min(place + 1, len(passage.words) - 1)]:
            yield start, place + 1
        if word.form in _PAIRS and _PAIRS[word.form] in passage.lower[place + 2 :]:
            yield place + 1, passage.lower.index(_PAIRS[word.form], place + 2)


def wording(passage: Passage, stretch: Stretch) -> tuple[str, Reference | None]:
    """Its words as an answer. A pronoun or a description gives way to the name it stands for."""
    start, end = _closed(passage, stretch.start, stretch.end)
    reference = passage.reference_at.get(stretch.head)
    if reference and start <= reference.start and end == reference.end:
        pos = passage.words[stretch.head].pos
        is_name = reference.name.split()[-1][0].isupper()
        if pos == "PRON" or (pos == "NOUN" and is_name):
            return f"{passage.phrase(start, reference.start)} {reference.name}".strip(), reference
    return passage.phrase(start, end), None


def _closed(passage: Passage, start: int, end: int) -> tuple[int, int]:
    """The stretch with the bracket or quotation mark that pairs with one inside it."""
    inside = passage.lower[start:end]
    for opener, closer in _PAIRS.items():
        opened = inside.count(opener)
        unpaired = opened % 2 if opener == closer else opened - inside.count(closer)
        if unpaired > 0 and passage.lower[end : end + 1] == [closer]:
            end += 1
        elif unpaired and start and passage.lower[start - 1] == opener:
            start -= 1
    return start, end
