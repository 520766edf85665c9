"""Negation, modality, tense, aspect and mood, read from the marks on a verb and its auxiliaries."""

from typing import Any

from semantics.clauses import stances
from semantics.clauses.stances import Signs
from semantics.knowledge.lexemes import Lexeme
from semantics.languages.case_marking.marked_clauses import chain_marks
from semantics.parsing.parses import Parse
from semantics.text import ud

_TENSES = frozenset(["past", "present", "future"])
_MODIFYING = frozenset([ud.ACL, ud.AMOD, ud.XCOMP])
_NEAR = ud.OBJECTS | {ud.NSUBJ, ud.OBL, ud.ADVMOD, ud.DISCOURSE, ud.MARK}
_DETERMINERS = frozenset([ud.DET, ud.NMOD_POSS])


class MarkedSigns:
    """Reads one clause. What it inherits from the one above is as in English, by the links."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._be = frozenset(settings["tags"]["be"])
        self._doubt = frozenset(settings["status"]["doubt"])

    def __call__(self, parse: Parse, head: int, is_main: bool) -> Signs:
        *earlier, last = chain_marks(parse, head)
        marks, before = last.union(*earlier), frozenset[str]().union(*earlier)
        auxiliaries = [parse.words[w] for w in parse.dependents(head, ud.AUXILIARIES_AND_COPULA)]
        others = _words_near(parse, head)
        negated = "negative" in marks or _any_marked(others, "negative")
        modal = next((word.key for word in auxiliaries if "modal" in word.features["marks"]), None)
        tense = min(last & _TENSES, default=None) or min(marks & _TENSES, default=None)
        under_be = (auxiliaries[-1] if auxiliaries else parse.words[head]).xpos in self._be
        if parse.relations[head] in _MODIFYING and head < parse.heads[head] and not under_be:
            tense = None
        aspect = "perfect" if under_be and "perfective" in before else "simple"
        aspect = "progressive" if "progressive" in marks else aspect

        is_main = is_main or parse.relations[head] == ud.CONJ
        is_bare = is_main and parse.words[head].pos == "VERB" and tense is None
        if "question" in last or _any_marked(others, "question"):
            stance = stances.ASKED
        elif "imperative" in last or "obligation" in marks:
            stance = stances.ORDERED
        elif modal or any(word.key in self._doubt for word in others):
            stance = stances.HEDGED
        elif "subjunctive" in last:
            stance = stances.WISHED
        else:
            stance = stances.ORDERED if is_bare else stances.ASSERTED
        return Signs(negated, modal, tense, aspect, stance)


def _any_marked(words: list[Lexeme], mark: str) -> bool:
    return any(mark in word.features["marks"] for word in words)


def _words_near(parse: Parse, head: int) -> list[Lexeme]:
    """The clause's words that may negate or question it, with their determiners."""
    near = parse.dependents(head, _NEAR)
    determiners = [word for noun in near for word in parse.dependents(noun, _DETERMINERS)]
    return [parse.words[word] for word in near + determiners]
