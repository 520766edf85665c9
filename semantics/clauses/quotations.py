"""Which words are quoted speech, and whose, when a quotation may run over several sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from semantics.clauses.governors import Governors
from semantics.clauses.reports import speaker_of
from semantics.clauses.stances import Speaker
from semantics.parsing.parses import Parse
from semantics.text.sentences import Segment

_LONGEST_UNPAIRED = 8  # sentences that a mark without its partner may take
_SHORTEST = 3  # words; fewer are a term or a title, unless punctuation ends them
_OPENING = frozenset(["“", "‘", "«", "„", "``"])
_CLOSING = frozenset(["”", "’", "»", "''"])
_SINGLE = frozenset("'‘’")
_MARKS = _OPENING | _CLOSING | {'"', "'"}
_ENDS_OF_SPEECH = frozenset(",.!?…।")


@dataclass(slots=True)
class Quoted:
    """The quoted words of one sentence."""

    words: set[int] = field(default_factory=set)
    speaker: Speaker | None = None


class _Place(NamedTuple):
    """A token, among the sentences of a paragraph."""

    sentence: int
    token: int


def find_quotations(
    segments: Sequence[Segment], parses: Sequence[Parse], governors: Governors
) -> list[Quoted | None]:
    """For each of the consecutive sentences, its quoted words if it has any."""
    quoted: list[Quoted | None] = []
    for sentences in _paragraphs(segments):
        if all(_MARKS.isdisjoint(segment.forms) for segment in sentences):
            quoted += [None] * len(sentences)
        else:
            first = len(quoted)
            quoted += _in_paragraph(sentences, parses[first : first + len(sentences)], governors)
    return quoted


def _paragraphs(segments: Sequence[Segment]) -> list[list[Segment]]:
    paragraphs: list[list[Segment]] = []
    for segment in segments:
        if paragraphs and not segment.opens_document and segment.unit == paragraphs[-1][-1].unit:
            paragraphs[-1].append(segment)
        else:
            paragraphs.append([segment])
    return paragraphs


def _in_paragraph(
    segments: Sequence[Segment], parses: Sequence[Parse], governors: Governors
) -> list[Quoted | None]:
    """A quotation that names no speaker has the speaker of the one before it."""
    if not (quotations := list(_quotations(segments))):
        return [None] * len(segments)
    quoted = [Quoted() for _ in segments]
    for opening, closing in quotations:
        for number in range(opening.sentence, closing.sentence + 1):
            first = opening.token + 1 if number == opening.sentence else 0
            end = closing.token if number == closing.sentence else len(segments[number].forms)
            quoted[number].words.update(range(first, end))
    named = [
        _named_speaker(parse, segment, sentence.words, governors)
        for parse, segment, sentence in zip(parses, segments, quoted, strict=True)
    ]
    speaker = None
    for opening, closing in quotations:
        before = named[opening.sentence - 1] if opening.sentence else None
        speaker = named[opening.sentence] or named[closing.sentence] or before or speaker
        for number in range(opening.sentence, closing.sentence + 1):
            quoted[number].speaker = named[number] or (speaker and speaker._replace(head=None))
    return [sentence if sentence.words else None for sentence in quoted]


def _named_speaker(
    parse: Parse, segment: Segment, quoted: set[int], governors: Governors
) -> Speaker | None:
    """The subject of the first verb of saying outside the quotation marks."""
    for place, word in enumerate(parse.words):
        if word.pos == "VERB" and place not in quoted and governors.speaking(word):
            speaker = speaker_of(parse, segment, place)
            if speaker and speaker.head not in quoted:
                return speaker
    return None


def _quotations(segments: Sequence[Segment]) -> Iterator[tuple[_Place, _Place]]:
    """The opening and the closing of each quotation. Single marks inside double ones are left."""
    opening: _Place | None = None
    is_single, is_first = False, True
    for number, segment in enumerate(segments):
        for token, form in enumerate(segment.forms):
            if form not in _MARKS or (opening and not is_single and form in _SINGLE):
                continue
            place = _Place(number, token)
            ends_speech = token > 0 and segment.forms[token - 1][-1] in _ENDS_OF_SPEECH
            if _opens(segment, token):
                if opening and not is_single and opening.sentence < number:
                    yield opening, _cut_off(segments[:number], opening)
                opening, is_single = place, form in _SINGLE
            elif opening and is_single == (form in _SINGLE):
                is_long = opening.sentence < number or token - opening.token > _SHORTEST
                if ends_speech or (is_long and not is_single):
                    yield opening, place
                opening = None
            elif is_first and ends_speech and form not in _SINGLE:  # it opened before this text
                yield _Place(max(0, number - _LONGEST_UNPAIRED), -1), place
            is_first = False
    if opening and not is_single:
        yield opening, _cut_off(segments, opening)


def _cut_off(segments: Sequence[Segment], opening: _Place) -> _Place:
    """Where a quotation that is never closed is taken to end."""
    last = min(opening.sentence + _LONGEST_UNPAIRED, len(segments)) - 1
    return _Place(last, len(segments[last].forms))


def _opens(segment: Segment, token: int) -> bool:
    form = segment.forms[token]
    if form in _OPENING or form in _CLOSING:
        return form in _OPENING
    follows_a_space = token == 0 or segment.has_space_after(token - 1)
    touches_next = token + 1 < len(segment.forms) and not segment.has_space_after(token)
    return touches_next and (follows_a_space or segment.forms[token - 1] in "(:—-")
