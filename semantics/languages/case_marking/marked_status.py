"""Negation, modality, tense and aspect, read from the marks on a verb and its auxiliaries."""

from semantics.clauses.status import Status, StatusFinder
from semantics.languages.case_marking.marked_clauses import AUXILIARIES, chain_marks
from semantics.parsing.parses import Parse

_TENSES = frozenset(["past", "present", "future"])
_UNCLAIMED = frozenset(["imperative", "subjunctive", "question"])


class MarkedStatus(StatusFinder):
    """What a clause inherits from the one above it is as in English, by the verbs' links."""

    def _own(self, parse: Parse, head: int) -> Status:
        lists, (*earlier, last) = self._words, chain_marks(parse, head)
        marks, before = last.union(*earlier), frozenset[str]().union(*earlier)
        chain = [parse.words[word] for word in (head, *parse.dependents(head, AUXILIARIES))]
        others = [parse.words[word] for word in _near(parse, head)]
        negated = "negative" in marks or any("negative" in w.features["marks"] for w in others)
        modal = next((word.key for word in chain[1:] if "modal" in word.features["marks"]), None)
        tense = min(last & _TENSES, default=None) or min(marks & _TENSES, default=None)
        under_be = chain[-1].xpos in lists["be"]
        if parse.relations[head] in ("acl", "amod", "xcomp") and head < parse.heads[head]:
            tense = tense if under_be else None
        if "progressive" in marks:
            aspect = "progressive"
        else:
            aspect = "perfect" if under_be and "perfective" in before else "simple"
        conditions = (parse.marker(clause) for clause in parse.dependents(head, ("advcl",)))
        unreal = modal is not None or not lists["conditions"].isdisjoint(conditions)
        doubted = any(word.key in lists["doubt"] for word in others)
        asks = any("question" in word.features["marks"] for word in others)
        if parse.relations[head] in ("root", "parataxis", "conj"):
            asks = asks or any("?" in word.word for word in parse.words[-2:])
            asks = asks or (parse.words[head].pos == "VERB" and tense is None)
        asserted = not (unreal or doubted or asks or last & _UNCLAIMED)
        return Status(negated, modal, asserted, tense, aspect, negated or unreal)


def _near(parse: Parse, head: int) -> list[int]:
    """The clause's own words that may negate or question it, with their determiners."""
    own = parse.dependents(head, ("nsubj", "obj", "iobj", "obl", "advmod", "discourse", "mark"))
    return [*own, *(word for noun in own for word in parse.dependents(noun, ("det", "nmod:poss")))]
