"""Where conjunctions stand in a list, and those that come in pairs."""

from typing import Any

from semantics.grammaticality.forms import Forms
from semantics.grammaticality.shapes import AUXILIARIES, NOUNS, SUBJECTS, is_unbroken, spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem


class Coordination:
    def __init__(self, settings: dict[str, Any], triggers: Triggers, forms: Forms) -> None:
        self._words, self._pairs, self._forms = word_sets(settings), settings["pairs"], forms
        triggers.add(self._paired, relations=["cc:preconj"])
        triggers.add(self._conjunct, relations=["conj"])
        triggers.add(self._after_negative, words=settings["negative"])

    def _paired(self, parse: Parse, place: int) -> Problem | None:
        key = parse.words[place].key
        if not (wanted := self._pairs.get(key)):
            return None
        conjuncts = parse.dependents(parse.heads[place], ("conj",))
        joint = parse.child(conjuncts[-1], ("cc",)) if conjuncts else None
        if joint is None:
            if any(word.word in wanted for word in parse.words[place:]):
                return None
            return problem("agreement", "{} has no conjunction to go with.", parse, place)
        if parse.words[joint].word not in wanted:
            return problem("agreement", "{} does not go with {}.", parse, place, joint)
        is_list = len(conjuncts) > 1 and parse.child(conjuncts[0], ("cc",)) is None
        if is_list and key in self._words["of_two"]:
            return problem("agreement", "{} joins two things, and no more.", parse, place)
        return None

    def _after_negative(self, parse: Parse, joint: int) -> Problem | None:
        """'Ann nor Tom' lacks its `neither`."""
        if joint < 2 and (joint == 0 or parse.words[0].pos == "PUNCT"):
            return None
        if any(word.key in self._words["negatives"] for word in parse.words[:joint]):
            return None
        return problem("agreement", "{} needs a negative before it.", parse, joint)

    def _conjunct(self, parse: Parse, place: int) -> Problem | None:
        first, pos = parse.heads[place], parse.words[place].pos
        if pos == "VERB":
            return self._verb(parse, first, place)
        if pos not in NOUNS or parse.words[first].pos not in NOUNS:
            return None
        is_subject = parse.relations[first] in SUBJECTS
        if (joint := parse.child(place, ("cc",))) is not None:
            is_bare = parse.child(place, ("advmod",)) is None and pos == "PROPN"
            is_contrast = parse.words[joint].word in self._words["contrasting"]
            if (
                is_subject
                and is_contrast
                and is_bare
                and parse.words[first].pos == pos
                and parse.child(first, ("advmod",)) is None
            ):
                return problem("order", "{} needs a contrast to join names.", parse, joint)
        elif is_subject or pos == "PROPN":
            is_last = parse.dependents(first, ("conj",))[-1] == place
            is_open = parse.words[place].key in self._words["and_so_on"]
            is_argument = is_subject or parse.relations[first] == "obj"
            is_listed = spelling(parse, parse.span(place)[0] - 1) == ","
            is_short = len(parse.children[place]) < 2 and parse.child(place, ("conj",)) is None
            if is_last and is_argument and is_listed and is_short and not is_open:
                return problem("order", "{} ends a list without a conjunction.", parse, place)
        return None

    def _verb(self, parse: Parse, first: int, second: int) -> Problem | None:
        """'has washed and drying', where the auxiliary suits only the first."""
        progressive = self._forms.tags["active_participle"]
        if parse.words[second].xpos not in progressive or parse.words[first].pos != "VERB":
            return None
        if parse.relations[first] != "root" or parse.child(second, AUXILIARIES | {"mark"}):
            return None
        if any(
            w.xpos in progressive or w.key in self._words["progressive"]
            for w in parse.words[:second]
        ):
            return None
        if not is_unbroken(parse, first, second):
            return None
        return problem(
            "auxiliary", "{} and {} are joined, but differ in form.", parse, first, second
        )
