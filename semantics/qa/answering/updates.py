"""What no longer holds: which of two sentences is the later, and what a change has superseded."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from semantics.qa.answering.stretches import Stretch
from semantics.qa.answers import Answer, cut_short
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import YES_OR_NO, Question
from semantics.qa.store.passages import OBJECT, SUBJECT, Bond, Passage, Predicate
from semantics.qa.store.shelves import StoredShelf

BY_UPDATE = 0.8  # the confidence of an answer that a change gives
_EXAMINED = 16  # sentences that may tell of a change


class Update(NamedTuple):
    """A sentence by which an answer no longer holds."""

    number: int
    verb: int
    new: Stretch | None  # what holds in its place, if the sentence says
    step: str
    is_a_dispute: bool = False  # it only denies the answer, and may itself be wrong


class Updates:
    """For one question about the present."""

    def __init__(self, question: Question, shelf: StoredShelf, lexis: Lexis) -> None:
        self._question, self._shelf, self._lexis = question, shelf, lexis
        nouns = (p for p in question.terms if question.passage.words[p].pos != "VERB")
        self.topic = frozenset[str]().union(*(question.terms[place] for place in nouns))
        names = (p for p in question.terms if question.passage.words[p].pos == "PROPN")
        self._names = frozenset[str]().union(*(question.terms[place] for place in names))
        self._is_cut_short = False

    def qualified(self, answers: list[Answer]) -> list[Answer]:
        """The answers, in doubt if `since` left a likely change unread."""
        limit = f"only {_EXAMINED} sentences that may tell of a change were read"
        return cut_short(answers, limit) if self._is_cut_short else answers

    def standing(self, numbers: list[int], are_exclusive: bool = False) -> list[int]:
        """The sentences that none of the others supersedes.

        If they cannot all hold, the last that a source tells supersedes its earlier ones.
        """
        over = {
            old for old in numbers for new in numbers if self._supersedes(new, old, are_exclusive)
        }
        return [number for number in numbers if number not in over] or numbers

    def _supersedes(self, one: int, other: int, are_exclusive: bool) -> bool:
        first, second = self._dates(one, other)
        if first != second:
            return first > second
        if self._is_current(one) != self._is_current(other):
            return self._is_current(one)
        is_one_voice = self._shelf.origin(one).voice == self._shelf.origin(other).voice
        return one > other and ((are_exclusive and is_one_voice) or self._is_current(one))

    def _dates(self, *numbers: int) -> list[str]:
        """The last year that each names, or else its document's date, as far as all give one."""
        dates = []
        for number in numbers:
            years = self._shelf.passage(number).years.values()
            dates.append(str(max(years)) if years else self._shelf.origin(number).date)
        return [date[: min(map(len, dates))] for date in dates]

    def _is_later(self, one: int, other: int) -> bool:
        first, second = self._dates(one, other)
        return (first, one) > (second, other)

    def _is_current(self, number: int) -> bool:
        """Whether it says `now`, `no longer` or `became`."""
        return self._lexis.is_current(self._shelf.passage(number))

    def since(self, number: int | None, answer: frozenset[str]) -> Update | None:
        """The latest change to an answer, which is given by its terms, from that sentence on."""
        latest: Update | None = None
        for other in self._that_may_change(answer, number or 0):
            is_news = number is None or other == number or self._is_later(other, number)
            if is_news and (latest is None or self._is_later(other, latest.number)):
                latest = next(self._changes(other, answer), latest)
        return latest

    def _that_may_change(self, answer: frozenset[str], after: int) -> list[int]:
        """Sentences that name the answer or the topic, with a verb of change. Latest first.

        The latest of each wording is taken before any repeat, so repeats crowd nothing out.
        """
        lexis, repeats = self._lexis, Counter[frozenset[str]]()
        verbs = {verb.partition("_")[0] for verbs in lexis.changes.values() for verb in verbs}
        verbs |= {self._question.verb} - {"be", ""}  # for a denial of it
        sentences = self._shelf.having_both(answer | self.topic, frozenset(map(lexis.stem, verbs)))
        ranks = {}
        for number, wording in ((n, m.terms) for n, m in sentences.items()):
            repeats[wording] += 1
            ranks[number] = (repeats[wording], -len(wording))
        likeliest = sorted(ranks, key=ranks.__getitem__)
        self._is_cut_short |= any(
            self._is_likely(sentences[number].terms, answer)
            for number in likeliest[_EXAMINED:]
            if number > after
        )
        return sorted(likeliest[:_EXAMINED], reverse=True)

    def _is_likely(self, wording: frozenset[str], answer: frozenset[str]) -> bool:
        """A change names the answer, the topic or its name in full, and a denial both of them."""
        if wording - answer - self.topic == {self._lexis.stem(self._question.verb)}:
            return answer | self.topic <= wording
        return any(terms and terms <= wording for terms in (answer, self.topic, self._names))

    def _changes(self, number: int, answer: frozenset[str]) -> Iterator[Update]:
        passage, verbs = self._shelf.passage(number), self._lexis.changes
        for told in passage.predicates:
            if told.stance not in ("asserted", "reported") or told.kind not in ("verb", "copula"):
                continue
            if not (told.negated or any(told.lemma in listed for listed in verbs.values())):
                continue
            clause = _Clause(passage, told, self._lexis)
            step = f"“{clause.text}” supersedes what was said before"
            subjects, answers = clause.naming(self.topic), clause.naming(answer)
            is_about_both = subjects and answers and len({*subjects, *answers}) > 1
            if told.negated:
                is_denied = (
                    told.lemma == self._question.verb and is_about_both and told.tense == "present"
                )
                is_ended = is_denied and self._is_current(number)
                if is_denied and not is_ended and self._question.asks != YES_OR_NO:
                    yield Update(number, told.word, None, f"“{clause.text}” disputes it", True)
            elif told.lemma in verbs["replacing"] or told.lemma in verbs["moving"]:
                is_ended = False
                for new in self._successors(clause, told, answer):
                    yield Update(number, told.word, new, step)
            elif told.lemma in verbs["ending"]:  # resigned, or resigned as mayor; not from the club
                named = [b for b in clause.bonds if b.slot in (SUBJECT, OBJECT, "as", "from")]
                is_ended = answers and {*named} <= {*subjects, *answers}
            elif told.lemma in verbs["cancelling"]:
                is_ended = clause.naming(self.topic, SUBJECT, OBJECT)
            else:
                is_ended = told.lemma in verbs["leaving"] and is_about_both
            if is_ended and told.tense != "future":
                yield Update(number, told.word, None, step)

    def _successors(
        self, clause: "_Clause", told: Predicate, answer: frozenset[str]
    ) -> Iterator[Stretch]:
        """Who replaced the answer, or what the topic has moved to."""
        if told.lemma in self._lexis.changes["replacing"]:
            is_same_post = clause.naming(self.topic, "as") or not clause.at("as")
            is_asked = self._question.asks == YES_OR_NO and clause.naming(answer, SUBJECT)
            if (
                is_same_post
                and told.tense != "future"
                and (clause.naming(answer, OBJECT, "from") or is_asked)
            ):
                yield from map(clause.stretch, clause.at("with") or clause.at(SUBJECT))
        elif clause.naming(self.topic, SUBJECT, OBJECT):
            for goal in clause.at("to", "until"):
                if clause.naming(answer, "from") or self._is_alike(clause.passage, goal, answer):
                    yield clause.stretch(goal)

    def _is_alike(self, passage: Passage, goal: Bond, answer: frozenset[str]) -> bool:
        """Whether the new value is of the sort that is asked for: a time, a figure or a place."""
        question = self._question
        is_when = question.asks == "time" or any(map(question.passage.is_date, question.terms))
        if passage.is_date(goal.word):
            return is_when
        if any(word.pos == "NUM" for word in passage.words[goal.start : goal.end]):
            return not is_when and any(term[0].isdigit() for term in answer)
        is_where = question.asks in ("place", YES_OR_NO) and not is_when
        return is_where and question.verb in self._lexis.lists["residing"]


