"""What one clause does to an answer about the present: it replaces it, ends it or unsettles it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import leads, phrase_mates
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import YES_OR_NO, Question
from semantics.qa.store.passages import ATTRIBUTE, OBJECT, SUBJECT, Bond, Passage, Predicate
from semantics.text import ud

_ANY = "any"  # the kind of an unlisted verb that may be one of change
_FEW = 3  # terms. If there are more, a sentence needs half of them
_UPSETTING = frozenset(["stopping", "cancelling", "replacing", "changing"])


class Claim(NamedTuple):
    """An answer to a question, by their index terms. For a yes, the answer is the topic."""

    question: Question
    topic: frozenset[str]
    answer: frozenset[str]
    known: frozenset[str]  # the terms of the sentence that gave it
    is_older: bool  # whether that sentence has an earlier source or date than the one at hand


class Update(NamedTuple):
    """A sentence by which an answer no longer holds."""

    number: int
    verb: int
    new: Stretch | None  # what holds in its place, if the sentence says
    step: str
    is_a_dispute: bool = False  # it only puts the answer in doubt


class Clause:
    """One that may tell of a change to a claim."""

    def __init__(self, passage: Passage, told: Predicate, claim: Claim, lexis: Lexis) -> None:
        self._passage, self._told, self._lexis = passage, told, lexis
        self._question, self._topic, self._answer, self._known, self._is_later = claim

    @cached_property
    def _bonds(self) -> list[Bond]:
        return self._passage.arguments(self._told.word)

    @cached_property
    def _terms(self) -> list[frozenset[str]]:
        return self._lexis.terms(self._passage)

    def updates(self, number: int) -> Iterator[Update]:
        told, passage = self._told, self._passage
        is_a_fact = told.stance in ("asserted", "reported") and told.kind in ("verb", "copula")
        is_a_modifier = passage.words[told.head].relation in (ud.AMOD, ud.ACL)  # a coal-fired plant
        if not is_a_fact or is_a_modifier:
            return
        reach = passage.reach(told.word)
        text = passage.phrase(reach.start, reach.stop)
        update = Update(number, told.word, None, f"“{text}” supersedes what was said before")
        doubt = update._replace(step=f"“{text}” puts it in doubt", is_a_dispute=True)
        if not told.negated:
            yield from (update._replace(new=self._stretch(new)) for new in self._successors())
        is_denied = told.negated and self._is_the_claim()
        if self._ends_it() or (is_denied and self._is_current()):
            yield update
        elif self._unsettles_it() or (is_denied and self._question.asks != YES_OR_NO):
            yield doubt

    def restates_it(self) -> bool:
        return self._is_the_claim() and self._told.stance == "asserted" and not self._told.negated

    @cached_property
    def _kinds(self) -> set[str]:
        """The lists of `[changes]` that have its verb."""
        told, passage = self._told, self._passage
        names = {told.lemma, f"{told.lemma}_{passage.after(told.word)}"}
        kinds = {kind for kind, verbs in self._lexis.changes.items() if names & verbs} - {"current"}
        is_a_change = passage.words[told.word].supersense == "verb.change"
        return kinds | {_ANY} if is_a_change or self._question.is_about_a_state else kinds

    def _is_the_claim(self) -> bool:
        is_its_verb = self._told.lemma == self._question.verb and self._told.tense == "present"
        return is_its_verb and self._is_about_both()

    def _is_current(self) -> bool:
        signs = self._lexis.current_words(self._passage)
        return any(next(self._passage.clauses_around(sign), None) == self._told for sign in signs)

    def _is_about_both(self) -> bool:
        topics, answers = self._naming(self._topic), self._naming(self._answer)
        return bool(topics and answers) and len({*topics, *answers}) > 1

    def _ends_it(self) -> bool:
        if self._told.tense == "future" or self._told.negated:
            return False
        if "ending" in self._kinds and self._naming(self._answer):  # as mayor, not from the club
            named = {*self._naming(self._topic), *self._naming(self._answer)}
            return named.issuperset(self._at(SUBJECT, OBJECT, "as", "from"))
        if "cancelling" in self._kinds:
            return bool(self._naming(self._topic, SUBJECT, OBJECT))
        return "leaving" in self._kinds and self._is_about_both()

    def _unsettles_it(self) -> bool:
        """Whether it may have changed the answer, though it does not say how.

        A source is taken to allow for its own events, so less is needed from a later one.
        """
        told, verb, kinds = self._told, self._passage.words[self._told.word], self._kinds
        is_done = verb.tag in ("VBD", "VBN") and told.kind == "verb" and not told.negated
        is_news = self._is_current() and not self.restates_it()
        if not (is_done or is_news) or self._lexis.stem(told.lemma) in self._question.all_terms:
            return False
        may_alter = self._question.is_about_a_state or self._is_a_time() or self._is_a_figure()
        is_relevant = kinds & _UPSETTING or (may_alter and kinds & {"moving", _ANY})
        if (is_relevant or self._is_later) and self._befalls_the_topic():
            return True
        is_eventful = kinds or self._at("as") or verb.supersense in self._lexis.lists["eventful"]
        if self._gives_another_count():
            return bool(is_eventful or is_news or self._is_later)
        return self._is_later and bool(is_eventful or is_news) and self._involves_the_claim()

    def _gives_another_count(self) -> bool:
        """The firm closed three shops; a third school opened."""
        passage, further = self._passage, self._lexis.lists["further"]
        bonds = (b for b in self._at(SUBJECT, OBJECT, ATTRIBUTE) if passage.lower[b.start] != "the")
        words = (word for bond in bonds for word in passage.words[bond.start : bond.word + 2])
        counts = {self._lexis.stem(w.lemma) for w in words if w.pos == "NUM" or w.lemma in further}
        is_about_it = self._is_a_figure() and self._naming(self._topic, SUBJECT, OBJECT)
        return bool(is_about_it and counts - self._answer)

    def _involves_the_claim(self) -> bool:
        """A part of the claim undergoes it, or takes part in it with another part or a name."""
        terms, bonds = self._question.all_terms | self._answer, self._bonds
        parts = [b for b in bonds if terms.intersection(chain(*self._terms[b.start : b.end]))]
        names = [bond for bond in bonds if self._passage.words[bond.word].pos == "PROPN"]
        is_undergone = (self._at(OBJECT) or self._at(SUBJECT))[:1] == parts
        is_involved = is_undergone or len({*parts, *names}) > 1
        return bool(parts) and is_involved and not self._has_few_of(terms)

    def _befalls_the_topic(self) -> bool:
        """Whether the question has every word, or its kin, of the thing that undergoes it."""
        for bond in self._at(OBJECT) or self._at(SUBJECT):
            terms = filter(None, self._terms[bond.start : bond.end])
            is_asked = all(self._question.found_in(each, self._lexis) for each in terms)
            if is_asked and self._passage.words[bond.word].pos == "NOUN":
                return not self._has_few_of(self._topic)
        return False

    def _successors(self) -> Iterator[Bond]:
        """Who replaced the answer, or what the topic has moved to."""
        question, lists, kinds = self._question, self._lexis.lists, self._kinds
        if "replacing" in kinds and self._told.tense != "future":
            posts, former = self._at("as"), self._at(OBJECT, "from")
            is_its_post = any(question.found_in(self._terms[p.word], self._lexis) for p in posts)
            is_vacated = self._naming(self._answer, OBJECT, "from") or (posts and not former)
            is_asked = question.asks == YES_OR_NO and self._naming(self._answer, SUBJECT)
            if (is_its_post or not posts) and (is_vacated or is_asked):
                yield from self._at("with") or self._at(SUBJECT)
        elif self._is_about_the_same() or self._befalls_the_topic():
            if kinds & {"moving", "changing", _ANY}:
                dated = ["for"] if self._told.lemma in lists["scheduling"] else []
                yield from filter(self._is_its_new_value, self._at("to", "until", "up_to", *dated))
            if "joining" in kinds and question.verb in lists["belonging"]:
                words = self._passage.words
                yield from (body for body in self._at(OBJECT) if words[body.word].pos == "PROPN")

    def _is_about_the_same(self) -> bool:
        """Whether it names the topic with no new modifier. The late fee need not be the fee."""
        bonds = self._naming(self._topic, SUBJECT, OBJECT)
        mates = (self._terms[w] for bond in bonds for w in phrase_mates(self._passage, bond.word))
        return bool(bonds) and all(terms & self._known for terms in mates if terms)

    def _is_its_new_value(self, goal: Bond) -> bool:
        """Whether it is of the sort that is asked for: a time, a figure or a place."""
        question, passage = self._question, self._passage
        is_any = question.asks == "thing" and not question.asks_for_a_definition
        if (is_any and "changing" in self._kinds) or self._naming(self._answer, "from"):
            return True
        if passage.is_date(goal.word) or self._is_a_time():
            return passage.is_date(goal.word) and self._is_a_time()
        if any(word.pos == "NUM" for word in passage.words[goal.start : goal.end]):
            return self._is_a_figure()
        is_a_move = "moving" in self._kinds and question.verb in self._lexis.lists["residing"]
        return is_a_move and question.asks in ("place", YES_OR_NO)

    def _is_a_time(self) -> bool:
        question = self._question
        sought = "" if question.focus is None else question.passage.words[question.focus].lemma
        is_dated = any(map(question.passage.is_date, question.terms))
        return question.asks == "time" or is_dated or sought in self._lexis.lists["times"]

    def _is_a_figure(self) -> bool:
        return any(term[0].isdigit() for term in self._answer)

    def _at(self, *slots: str) -> list[Bond]:
        """An argument that the parse left unmarked goes by the words before it."""
        return [
            bond
            for bond in self._bonds
            if bond.slot in slots
            or (bond.slot == "oblique" and not leads(self._passage, bond.word).isdisjoint(slots))
        ]

    def _naming(self, terms: frozenset[str], *slots: str) -> list[Bond]:
        """The arguments in those slots, or in any, that are among the terms or stand for them."""
        bonds = self._at(*slots) if slots else self._bonds
        return [bond for bond in bonds if self._names(bond.word, terms)]

    def _names(self, head: int, terms: frozenset[str]) -> bool:
        """It must have all the terms, or else be a part of the name, or a noun asked about."""
        passage, reference = self._passage, self._passage.reference_at.get(head)
        if reference and self._lexis.text_terms(reference.name) <= terms:
            return True
        if terms.isdisjoint(self._terms[head]):
            return False
        name = {term for word in passage.noun_phrase(head) for term in self._terms[word]}
        if terms <= name:
            return True
        if self._has_few_of(terms):
            return False
        if passage.words[head].pos == "PROPN":
            return name <= terms
        if terms != self._topic:
            return False
        asked = self._question.passage
        nouns = (held for p, held in self._question.terms.items() if asked.phrase_head(p) == p)
        return any(held & terms & self._terms[head] for held in nouns)

    def _has_few_of(self, terms: frozenset[str]) -> bool:
        return len(terms) > _FEW and 2 * len(terms.intersection(chain(*self._terms))) < len(terms)

    def _stretch(self, bond: Bond) -> Stretch:
        """Without its preposition, and with the whole of a date."""
        words, start = self._passage.words, bond.start
        while start < bond.word and (words[start].pos == "ADP" or words[start].relation == ud.CASE):
            start += 1
        value = self._passage.value_at.get(bond.word)
        return Stretch(start, max(bond.end, value.end if value else 0), bond.word)
