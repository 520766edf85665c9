"""An argument as a cell of a table: the name that it stands for, and its value."""

from semantics.find.matches import Binding
from semantics.results import Argument, Entity, Frame, Mention, Sentence, Word
from semantics.text import ud

_VALUES = frozenset(["date", "money", "percent", "number"])
_NAMED = frozenset(["person", "organisation", "place"])
_NOUNS = frozenset(["NOUN", "PROPN"])
_LIKELY = 0.5  # a less likely antecedent is not given in place of the words themselves
_LEADING = ud.MARKERS | ud.COORDINATORS | {ud.PUNCT, ud.FIXED}
_ASIDES = frozenset([ud.APPOS, ud.ACL_RELCL, ud.PARATAXIS])


def bind(sentence: Sentence, argument: Argument, kinds: frozenset[str]) -> Binding:
    """With a kind of value in `kinds`, the value may lie deeper: `for a total of $5`."""
    segment, (first, end) = sentence.segment, argument.span
    entity = _entity_of(sentence, argument, kinds)
    mention = _naming_mention(sentence, argument.head)
    kind = entity.kind if entity else mention.kind if mention else None
    if speaker := _speaker_of_itself(sentence, argument):
        said_by = bind(sentence, speaker, kinds)
        name, kind = said_by.name, said_by.kind or kind
    elif (
        mention
        and mention.referent
        and kind not in _VALUES
        and not _holds_a_name(sentence, argument)
    ):
        name = mention.referent
    elif entity and _is_the_whole(sentence, argument, entity, kinds):
        name = entity.text
    else:
        name = _description(sentence, argument)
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
    mention = None if frame.speaker is None else _naming_mention(sentence, frame.speaker)
    return mention.referent if mention else frame.according_to


def _speaker_of_itself(sentence: Sentence, argument: Argument) -> Argument | None:
    """The subject of `Acme said it ...`, if the argument is that `it`."""
    forms, head = sentence.segment.forms, argument.head
    if forms[head] != "it" or head < 2:
        return None
    verb = head - 2 if forms[head - 1] == "that" else head - 1
    frames = sentence.best.frames
    speakers = {frame.speaker for frame in frames if argument in frame.arguments}
    arguments = (other for frame in frames if frame.predicate == verb for other in frame)
    return next((a for a in arguments if a.head in speakers and a.head < verb), None)


def _holds_a_name(sentence: Sentence, argument: Argument) -> bool:
    """`the Wendel group` says more than a guess at its antecedent would."""
    is_described = sentence.best.words[argument.head].pos == "NOUN"
    return is_described and any(
        entity.kind in _NAMED and entity.span[1] == argument.head for entity in sentence.entities
    )


def _naming_mention(sentence: Sentence, head: int) -> Mention | None:
    """The word's mention, if it is likely to stand for a name, or for a pronoun's antecedent."""
    is_pronoun = sentence.best.words[head].pos == "PRON"
    for mention in sentence.mentions:
        if mention.head == head and mention.referent and not mention.inferred:
            is_name = is_pronoun or mention.kind in _NAMED
            return mention if is_name and mention.probability >= _LIKELY else None
    return None


def _is_the_whole(
    sentence: Sentence, argument: Argument, entity: Entity, kinds: frozenset[str]
) -> bool:
    """Whether the entity can stand for the phrase: not `5%` of Zenco, nor part of a name."""
    if entity.kind in _VALUES:
        is_amount = entity.kind == "money" and argument.position != "object"  # not `$5 of bonds`
        return is_amount or entity.kind == "date" or entity.kind in kinds
    first, end = argument.span
    words, forms = sentence.best.words, sentence.segment.forms
    return not any(
        forms[place] in "-/" or (forms[place][0].isupper() and words[place].pos in _NOUNS)
        for place in (entity.span[0] - 1, entity.span[1])
        if first <= place < end
    )


def _entity_of(sentence: Sentence, argument: Argument, kinds: frozenset[str]) -> Entity | None:
    """The one that holds the head, or else the first value of a kind that is asked for."""
    first, end = argument.span
    inside = [e for e in sentence.entities if e.span[0] < end and first < e.span[1]]
    for entity in inside:
        if entity.span[0] <= argument.head < entity.span[1]:
            return entity
    return next((entity for entity in inside if entity.kind in kinds & _VALUES), None)


def _description(sentence: Sentence, argument: Argument) -> str:
    """The phrase without its preposition, and without what is said of it after a comma."""
    words, head, (first, end) = sentence.best.words, argument.head, argument.span
    is_clause = words[head].pos == "VERB"
    while first < head and words[first].relation in _LEADING and not is_clause:
        first += 1
    if not is_clause and (whole := _end_of_restatement(sentence, argument)):
        return sentence.segment.phrase(first, whole)
    while end - 1 > head and words[end - 1].relation == ud.CASE and not is_clause:  # Ram ne
        end -= 1
    for place in range(head + 1, end):
        if words[place].lemma == "," and not is_clause and _opens_aside(words, place, end):
            end = place
            break
    return sentence.segment.phrase(first, end)


def _end_of_restatement(sentence: Sentence, argument: Argument) -> int | None:
    """In `500 shares, or 6 percent, of Zenco` the name that matters follows the second amount."""
    words = sentence.best.words
    filled = {other.head for frame in sentence.best.frames for other in frame}
    if any(word.head == argument.head and word.relation == ud.NMOD for word in words):
        return None
    for name in sentence.entities:
        amount = words[name.head].head
        if name.kind in _VALUES or amount is None or amount in filled:
            continue
        if words[amount].relation == ud.CONJ and words[amount].head == argument.head:
            return name.span[1] if words[name.head].relation == ud.NMOD else None
    return None


def _opens_aside(words: tuple[Word, ...], comma: int, end: int) -> bool:
    """Whether the phrase after the comma is an apposition or a relative clause."""
    word: int | None = comma + 1
    while word is not None and comma < word < end:
        if words[word].relation in _ASIDES:
            return True
        word = words[word].head
    return False
