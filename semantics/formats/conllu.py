"""The best reading as CoNLL-U. Senses and roles go in the MISC column; given values are kept."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from semantics.languages.language import Language
from semantics.results import Sentence
from semantics.text import ud
from semantics.text.sentences import Given, Segment

_PREFIX = "Semantics"  # before one of our keys, where the input gives it another value
_RANGE = re.compile(r"(\d+)-(\d+)\t")


def conllu(sentence: Sentence, explain: Language | None = None) -> str:
    segment = sentence.segment
    if not segment.forms:
        return ""
    kept = defaultdict(list)  # by the token that they come before
    for place, line in segment.other_lines:
        kept[place].append(line)
    comments = [line for line in kept[0] if line.startswith("#")]
    kept[0] = [line for line in kept[0] if not line.startswith("#")]
    lines = list(_comments(sentence, comments))
    for place, row in enumerate(_rows(sentence)):
        lines += [*kept[place], "\t".join("_" if cell is None else str(cell) for cell in row)]
    text = "\n".join([*lines, *kept[len(segment.forms)], "", ""])
    return text if segment.given else unicodedata.normalize("NFC", text)


def _comments(sentence: Sentence, given: list[str]) -> Iterator[str]:
    segment = sentence.segment
    keys = {line.partition("=")[0].strip("# ") for line in given}
    if segment.opens_document and not segment.given:
        yield "# newdoc"
    yield from given
    if "sent_id" not in keys:
        name = "-".join(map(str, [*(segment.origin or {}).values(), sentence.start]))
        yield "# sent_id = " + re.sub(r"[\s/]", "_", name)
    if "text" not in keys:
        yield f"# text = {_text(segment)}"
    if not sentence.readings and "unanalysed" not in keys:
        yield f"# unanalysed = {' '.join(problem.message for problem in sentence.problems)}"


def _text(segment: Segment) -> str:
    if segment.given:
        return segment.text
    spaced = (
        form if _is_joined(segment, place) else f"{form} "
        for place, form in enumerate(segment.forms)
    )
    return "".join(spaced).rstrip(" ")


def _is_joined(segment: Segment, place: int) -> bool:
    """To the next token, in the text that the comment gives."""
    if segment.given:
        return segment.starts[place + 1 : place + 2] == [segment.end(place)]
    return not segment.has_space_after(place)


def _rows(sentence: Sentence) -> Iterator[list[object]]:
    segment, notes = sentence.segment, _notes(sentence)
    ranges = filter(None, (_RANGE.match(line) for _, line in segment.other_lines))
    fused = {place for ids in ranges for place in range(int(ids[1]) - 1, min(int(ids[2]), 10**4))}
    for place, (form, ours) in enumerate(zip(segment.forms, _columns(sentence), strict=True)):
        given = segment.given[place] if segment.given else Given()
        head = ours.head if given.head is None else given.head
        is_joined = place not in fused and _is_joined(segment, place)
        yield [
            place + 1,
            form,
            given.lemma or ours.lemma,
            given.pos or ours.pos,
            given.xpos or ours.xpos or None,
            given.features,
            None if head is None else 0 if head == place else head + 1,
            given.relation or ours.relation,
            given.graph,
            _misc(given.misc, is_joined, notes[place]),
        ]


def _columns(sentence: Sentence) -> Iterator[Given]:
    """What the engine says of each token. With no reading, all hang from one of them."""
    if sentence.readings:
        for word in sentence.best.words:
            head = word.index if word.head is None else word.head
            yield Given(word.lemma, word.pos, word.xpos, head=head, relation=word.relation)
        return
    has_tree = any(given.head is not None for given in sentence.segment.given or ())
    for place in range(len(sentence.segment.forms)):
        yield Given(pos="X", head=None if has_tree else 0, relation=ud.DEP if place else ud.ROOT)


def _misc(given: str | None, is_joined: bool, ours: dict[str, str]) -> str | None:
    notes = [note for note in (given or "").split("|") if note and not note.startswith(_PREFIX)]
    values = dict(note.partition("=")[::2] for note in notes)
    if is_joined and "SpaceAfter" not in values:
        notes.append("SpaceAfter=No")
    notes += [f"{key}={value}" for key, value in ours.items() if key not in values]
    clashing = [key for key, value in ours.items() if values.get(key, value) != value]
    notes += [f"{_PREFIX}{key}={ours[key]}" for key in clashing]
    return "|".join(notes) or None


def _notes(sentence: Sentence) -> dict[int, dict[str, str]]:
    notes: dict[int, dict[str, str]] = defaultdict(dict)
    if not sentence.readings:
        return notes
    for word in sentence.best.words:
        if word.sense:
            notes[word.index]["Sense"] = word.sense
        if word.entity:
            notes[word.index]["EntityKind"] = word.entity  # UD keeps `Entity` for coreference
    roles = defaultdict(list)
    for frame in sentence.best.frames:
        if frame.roleset:
            notes[frame.predicate]["Roleset"] = frame.roleset
        for argument in frame:
            roles[argument.head].append(f"{frame.predicate + 1}:{argument.role}:{argument.label}")
    for head, filled in roles.items():
        notes[head]["Roles"] = ",".join(filled)
    return notes
