"""Sentences as plain dictionaries, and as JSON Lines."""

from typing import Any

import orjson

from semantics.formats.explanations import cues_of, scores_of, sense_evidence
from semantics.languages.language import Language
from semantics.results import Argument, Frame, Reading, Sentence, Violation

Record = dict[str, Any]


def json_line(sentence: Sentence, explain: Language | None = None) -> str:
    return orjson.dumps(record(sentence, explain), option=orjson.OPT_APPEND_NEWLINE).decode()


def record(sentence: Sentence, explain: Language | None = None) -> Record:
    segment = sentence.segment
    fields = {
        **(segment.origin or {}),
        "text": sentence.text,
        "start": sentence.start,
        "lang": sentence.lang,
        "plain_text": segment.plain_text,
        "unit": segment.unit,
        "tokens": [
            {"text": text, "start": start, "end": end}
            for text, start, end in zip(
                segment.typed_forms(), segment.starts, segment.ends(), strict=True
            )
        ],
        "entities": sentence.entities,
        "complete": sentence.complete,
        "grammatical": sentence.grammatical,
        "problems": [
            {"kind": p.kind, "message": p.message, "tokens": p.tokens} for p in sentence.problems
        ],
        "acceptability": round(sentence.acceptability, 3),
        "readings": [_reading(reading, explain) for reading in sentence.readings],
        "dropped": [
            {
                "frames": [frame_record(f, None) for f in dropped.frames],
                "reason": dropped.reason,
                "path": dropped.path,
            }
            for dropped in sentence.dropped
        ],
        "mentions": sentence.mentions,
    }
    return (
        fields if sentence.parses is None else fields | {"parses": min(sentence.parses, 2**63 - 1)}
    )


def _reading(reading: Reading, explain: Language | None) -> Record:
    words = [
        {
            "lemma": lemma,
            "pos": pos,
            "head": head,
            "relation": relation,
            "sense": sense,
            "supersense": supersense,
            "entity": entity,
        }
        for lemma, pos, head, relation, sense, supersense, entity, _ in reading.details.columns()
    ]
    if explain:
        for place, word in enumerate(words):
            word["senses"] = sense_evidence(reading, place, explain)
    return {
        "probability": int(reading.probability * 10_000) / 10_000,
        "tree": reading.tree,
        "words": words,
        "frames": [frame_record(frame, explain) for frame in reading.frames],
    }


def frame_record(frame: Frame, explain: Language | None) -> Record:
    return {
        "predicate": frame.predicate,
        "lemma": frame.lemma,
        "kind": frame.kind,
        "sense": frame.sense,
        "verb_class": frame.verb_class,
        "roleset": frame.roleset,
        "negated": frame.negated,
        "modal": frame.modal,
        "asserted": frame.asserted,
        "stance": frame.stance,
        "according_to": frame.according_to,
        "tense": frame.tense,
        "aspect": frame.aspect,
        "voice": frame.voice,
        "arguments": [_argument(argument, explain) for argument in frame.arguments],
        "violations": [_violation(violation) for violation in frame.violations],
    }


def _violation(violation: Violation) -> Record:
    return {name: getattr(violation, name) for name in Violation.__match_args__}


def _argument(argument: Argument, explain: Language | None) -> Record:
    fields = {
        "role": argument.role,
        "label": argument.label,
        "head": argument.head,
        "span": argument.span,
        "text": argument.text,
        "referent": argument.referent,
        "sense": argument.sense,
        "probability": round(argument.probability, 3),
        "rule": argument.rule,
    }
    return fields | cues_of(argument, explain) | scores_of(argument) if explain else fields
