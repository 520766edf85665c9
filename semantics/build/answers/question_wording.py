"""A question about one argument of a clause, in a voice, tense and detail drawn by chance."""

import random
from collections.abc import Iterator, Mapping

from semantics.build.answers.asked_clauses import OBJECTS, WHERE, Argument, Clause
from semantics.knowledge.morphology import regular_forms
from semantics.qa.store.passages import SUBJECT, Passage
from semantics.qa.words import Words

_PEOPLE = frozenset(["i", "you", "he", "she", "we", "they", "who", "people", "my", "our", "his"])
_UNMARKED = OBJECTS | {"open_complement", "attribute", "oblique", "compound"}
_PLACES = frozenset(["in", "at", "on", "into", "from", "to", "adverb"])  # slots
_MODALS = ("might", "might", "can", "will", "would", "should")
_NEGATED = {"can": "can't", "will": "won't", "might": "might not"}
_LONGEST_GIVEN = 6  # words of an argument that a question spells out

VerbForms = Mapping[tuple[str, str], str]  # by lemma and Penn tag


class QuestionWriter:
    """For one sentence."""

    def __init__(
        self, passage: Passage, forms: VerbForms, words: Words, chance: random.Random
    ) -> None:
        self._passage, self._forms, self._words, self._chance = passage, forms, words, chance

    def __call__(self, clause: Clause, asked: Argument, is_spelt_out: bool) -> str:
        """Unless it is spelt out, the other arguments are only `someone` and `something`."""
        opener, others = self._opener(asked), _after_the_verb(clause, asked)
        doer = asked if asked.slot == SUBJECT else next(iter(clause.filling(SUBJECT)), None)
        wants_passive = 0.8 if doer is None else 0.08 if doer == asked else 0.35
        is_passive = bool(others) and others[0].slot in OBJECTS and self._at(wants_passive)
        subject = others.pop(0) if is_passive else doer or Argument(SUBJECT)
        if is_passive and doer and (doer == asked or is_spelt_out):
            others.append(doer._replace(slot="by"))
        rest = list(self._rest(others, asked, opener, is_spelt_out))
        verbs = self._verb_group(clause, is_passive, subject == asked)
        if subject != asked:
            verbs.insert(1, self._given(subject._replace(slot=SUBJECT), is_spelt_out))
        return " ".join(" ".join([opener, *verbs, *rest]).split()) + "?"

    def _at(self, rate: float) -> bool:
        return self._chance.random() < rate

    def _opener(self, asked: Argument) -> str:
        if asked.is_a_circumstance:
            return asked.slot
        is_a_place = asked.slot in _PLACES and not self._is_a_verb(asked)
        if is_a_place and self._at(0.35) and not self._is_person(asked):
            return WHERE
        return "Who" if self._is_person(asked) else "What"

    def _rest(
        self, others: list[Argument], asked: Argument, opener: str, is_spelt_out: bool
    ) -> Iterator[str]:
        """The objects, and at most one other argument."""
        is_full = asked in others and asked.slot not in OBJECTS
        for each in others:
            if each.word == asked.word and not asked.is_a_circumstance:
                yield self._gap(each, opener)
            elif each.slot in OBJECTS or (not is_full and self._at(0.65)):
                yield self._given(each, is_spelt_out)
                is_full = is_full or each.slot not in OBJECTS

    def _verb_group(self, clause: Clause, is_passive: bool, follows_gap: bool) -> list[str]:
        chance, tag = self._chance, self._passage.words[clause.predicate.word].tag
        is_past = self._at({"VBD": 0.85, "VBZ": 0.15}.get(tag, 0.45))
        be, do, have = ("was", "did", "had") if is_past else ("is", "does", "has")
        modal, draw = chance.choice(_MODALS), chance.random()
        if is_passive:
            passives = [be, f"{be} being", f"{modal} be", f"{have} been"]
            (helpers,), form = chance.choices(passives, [12, 3, 4, 1]), "VBN"
        elif draw < (0.35 if tag == "VBG" else 0.05):
            helpers, form = be, "VBG"
        elif draw > (0.65 if tag == "VB" else 0.88):
            helpers, form = chance.choice([(modal, "VB"), (modal, "VB"), (have, "VBN")])
        elif follows_gap and not clause.predicate.negated:
            helpers, form = "", "VBD" if is_past else "VBZ"
        else:
            helpers, form = do, "VB"
        words = helpers.split()
        if clause.predicate.negated:
            words[0] = _NEGATED.get(words[0], f"{words[0]}n't")
        verb, *particles = clause.predicate.lemma.split("_")
        if form != "VB":
            verb = self._forms.get((verb, form)) or regular_forms(verb, form)[0]
        return [*words, verb, *particles]

    def _is_a_verb(self, argument: Argument) -> bool:
        return bool(argument.text) and self._passage.words[argument.word].pos == "VERB"

    def _is_person(self, argument: Argument) -> bool:
        """Whether the question takes it for one, which is not always right."""
        word, value = self._passage.words[argument.word], self._passage.value_at.get(argument.word)
        if not argument.text:
            return self._at(0.7 if argument.slot == SUBJECT else 0.1)
        if word.pos == "PROPN":
            return self._at(0.95 if value and value.kind == "person" else 0.6)
        if word.pos == "NOUN":
            shares = [self._words.share(word.lemma, kind) for kind in ("human", "organization")]
            return self._at(0.04 + 0.9 * max(shares))
        return self._at(0.9 if word.lemma in _PEOPLE else 0.02)

    def _doing(self, argument: Argument) -> str:
        """`To do` or `doing`, for a verb that has no subject of its own."""
        if not self._is_a_verb(argument) or argument.slot in (SUBJECT, "complement"):
            return ""
        if self._passage.words[argument.word].tag == "VBG":
            return f"{_marker(argument)} doing"
        return {"to": "to do", "": "do"}.get(argument.marker, "")

    def _gap(self, argument: Argument, opener: str) -> str:
        if opener == WHERE:
            return _marker(argument) if argument.slot == "from" or self._at(0.2) else ""
        doing = self._doing(argument) if self._at(0.75) else ""
        return doing or _marker(argument)

    def _given(self, argument: Argument, is_spelt_out: bool) -> str:
        marker = _marker(argument)
        if is_spelt_out and 0 < len(argument.text.split()) <= _LONGEST_GIVEN:
            is_bare = marker or argument.slot == SUBJECT
            return f"{marker} {argument.bare}" if is_bare else argument.text
        if (doing := self._doing(argument)) and self._at(0.75):
            return f"{doing} something"
        if argument.slot in _PLACES and self._at(0.35):
            return "somewhere"
        return f"{marker} {'someone' if self._is_person(argument) else 'something'}"


def _after_the_verb(clause: Clause, asked: Argument) -> list[Argument]:
    """In the active voice: the objects first, and last a gap that leaves its preposition."""
    others = [each for each in clause.core if each.slot != SUBJECT and each.word != asked.word]
    if not asked.is_a_circumstance and asked.slot != SUBJECT:
        others.append(asked)

    def order(each: Argument) -> tuple[bool, bool, int]:
        return each.slot not in OBJECTS, each == asked and each.slot not in _UNMARKED, each.word

    return sorted(others, key=order)


def _marker(argument: Argument) -> str:
    is_unmarked = argument.slot in _UNMARKED or argument.slot in (SUBJECT, "adverb", "adverbial")
    return "" if is_unmarked else argument.slot.replace("_", " ")
