"""What no longer holds: which of two sentences is the later, and what a change has superseded."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from semantics.qa.answering.stretches import Stretch
from semantics.qa.answers import Answer, cut_short
from semantics.qa.constraints.clashes import leads
from semantics.qa.lexis import Lexis, as_carried
from semantics.qa.questions.asked import YES_OR_NO, Question
from semantics.qa.store.passages import OBJECT, SUBJECT, Bond, Passage, Predicate
from semantics.qa.store.shelves import StoredShelf
from semantics.text import ud

_ANY_CHANGE = "any"  # the kind of an unlisted verb that may be one of change
_UPSETTING = frozenset(["stopping", "cancelling", "replacing", "changing"])
BY_UPDATE = 0.8  # the confidence of an answer that a change gives
_EXAMINED = 16  # sentences that may tell of a change
_UNLISTED = 3  # of them, the latest that have no listed verb of change
_COMMON, _MOST_COUNTED = 30, 1000  # sentences that have a word


class Update(NamedTuple):
    """A sentence by which an answer no longer holds."""

    number: int
    verb: int
    new: Stretch | None  # what holds in its place, if the sentence says
    step: str
    is_a_dispute: bool = False  # it only puts the answer in doubt


class _Rank(NamedTuple):
    """Of a sentence that may tell of a change. The least is read first."""

    is_unlikely: bool
    repeats: int
    shortness: int


def _order(one: str, other: str) -> int:
    """1 if the first date is the later, as far as both are given; -1 if the second; or else 0."""
    one, other = one[: len(other)], other[: len(one)]
    return (one > other) - (one < other)


class Updates:
    """For one question about the present."""

    def __init__(self, question: Question, shelf: StoredShelf, lexis: Lexis) -> None:
        self._question, self._shelf, self._lexis = question, shelf, lexis
        words, terms = question.passage.words, question.terms.items()
        self.topic = frozenset(
            t for place, held in terms for t in held if words[place].pos != "VERB"
        )
        self._names = frozenset(
            t for place, held in terms for t in held if words[place].pos == "PROPN"
        )
        is_dated = any(map(question.passage.is_date, question.terms))
        is_a_time = (
            question.focus is not None and words[question.focus].lemma in lexis.lists["times"]
        )
        self._is_when = question.asks == "time" or is_dated or is_a_time
        is_closed = question.asks == YES_OR_NO and words[0].lemma == "be"
        self._is_a_state = is_closed and words[-2].pos in ("ADJ", "VERB")  # is the pump working
        self._origin, self._is_cut_short = cache(shelf.origin), False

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
        first, second = self._origin(one), self._origin(other)
        if order := _order(first.date, second.date):
            return order > 0
        if (is_current := self._is_current(one)) != self._is_current(other):
            return is_current
        return one > other and (is_current or (are_exclusive and first.voice == second.voice))

    def _is_news(self, number: int, date: str, since: int | None) -> bool:
        return since is None or (_order(date, self._origin(since).date), number) >= (0, since)

    def _is_current(self, number: int) -> bool:
        """Whether it says `now`, `no longer` or `became`."""
        return self._lexis.is_current(self._shelf.passage(number))

    def since(self, number: int | None, answer: frozenset[str]) -> Update | None:
        """The latest change to an answer, which is given by its terms, from that sentence on."""
        latest: Update | None = None
        for other in self._that_may_change(answer, number):
            if self._is_news(other, self._origin(other).date, latest and latest.number):
                changes = (
                    c for c in self._changes(other, answer) if other != number or not c.is_a_dispute
                )
                latest = max(changes, key=lambda change: change.new is not None, default=latest)
        return (
            None
            if latest and not latest.new and self._holds_again(answer, latest.number)
            else latest
        )

    def _mentions(
        self, answer: frozenset[str], since: int | None, signs: Iterable[str]
    ) -> dict[int, frozenset[str]]:
        """The later sentences that name the answer or the topic, with their terms and `signs`.

        A sentence is not sought by a common word, if it needs a rarer one to name them in full.
        """
        counts = {term: self._shelf.count(term, _MOST_COUNTED) for term in answer | self.topic}
        sought = {term for term, count in counts.items() if count < _COMMON}
        sought.update(
            min(sorted(terms), key=counts.__getitem__)
            for terms in (answer, self.topic, self._names)
            if terms
        )
        mentions = self._shelf.mentions(sought, answer.union(self.topic, signs)).items()
        return {n: held for n, (held, date) in mentions if self._is_news(n, date, since)}

    def _holds_again(self, answer: frozenset[str], since: int) -> bool:
        """Whether a later sentence says it anew, and not just by an earlier description."""
        mentions = (
            self._mentions(answer, since, as_carried(self.topic)) if answer != self.topic else {}
        )
        later = (number for number, held in mentions.items() if held == answer | self.topic)
        for passage in map(
            self._shelf.passage, islice((n for n in later if n != since), _EXAMINED)
        ):
            for told in passage.predicates:
                clause = _Clause(passage, told, self._lexis)
                is_so = (told.lemma, told.tense, told.stance) == (
                    self._question.verb,
                    "present",
                    "asserted",
                )
                if (
                    is_so
                    and not told.negated
                    and clause.naming(answer)
                    and clause.naming(self.topic)
                ):
                    return True
        return False

    def _that_may_change(self, answer: frozenset[str], since: int | None) -> list[int]:
        """Later sentences that name the answer or the topic, with a verb of change. Latest first.

        The latest of each wording is taken before any repeat, so repeats crowd nothing out.
        """
        lexis, repeats = self._lexis, Counter[frozenset[str]]()
        verbs = {verb.partition("_")[0] for verbs in lexis.changes.values() for verb in verbs}
        verbs |= {self._question.verb} - {"be", ""}  # for a denial of it
        stems, ranks, unlisted = frozenset(map(lexis.stem, verbs)), {}, 0
        for number, wording in self._mentions(answer, since, stems).items():
            unlisted += not wording & stems
            if wording & stems or unlisted <= _UNLISTED:
                repeats[wording] += 1
                ranks[number] = _Rank(
                    not (wording & stems and self._is_likely(wording, answer)),
                    repeats[wording],
                    -len(wording),
                )
        likeliest = sorted(ranks, key=ranks.__getitem__)
        self._is_cut_short |= not all(ranks[number].is_unlikely for number in likeliest[_EXAMINED:])
        return sorted(likeliest[:_EXAMINED], reverse=True)

    def _is_likely(self, wording: frozenset[str], answer: frozenset[str]) -> bool:
        """A change names the answer, the topic or its name in full, and a denial both of them."""
        if wording - answer - self.topic == {self._lexis.stem(self._question.verb)}:
            return answer | self.topic <= wording
        return any(terms and terms <= wording for terms in (answer, self.topic, self._names))

    def _changes(self, number: int, answer: frozenset[str]) -> Iterator[Update]:
        passage, verbs = self._shelf.passage(number), self._lexis.changes
        for told in passage.predicates:
            names = {
                told.lemma,
                "_".join([told.lemma, *passage.lower[told.word + 1 : told.word + 2]]),
            }
            kinds = {kind for kind, listed in verbs.items() if names & listed} - {"current"}
            if passage.words[told.word].supersense == "verb.change" or self._is_a_state:
                kinds.add(_ANY_CHANGE)
            is_a_clause = told.stance in ("asserted", "reported") and told.kind in (
                "verb",
                "copula",
            )
            if not is_a_clause or not (kinds or told.negated):
                continue
            clause = _Clause(passage, told, self._lexis)
            update = Update(
                number, told.word, None, f"“{clause.text}” supersedes what was said before"
            )
            doubt = update._replace(step=f"“{clause.text}” puts it in doubt", is_a_dispute=True)
            subjects, answers = clause.naming(self.topic), clause.naming(answer)
            is_about_both = subjects and answers and len({*subjects, *answers}) > 1
            is_restated = (
                told.lemma == self._question.verb and is_about_both and told.tense == "present"
            )
            is_current = self._is_current(number)
            if is_restated and told.negated and (is_current or self._question.asks != YES_OR_NO):
                yield update if is_current else doubt
            if told.negated:
                continue
            yield from (update._replace(new=new) for new in self._successors(clause, kinds, answer))
            named = {*clause.at(SUBJECT, OBJECT, "as", "from")}  # as mayor, but not from the club
            is_ended = (
                ("ending" in kinds and answers and named <= {*subjects, *answers})
                or ("cancelling" in kinds and clause.naming(self.topic, SUBJECT, OBJECT))
                or ("leaving" in kinds and is_about_both)
            )
            if is_ended and told.tense != "future":
                yield update
            elif self._is_touched(clause, kinds, answer):
                yield doubt

    def _is_touched(self, clause: "_Clause", kinds: set[str], answer: frozenset[str]) -> bool:
        """Whether what is asked about has been changed or stopped, though it is not said how."""
        may_alter = self._is_a_state or self._is_when or any(term[0].isdigit() for term in answer)
        is_relevant = kinds & _UPSETTING or (may_alter and kinds & {"moving", _ANY_CHANGE})
        is_done = clause.passage.words[clause.told.word].tag in ("VBD", "VBN")
        is_asked = self._lexis.stem(clause.told.lemma) in self._question.all_terms
        return bool(is_relevant and is_done and not is_asked and self._is_the_topic(clause))

    def _is_the_topic(self, clause: "_Clause") -> bool:
        """Whether the question has every word, or its kin, of the thing that undergoes it."""
        words, terms = clause.passage.words, self._lexis.terms(clause.passage)
        return any(
            all(
                self._question.found_in(held, self._lexis)
                for held in terms[bond.start : bond.end]
                if held
            )
            for bond in clause.at(OBJECT) or clause.at(SUBJECT)
            if words[bond.word].pos == "NOUN"
        )

    def _successors(
        self, clause: "_Clause", kinds: set[str], answer: frozenset[str]
    ) -> Iterator[Stretch]:
        """Who replaced the answer, or what the topic has moved to."""
        question, lexis = self._question, self._lexis
        if "replacing" in kinds and clause.told.tense != "future":
            posts = [lexis.terms(clause.passage)[post.word] for post in clause.at("as")]
            is_same_post = not posts or any(question.found_in(post, lexis) for post in posts)
            is_asked = question.asks == YES_OR_NO and clause.naming(answer, SUBJECT)
            is_vacated = clause.naming(answer, OBJECT, "from") or (
                posts and not clause.at(OBJECT, "from")
            )
            if is_same_post and (is_vacated or is_asked):
                yield from map(clause.stretch, clause.at("with") or clause.at(SUBJECT))
        elif clause.naming(self.topic, SUBJECT, OBJECT) or self._is_the_topic(clause):
            is_any = (
                "changing" in kinds
                and question.asks == "thing"
                and not question.asks_for_a_definition
            )
            dates = (
                bond for bond in clause.at("for") if clause.told.lemma in lexis.lists["scheduling"]
            )
            for goal in (
                (*clause.at("to", "until", "up_to"), *dates)
                if kinds & {"moving", "changing"}
                else ()
            ):
                if (
                    is_any
                    or clause.naming(answer, "from")
                    or self._is_alike(clause.passage, goal, answer)
                ):
                    yield clause.stretch(goal)
            if "joining" in kinds and question.verb in lexis.lists["belonging"]:
                bodies = (
                    bond
                    for bond in clause.at(OBJECT)
                    if clause.passage.words[bond.word].pos == "PROPN"
                )
                yield from map(clause.stretch, bodies)

    def _is_alike(self, passage: Passage, goal: Bond, answer: frozenset[str]) -> bool:
        """Whether the new value is of the sort that is asked for: a time, a figure or a place."""
        question, is_when = self._question, self._is_when
        if passage.is_date(goal.word):
            return is_when
        if any(word.pos == "NUM" for word in passage.words[goal.start : goal.end]):
            return not is_when and any(term[0].isdigit() for term in answer)
        is_where = question.asks in ("place", YES_OR_NO) and not is_when
        return is_where and question.verb in self._lexis.lists["residing"]


class _Clause:
    """One that may tell of a change."""

    def __init__(self, passage: Passage, told: Predicate, lexis: Lexis) -> None:
        self.passage, self.told, self._lexis = passage, told, lexis
        self._bonds = passage.arguments(told.word)
        start = min([told.word, *(bond.start for bond in self._bonds)])
        self.text = passage.phrase(start, max([told.word + 1, *(bond.end for bond in self._bonds)]))

    def at(self, *slots: str) -> list[Bond]:
        marked = (
            b for b in self._bonds if b.slot == "oblique" and leads(self.passage, b.word) & {*slots}
        )
        return [*(bond for bond in self._bonds if not slots or bond.slot in slots), *marked]

    def naming(self, terms: frozenset[str], *slots: str) -> list[Bond]:
        """The arguments in those slots, or in any, that are among the terms or stand for them."""
        return [bond for bond in self.at(*slots) if self._names(bond.word, terms)]

    def _names(self, head: int, terms: frozenset[str]) -> bool:
        passage, told = self.passage, self._lexis.terms(self.passage)
        reference = passage.reference_at.get(head)
        if reference and self._lexis.text_terms(reference.name) <= terms:
            return True
        name = frozenset[str]().union(*(told[word] for word in passage.noun_phrase(head)))
        is_same_name = passage.words[head].pos != "PROPN" or name <= terms or terms <= name
        return is_same_name and not terms.isdisjoint(told[head])

    def stretch(self, bond: Bond) -> Stretch:
        """Without its preposition."""
        words, start = self.passage.words, bond.start
        while start < bond.word and (words[start].pos == "ADP" or words[start].relation == ud.CASE):
            start += 1
        value = self.passage.value_at.get(bond.word)
        return Stretch(start, max(bond.end, value.end if value else 0), bond.word)
