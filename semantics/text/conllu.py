"""CoNLL-U input. What it gives is kept; each `_` is left for the engine to fill."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from semantics.errors import InputError
from semantics.text.sentences import Cleaned, Given, Segment

Numbered = list[tuple[int, str]]


def read_conllu(lines: Iterable[str]) -> Iterator[Segment]:
    """Sentence offsets count the sentences' texts as if each were a line."""
    start, opens = 0, True
    for block in _blocks(lines):
        opens = opens or any(line.lstrip("# ").startswith("newdoc") for _, line in block)
        segment = _segment(block, start, opens)
        if segment.forms:
            yield segment
            start, opens = start + len(segment.text) + 1, False


def _blocks(lines: Iterable[str]) -> Iterator[Numbered]:
    block: Numbered = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            block.append((number, line.rstrip("\r\n").lstrip("\ufeff")))
        elif block:
            yield block
            block = []
    if block:
        yield block


class _Surface(NamedTuple):
    """A token as it was typed: one word, or several that are fused, as in `wanna`."""

    form: str
    words: int
    is_spaced: bool


def _segment(block: Numbered, start: int, opens: bool) -> Segment:
    forms: list[str] = []
    given: list[Given] = []
    surfaces: list[_Surface] = []
    other_lines, stated, fused_until = [], "", 0
    for number, line in block:
        if line.startswith("#"):
            key, _, value = line.partition("=")
            stated = value.strip() if key.strip("# ") == "text" else stated
            other_lines.append((len(forms), line))
            continue
        word_id, form, *columns = _columns(line, number)
        is_spaced = "SpaceAfter=No" not in columns[-1]
        if "." in word_id or "-" in word_id:
            other_lines.append((len(forms), line))
            last = word_id.partition("-")[2]
            if last.isdecimal() and len(last) < 9 and fused_until <= len(forms) < int(last):
                fused_until = int(last)
                surfaces.append(_Surface(form, fused_until - len(forms), is_spaced))
            continue
        _check_word(word_id, form, len(forms), number)
        given.append(_given(columns, len(forms), number))
        forms.append(form)
        if len(forms) > fused_until:
            surfaces.append(_Surface(form, 1, is_spaced))
    _check_tree(given, block[0][0])
    segment = _placed(forms, surfaces, stated, start)
    segment.opens_document, segment.given, segment.other_lines = opens, given, tuple(other_lines)
    return segment


def _placed(forms: list[str], surfaces: list[_Surface], stated: str, start: int) -> Segment:
    """Words that do not spell their fused token each stand for the whole of it."""
    typed = [surface.form for surface in surfaces]
    text = stated if _places(stated, typed) else _spelt(typed, surfaces)
    starts: list[int] = []
    ends: list[int] = []
    read = []
    for surface, place in zip(surfaces, _places(text, typed), strict=True):
        words = forms[len(starts) : len(starts) + surface.words]
        if "".join(words) == surface.form:
            edges = list(accumulate(map(len, words), initial=place))
            starts += edges[:-1]
            ends += edges[1:]
            read.append(surface.form)
        else:
            starts += [place] * len(words)
            ends += [place + len(surface.form)] * len(words)
            read.append(" ".join(words))
    if read == typed:
        return Segment(text, start, forms, starts)
    plain_text = _spelt(read, surfaces)
    cleaned = Cleaned(plain_text, _places(plain_text, forms), ends)
    return Segment(text, start, forms, starts, cleaned=cleaned)


def _spelt(tokens: list[str], surfaces: list[_Surface]) -> str:
    spaces = [" " if surface.is_spaced else "" for surface in surfaces[:-1]]
    return "".join(token + space for token, space in zip(tokens, [*spaces, ""], strict=False))


def _columns(line: str, number: int) -> list[str]:
    if len(row := line.split("\t")) != 10:
        raise InputError(
            f"line {number} has {len(row)} tab-separated columns, and CoNLL-U needs 10; "
            "for plain text, leave out --input conllu"
        )
    return row


def _check_word(word_id: str, form: str, index: int, number: int) -> None:
    if word_id != str(index + 1):
        raise InputError(
            f"line {number} has the ID {word_id!r} where {index + 1} is due; "
            "put a blank line between sentences"
        )
    if not form.strip():
        raise InputError(f"line {number} has no word in its FORM column")


def _given(columns: list[str], index: int, number: int) -> Given:
    lemma, pos, xpos, features, head, relation, graph, misc = (
        None if column in ("_", "") else column for column in columns
    )
    if head is not None and not (head.isdecimal() and len(head) < 9):
        raise InputError(f"line {number} has the HEAD {head!r}; give a word's ID, 0 or _")
    head_index = None if head is None else int(head) - 1 if int(head) else index
    if head == str(index + 1):
        raise InputError(f"line {number} makes a word its own HEAD; the root has HEAD 0")
    return Given(lemma, pos, xpos, features, head_index, relation, graph, misc)


def _check_tree(given: list[Given], number: int) -> None:
    sentence = f"the sentence at line {number}"
    if any(word.head is not None and word.head >= len(given) for word in given):
        raise InputError(f"{sentence} has a HEAD beyond its {len(given)} words")
    rooted: set[int] = set()
    for first in range(len(given)):
        chain, word = set(), first
        while word not in rooted and (head := given[word].head) is not None and head != word:
            if word in chain:
                raise InputError(f"{sentence} has a cycle of HEADs through word {word + 1}")
            chain.add(word)
            word = head
        rooted |= chain


def _places(text: str, forms: list[str]) -> list[int]:
    """Where each form starts in `text`; empty if they do not spell it."""
    places, place = [], 0
    for form in forms:
        start = text.find(form, place)
        if start < 0 or text[place:start].strip():
            return []
        places.append(start)
        place = start + len(form)
    return places
