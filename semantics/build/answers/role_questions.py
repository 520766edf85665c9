"""Questions made from a sentence's clauses.

They teach the ranker to follow a verb's roles, and that a text may have no answer.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from semantics.build.answers.asked_clauses import (
    HOW,
    OBJECTS,
    WHEN,
    WHERE,
    WHY,
    Argument,
    Clause,
    Clauses,
)
from semantics.build.answers.question_wording import QuestionWriter
from semantics.corpora.squad import Paragraph, SquadQuestion
from semantics.qa.store.passages import OBJECT, SUBJECT, Passage
from semantics.qa.words import Words

_LENGTHS = range(4, 60)  # of a sentence that is worth asking about, in words
_LONGEST_MODIFIERS = (5, 9, 14, 25)  # people differ in how much of a phrase they give
_SHORT = 15  # words. Questions about a shorter sentence are more often spelt out
# How often each is asked about.
_STATED, _IMPLIED, _NOUNS, _PRONOUNS, _DEEDS, _FOREIGN = 0.5, 0.35, 0.3, 0.3, 0.15, 0.15
_LACKING = {SUBJECT: 0.36, OBJECT: 0.36, WHEN: 0.06, WHERE: 0.06, HOW: 0.06, WHY: 0.06}


def role_questions(
    passages: Sequence[Passage], words: Words, chance: random.Random
) -> list[Paragraph]:
    """A paragraph for each sentence that got a question."""
    usage, paragraphs = _Usage(passages), []
    for passage in (each for each in passages if len(each.words) in _LENGTHS):
        asker = _Asker(passage, usage, words, chance)
        if questions := {question.text: question for question in asker.questions()}:
            text = passage.phrase(0, len(passage.words))
            paragraphs.append(Paragraph("", text, tuple(questions.values())))
    return paragraphs


class _Usage:
    """What all the sentences show of their verbs and nouns."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        words = [word for passage in passages for word in passage.words]
        self.forms = {(w.lemma, w.tag): w.form.lower() for w in words if w.pos == "VERB"}
        self.verbs = {lemma for lemma, _ in self.forms}
        self.foreign = [word for word in words if word.tag in ("NN", "NNP", "VBD")]
        self.transitivity = Counter[str]()  # the uses with an object, less those without
        for passage in passages:
            for told in passage.predicates:
                self.transitivity[told.lemma] += 1 if passage.arguments(told.word, OBJECT) else -1


class _Asker:
    """Chooses what to ask about one sentence."""

    def __init__(
        self, passage: Passage, usage: _Usage, words: Words, chance: random.Random
    ) -> None:
        self._words, self._usage, self._chance = passage.words, usage, chance
        self._clauses = Clauses(passage, chance.choice(_LONGEST_MODIFIERS))
        self._worded = QuestionWriter(passage, usage.forms, words, chance)
        self._is_short = len(passage.words) <= _SHORT

    def questions(self) -> Iterator[SquadQuestion]:
        for clause in self._clauses.by_word.values():
            is_a_noun = clause.predicate.kind == "noun"
            is_drawn = not is_a_noun or self._chance.random() <= _NOUNS
            if is_drawn and clause.predicate.lemma.partition("_")[0] in self._usage.verbs:
                implied = {each.slot: each for each in reversed(self._clauses.implied(clause))}
                yield from self._about_what_it_lacks(clause, implied)
                yield from self._with_a_foreign_word(clause)
                yield from self._about_arguments(clause, [] if is_a_noun else [*implied.values()])
                yield from self._about_the_deed(clause)

    def _about_arguments(self, clause: Clause, implied: list[Argument]) -> Iterator[SquadQuestion]:
        chance = self._chance.random
        for asked in (*clause.core, *clause.circumstances, *implied):
            word, is_implied = self._words[asked.word], asked in implied
            rate = (_IMPLIED if is_implied else _STATED) * (_PRONOUNS if word.pos == "PRON" else 1)
            if chance() < rate and not word.tag.startswith("W"):
                is_spelt_out = chance() < (0.5 if self._is_short and not is_implied else 0.08)
                text = self._worded(clause, asked, is_spelt_out)
                is_bare = text.startswith(("Who", "What")) and word.pos != "VERB"
                yield SquadQuestion(text, (asked.bare if is_bare else asked.text,))

    def _about_the_deed(self, clause: Clause) -> Iterator[SquadQuestion]:
        doers, undergoers = clause.filling(SUBJECT), clause.filling(OBJECT)
        if self._words[clause.predicate.word].tag == "VBD" and doers and undergoers:
            doer, undergoer, deed = doers[0].bare, undergoers[0].bare, clause.deed.text
            if self._chance.random() < _DEEDS and len(doer) < 30:
                yield SquadQuestion(f"What did {doer} do?", (deed,))
            if self._chance.random() < _DEEDS and len(undergoer) < 30:
                yield SquadQuestion(f"What happened to {undergoer}?", (f"{doer} {deed}",))

    def _about_what_it_lacks(
        self, clause: Clause, implied: dict[str, Argument]
    ) -> Iterator[SquadQuestion]:
        is_transitive = self._usage.transitivity[clause.predicate.lemma] > 0
        wants_an_object = is_transitive and not clause.filling(*OBJECTS)
        for slot, rate in _LACKING.items():
            is_lacking = not (clause.filling(slot) or slot in implied)
            if is_lacking and self._chance.random() < rate and (slot != OBJECT or wants_an_object):
                is_spelt_out = self._is_short or self._chance.random() < 0.3
                yield SquadQuestion(self._worded(clause, Argument(slot), is_spelt_out), ())

    def _with_a_foreign_word(self, clause: Clause) -> Iterator[SquadQuestion]:
        """It has a verb or a noun of another sentence."""
        chance = self._chance
        named = [each for each in clause.core if self._words[each.word].pos in ("NOUN", "PROPN")]
        if not (self._is_short and named and len(clause.core) > 1 and chance.random() < _FOREIGN):
            return
        given, foreign = chance.choice(named), chance.choice(self._usage.foreign)
        asked = chance.choice([each for each in clause.core if each != given])
        if foreign.pos == "VERB":
            clause = clause._replace(predicate=clause.predicate._replace(lemma=foreign.lemma))
        else:
            noun = foreign.form if foreign.pos == "PROPN" else f"the {foreign.form}"
            swapped = given._replace(text=noun, marker="")
            clause = clause._replace(core=[swapped if a == given else a for a in clause.core])
        if all(word.lemma != foreign.lemma for word in self._words):
            yield SquadQuestion(self._worded(clause, asked, True), ())
