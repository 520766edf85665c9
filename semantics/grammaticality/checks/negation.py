"""Where `not` may stand, and the inversion that a fronted negative demands."""

from typing import Any

from semantics.grammaticality.forms import Forms
from semantics.grammaticality.shapes import (
    category,
    first_verb,
    is_unbroken,
    spelling,
    surface_subject,
)
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_UNSUPPORTED = "{} needs an auxiliary before it to negate {}."


class Negation:
    """Rejects 'she not sings' and 'never she has sung'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, forms: Forms) -> None:
        self._words, self._forms = word_sets(settings), forms
        triggers.add(self._placed, words=settings["negators"])
        triggers.add(self._fronted, words=settings["inverting"])
        triggers.add(self._licensed, words=settings["polar"])

    def _placed(self, parse: Parse, place: int) -> Problem | None:
        words, lists, head = parse.words, self._words, parse.heads[place]
        before = category(parse, place - 1)
        if head < 0 or spelling(parse, place + 1) in lists["focus"] or before == "CCONJ":
            return None
        if before == "AUX":
            if place == 1 and words[0].word in lists["plain_copula"]:
                return problem("auxiliary", _UNSUPPORTED, parse, place, 0)
            return None
        if spelling(parse, place - 1) in lists["modal_idioms"]:
            return None
        if before == "VERB":
            return self._after_verb(parse, place)
        verb, subject = first_verb(parse, head), parse.child(head, ud.SUBJECTS)
        if verb == place + 1 and words[verb].pos in ("VERB", "AUX"):
            is_main = parse.relations[head] == ud.ROOT and (place == 0 or subject is not None)
            is_plain = self._forms.can_be(words[verb], "base")
            is_tensed = words[verb].xpos in self._forms.tags["finite"] and subject is not None
            if is_main if is_plain else is_tensed:
                return problem("auxiliary", _UNSUPPORTED, parse, place, verb)
        return None

    def _after_verb(self, parse: Parse, place: int) -> Problem | None:
        """'sings not', 'saw not Ann'; but 'I hope not', and 'saw not Ann but Tom'."""
        verb, head, lists = place - 1, parse.heads[place], self._words
        is_object = parse.relations[head] == ud.OBJ and parse.heads[head] == verb
        is_free = (head == verb or is_object) and parse.words[verb].key not in lists["take_not"]
        if not is_free:
            return None
        if any(word.word in lists["contrasting"] for word in parse.words[place:]):
            return None
        return problem("order", "{} cannot follow the main verb {}.", parse, place, verb)

    def _licensed(self, parse: Parse, adverb: int) -> Problem | None:
        """`ever` has no place before the verb of a plain statement."""
        lists, verb = self._words, parse.heads[adverb]
        if verb != adverb + 1 or parse.relations[verb] != ud.ROOT:
            return None
        if parse.words[verb].pos != "VERB" or any(
            word.key in lists["licensing"] or word.xpos in lists["licensing_tags"]
            for word in parse.words
        ):
            return None
        return problem("agreement", "{} needs a negative or a question.", parse, adverb)

    def _fronted(self, parse: Parse, place: int) -> Problem | None:
        if place > 0:
            return None
        phrase, root = place, parse.heads.index(-1)
        while phrase != root and parse.heads[phrase] != root:
            phrase = parse.heads[phrase]
        is_adverb = phrase == place and parse.words[place].word not in self._words["determining"]
        if parse.relations[phrase] != (ud.ADVMOD if is_adverb else ud.OBJ):
            return None
        subject, verb = surface_subject(parse, root), first_verb(parse, root)
        if subject is not None and phrase < subject < verb and is_unbroken(parse, place, verb):
            return problem(
                "inversion", "{} is fronted, so {} must be inverted.", parse, place, verb
            )
        return None
