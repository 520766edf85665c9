"""An auxiliary left alone needs an antecedent of its own kind."""

from typing import Any

from semantics.grammaticality.shapes import category, first_verb, spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_AROUND = frozenset([ud.NSUBJ, ud.EXPL, ud.AUX, ud.MARK, ud.CC, ud.ADVCL, ud.ADVMOD])
_UNMATCHED = "{} stands for a verb phrase, but none of its kind is in the sentence."


class Ellipses:
    """Rejects 'she sang, and so was he'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers) -> None:
        self._words = word_sets(settings)
        triggers.add(self._echo, words=settings["positive"] + settings["negative"])

    def _echo(self, parse: Parse, place: int) -> Problem | None:
        """'and so is Ann', 'and neither did Tom'."""
        words, lists, verb = parse.words, self._words, place + 1
        if category(parse, verb) != "AUX" and spelling(parse, verb) not in lists["support"]:
            return None
        root = parse.heads.index(-1)
        is_joined = category(parse, place - 1) == "CCONJ" or words[place].pos == "CCONJ"
        if (
            root > place
            or not is_joined
            or any(w.pos in ("VERB", "ADJ") for w in words[verb + 1 :])
        ):
            return None
        if words[place].word in lists["positive"]:
            if any(words[child].word in lists["negators"] for child in parse.children[root]):
                return problem("agreement", "{} cannot echo a negative clause.", parse, place)
        elif not any(word.key in lists["negatives"] for word in words[:place]):
            return problem("agreement", "{} needs a negative before it.", parse, place)
        has_copula = any(word.key in lists["copula"] for word in words[:place])
        echoes_copula = words[first_verb(parse, root)].key in lists["copula"]
        if (words[verb].key in lists["copula"] and not has_copula) or (
            echoes_copula and words[verb].word in lists["support"]
        ):
            return problem("auxiliary", _UNMATCHED, parse, verb)
        return None

    def __call__(self, parse: Parse, verb: int) -> Problem | None:
        """For a `be` or `do` that heads a clause."""
        words, lists = parse.words, self._words
        for child in parse.children[verb]:
            is_after = child > verb and words[child].word not in lists["negators"]
            if parse.relations[child] not in _AROUND or (
                is_after and parse.relations[child] != ud.ADVCL
            ):
                return None
        relation = parse.relations[verb]
        linked = verb if relation != ud.ROOT else parse.child(verb, (ud.ADVCL,))
        if linked is None or (relation != ud.CONJ and parse.marker(linked) not in lists["links"]):
            return None
        others = [w for place, w in enumerate(words) if place != verb and w.pos in ("VERB", "AUX")]
        if words[verb].key not in lists["copula"]:
            is_matched = parse.marker(verb) not in lists["comparing"] or any(
                w.pos == "VERB" for w in others
            )
        elif (expletive := parse.child(verb, (ud.EXPL,))) is not None:
            is_matched = sum(word.word == words[expletive].word for word in words) > 1
        else:
            is_matched = any(word.key in lists["copula"] for word in others)
        return None if is_matched else problem("auxiliary", _UNMATCHED, parse, verb)