class _Clause:
    """One that may tell of a change."""

    def __init__(self, passage: Passage, told: Predicate, lexis: Lexis) -> None:
        self.passage, self.bonds, self._lexis = passage, passage.arguments(told.word), lexis
        start = min([told.word, *(bond.start for bond in self.bonds)])
        self.text = passage.phrase(start, max([told.word + 1, *(bond.end for bond in self.bonds)]))

    def at(self, *slots: str) -> list[Bond]:
        return [bond for bond in self.bonds if not slots or bond.slot in slots]

    def naming(self, terms: frozenset[str], *slots: str) -> list[Bond]:
        """The arguments in those slots, or in any, that are among the terms or stand for them."""
        return [bond for bond in self.at(*slots) if self._names(bond.word, terms)]

    def _names(self, head: int, terms: frozenset[str]) -> bool:
        passage, told = self.passage, self._lexis.terms(self.passage)
        if (reference := passage.reference_at.get(head)) and self._lexis.text_terms(
            reference.name
        ) <= terms:
            return True
        name = frozenset[str]().union(*(told[word] for word in passage.noun_phrase(head)))
        is_same_name = passage.words[head].pos != "PROPN" or name <= terms or terms <= name
        return is_same_name and not terms.isdisjoint(told[head])

    def stretch(self, bond: Bond) -> Stretch:
        """Without its preposition."""
        has_marker = self.passage.words[bond.start].pos == "ADP"
        return Stretch(bond.start + 1 if has_marker else bond.start, bond.end, bond.word)
