"""An argument as a cell of a table: the name that it stands for, and its value."""

from semantics.find.matches import Binding
from semantics.results import Argument, Entity, Frame, Sentence, Word
from semantics.text import ud

_VALUES = frozenset(["date", "money", "percent", "number"])
_LEADING = ud.MARKERS | ud.COORDINATORS | {ud.PUNCT, ud.FIXED}
_ASIDES = frozenset([ud.APPOS, ud.ACL_RELCL, ud.PARATAXIS])


def bind(sentence: Sentence, argument: Argument, kinds: frozenset[str]) -> Binding:
    """With a kind of value in `kinds`, the value may lie deeper: `for a total of $5`."""
    segment, (first, end) = sentence.segment, argument.span
    entity = _entity_of(sentence, argument, kinds)
    mention = next((m for m in sentence.mentions if m.head == argument.head and m.referent), None)
    if mention and mention.referent and not (entity and entity.kind in _VALUES):
        name, kind = mention.referent, entity.kind if entity else mention.kind
    elif entity and entity.kind != "number":
        name, kind = entity.text, entity.kind
    else:
        name, kind = _description(sentence, argument), entity.kind if entity else None
    return Binding(
        name,
        argument.text,
        kind,
        entity.value if entity else None,
        entity.unit if entity else None,
        sentence.start + segment.starts[first],
        sentence.start + segment.end(end - 1),
    )


def source_of(sentence: Sentence, frame: Frame) -> str | None:
    """The frame's source, by name if it is a pronoun or a description of one."""
    referents = (m.referent for m in sentence.mentions if m.head == frame.speaker and m.referent)
    return frame.according_to and next(referents, frame.according_to)


def _entity_of(sentence: Sentence, argument: Argument, kinds: frozenset[str]) -> Entity | None:
    """The one that holds the head, unless it is only part of the phrase: `5% of Zenco`."""
    words, (first, end) = sentence.best.words, argument.span
    inside = [e for e in sentence.entities if first <= e.span[0] < end or _holds(e, argument.head)]
    for entity in inside:
        if _holds(entity, argument.head):
            is_share = entity.kind == "percent" and _has_complement(words, entity)
            return entity if not is_share or "percent" in kinds else None
    return next((entity for entity in inside if entity.kind in kinds & _VALUES), None)


def _holds(entity: Entity, word: int) -> bool:
    return entity.span[0] <= word < entity.span[1]


def _has_complement(words: tuple[Word, ...], entity: Entity) -> bool:
    return any(
        word.relation == ud.NMOD and word.head is not None and _holds(entity, word.head)
        for word in words[entity.span[1] :]
    )


def _description(sentence: Sentence, argument: Argument) -> str:
    """The phrase without its preposition, and without what is said of it after a comma."""
    words, head, (first, end) = sentence.best.words, argument.head, argument.span
    is_clause = words[head].pos == "VERB"
    while first < head and words[first].relation in _LEADING and not is_clause:
        first += 1
    for place in range(head + 1, end):
        if words[place].lemma == "," and not is_clause and _opens_aside(words, place, end):
            end = place
            break
    return sentence.segment.phrase(first, end)


def _opens_aside(words: tuple[Word, ...], comma: int, end: int) -> bool:
    """Whether the phrase after the comma is an apposition or a relative clause."""
    word: int | None = comma + 1
    while word is not None and comma < word < end:
        if words[word].relation in _ASIDES:
            return True
        word = words[word].head
    return False
