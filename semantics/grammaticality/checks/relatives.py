"""Which pronoun may open a relative clause, and whether one without a pronoun has a gap."""

from typing import Any

from semantics.grammaticality.checks.agreement import DISAGREES
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.objects import Objects
from semantics.grammaticality.shapes import category, is_infinitive, spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud


class Relatives:
    """Rejects 'a woman what he praised' and 'a woman he praised her'."""

    def __init__(
        self,
        settings: dict[str, Any],
        triggers: Triggers,
        forms: Forms,
        nouns: Nouns,
        objects: Objects,
    ) -> None:
        self._words, self._tags = word_sets(settings), forms.tags["relative"]
        self._nouns, self._objects = nouns, objects
        triggers.add(self._clause, relations=[ud.ACL_RELCL])

    def _clause(self, parse: Parse, verb: int) -> Problem | None:
        noun, words = parse.heads[verb], parse.words
        if words[noun].pos not in ("NOUN", "PROPN"):
            return None
        if words[noun].pos == "PROPN" and is_infinitive(parse, verb):
            return problem("order", "A relative infinitive cannot modify the name {}.", parse, noun)
        for place in range(noun + 1, verb):
            if words[place].xpos in self._tags:
                opens_clause = parse.heads[place] == verb
                return self._pronoun(parse, noun, place, verb) if opens_clause else None
        is_person = self._nouns.is_person(words[noun])
        if not (is_person or self._nouns.is_thing(words[noun])):
            return None  # "the day she left it", "the idea she left it"
        if parse.child(verb, ud.SUBJECTS) is None or self._objects.has_gap(parse, verb, is_person):
            return None
        return problem("valency", "{} has no gap to fill after {}.", parse, noun, verb)

    def _pronoun(self, parse: Parse, noun: int, pronoun: int, verb: int) -> Problem | None:
        word, lists = parse.words[pronoun].word, self._words
        is_adjacent, is_pied = pronoun == noun + 1, category(parse, pronoun - 1) == "ADP"
        if (
            is_adjacent
            and word in lists["never"]
            and parse.words[noun].key not in lists["take_questions"]
        ):
            return problem("agreement", "{} cannot open a relative clause.", parse, pronoun)
        if (
            spelling(parse, pronoun + 1) in lists["complementisers"]
            and parse.words[pronoun + 1].xpos in self._tags
        ):
            return problem("order", "{} cannot stand before {}.", parse, pronoun, pronoun + 1)
        if not is_pied and is_infinitive(parse, verb) and parse.child(verb, ud.SUBJECTS) is None:
            message = "{} cannot open an infinitive that modifies {}."
            return problem("order", message, parse, pronoun, noun)
        is_sole_antecedent = (is_adjacent or is_pied) and parse.relations[noun] != ud.NMOD
        if is_sole_antecedent and self._is_of_other_kind(word, parse.words[noun]):
            return problem("agreement", DISAGREES, parse, pronoun, noun)
        return None

    def _is_of_other_kind(self, pronoun: str, noun: Lexeme) -> bool:
        """'a woman which', 'a table who'."""
        if pronoun in self._words["of_things"]:
            return self._nouns.is_person(noun)
        return pronoun in self._words["of_people"] and self._nouns.is_thing(noun)
