"""A tag repeats its clause's auxiliary and subject: 'she left, didn't she?'"""

from typing import Any

from semantics.grammaticality.checks.agreement import DISAGREES
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.shapes import category, first_verb, spelling, surface_subject
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud


class TagQuestions:
    """Rejects a tag whose auxiliary, pronoun or polarity does not suit its clause."""

    def __init__(
        self, settings: dict[str, Any], triggers: Triggers, forms: Forms, nouns: Nouns
    ) -> None:
        self._words, self._stems = word_sets(settings), settings["stems"]
        self._forms, self._nouns = forms, nouns
        triggers.add(self._tag, words=["?"])

    def _tag(self, parse: Parse, end: int) -> Problem | None:
        negators = self._words["negators"]
        pronoun = end - 1 - (spelling(parse, end - 1) in negators)
        verb = pronoun - 1 - (spelling(parse, pronoun - 1) in negators)
        if spelling(parse, verb - 1) != "," or category(parse, verb) not in ("AUX", "VERB"):
            return None
        host = parse.heads.index(-1)
        if host >= verb or parse.words[host].pos == "INTJ" or not self._is_short(parse, verb):
            return None
        if parse.words[pronoun].word not in self._words["pronouns"]:
            if (
                parse.words[pronoun].pos in ("PROPN", "PRON")
                or spelling(parse, pronoun) in self._words["possessive"]
            ):
                return problem("agreement", "{} cannot be a tag's subject.", parse, pronoun)
            return None
        is_negative = end - verb > 2
        faults = [
            self._fault(parse, clause, verb, pronoun, is_negative)
            for clause in self._hosts(parse, host, verb)
        ]
        return faults[0] if all(faults) else None

    def _is_short(self, parse: Parse, verb: int) -> bool:
        word = parse.words[verb]
        return word.xpos in self._forms.tags["modal"] or word.key in self._words["auxiliaries"]

    def _hosts(self, parse: Parse, root: int, verb: int) -> list[int]:
        """The main clause, those beside it, and what follows 'I suppose'."""
        hosts = [root, *parse.dependents(root, (ud.CONJ, ud.PARATAXIS))]
        subject = surface_subject(parse, root)
        if subject is not None and self._nouns.person(parse, subject) == 1:
            hosts += parse.dependents(root, (ud.CCOMP,))
        return [host for host in hosts if host < verb]

    def _fault(
        self, parse: Parse, host: int, verb: int, pronoun: int, is_negative: bool
    ) -> Problem | None:
        words, first, subject = parse.words, first_verb(parse, host), surface_subject(parse, host)
        if subject is None:
            is_order = words[first].xpos in self._forms.tags["base"]
            is_modal = words[verb].xpos in self._forms.tags["modal"]
            if is_order and not (is_modal and self._nouns.person(parse, pronoun) < 3):
                return problem("auxiliary", "{} {} cannot tag a command.", parse, verb, pronoun)
            return None
        if not self._repeats(parse, first, verb):
            return problem("auxiliary", "The tag's {} does not match {}.", parse, verb, first)
        if self._differs(parse, pronoun, subject):
            return problem("agreement", DISAGREES, parse, pronoun, subject)
        is_asked = first == 0 and words[first].pos == "AUX"
        is_denied = any(words[c].key in self._words["negatives"] for c in parse.children[host])
        if is_negative and (is_asked or is_denied):
            return problem(
                "auxiliary", "A negative tag on {} needs a positive statement.", parse, verb
            )
        return None

    def _differs(self, parse: Parse, pronoun: int, subject: int) -> bool:
        spellings = {parse.words[pronoun].word, parse.words[subject].word}
        if not spellings.isdisjoint(self._words["existential"]):
            return len(spellings) > 1
        is_named = self._nouns.gender(parse, subject) or self._nouns.is_person(parse.words[subject])
        is_neuter = parse.words[pronoun].features.get("animate") is False
        return bool(is_named and is_neuter) or self._nouns.clash(parse, pronoun, subject)

    def _repeats(self, parse: Parse, first: int, verb: int) -> bool:
        host, tag = parse.words[first], parse.words[verb]
        stems = self._stems.get(tag.word, [tag.word])
        if host.xpos in self._forms.tags["modal"] or host.word in self._stems:
            return not set(stems).isdisjoint(self._stems.get(host.word, [host.word]))
        is_same = tag.key == host.key and host.key in self._words["auxiliaries"]
        is_supported = host.pos == "VERB" and host.key not in self._words["unsupported"]
        if not (is_same or (is_supported and tag.key in self._words["support"])):
            return False
        is_past = self._forms.can_be(host, "past")
        return is_past if self._forms.can_be(tag, "past") else not is_past or host.word == host.key
