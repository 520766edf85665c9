"""CoNLL-U input. What it gives is kept; each `_` is left for the engine to fill."""

from collections.abc import Iterable, Iterator

from semantics.errors import InputError
from semantics.text.sentences import Given, Segment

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


def _segment(block: Numbered, start: int, opens: bool) -> Segment:
    forms: list[str] = []
    given: list[Given] = []
    other_lines, stated, spaced, fused_until = [], "", "", 0
    for number, line in block:
        row = line.split("\t")
        if line.startswith("#"):
            key, _, value = line.partition("=")
            stated = value.strip() if key.strip("# ") == "text" else stated
        elif len(row) != 10:
            raise InputError(
                f"line {number} has {len(row)} tab-separated columns, and CoNLL-U needs 10; "
                "for plain text, leave out --input conllu"
            )
        if line.startswith("#") or "." in row[0] or "-" in row[0]:
            other_lines.append((len(forms), line))
            last = row[0].partition("-")[2]
            fused_until = int(last) if last.isdecimal() else fused_until
            continue
        given.append(_given(row, len(forms), number))
        forms.append(row[1])
        joined = "SpaceAfter=No" in row[9] or len(forms) < fused_until
        spaced += row[1] + ("" if joined else " ")
    _check_tree(given, block[0][0])
    text = stated if _places(stated, forms) else spaced.rstrip(" ")
    return Segment(
        text, start, forms, _places(text, forms), opens, False, given, tuple(other_lines)
    )


def _given(row: list[str], index: int, number: int) -> Given:
    if row[0] != str(index + 1):
        raise InputError(
            f"line {number} has the ID {row[0]!r} where {index + 1} is due; "
            "put a blank line between sentences"
        )
    if not row[1].strip():
        raise InputError(f"line {number} has no word in its FORM column")
    lemma, pos, xpos, features, head, relation, graph, misc = (
        None if column in ("_", "") else column for column in row[2:]
    )
    if head is not None and not (head.isdecimal() and len(head) < 9):
        raise InputError(f"line {number} has the HEAD {head!r}; give a word's ID, 0 or _")
    head_index = None if head is None else int(head) - 1 if int(head) else index
    if head == row[0]:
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
        found = text.find(form, place)
        if found < 0 or text[place:found].strip():
            return []
        places.append(found)
        place = found + len(form)
    return places
