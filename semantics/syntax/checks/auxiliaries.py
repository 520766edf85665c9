"""The order of auxiliaries, and which clauses must have tense and a subject."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from semantics.results import Problem
from semantics.syntax.checks.forms import Forms, problem
from semantics.syntax.clauses import Clause
from semantics.syntax.parses import Parse
from semantics.syntax.slots import Slot

_AUXILIARIES = frozenset(["aux", "aux:pass", "cop"])
_OWN_SUBJECT = ("relative", "conjunct", "ellipsis")


def verb_chain(parse: Parse, clause: Clause) -> list[int]:
    """The clause's auxiliaries and its verb."""
    chain = parse.dependents(clause.head, _AUXILIARIES)
    if clause.kind == "verb":
        return [*(word for word in chain if parse.relations[word] != "cop"), clause.head]
    return [clause.predicate] if parse.words[clause.head].pos == "VERB" else chain


class Auxiliaries:
    def __init__(self, settings: dict[str, Any], forms: Forms) -> None:
        self._settings, self._follows, self._forms = settings, settings["follows"], forms

    def __call__(
        self, parse: Parse, clause: Clause, chain: list[int], subject: Slot | None
    ) -> Iterator[Problem]:
        words, head, first = parse.words, clause.head, parse.words[chain[0]]
        relation, marker = parse.relations[head], parse.marker(head)
        if (
            words[head].pos == "VERB" and parse.child(head, ("cop",)) is not None
        ):  # the plan is to go
            relation, marker = (relation, "") if clause.kind == "copula" else ("ccomp", marker)
        has_own = (subject and not subject.via) or parse.child(head, ("expl",)) is not None
        if marker or len(chain) > 1:
            yield from self._order(parse, head, chain, bool(has_own))
        is_infinitive = bool(marker) and any(
            words[m].pos == "PART" for m in parse.dependents(head, ("mark",))
        )
        if is_infinitive or not self._forms.can_be(first, "finite"):
            if relation == "root" and (has_own or marker or not self._forms.can_be(first, "base")):
                yield problem(
                    "auxiliary", "{} has no tense, so it cannot head a sentence.", parse, chain[0]
                )
            elif has_own and relation == "acl:relcl" and not is_infinitive:
                yield problem(
                    "inversion", "The relative clause of {} has lost its auxiliary.", parse, head
                )
            elif has_own and marker.partition("_")[0] in self._settings["finite_markers"]:
                yield problem(
                    "auxiliary", "{} has no tense, which its clause needs.", parse, chain[0]
                )
        elif marker in self._settings["questioning"] and not has_own and words[head].pos == "VERB":
            yield problem("valency", "{} has no subject.", parse, chain[0])
        elif not has_own and not (subject and subject.via in _OWN_SUBJECT):
            is_tag = relation in ("parataxis", "conj") and words[head].pos == "PRON"
            is_bare = first.xpos not in self._forms.tags["finite"] or self._forms.can_be(
                first, "base"
            )
            if not (is_tag or is_bare or marker in self._settings["comparatives"]):
                kind = "inversion" if words[-1].word == "?" else "valency"
                yield problem(kind, "{} has no subject.", parse, chain[0])

    def _order(
        self, parse: Parse, head: int, chain: list[int], has_subject: bool
    ) -> Iterator[Problem]:
        words, settings = parse.words, self._settings
        marks = [mark for mark in parse.dependents(head, ("mark",)) if words[mark].pos == "PART"]
        for first, second in pairwise(sorted({*marks, *chain})):
            word, following = words[first], words[second]
            allowed = (
                self._follows.get(word.xpos)
                or self._follows.get(word.word)
                or self._follows.get(word.key)
            )
            if not allowed or following.pos == "PART":
                continue
            if "VBG" in allowed and following.word in settings["never_progressive"]:
                yield problem(
                    "auxiliary", "{} names a state, so it has no progressive.", parse, second
                )
            is_barred = (
                following.pos == "AUX" and f"{word.key} {following.key}" in settings["barred"]
            )
            spellings = {f"{own} {following.word}" for own in (word.word, word.key)}
            is_barred = (is_barred and has_subject) or not spellings.isdisjoint(
                settings["barred_words"]
            )
            if is_barred or self._forms.of(following).isdisjoint(allowed):
                yield problem("auxiliary", "{} cannot be followed by {}.", parse, first, second)
