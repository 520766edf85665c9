"""A finished piece of work, written out as a sentence."""

import math
from collections.abc import Sequence

from semantics.languages.language import Language
from semantics.readings.details import ReadingDetails
from semantics.readings.drafts import Draft, Work
from semantics.readings.frames import FrameWriter
from semantics.readings.judgement import FAULT_COST, Judgement
from semantics.readings.word_senses import revise_senses
from semantics.results import Dropped, Frame, Problem, Reading, Sentence
from semantics.roles.choices import Checked
from semantics.runtime.frozen import maker_of
from semantics.text.sentences import Segment

# What acceptability gives to the parse's log probability, and to the nouns' fit.
PARSE_WEIGHT, FIT_WEIGHT = 0.2, 0.3

_make_sentence, _make_reading = maker_of(Sentence), maker_of(Reading)


def unanalysed(segment: Segment, lang: str, *problems: Problem) -> Sentence:
    judgement = Judgement(FAULT_COST * len(problems), problems)  # its acceptability is 0
    return Sentence(segment.text, segment.start, lang, False, (), (), segment, judgement)


def sentences_of(works: Sequence[Work], language: Language) -> list[Sentence]:
    shown = [(work, draft) for work in works for draft in work.drafts if _is_shown(work, draft)]
    for _, draft in shown:
        revise_senses(language, draft)
    writers = {draft: FrameWriter(language, work, draft) for work, draft in shown}
    return [_sentence(work, language, writers) for work in works]


def _is_shown(work: Work, draft: Draft) -> bool:
    """As a reading, or as one that a restriction dropped."""
    return draft in work.kept or draft in work.dropped or bool(_rejecting(draft))


def _rejecting(draft: Draft) -> list[Checked]:
    """The clauses whose first choice of roles a restriction refused."""
    return [checked for checked in draft.checked if checked.refused] if draft.stands_alone else []


def _sentence(work: Work, language: Language, writers: dict[Draft, FrameWriter]) -> Sentence:
    segment, best = work.segment, work.kept[0]
    written: dict[Draft, tuple[tuple[Frame, ...], ReadingDetails]] = {}
    dropped: dict[str, Dropped] = {}
    best_frames: dict[Checked, Frame] = {}
    for draft in work.drafts:
        if (writer := writers.get(draft)) is None:
            continue
        shares_senses = best_frames and draft.senses.best == best.senses.best
        known = writer.unchanged(best.parse, best_frames) if shares_senses else {}
        is_dropped = draft in work.dropped
        frames = {c: known.get(c) or writer.frame(c, is_dropped) for c in writer.statuses}
        best_frames = frames if draft is best else best_frames
        if draft in work.kept:
            phrases = draft.phrases
            details = ReadingDetails(
                segment,
                draft.parse,
                phrases.entries,
                phrases.entities,
                draft.senses,
                draft.clauses,
                work.leanings,
            )
            written[draft] = tuple(frames.values()), details
        elif is_dropped:
            for checked in (c for c in frames if c not in best.checked):
                _note_dropped(dropped, frames, checked, frames[checked])
        for checked in _rejecting(draft):
            assert checked.refused
            frame = writer.frame(checked.refused, is_dropped=True)
            _note_dropped(dropped, frames | {checked: frame}, checked.refused, frame)

    odds = [math.exp(draft.score - best.score) for draft in work.kept]
    scale = min(_probability(written[best][0]), 1 / sum(odds))
    readings = [
        _make_reading(odd * scale, *written[d]) for odd, d in zip(odds, work.kept, strict=True)
    ]
    score = (
        PARSE_WEIGHT * best.parse.total
        + FIT_WEIGHT * best.senses.fit
        - sum([checked.cost for checked in best.checked])
    )
    is_clipped = segment.unit is not None and segment.unit.kind != "paragraph"
    return _make_sentence(
        segment.text,
        segment.start,
        language.code,
        not best.parse.loose,
        tuple(readings),
        tuple(dropped.values()),
        segment,
        Judgement(score, (), (language.checks, best.parse, best.clauses), is_clipped),
        work.parse_count,
        tuple(best.phrases.spans),
    )


def _probability(frames: tuple[Frame, ...]) -> float:
    return math.prod(
        [a.probability for frame in frames if frame.kind == "verb" for a in frame.arguments]
    )


def _note_dropped(
    dropped: dict[str, Dropped], frames: dict[Checked, Frame], blamed: Checked, frame: Frame
) -> None:
    """Note a reading if the `blamed` clause, which gave `frame`, breaks a hard restriction."""
    roles = {choice.role for choice in blamed.choices if choice.is_ruled_out}
    if violation := next((v for v in frame.violations if v.role in roles), None):
        reading = Dropped(tuple(frames.values()), violation.reason, violation.path)
        dropped.setdefault(violation.reason, reading)
