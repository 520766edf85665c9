"""A pronoun's case, and whether it can be bound where it stands."""

from collections.abc import Iterator
from typing import Any

from semantics.clauses.finder import Clause
from semantics.clauses.slots import Slot
from semantics.grammaticality.checks.agreement import DISAGREES
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.shapes import first_verb, is_infinitive, spelling
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_OBJECTS = frozenset([ud.OBJ, ud.IOBJ, ud.OBL, ud.OBL_AGENT, ud.NMOD])
_BOUND = frozenset(["object", "indirect_object", "oblique"])


class Pronouns:
    """Rejects 'she saw he' and 'you praised himself'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, nouns: Nouns) -> None:
        self._words, self._nouns = word_sets(settings), nouns
        triggers.add(self._nominative, words=settings["nominative"])
        triggers.add(self._possessive, words=settings["own"])
        triggers.add(self._whom, words=settings["object_form"])
        triggers.add(self._who, words=settings["subject_form"])

    def _nominative(self, parse: Parse, place: int) -> Problem | None:
        relation = parse.relations[place]
        if (
            relation == ud.CONJ
            and parse.words[place].word not in self._words["after_and"]
            and parse.child(place, (ud.COP, ud.ORPHAN)) is None
        ):
            relation = parse.relations[parse.heads[place]]
        if relation in _OBJECTS and parse.words[place].pos == "PRON":
            return problem("case", "{} is in the subject case, but is an object.", parse, place)
        return None

    def _whom(self, parse: Parse, place: int) -> Problem | None:
        """In a relative clause; in a question, it is checked as any subject is."""
        verb = parse.heads[place]
        if (
            parse.relations[place] in ud.SUBJECTS
            and parse.relations[verb] == ud.ACL_RELCL
            and first_verb(parse, verb) == place + 1
            and not parse.children[place]
        ):
            return problem("case", "{} is in the object case, but is a subject.", parse, place)
        return None

    def _who(self, parse: Parse, place: int) -> Problem | None:
        """A preposition that is fronted with it demands `whom`."""
        if (
            parse.relations[place] == ud.OBL
            and parse.heads[place] > place
            and parse.child(place, (ud.CASE,)) == place - 1
        ):
            return problem(
                "case", "{} is in the subject case, but follows {}.", parse, place, place - 1
            )
        return None

    def _possessive(self, parse: Parse, place: int) -> Problem | None:
        """'She hurt his own hand.'"""
        noun = parse.heads[place]
        if parse.relations[place] != ud.AMOD or parse.relations[noun] != ud.OBJ:
            return None
        verb, owner = parse.heads[noun], parse.child(noun, (ud.NMOD_POSS,))
        subject = parse.child(verb, ud.SUBJECTS)
        if owner is None or subject is None or parse.relations[verb] != ud.ROOT:
            return None
        genders = {self._nouns.gender(parse, owner), self._nouns.gender(parse, subject)}
        is_many = self._nouns.number(parse, subject) == "plural" and genders != {None}
        is_gendered = "gender" in parse.words[owner].features
        if is_gendered and (is_many or genders == {"f", "m"}):
            return problem("agreement", DISAGREES, parse, owner, subject)
        return None

    def __call__(self, parse: Parse, clause: Clause, subject: Slot | None) -> Iterator[Problem]:
        for slot in clause.slots:
            word = parse.words[slot.head]
            if not word.features or slot.via:
                continue
            if spelling(parse, slot.head + 1) in self._words["reciprocal"]:
                fault = self._reciprocal(parse, slot, subject)
            elif slot.position not in _BOUND:
                continue
            elif word.features.get("case") == "reflexive":
                fault = self._reflexive(parse, clause, slot, subject)
            else:
                fault = self._free(parse, slot, subject)
            if fault:
                yield fault

    def _reciprocal(self, parse: Parse, slot: Slot, subject: Slot | None) -> Problem | None:
        if parse.relations[slot.head + 1] != ud.FIXED or subject is None:
            return None
        if slot is subject and parse.relations[parse.heads[slot.head]] == ud.ROOT:
            return problem("case", "{} {} cannot be a subject.", parse, slot.head, slot.head + 1)
        noun = parse.words[subject.head]
        is_one = noun.pos == "PROPN" or self._nouns.is_person(noun) or "case" in noun.features
        is_one = is_one and self._nouns.number(parse, subject.head) in ("singular", "first")
        if slot.position == "object" and is_one and not subject.via:
            message = "{} {} needs a plural, which {} is not."
            return problem("agreement", message, parse, slot.head, slot.head + 1, subject.head)
        return None

    def _free(self, parse: Parse, slot: Slot, subject: Slot | None) -> Problem | None:
        """'I hurt me' and 'you hurt you', where the two must be the same person."""
        if subject is None or slot.position == "oblique" or subject.via not in ("", "control"):
            return None
        if slot.follows >= 0 or parse.children[slot.head]:
            return None
        pronoun, doer = parse.words[slot.head], parse.words[subject.head]
        is_speaker = pronoun.features.get("person") == doer.features.get("person") == 1
        if is_speaker or (pronoun.word == doer.word and self._nouns.person(parse, slot.head) == 2):
            message = "{} should be reflexive, since it includes {}."
            return problem("case", message, parse, slot.head, subject.head)
        return None

    def _reflexive(
        self, parse: Parse, clause: Clause, slot: Slot, subject: Slot | None
    ) -> Problem | None:
        pronoun, person = slot.head, self._nouns.person(parse, slot.head)
        if slot.position == "oblique" and (person < 3 or slot.marker in self._words["unbinding"]):
            return None  # "people like myself"
        if subject is None:
            if clause.head == 0 and person != 2:
                return problem("agreement", "{} cannot be the one addressed.", parse, pronoun)
            return None
        binder = self._controller(parse, clause.head, subject.head)
        objects = [s.head for s in clause.slots if s.position in _BOUND and s.head < pronoun]
        if slot.follows >= 0 or parse.relations[pronoun] == ud.CONJ:
            objects = []
        if all(self._nouns.clash(parse, pronoun, noun) for noun in (binder, *objects)):
            return problem("agreement", DISAGREES, parse, pronoun, binder)
        return None

    def _controller(self, parse: Parse, verb: int, subject: int) -> int:
        """In 'she appealed to us to help', the helpers are `us`."""
        governor = parse.heads[verb]
        if governor < 0 or parse.words[governor].key not in self._words["oblique_control"]:
            return subject
        oblique = parse.child(governor, (ud.OBL,))
        return oblique if oblique is not None and is_infinitive(parse, verb) else subject
