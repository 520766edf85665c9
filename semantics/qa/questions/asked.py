"""The one reader of questions: what is asked for, and where its gap is in the parse."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from semantics.qa.lexis import Lexis, light_verbs
from semantics.qa.store.passages import OBJECT, SUBJECT, Bond, Passage, PassageWord, Predicate
from semantics.text import ud

YES_OR_NO = "yes or no"
_IN_A_NOUN_PHRASE = frozenset(["NOUN", "PROPN", "ADJ", "NUM", "X"])
_NOUNS = frozenset(["NOUN", "PROPN"])
_WITH_A_NOUN = frozenset(["thing", "owner", "count", "amount"])
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present", "MD": "modal"}
_AROUND_A_TERM = frozenset(["a", "an", "?", '"', "'", "“", "”", "‘"])
_ABBREVIATION = re.compile(r"What (?:does|do|did) (?:the )?([A-Z][\w.&]*[A-Z]\.?)s? stand for\?")
_SUBORDINATE = frozenset([ud.ADVCL, *ud.RELATIVE_CLAUSES])


@dataclass(eq=False)
class Question:
    """Words are given by their places in `passage`."""

    passage: Passage
    asks: str  # one of `asks` or `how` in answers.toml, "degree", or YES_OR_NO
    phrase: range  # the question phrase: "which red toy". Empty if there is none
    focus: int | None  # the word that names what is sought: the "toy", or the "old" of "how old"
    terms: dict[int, frozenset[str]]  # the words that the text should have, with their index terms
    sort: str = ""  # the `kind` of `what kind of tree`
    is_vague: bool = False  # it says `someone` or `something`
    is_reworded: bool = False  # it was typed as keywords
    steps: tuple[str, ...] = ()  # what was assumed in reading it
    weight: float = 1.0  # under 1 if a word was taken for a typo

    @property
    def is_keywords(self) -> bool:
        return not self.phrase and self.asks != YES_OR_NO

    @cached_property
    def options(self) -> list[range]:
        """What it offers a choice between: in the shed or the barn."""
        passage = self.passage
        for place in self.terms:
            members, joiners = passage.conjuncts(place), passage.joiners(place)
            if "or" in joiners and self.terms.keys() >= {*members} and self.asks == YES_OR_NO:
                return [passage.noun_phrase(member) for member in members]
        return []

    def only(self, option: range) -> "Question":
        """The question without its other options."""
        others = {place for other in self.options if other != option for place in other}
        return replace(self, terms={p: terms for p, terms in self.terms.items() if p not in others})

    @cached_property
    def gap(self) -> int:
        """The head of the question phrase, or failing that of the question."""
        lineages = self.passage.lineages
        return min(self.phrase or range(len(lineages)), key=lambda place: len(lineages[place]))

    @cached_property
    def bond(self) -> Bond | None:
        """What the question phrase is an argument of. Any other predicate says more than `be`."""
        bonds = [bond for place in self.phrase for bond in self.passage.bonds_of[place]]
        words = self.passage.words
        main = [bond for bond in bonds if words[bond.predicate].relation not in _SUBORDINATE]
        return max(main or bonds, key=lambda bond: bond.predicate in self.terms, default=None)

    @cached_property
    def predicate(self) -> Predicate | None:
        """The predicate that has the gap, or else that of the main clause."""
        if self.bond:
            return next(p for p in self.passage.predicates if p.word == self.bond.predicate)
        return next(self.passage.clauses_around(self.gap), None)

    @cached_property
    def given(self) -> list[Bond]:
        """That predicate's other arguments."""
        bonds = self.passage.arguments(self.predicate.word) if self.predicate else []
        return [bond for bond in bonds if bond.word not in self.phrase]

    @cached_property
    def anchor(self) -> int | None:
        """The word that the answer should stand closest to: the predicate, or else a noun."""
        if self.predicate and self.predicate.word in self.terms:
            return self.predicate.word
        others = [place for place in self.terms if place not in self.phrase]
        return min(others, key=lambda place: len(self.passage.lineages[place]), default=None)

    @property
    def verb(self) -> str:
        return self.predicate.lemma if self.predicate else ""

    @cached_property
    def lemmas(self) -> set[str]:
        return {*self.passage.lower, *(word.lemma for word in self.passage.words)}

    @cached_property
    def all_terms(self) -> frozenset[str]:
        return frozenset[str]().union(*self.terms.values())

    @cached_property
    def _finite(self) -> PassageWord | None:
        """Its first finite verb or auxiliary."""
        return next((word for word in self.passage.words if word.tag in _TENSES), None)

    @property
    def tense(self) -> str:
        """Past, present or modal. `Who has won?` asks about the past."""
        if self._finite is None:
            return ""
        is_perfect = self._finite.lemma == "have" and self._finite.relation == ud.AUX
        return "past" if is_perfect else _TENSES[self._finite.tag]

    @property
    def asks_for_a_definition(self) -> bool:
        """What is Oslo? Who is Ann Lee?"""
        is_name = all(self.passage.words[place].pos == "PROPN" for place in self.terms)
        return is_name and self.verb == "be" and self.asks in ("person", "thing")

    @cached_property
    def is_about_one_term(self) -> bool:
        """What is Oslo? What is a tort? What is object code? But not: What is the fee?"""
        if self.asks_for_a_definition:
            return True
        lower = self.passage.lower
        others = [word for place, word in enumerate(lower) if place not in self.terms]
        is_opened = self.asks == "thing" and others[1:2] in (["is"], ["are"])
        return is_opened and {*others[2:]} <= _AROUND_A_TERM

    @property
    def abbreviation(self) -> str:
        """The `DRM` of `What does DRM stand for?`."""
        asked = _ABBREVIATION.fullmatch(self.passage.phrase(0, len(self.passage.words)))
        return asked[1] if asked else ""

    @property
    def is_about_a_state(self) -> bool:
        """Is the road open? Is it blocked?"""
        words = self.passage.words
        return (
            words[0].lemma == "be"
            and len(words) > 2
            and words[-2].pos not in (*_NOUNS, "NUM", "PRON")
        )

    @property
    def is_negative(self) -> bool:
        return any(predicate.negated for predicate in self.passage.predicates)

    @property
    def is_present(self) -> bool:
        return self.tense == "present"

    @property
    def is_about_what_may_be(self) -> bool:
        return any(word.tag == "MD" or word.lemma == "if" for word in self.passage.words)

    def found_in(self, terms: frozenset[str], lexis: Lexis) -> set[int]:
        """Its words that are among those index terms, or have their kin among them."""
        words = self.passage.words
        return {
            place
            for place, asked in self.terms.items()
            if terms and terms & {*asked, *lexis.kin(words[place].lemma, words[place].pos)}
        }


