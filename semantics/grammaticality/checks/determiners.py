"""Which determiners, numerals and quantifiers a noun may have, and when it needs one."""

from typing import Any

from semantics.grammaticality.checks.agreement import DISAGREES
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.shapes import category
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_IN_PHRASE = frozenset([ud.DET, ud.FIXED, ud.ADVMOD, ud.REPARANDUM, ud.NMOD_POSS, ud.CONJ])
_ARGUMENTS = frozenset([ud.NSUBJ, ud.NSUBJ_PASS, ud.OBJ, ud.IOBJ, ud.OBL_AGENT])
_MODIFIERS = frozenset([ud.AMOD, ud.CASE, ud.ACL_RELCL])
_PHRASES = _ARGUMENTS | {ud.OBL, ud.NMOD}


class Determiners:
    """Rejects 'these car', 'a apple' and 'praised boy'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, nouns: Nouns) -> None:
        self._words, self._nouns = word_sets(settings), nouns
        self._numbers = {word: n for n, words in settings["counts"].items() for word in words}
        self._vowels, self._consonants = tuple(settings["vowels"]), tuple(settings["consonants"])
        self._glides = tuple(settings["glides"])
        triggers.add(self._counted, words=self._numbers)
        triggers.add(self._headed, words=settings["need_noun"])
        triggers.add(self._before_vowel, words=settings["before_consonant"])
        triggers.add(self._before_consonant, words=settings["before_vowel"])
        triggers.add(self._bare, tags=settings["singular_tags"])

    def _counted(self, parse: Parse, place: int) -> Problem | None:
        noun, relation = parse.heads[place], parse.relations[place]
        if relation not in (ud.DET, ud.NUMMOD, ud.AMOD) or parse.words[noun].pos != "NOUN":
            return None
        number = self._nouns.own_number(parse.words[noun])
        if number is None or number == self._numbers[parse.words[place].word]:
            return None
        if parse.relations[noun] in (ud.NMOD_POSS, ud.COMPOUND) or noun < place:
            return None
        others = [child for child in parse.children[noun] if child != place]
        if any(self._measures(parse, other) for other in others):
            return None
        if relation != ud.DET and (
            parse.relations[noun] not in _PHRASES
            or parse.words[noun].key in self._words["units"]
            or parse.child(place, (ud.CONJ, ud.NMOD, ud.COMPOUND)) is not None
            or parse.child(noun, (ud.DET, ud.NMOD_POSS)) is not None
            or category(parse, place + 1) == "PUNCT"
        ):
            return None
        return problem("agreement", DISAGREES, parse, place, noun)

    def _measures(self, parse: Parse, child: int) -> bool:
        """'a few days', 'another two weeks', 'these cats and dogs', 'a man selling pies'."""
        is_quantity = parse.words[child].key in self._words["quantities"]
        is_participle = parse.words[child].pos == "VERB" and category(parse, child - 1) == "NOUN"
        return is_quantity or is_participle or parse.relations[child] in (ud.NUMMOD, ud.CONJ)

    def _headed(self, parse: Parse, place: int) -> Problem | None:
        if parse.relations[place] not in _IN_PHRASE:
            is_gerund = (
                category(parse, place + 1) in ("VERB", "AUX") and parse.words[place].pos == "PRON"
            )
            if parse.words[place].pos in ("DET", "PRON") and not is_gerund:
                return problem("order", "{} has no noun after it.", parse, place)
        elif "case" in parse.words[parse.heads[place]].features and parse.heads[place] == place + 1:
            return problem("order", "{} cannot stand before {}.", parse, place, place + 1)
        return None

    def _next_word(self, parse: Parse, article: int) -> str:
        """Empty if it may be an abbreviation, whose sound its spelling does not give."""
        if parse.relations[article] != ud.DET or parse.heads[article] < article:
            return ""
        word = parse.words[article + 1]
        return word.word if word.is_lower and word.entry >= 0 and len(word.word) > 3 else ""

    def _before_vowel(self, parse: Parse, article: int) -> Problem | None:
        word = self._next_word(parse, article)
        if word.startswith(self._vowels) and not word.startswith(self._glides):
            message = "{} cannot stand before the vowel of {}."
            return problem("agreement", message, parse, article, article + 1)
        return None

    def _before_consonant(self, parse: Parse, article: int) -> Problem | None:
        word = self._next_word(parse, article)
        if word.startswith(self._consonants) and word.isalpha():
            message = "{} cannot stand before the consonant of {}."
            return problem("agreement", message, parse, article, article + 1)
        return None

    def _determines(self, parse: Parse, child: int) -> bool:
        """Anything but a plain modifier or a preposition gets the benefit of the doubt."""
        word = parse.words[child].word
        if parse.relations[child] in _MODIFIERS:
            return word in self._words["determining"]
        return word not in self._words["plural_or_mass"]

    def _bare(self, parse: Parse, noun: int) -> Problem | None:
        """Nouns for people are counted, so one alone needs a determiner."""
        if parse.relations[noun] not in _ARGUMENTS:
            return None
        for child in parse.children[noun]:
            if self._determines(parse, child):
                return None
        word = parse.words[noun]
        if not self._nouns.is_person(word) or self._nouns.own_number(word) != "singular":
            return None
        if word.word in self._words["as_names"] or not (word.is_lower or noun == 0):
            return None
        return problem(
            "agreement", "{} is a singular count noun, and lacks a fitting determiner.", parse, noun
        )
