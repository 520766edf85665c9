"""A noun phrase's number, gender and person, as far as they are certain."""

from functools import lru_cache
from typing import Any

from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS


class Nouns:
    """Without WordNet, only the listed words have a gender or are known to name people."""

    def __init__(self, settings: dict[str, Any], wordnet: WordNet) -> None:
        self._words, self._wordnet = word_sets(settings["nouns"]), wordnet
        self._plural_tags = frozenset(settings["tags"]["plural"])
        self._kinds = lru_cache(CACHED_WORDS)(self._supersenses)

    def _supersenses(self, noun: Lexeme) -> list[str]:
        wordnet = self._wordnet
        if noun.pos != "NOUN" or noun.entry < 0:
            return []
        return [wordnet.supersense_of(synset) for synset in wordnet.senses[noun.entry]]

    def is_person(self, noun: Lexeme) -> bool:
        """In its commonest sense."""
        return noun.pos == "NOUN" and (
            "gender" in noun.features or self._kinds(noun)[:1] == ["noun.person"]
        )

    def is_thing(self, noun: Lexeme) -> bool:
        """Something made, which in no sense is a person."""
        kinds = self._kinds(noun)
        return kinds[:1] == ["noun.artifact"] and "noun.person" not in kinds

    def gender(self, parse: Parse, head: int) -> str | None:
        word = parse.words[head]
        if word.pos == "PROPN" and not parse.children[head]:
            gender = self._wordnet.gender(word.word)
            return gender if gender in ("f", "m") else None
        return word.features.get("gender")

    def person(self, parse: Parse, head: int) -> int:
        """'You and I' are first person, and 'you and Ann' second."""
        conjuncts = [parse.words[word] for word in (head, *parse.dependents(head, (ud.CONJ,)))]
        if any(word.features.get("person") == 1 for word in conjuncts):
            return 1
        return 2 if any(word.word in self._words["addressee"] for word in conjuncts) else 3

    def own_number(self, word: Lexeme) -> str | None:
        if word.pos in ("PRON", "DET", "ADJ"):
            return word.features.get("number")
        if word.pos not in ("NOUN", "PROPN") or word.word in self._words["either"]:
            return None
        if word.word in self._words["plural"]:
            return "plural"
        if word.xpos in self._plural_tags:  # or a name that only looks it
            return "plural" if word.pos == "NOUN" and (word.is_lower or word.entry >= 0) else None
        return "singular"

    def number(self, parse: Parse, head: int) -> str | None:
        word = parse.words[head]
        if not parse.children[head]:
            return self.own_number(word)
        if parse.child(head, (ud.CONJ,)) is not None:
            return self._joint_number(parse, head)
        if word.word in self._words["parts"] and (whole := parse.child(head, (ud.NMOD,))):
            return self.number(parse, whole)
        return "singular" if word.word in self._words["single"] else self.own_number(word)

    def _joint_number(self, parse: Parse, head: int) -> str | None:
        """With `or` the nearest conjunct decides, though a plural is heard after `nor` too."""
        last = parse.dependents(head, (ud.CONJ,))[-1]
        if (joint := parse.child(last, (ud.CC,))) is None:
            return None
        conjunction, nearest = parse.words[joint].key, self.own_number(parse.words[last])
        if conjunction in self._words["adding"]:
            return "plural"
        if conjunction not in self._words["choosing"]:
            return "plural" if nearest == "plural" else None
        return nearest if nearest in ("plural", self.own_number(parse.words[head])) else None

    def clash(self, parse: Parse, pronoun: int, noun: int) -> bool:
        """Whether the pronoun cannot stand for the noun."""
        features, person = parse.words[pronoun].features, self.person(parse, pronoun)
        if person != self.person(parse, noun):
            return True
        numbers = {self.number(parse, noun), features.get("number")} - {None}
        genders = {self.gender(parse, noun), features.get("gender")} - {None}
        of_noun = parse.words[noun].features
        is_neuter = any(
            one.get("animate") is False and "gender" in other
            for one, other in ((features, of_noun), (of_noun, features))
        )
        is_anyone = parse.words[noun].word in self._words["indefinite"]  # "nobody ..., did they?"
        is_miscounted = len(numbers) > 1 and person != 2 and not is_anyone
        return is_miscounted or len(genders) > 1 or is_neuter
