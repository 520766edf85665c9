"""An answer written out: its evidence, the alignment as its steps, and what was guessed."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answers import DOUBTED, Answer
from semantics.qa.lexis import REFERENT, SAME, STEM
from semantics.qa.store.passages import Reference
from semantics.qa.store.shelves import StoredShelf


def reply(
    text: str,
    confidence: float,
    alignment: Alignment,
    shelf: StoredShelf,
    words: Collection[int] = (),
    steps: Iterable[str] = (),
    reference: Reference | None = None,
) -> Answer:
    """`words` are the sentence's that matter most. `reference` gave the text, if any did."""
    passage, number = alignment.passage, alignment.hit.number
    evidence = [replace(shelf.evidence(number, words), negation=_negation(alignment, shelf))]
    notes = list(_alignment_steps(alignment))
    pronouns = (pair.word for pair in alignment.pairs.values() if pair.likeness == REFERENT)
    references = [reference, *(passage.reference_at[word] for word in pronouns)]
    for each in dict.fromkeys(filter(None, references)):
        confidence *= each.probability**0.5  # the calibration has already counted much of the doubt
        written = passage.phrase(each.start, each.end)
        notes.append(f"“{written}” is “{each.description if written == each.name else each.name}”")
        if each.back:
            evidence.append(shelf.evidence(shelf.earlier(number, each.back)))
    clauses = [*alignment.clauses, *(passage.clauses_around(max(words)) if words else ())]
    source = clauses[0].according_to if clauses and clauses[0].stance != "denied" else ""
    if is_reported := source and text.lower() not in source.lower():
        notes.append(f"this is according to {source}")
    distinct, according_to = tuple(dict.fromkeys(evidence)), source if is_reported else None
    return Answer(text, round(confidence, 2), distinct, (*notes, *steps), according_to)


def _negation(alignment: Alignment, shelf: StoredShelf) -> tuple[int, int] | None:
    """The offsets of the word that negates the clause, if one does."""
    negators = alignment.lexis.lists["negators"]
    words = [place for place, word in enumerate(alignment.passage.lower) if word in negators]
    for clause in alignment.clauses[:1]:
        if clause.negated and words:
            nearest = min(words, key=lambda word: abs(word - clause.word))
            return shelf.evidence(alignment.hit.number, [nearest]).span
    return None


def _alignment_steps(alignment: Alignment) -> Iterator[str]:
    asked, told = alignment.question.passage.words, alignment.passage.words
    matched = []
    for place in alignment.places:
        if (word := alignment.partner(place)) is not None:
            likeness = alignment.pairs[place].likeness
            other = "" if likeness in (SAME, STEM) else f" = “{told[word].form}” ({likeness.name})"
            matched.append(f"“{asked[place].form}”{other}")
        elif place in alignment.in_setting:
            matched.append(f"“{asked[place].form}” (by the layout)")
    if matched:
        yield f"matched: {', '.join(matched)}"
    if alignment.missing:
        yield f"not matched: {', '.join(f'“{asked[place].form}”' for place in alignment.missing)}"


def disputed(
    answers: list[Answer], shelf: StoredShelf, within_a_source: bool = False
) -> list[Answer]:
    """Sources that give different answers are all shown, and none is sure."""
    sources = dict.fromkeys(answer.evidence[0].source for answer in answers)
    are_several = within_a_source or len(set(map(shelf.voice, sources))) > 1
    if not are_several or len({answer.text.lower() for answer in answers}) < 2:
        return answers
    step = f"the texts differ: {', '.join(sources)}"
    capped = (replace(each, confidence=min(each.confidence, DOUBTED)) for each in answers)
    return [replace(each, steps=tuple(dict.fromkeys([*each.steps, step]))) for each in capped]
