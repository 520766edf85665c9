"""Grammatical faults that the phrase-structure rules do not see."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from semantics.knowledge.verbs import Verbs
from semantics.results import Problem
from semantics.syntax.clauses import Clause
from semantics.syntax.parses import Parse

_AUXILIARIES = frozenset(["aux", "aux:pass", "cop"])
_SUBJECTS = frozenset(["nsubj", "nsubj:pass", "nsubj:outer"])
_OBJECTS = frozenset(["obj", "iobj", "obl", "obl:agent", "nmod"])
_COMPLEMENTS = {
    "object": ("object", "an object"),
    "indirect_object": ("two_objects", "an indirect object"),
    "complement": ("complement", "a clause"),
}


class Checks:
    def __init__(self, settings: dict[str, Any], verbs: Verbs) -> None:
        self._verbs, self._follows = verbs, settings["auxiliaries"]
        self._tags = {name: frozenset(tags) for name, tags in settings["tags"].items()}
        self._agreement = settings["agreement"]
        self._infinitive = settings["clauses"]["infinitive"]

    def __call__(self, parse: Parse, clauses: Sequence[Clause]) -> list[Problem]:
        problems = list(self._phrases(parse))
        if parse.loose:
            words = ", ".join(f"“{parse.words[word].word}”" for word in parse.loose[:5])
            message = f"No written rule places {words}; a wildcard or glue does."
            problems.insert(0, Problem("structure", message, tuple(parse.loose)))
        root = parse.heads.index(-1)
        if all(clause.head != root or clause.kind == "noun" for clause in clauses):
            problems.append(Problem("fragment", "There is no main verb.", (root,)))
        for clause in clauses:
            if clause.kind == "copula" or (
                clause.kind == "verb" and clause.head == clause.predicate
            ):
                problems += self._clause(parse, clause)
        return problems

    def _phrases(self, parse: Parse) -> Iterator[Problem]:
        words, relations = parse.words, parse.relations
        for place, word in enumerate(words):
            if not word.features:
                continue
            relation, head, case = relations[place], parse.heads[place], word.features.get("case")
            if relation == "det" and words[head].pos == "NOUN" and "number" in word.features:
                counted = parse.child(head, ("nummod", "amod")) is not None and word.pos == "DET"
                number = self._noun_number(parse, head)
                if number not in (None, word.features["number"]) and not (
                    counted and self._is_measured(parse, head)
                ):
                    yield _problem("agreement", "{} does not agree with {}.", parse, place, head)
            elif case == "nominative" and relation in _OBJECTS:
                yield _problem("case", "{} is in the subject case, but is an object.", parse, place)

    def _is_measured(self, parse: Parse, noun: int) -> bool:
        """'a few days', 'another two weeks'."""
        quantities = self._agreement["quantities"]
        return any(
            parse.relations[child] == "nummod" or parse.words[child].key in quantities
            for child in parse.children[noun]
        )

    def _noun_number(self, parse: Parse, head: int) -> str | None:
        word = parse.words[head]
        if word.pos in ("PRON", "DET", "ADJ"):
            number: str | None = word.features.get("number")
            return number
        if word.pos not in ("NOUN", "PROPN") or word.key in self._agreement["either"]:
            return None
        if word.xpos in self._tags["plural"] or word.key in self._agreement["plural"]:
            return "plural" if word.pos == "NOUN" else None
        return "singular"

    def _subject_number(self, parse: Parse, head: int) -> str | None:
        if parse.relations[head].startswith("csubj"):
            return "singular"
        for conjunct in parse.dependents(head, ("conj",))[-1:]:
            joint = parse.child(conjunct, ("cc",))
            both = joint is not None and parse.words[joint].key in self._agreement["coordinators"]
            return "plural" if both else None
        return self._noun_number(parse, head)

    def _clause(self, parse: Parse, clause: Clause) -> Iterator[Problem]:
        words, head = parse.words, clause.head
        chain = parse.dependents(head, _AUXILIARIES)
        if clause.kind == "verb":
            chain = [*(word for word in chain if parse.relations[word] != "cop"), head]
        elif words[head].pos == "VERB":
            chain = [clause.predicate]
        is_finite = words[chain[0]].xpos in self._tags["finite"]
        yield from self._auxiliaries(parse, head, chain)
        subject = next((s for s in clause.slots if s.position == "subject"), None)
        relation = parse.relations[head]
        if subject and is_finite and subject.via in ("", "relative", "conjunct"):
            allowed = self._agreement["forms"].get(words[chain[0]].word)
            allowed = allowed or self._agreement["tags"].get(words[chain[0]].xpos)
            if allowed and self._subject_number(parse, subject.head) not in (None, *allowed):
                yield _problem(
                    "agreement", "{} does not agree with {}.", parse, chain[0], subject.head
                )
            if (
                words[subject.head].features.get("case") in ("accusative", "reflexive")
                and not subject.via
            ):
                yield _problem(
                    "case", "{} is in the object case, but is a subject.", parse, subject.head
                )
        has_own = (subject and not subject.via) or parse.child(head, ("expl",)) is not None
        if relation == "root" and not is_finite:
            if has_own or words[chain[0]].xpos not in self._tags["base"] or parse.marker(head):
                yield _problem(
                    "auxiliary", "{} has no tense, so it cannot head a sentence.", parse, chain[0]
                )
        elif (
            is_finite and not has_own and not (subject and subject.via in ("relative", "conjunct"))
        ):
            kind = "inversion" if parse.words[-1].word == "?" else "valency"
            yield _problem(kind, "{} has no subject.", parse, chain[0])
        elif relation == "acl:relcl" and not is_finite and has_own:
            yield _problem(
                "inversion", "The relative clause of {} has lost its auxiliary.", parse, head
            )
        if clause.kind == "verb" and words[head].pos == "VERB":
            yield from self._valency(parse, clause)
            yield from self._reflexives(parse, clause, subject.head if subject else None)

    def _auxiliaries(self, parse: Parse, head: int, chain: list[int]) -> Iterator[Problem]:
        marks = [m for m in parse.dependents(head, ("mark",)) if parse.words[m].pos == "PART"]
        for first, second in pairwise(sorted({*marks, *chain})):
            word, following = parse.words[first], parse.words[second]
            allowed = self._follows.get(word.xpos) or self._follows.get(word.key)
            if word.word in self._agreement["ambiguous"] or not allowed:
                continue
            barred = (
                following.pos == "AUX"
                and f"{word.key} {following.key}" in self._agreement["barred"]
            )
            if barred or (
                following.xpos not in allowed
                and not self._same_form(following.xpos, following.word, following.key, allowed)
            ):
                yield _problem("auxiliary", "{} cannot be followed by {}.", parse, first, second)

    def _same_form(self, tag: str, word: str, lemma: str, allowed: list[str]) -> bool:
        """A plain form is the base form too, whatever the tagger called it."""
        return (
            word == lemma
            and tag not in self._tags["modal"]
            and not self._tags["base"].isdisjoint(allowed)
        )

    def _valency(self, parse: Parse, clause: Clause) -> Iterator[Problem]:
        takes = self._verbs.complements(clause.lemma)
        positions = {slot.position for slot in clause.slots}
        if not takes or "particle" in positions:
            return
        if "indirect_object" in positions and "object" not in positions:
            positions = positions - {"indirect_object"} | {"object"}
        if clause.voice == "passive" and parse.child(clause.head, ("aux:pass",)) is not None:
            stranded = any(parse.words[slot.head].pos == "ADP" for slot in clause.slots)
            if "object" not in takes and "complement" not in takes and not stranded:
                yield _problem(
                    "valency", "{} takes no object, so it has no passive.", parse, clause.head
                )
        for position, (shape, phrase) in _COMPLEMENTS.items():
            if position in positions and shape not in takes:
                yield _problem("valency", "{} does not take " + phrase + ".", parse, clause.head)
        is_bare = (
            positions.isdisjoint([*_COMPLEMENTS, "open_complement"]) and clause.voice == "active"
        )
        if is_bare and "none" not in takes and parse.relations[clause.head] != "amod":
            yield _problem("valency", "{} needs a complement.", parse, clause.head)

    def _reflexives(self, parse: Parse, clause: Clause, subject: int | None) -> Iterator[Problem]:
        for slot in clause.slots:
            features = parse.words[slot.head].features
            if (
                features.get("case") == "reflexive"
                and subject is not None
                and slot.position == "object"
            ):
                own, number = parse.words[subject].features, self._subject_number(parse, subject)
                numbers = {number, features.get("number")} - {None}
                genders = {own.get("gender"), features.get("gender")} - {None}
                if len(numbers) > 1 or len(genders) > 1:
                    yield _problem(
                        "agreement", "{} does not agree with {}.", parse, slot.head, subject
                    )


def _problem(kind: str, template: str, parse: Parse, *tokens: int) -> Problem:
    message = template.format(*(f"“{parse.words[token].word}”" for token in tokens))
    return Problem(kind, message, tuple(sorted(tokens)))
