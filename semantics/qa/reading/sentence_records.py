"""The engine's sentences as the passages that the store keeps."""

from collections.abc import Iterator

from semantics.qa.store.passages import (
    OBJECT,
    SUBJECT,
    Bond,
    Passage,
    PassageWord,
    Predicate,
    Reference,
    Setting,
    Value,
)
from semantics.results import Frame, Sentence
from semantics.text import ud

_SKIPPED = frozenset(["auxiliary", "particle", "discourse", "expletive"])
_THEMES = frozenset([OBJECT, "complement", "open_complement"])
_NOMINAL_SLOTS = {"ARG0": SUBJECT, "ARG1": OBJECT}
_AGENT = "by"
_RECIPIENT = "to"  # the slot of an indirect object


class PassageReader:
    """Reads the consecutive sentences of one document."""

    def __init__(self) -> None:
        self._count = 0  # sentences read
        self._named_in: dict[int, int] = {}  # the sentence that last gave each chain's name
        self._descriptions: dict[str, str] = {}  # what each name was last said to be

    def read(self, sentence: Sentence) -> Passage:
        self._count += 1
        frames = sentence.best.frames if sentence.readings else ()
        words = list(_words(sentence))
        passage = Passage(
            words,
            list(map(_predicate, frames)),
            [bond for frame in frames for bond in _bonds(frame)],
            [Value(e.kind, *e.span, e.value, e.unit) for e in sentence.entities],
            list(self._references(sentence, words)),
            _setting(sentence),
        )
        self._descriptions.update(_descriptions(passage))
        return passage

    def _references(self, sentence: Sentence, words: list[PassageWord]) -> Iterator[Reference]:
        for mention in sentence.mentions:
            is_nameless = words[mention.head].pos == "PRON" and not mention.referent
            if not mention.antecedents or mention.inferred or is_nameless:
                continue
            earliest = self._count + min(link.sentence for link in mention.antecedents)
            back = self._count - self._named_in.setdefault(mention.chain, earliest)
            if words[mention.head].pos == "PROPN" and not mention.referent:
                self._named_in[mention.chain] = self._count
            name = mention.referent or " and ".join(link.text for link in mention.antecedents)
            description = self._descriptions.get(name, "")
            if name.lower() != mention.text.lower() or description:
                probability = round(mention.probability, 2)
                yield Reference(mention.head, *mention.span, name, description, probability, back)


def _descriptions(passage: Passage) -> Iterator[tuple[str, str]]:
    """`Ann is a nurse` and `Ann, a nurse,` let a question call her the nurse."""
    names = {reference.word: reference.name for reference in passage.references}
    facts = {
        p.head
        for p in passage.predicates
        if p.kind == "copula" and p.stance == "asserted" and not p.negated
    }
    for place, word in enumerate(passage.words):
        if word.pos != "NOUN" or passage.markers[place]:
            continue
        described = passage.dependents(place, ud.NSUBJ) if place in facts else []
        for head in [word.head] if word.relation == ud.APPOS else described:
            name, noun = passage.noun_phrase(head), passage.noun_phrase(place)
            if head in names or passage.words[head].pos == "PROPN":
                named = names.get(head) or passage.phrase(name.start, name.stop)
                yield named, passage.phrase(noun.start, noun.stop)


def _words(sentence: Sentence) -> Iterator[PassageWord]:
    segment, tokens = sentence.segment, sentence.tokens
    for place, word in enumerate(sentence.best.words if sentence.readings else ()):
        yield PassageWord(
            segment.forms[place],
            tokens[place].start,
            tokens[place].end,
            segment.has_space_after(place),
            word.lemma.lower(),
            word.pos,
            word.xpos,
            -1 if word.head is None else word.head,
            word.relation,
            word.supersense or "",
        )


def _predicate(frame: Frame) -> Predicate:
    return Predicate(
        frame.predicate,
        frame.head,
        frame.lemma,
        frame.kind,
        frame.negated,
        frame.modal or "",
        frame.tense or "",
        frame.stance,
        frame.according_to or "",
    )


def _bonds(frame: Frame) -> Iterator[Bond]:
    positions = {argument.position for argument in frame}
    for argument in frame:
        slot = argument.position
        if slot in _SKIPPED or argument.role == "negation":
            continue
        if (
            frame.voice == "passive"
            and argument.marker == _AGENT
            and argument.label[3:].isdecimal()
            and argument.role != "extent"
        ):
            slot = SUBJECT
        elif slot == SUBJECT and frame.voice == "passive":
            slot = _RECIPIENT if OBJECT in positions else OBJECT
        elif slot == "indirect_object":
            slot = _RECIPIENT if positions & _THEMES else OBJECT
        elif argument.marker and slot in ("oblique", "adverbial", "attribute"):
            slot = argument.marker
        if frame.kind == "noun":  # Ann's purchase of the firm
            slot = _NOMINAL_SLOTS.get(argument.label, slot)
        label, role = argument.label or "", argument.role
        yield Bond(argument.head, frame.predicate, slot, label, role, *argument.span)


def _setting(sentence: Sentence) -> Setting:
    if (unit := sentence.unit) is None:
        return Setting()
    labels = (unit.lead_in or "", unit.row or "", unit.column or "")
    return Setting(unit.kind, unit.start, unit.headings, *labels)
