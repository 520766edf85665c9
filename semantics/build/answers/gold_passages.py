"""A treebank's sentences as passages, with PropBank's arguments as their bonds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from semantics.corpora.treebanks import GoldSentence, Proposition
from semantics.qa.store.passages import (
    OBJECT,
    SUBJECT,
    Bond,
    Passage,
    PassageWord,
    Predicate,
    Setting,
)
from semantics.text import ud

_KINDS = {"VERB": "verb", "NOUN": "noun"}
_ACTIVE_SUBJECTS = (ud.NSUBJ, ud.CSUBJ)
_SLOTS = {ud.XCOMP: "open_complement", ud.CCOMP: "complement", ud.IOBJ: "recipient"}


def gold_passages(sentences: Sequence[GoldSentence]) -> Iterator[Passage]:
    subjects = _usual_subjects(sentences)
    for sentence in sentences:
        passage = Passage(list(_words(sentence)), [], [], [], [], Setting())
        for proposition in sentence.propositions or ():
            verb, roleset, labels = proposition
            if kind := _KINDS.get(passage.words[verb].pos):
                lemma = passage.words[verb].lemma if kind == "verb" else roleset.partition(".")[0]
                is_negated = "ARGM-NEG" in labels.values()
                passage.predicates.append(
                    Predicate(verb, verb, lemma, kind, is_negated, "", "", "", "")
                )
                passage.bonds += _bonds(passage, proposition, subjects.get(roleset, "ARG0"))
        yield passage


def _words(sentence: GoldSentence) -> Iterator[PassageWord]:
    rows = zip(sentence.forms, sentence.words, sentence.spans, sentence.heads, strict=True)
    for place, (form, given, (start, end), head) in enumerate(rows):
        yield PassageWord(
            form=form,
            start=start,
            end=end,
            spaced=sentence.text[end : end + 1].isspace(),
            lemma=(given.lemma or form).lower(),
            pos=given.pos or "",
            tag=given.xpos or "",
            head=-1 if head == place else head,
            relation=given.relation or ud.DEP,
            supersense="",
        )


def _usual_subjects(sentences: Sequence[GoldSentence]) -> dict[str, str]:
    """The label of each roleset's subject in the active voice: the doer, if it ever is that."""
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for verb, roleset, arguments in sentence.propositions or ():
            words = ((sentence.words[word], label) for word, label in arguments.items())
            labels[roleset].update(
                label.removeprefix("R-")
                for word, label in words
                if word.head == verb and word.relation in _ACTIVE_SUBJECTS
            )
    return {
        roleset: "ARG0" if "ARG0" in counts else max(counts, key=counts.__getitem__)
        for roleset, counts in labels.items()
        if counts
    }


def _bonds(passage: Passage, proposition: Proposition, subject: str) -> list[Bond]:
    """A relative pronoun gives its slot to the noun that it stands for."""
    verb, _, labels = proposition
    inner = {
        label.removeprefix("R-"): word
        for word, label in labels.items()
        if passage.words[word].head == verb
    }
    active = (label for label, w in inner.items() if passage.words[w].relation in _ACTIVE_SUBJECTS)
    subject = next(active, subject)
    bonds = []
    for word, label in labels.items():
        if label.startswith("ARG"):
            slot = SUBJECT if label == subject else _slot(passage, verb, inner.get(label), label)
            bonds.append(Bond(word, verb, slot, label, "", word, word + 1))
    return bonds


def _slot(passage: Passage, verb: int, dependent: int | None, label: str) -> str:
    """Of an argument that is not the subject. One outside the clause may strand a preposition."""
    if dependent is None:
        stranded = (w for w in passage.dependents(verb, ud.OBL) if passage.words[w].pos == "ADP")
        return next((passage.lower[word] for word in stranded), OBJECT)
    word, marker = passage.words[dependent], passage.markers[dependent]
    if word.relation in _SLOTS:
        return _SLOTS[word.relation]
    if word.relation == ud.ADVMOD:
        return "adverb"
    is_a_noun_s_object = passage.words[verb].pos == "NOUN" and label == "ARG1" and marker == "of"
    return OBJECT if is_a_noun_s_object or not marker.replace("_", "").isalpha() else marker
