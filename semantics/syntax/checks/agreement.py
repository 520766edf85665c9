"""Agreement in number, gender and case, and conjunctions that come in pairs."""

from collections.abc import Iterator
from typing import Any

from semantics.results import Problem
from semantics.syntax.checks.forms import Forms, problem
from semantics.syntax.clauses import Clause
from semantics.syntax.parses import Parse
from semantics.syntax.slots import Slot

_OBJECTS = frozenset(["obj", "iobj", "obl", "obl:agent", "nmod"])
_IN_PHRASE = frozenset(["det", "fixed", "advmod", "reparandum"])
_DISAGREES = "{} does not agree with {}."


class Agreement:
    def __init__(self, settings: dict[str, Any], forms: Forms) -> None:
        self._settings, self._forms = settings, forms
        self._either, self._pairs = frozenset(settings["either"]), settings["pairs"]

    def of_phrases(self, parse: Parse) -> Iterator[Problem]:
        words, relations = parse.words, parse.relations
        for place, word in enumerate(words):
            if word.features:
                relation, head = relations[place], parse.heads[place]
                if relation == "det" and words[head].pos == "NOUN" and "number" in word.features:
                    number = self._noun_number(parse, head)
                    if number not in (None, word.features["number"]) and not self._is_measured(
                        parse, head
                    ):
                        yield problem("agreement", _DISAGREES, parse, place, head)
                elif (
                    word.pos == "DET"
                    and "needs_noun" in word.features
                    and relation not in _IN_PHRASE
                ):
                    yield problem("order", "{} has no noun after it.", parse, place)
                elif word.features.get("case") == "nominative":
                    is_conjunct = relation == "conj" and not parse.dependents(
                        place, ("cop", "orphan")
                    )
                    if relations[head if is_conjunct else place] in _OBJECTS:
                        yield problem(
                            "case", "{} is in the subject case, but is an object.", parse, place
                        )
                elif relation == "cc" and "after" in word.features:
                    yield from self._second_of_pair(parse, place)
                elif (
                    "not_of" in word.features
                    and relations[head] == "acl:relcl"
                    and relation != "det"
                ):
                    noun = parse.heads[head]
                    if "gender" in words[noun].features and words[noun].pos == "NOUN":
                        yield problem("agreement", _DISAGREES, parse, place, noun)
        if "cc:preconj" in relations:
            yield from self._paired(parse)

    def _paired(self, parse: Parse) -> Iterator[Problem]:
        for place, relation in enumerate(parse.relations):
            if relation == "cc:preconj" and (wanted := self._pairs.get(parse.words[place].key)):
                joint = self._conjunction(parse, parse.heads[place])
                if joint is not None and parse.words[joint].key not in wanted:
                    yield problem("agreement", "{} does not go with {}.", parse, place, joint)

    def _second_of_pair(self, parse: Parse, joint: int) -> Iterator[Problem]:
        """'Ann nor Tom' lacks its `neither`."""
        wanted = parse.words[joint].features["after"]
        if not any(word.key in wanted for word in parse.words[:joint]) and joint:
            yield problem("agreement", "{} needs a negative before it.", parse, joint)

    def _conjunction(self, parse: Parse, head: int) -> int | None:
        conjuncts = parse.dependents(head, ("conj",))
        return parse.child(conjuncts[-1], ("cc",)) if conjuncts else None

    def _is_measured(self, parse: Parse, noun: int) -> bool:
        """'a few days', 'another two weeks', 'these cats and dogs'."""
        return any(
            parse.relations[child] in ("nummod", "conj")
            or parse.words[child].key in self._settings["quantities"]
            for child in parse.children[noun]
        )

    def _noun_number(self, parse: Parse, head: int) -> str | None:
        word = parse.words[head]
        if word.pos in ("PRON", "DET", "ADJ"):
            number: str | None = word.features.get("number")
            return number
        if word.pos not in ("NOUN", "PROPN") or word.key in self._either:
            return None
        if word.key in self._settings["plural"]:
            return "plural"
        if word.xpos in self._forms.tags["plural"]:  # or a name that only looks it
            return "plural" if word.pos == "NOUN" and (word.is_lower or word.entry >= 0) else None
        return "singular"

    def _number(self, parse: Parse, head: int) -> str | None:
        """A subject's number. With `or`, the nearest conjunct decides."""
        if parse.relations[head].startswith("csubj"):
            return "singular"
        if (joint := self._conjunction(parse, head)) is None:
            return self._noun_number(parse, head) if parse.child(head, ("conj",)) is None else None
        if parse.words[joint].key in self._settings["coordinators"]:
            return "plural"
        return self._noun_number(parse, parse.heads[joint])

    def of_clause(
        self, parse: Parse, clause: Clause, verb: int, subject: Slot
    ) -> Iterator[Problem]:
        words, settings = parse.words, self._settings
        own = words[subject.head].features
        number = self._number(parse, subject.head)
        if subject.via == "relative" and parse.relations[subject.head] == "conj":
            number = None
        is_finite = words[verb].xpos in self._forms.tags["finite"] or (
            not subject.via and parse.relations[clause.head] == "root"
        )
        if is_finite and subject.via in ("", "relative", "conjunct"):
            rows = [
                settings["tags"].get(tag)
                for tag in self._forms.of(words[verb]) & self._forms.tags["finite"]
            ]
            allowed = settings["words"].get(words[verb].word) or (
                all(rows) and [n for row in rows for n in row]
            )
            is_list = subject.head > verb and parse.child(subject.head, ("conj",)) is not None
            if allowed and number not in (None, *allowed) and not is_list:
                yield problem("agreement", _DISAGREES, parse, verb, subject.head)
            if own.get("case") in ("accusative", "reflexive") and not subject.via:
                yield problem(
                    "case", "{} is in the object case, but is a subject.", parse, subject.head
                )
        for slot in clause.slots:
            features = words[slot.head].features
            if slot.position == "attribute" and number == "plural" and not slot.marker:
                if self._is_one_of_a_kind(parse, slot.head) and words[subject.head].pos == "NOUN":
                    yield problem("agreement", _DISAGREES, parse, slot.head, subject.head)
            elif features and slot.position in ("object", "indirect_object"):
                yield from self._binding(parse, slot.head, subject.head, number)

    def _is_one_of_a_kind(self, parse: Parse, noun: int) -> bool:
        """'(they are) an employee', where the noun is a person's."""
        determiner = parse.child(noun, ("det",))
        is_single = (
            determiner is not None and parse.words[determiner].key in self._settings["indefinite"]
        )
        return is_single and parse.words[noun].word.endswith(
            tuple(self._settings["person_endings"])
        )

    def _binding(
        self, parse: Parse, pronoun: int, subject: int, number: str | None
    ) -> Iterator[Problem]:
        own, its = parse.words[pronoun].features, parse.words[subject].features
        if own.get("case") == "reflexive":
            numbers = {number, own.get("number")} - {None}
            genders = {its.get("gender"), own.get("gender")} - {None}
            conjuncts = (subject, *parse.dependents(subject, ("conj",)))
            is_speaker = any(parse.words[word].features.get("person") == 1 for word in conjuncts)
            if len(numbers) > 1 or len(genders) > 1 or is_speaker != (own.get("person") == 1):
                yield problem("agreement", _DISAGREES, parse, pronoun, subject)
        elif own.get("case") == "accusative" and own.get("person") == its.get("person") == 1:
            yield problem(
                "case", "{} should be reflexive, since it includes {}.", parse, pronoun, subject
            )
