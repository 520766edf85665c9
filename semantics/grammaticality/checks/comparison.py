"""Comparatives: the degree word, the word that opens the standard, and the standard's gap."""

from typing import Any

from semantics.grammaticality.objects import Objects
from semantics.grammaticality.shapes import spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud


class Comparison:
    """Rejects 'as tall than' and 'more taller'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, objects: Objects) -> None:
        self._words, self._objects = word_sets(settings), objects
        self._ending = settings["ending"]
        triggers.add(self._standard, words=settings["unequal"])
        triggers.add(self._graded, tags=settings["comparative_tags"] + settings["superlative_tags"])

    def _standard(self, parse: Parse, place: int) -> Problem | None:
        lists, earlier = self._words, parse.words[:place]
        if earlier and not any(
            word.xpos in lists["comparative_tags"]
            or word.word in lists["licensing"]
            or (word.pos in ("ADJ", "ADV") and word.word.endswith(self._ending))
            for word in earlier
        ):
            return problem("agreement", "{} has no comparative before it.", parse, place)
        verb = parse.heads[place]
        counts = any(
            word.word in lists["counting"] and parse.relations[parse.heads[other]] == ud.OBJ
            for other, word in enumerate(earlier)
            if parse.relations[other] == ud.AMOD
        )
        if counts and parse.relations[place] == ud.MARK and (noun := parse.child(verb, (ud.OBJ,))):
            is_definite = (
                parse.words[noun].pos == "PROPN" or parse.child(noun, (ud.DET,)) is not None
            )
            is_definite = is_definite and parse.child(verb, (ud.NSUBJ,)) is not None
            if is_definite and not self._objects.has_gap(parse, verb, True):
                return problem("valency", "{} has no gap to fill after {}.", parse, place, verb)
        return None

    def _graded(self, parse: Parse, place: int) -> Problem | None:
        word, lists, before = parse.words[place], self._words, spelling(parse, place - 1)
        is_comparative = word.xpos in lists["comparative_tags"]
        is_doubled = before in lists["degrees"] or (is_comparative and before in lists["absolute"])
        if is_doubled and parse.heads[place - 1] == place and word.word != before:
            return problem("order", "{} cannot grade {}, which is graded.", parse, place - 1, place)
        return None
