"""Negation, modality, tense, aspect and mood, read from an English clause's own words."""

from typing import Any

from semantics.clauses import stances
from semantics.clauses.stances import Signs, kept_signs
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.text import ud

_ADVERBIAL = frozenset([ud.ADVMOD, ud.CC, ud.CC_PRECONJ])
_ARGUMENTS = ud.CORE_ARGUMENTS | {ud.EXPL}
_ANY_SUBJECT = ud.SUBJECTS | ud.CLAUSAL_SUBJECTS | {ud.EXPL}
_DETERMINERS = frozenset([ud.DET, ud.DET_PREDET, ud.CC_PRECONJ])


class EnglishSigns:
    """Reads the auxiliaries, negators and hedging adverbs of one clause."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._lists = word_sets(settings["status"] | settings["tags"])
        self._tenses = dict.fromkeys(self._lists["finite"], "present")
        self._tenses |= dict.fromkeys(self._lists["past"], "past")
        self._negative = self._lists["negative_words"]
        self._negators = self._lists["negators"] | self._negative

    def __call__(self, parse: Parse, head: int, is_main: bool) -> Signs:
        """Only a main clause, or the main clause of a quotation, can ask or order."""
        lists, words, relations = self._lists, parse.words, parse.relations
        negated = is_hedged = False
        auxiliaries, verb = [], words[head]
        for child in parse.children[head]:
            relation = relations[child]
            if relation in _ARGUMENTS:
                negated = negated != self._is_negative(parse, child)
            elif relation in ud.AUXILIARIES_AND_COPULA:
                auxiliaries.append(words[child])
                if relation == ud.COP:
                    verb = words[child]
                    negated = negated != self._is_negative(parse, head)
            elif relation in _ADVERBIAL:
                negated = negated or self._negates(parse, child)
                is_hedged = is_hedged or words[child].key in lists["doubt"]
        modal, tense, aspect = self._verb_group(auxiliaries, words[head], verb)
        stance = stances.HEDGED if is_hedged else stances.ASSERTED
        if modal and tense != "future":
            stance = self._modal_stance(modal, aspect, negated and is_main and not is_hedged)
        if is_main:
            stance = self._mood(parse, head, verb) or stance
        return kept_signs(negated, modal, tense, aspect, stance)

    def _verb_group(
        self, auxiliaries: list[Lexeme], head: Lexeme, verb: Lexeme
    ) -> tuple[str | None, str | None, str]:
        """The modal, tense and aspect."""
        if not auxiliaries and head.xpos not in self._lists["modal"]:
            return None, self._tenses.get(head.xpos), "simple"
        lists, modal, tense = self._lists, None, None
        for word in (*auxiliaries, head):
            tense = tense or self._tenses.get(word.xpos)
            if word.xpos in lists["modal"]:
                modal = word.key
        if modal in lists["future"]:
            tense = "future"
        is_progressive = bool(auxiliaries and tense) and verb.xpos in lists["active_participle"]
        if any(word.key in lists["perfect"] for word in auxiliaries):
            return modal, tense, "perfect progressive" if is_progressive else "perfect"
        return modal, tense, "progressive" if is_progressive else "simple"

    def _modal_stance(self, modal: str, aspect: str, is_plainly_negated: bool) -> str:
        is_perfect = aspect.startswith("perfect")
        if is_plainly_negated and modal in self._lists["inability"] and not is_perfect:
            return stances.ASSERTED  # what could not happen did not
        is_duty = modal in self._lists["obligation"] and not is_perfect
        return stances.ORDERED if is_duty else stances.HEDGED

    def _negates(self, parse: Parse, adverb: int) -> bool:
        """`never` and `no longer` do; `not only` does not."""
        lists, words = self._lists, parse.words
        if words[adverb].key in self._negators:
            return adverb + 1 == len(words) or words[adverb + 1].key not in lists["focus"]
        return words[adverb].key in lists["lasting"] and words[adverb - 1].key in lists["negators"]

    def _is_negative(self, parse: Parse, noun: int) -> bool:
        determiner = parse.child(noun, _DETERMINERS) if parse.children[noun] else None
        word = noun if determiner is None else determiner
        if parse.words[word].key in self._lists["universal"] and word > 0:  # not every student
            is_inside = parse.heads[word - 1] in (word, noun)
            return is_inside and parse.words[word - 1].key in self._lists["negators"]
        return parse.words[word].key in self._negative

    def _mood(self, parse: Parse, head: int, verb: Lexeme) -> str | None:
        """An imperative, or a question that its word order shows."""
        subject = parse.child(head, _ANY_SUBJECT)
        if subject is None:
            is_bare = verb.xpos in self._lists["base"] and not parse.marker(head)
            return stances.ORDERED if is_bare else None
        if parse.heads[head] >= 0:
            return None
        is_inverted = parse.relations[0] in ud.AUXILIARIES_AND_COPULA and parse.heads[0] == head
        is_fronted = parse.words[0].xpos in self._lists["relative"] and parse.heads[0] in (head, -1)
        return stances.ASKED if is_inverted or is_fronted else None