def read_question(passage: Passage, lexis: Lexis) -> Question:
    terms = {place: terms for place, terms in enumerate(lexis.terms(passage)) if terms}
    is_vague = not lexis.lists["anything"].isdisjoint(passage.lower)
    if (opener := _question_word(passage, lexis)) is None:
        is_closed = passage.lower[0] in lexis.lists["auxiliaries"] or _is_a_statement(passage)
        asks = YES_OR_NO if is_closed else "thing"
        return Question(passage, asks, range(0), None, terms, is_vague=is_vague)
    asks, end, focus = _question_phrase(passage, opener, lexis)
    before_the_focus = range(opener, end if focus is None else focus)
    sorts = [p for p in before_the_focus if passage.words[p].lemma in lexis.lists["sorts"]]
    terms = {place: each for place, each in terms.items() if place not in (opener, *sorts)}
    if is_vague and not terms:  # who has something
        terms = {place: frozenset([verb]) for place, verb in light_verbs(passage).items()}
    sort = passage.words[sorts[0]].lemma if sorts else ""
    focus = focus if focus in terms else None
    return Question(passage, asks, range(opener, end), focus, terms, sort, is_vague)


def _is_a_statement(passage: Passage) -> bool:
    """Ann sold the car?"""
    finite = (predicate for predicate in passage.predicates if predicate.tense)
    return any(
        p.kind == "copula" or len(passage.arguments(p.word, SUBJECT, OBJECT)) > 1 for p in finite
    )


def _question_phrase(passage: Passage, opener: int, lexis: Lexis) -> tuple[str, int, int | None]:
    """What it asks for, where it ends, and its focus."""
    asks, end, focus = lexis.settings["asks"][passage.lower[opener]], opener + 1, None
    if end == len(passage.words):
        return asks, end, focus
    following, how = passage.words[end], lexis.settings["how"]
    if asks == "manner" and (passage.lower[end] in how or following.pos in ("ADJ", "ADV")):
        asks, focus, end = how.get(passage.lower[end], "degree"), end, end + 1
    if asks in _WITH_A_NOUN and (noun := _sought_noun(passage, end, lexis)) is not None:
        return asks, noun + 1, noun
    is_a_copula = following.lemma == "be" and following.relation not in ud.AUXILIARIES
    if asks in ("thing", "person") and is_a_copula:
        focus = _sought_noun(passage, end + 1, lexis)  # what is the capital of Peru
    return asks, end, focus


def _question_word(passage: Passage, lexis: Lexis) -> int | None:
    """The first that does not open a subordinate clause: When it rained, who left?"""
    places = [place for place, word in enumerate(passage.lower) if word in lexis.settings["asks"]]
    if not places or passage.lower[0] in lexis.lists["auxiliaries"]:
        return None
    for place in places:
        if _SUBORDINATE.isdisjoint(passage.words[w].relation for w in passage.lineages[place]):
            return place
    return places[0]


def _sought_noun(passage: Passage, start: int, lexis: Lexis) -> int | None:
    """The last noun of the phrase that starts there. In "kind of tree" it is the tree."""
    noun = None
    for place in range(start, len(passage.words)):
        word, lower = passage.words[place], passage.lower[place]
        before = passage.words[place - 1].lemma
        is_a_link = lower == "of" and (place == start or before in lexis.lists["sorts"])
        is_an_article = lower in lexis.lists["articles"] and (noun is None or before == "of")
        is_a_modifier = word.pos in _IN_A_NOUN_PHRASE or word.tag in ("POS", "HYPH", "PRP$", "RBS")
        follows_its_noun = noun is not None and word.pos == "ADJ" and word.head < place
        if word.pos in _NOUNS:
            noun = place
        elif follows_its_noun or not (is_a_link or is_an_article or is_a_modifier):
            break
    return noun
