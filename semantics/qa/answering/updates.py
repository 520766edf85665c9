"""What no longer holds: which of two sentences is the later, and which tells of a change."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.changes import Claim, Clause, Update
from semantics.qa.answers import Answer, cut_short
from semantics.qa.lexis import Lexis, as_carried
from semantics.qa.questions.asked import Question
from semantics.qa.store.shelves import StoredShelf

BY_UPDATE = 0.8  # the confidence of an answer that a change gives
_EXAMINED = 16  # sentences that may tell of a change
_UNLISTED = 3  # of them, the latest that have no listed verb of change
_COMMON, _MOST_COUNTED = 30, 1000  # sentences that have a word

Terms = frozenset[str]


def _order(one: str, other: str) -> int:
    """1 if the first date is the later, as far as both are given; -1 if the second; or else 0."""
    one, other = one[: len(other)], other[: len(one)]
    return (one > other) - (one < other)


class Updates:
    """For one question about the present. An answer is given by its index terms."""

    def __init__(self, question: Question, shelf: StoredShelf, lexis: Lexis) -> None:
        self._question, self._shelf, self._lexis = question, shelf, lexis
        words = question.passage.words
        tags = [(term, words[place].pos) for place, held in question.terms.items() for term in held]
        self.topic = frozenset(term for term, pos in tags if pos != "VERB")
        self._names = frozenset(term for term, pos in tags if pos == "PROPN")
        self._origin, self._is_cut_short = cache(shelf.origin), False

    def qualified(self, answers: list[Answer]) -> list[Answer]:
        """The answers, in doubt if `since` left a likely change unread."""
        limit = f"only {_EXAMINED} sentences that may tell of a change were read"
        return cut_short(answers, limit) if self._is_cut_short else answers

    def standing(self, matches: list[Alignment], are_exclusive: bool = False) -> list[int]:
        """The sentences that none of the others supersedes.

        If they cannot all hold, the last that a source tells supersedes its earlier ones.
        """

        def supersedes(one: int, other: int) -> bool:
            first, second = self._origin(one), self._origin(other)
            if order := _order(first.date, second.date):
                return order > 0
            if is_news[one] != is_news[other]:
                return is_news[one]
            return one > other and (is_news[one] or (are_exclusive and first.voice == second.voice))

        is_news = {each.hit.number: each.is_news for each in matches}
        numbers = sorted(is_news, reverse=True)
        return [old for old in numbers if not any(supersedes(n, old) for n in numbers)] or numbers

    def since(self, number: int | None, answer: Terms) -> Update | None:
        """The latest change to an answer, from that sentence on."""
        latest: Update | None = None
        for other in self._that_may_change(answer, number):
            if self._is_news(other, self._origin(other).date, latest and latest.number):
                clauses = self._clauses(other, answer, number)
                updates = (update for each in clauses for update in each.updates(other))
                news = (each for each in updates if other != number or not each.is_a_dispute)
                latest = max(news, key=lambda update: update.new is not None, default=latest)
        is_undone = latest and not latest.new and self._holds_again(answer, latest.number)
        return None if is_undone else latest

    def _clauses(self, number: int, answer: Terms, since: int | None) -> list[Clause]:
        pair, shelf = (number, since or number), self._shelf
        passage, earlier = map(shelf.passage, pair)
        is_dated_later = _order(*(self._origin(each).date for each in pair)) > 0
        is_later = is_dated_later or len({shelf.evidence(each).source for each in pair}) > 1
        known = self._lexis.index_terms(earlier) | self.topic
        claim = Claim(self._question, self.topic, answer, known, is_later)
        return [Clause(passage, told, claim, self._lexis) for told in passage.predicates]

    def _is_news(self, number: int, date: str, since: int | None) -> bool:
        return since is None or (_order(date, self._origin(since).date), number) >= (0, since)

    def _mentions(self, answer: Terms, since: int | None, signs: Iterable[str]) -> dict[int, Terms]:
        """The later sentences that name the answer or the topic, with their terms and `signs`.

        A sentence is not sought by a common word, if it needs a rarer one to name them in full.
        """
        counts = {term: self._shelf.count(term, _MOST_COUNTED) for term in answer | self.topic}
        sought = {term for term, count in counts.items() if count < _COMMON}
        for terms in filter(None, (answer, self.topic, self._names)):
            sought.add(min(sorted(terms), key=counts.__getitem__))
        mentions = self._shelf.mentions(sought, answer.union(self.topic, signs)).items()
        return {n: held for n, (held, date) in mentions if self._is_news(n, date, since)}

    def _holds_again(self, answer: Terms, since: int) -> bool:
        """Whether a later sentence says it anew, and not just by an earlier description."""
        if answer == self.topic:  # a yes has been weighed against the later sentences already
            return False
        mentions = self._mentions(answer, since, as_carried(self.topic))
        later = (n for n, held in mentions.items() if n != since and held == answer | self.topic)
        clauses = (c for n in islice(later, _EXAMINED) for c in self._clauses(n, answer, since))
        return any(clause.restates_it() for clause in clauses)

    def _that_may_change(self, answer: Terms, since: int | None) -> list[int]:
        """The likeliest of the later sentences to tell of a change, the latest first.

        The latest of each wording is taken before any repeat, so repeats crowd nothing out.
        """
        lexis, repeats = self._lexis, Counter[Terms]()
        verbs = {verb.partition("_")[0] for verbs in lexis.changes.values() for verb in verbs}
        signs = frozenset(map(lexis.stem, verbs | {self._question.verb} - {"be", ""}))
        mentions = self._mentions(answer, since, signs)
        listed = {number: wording for number, wording in mentions.items() if wording & signs}
        likely = {number for number, wording in listed.items() if self._is_likely(wording, answer)}
        ranks = {}
        for number, wording in listed.items():
            repeats[wording] += 1
            ranks[number] = (number not in likely, repeats[wording], -len(wording))
        unlisted = islice((number for number in mentions if number not in listed), _UNLISTED)
        self._is_cut_short |= len(likely) > _EXAMINED
        return sorted([*sorted(ranks, key=ranks.__getitem__), *unlisted][:_EXAMINED], reverse=True)

    def _is_likely(self, wording: Terms, answer: Terms) -> bool:
        """A change names the answer, the topic or its name in full, and a denial both of them."""
        denying = map(self._lexis.stem, (self._question.verb, *self._lexis.changes["current"]))
        if wording - answer - self.topic <= {*denying}:
            return answer | self.topic <= wording
        return any(terms and terms <= wording for terms in (answer, self.topic, self._names))
