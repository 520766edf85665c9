"""Fronted phrases: each needs a gap that it can reach, and each gap needs one of them."""

from typing import Any

from semantics.grammaticality.forms import Forms
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.objects import Objects
from semantics.grammaticality.shapes import (
    category,
    first_verb,
    is_infinitive,
    is_stranded,
    is_unbroken,
    spelling,
    surface_subject,
)
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_WITHIN_PHRASE = frozenset([ud.DET, ud.NMOD_POSS])
_FRONTABLE = frozenset([ud.OBJ, ud.IOBJ, ud.OBL, ud.DISLOCATED, ud.VOCATIVE, ud.OBL_UNMARKED])
_ONE_CONJUNCT = "{} is taken out of only one conjunct."
_TRANSPARENT = frozenset([ud.ROOT, ud.ACL_RELCL, ud.XCOMP, ud.CCOMP, ud.OBJ])


class Extraction:
    """Rejects 'who did she thank Ann?' and 'she spoke to'."""

    def __init__(
        self,
        settings: dict[str, Any],
        triggers: Triggers,
        forms: Forms,
        nouns: Nouns,
        objects: Objects,
    ) -> None:
        self._words, self._tags = word_sets(settings), forms.tags
        self._nouns, self._objects = nouns, objects
        triggers.add(self._fronted, tags=forms.tags["relative"])
        triggers.add(self._stranded, words=settings["prepositions"])

    def _fronted(self, parse: Parse, word: int) -> Problem | None:
        phrase = word
        while parse.relations[phrase] in _WITHIN_PHRASE:
            phrase = parse.heads[phrase]
        top = verb = parse.heads[phrase]
        if verb < phrase:
            return None
        while parse.relations[top] in ud.COMPLEMENTS and parse.heads[top] > phrase:
            top = parse.heads[top]
        relation = parse.relations[phrase]
        if relation in ud.SUBJECTS:
            return self._subject(parse, word, verb, top)
        if top != verb and relation in _FRONTABLE and (fault := self._island(parse, word, verb)):
            return fault
        if relation == ud.OBJ and (fault := self._object(parse, word, phrase, verb, top)):
            return fault
        if relation in _FRONTABLE or relation == ud.ADVMOD:
            return self._inversion(parse, word, top)
        return None

    def _subject(self, parse: Parse, word: int, verb: int, top: int) -> Problem | None:
        if top != verb:
            mark = parse.child(verb, (ud.MARK,))
            if mark is not None and not is_infinitive(parse, verb):
                return problem(
                    "order", "{} cannot leave a subject's place after {}.", parse, word, mark
                )
        elif (
            parse.words[word].word in self._words["bare"] and parse.relations[verb] != ud.ACL_RELCL
        ):
            for earlier in parse.dependents(verb, _FRONTABLE):
                if earlier < word and parse.words[earlier].word in self._words["bare"]:
                    message = "{} cannot be fronted past the subject {}."
                    return problem("order", message, parse, earlier, word)
        return None

    def _object(self, parse: Parse, word: int, phrase: int, verb: int, top: int) -> Problem | None:
        is_person = parse.words[word].word in self._words["personal"] or self._nouns.is_person(
            parse.words[parse.heads[top] if parse.relations[top] == ud.ACL_RELCL else phrase]
        )
        has_gap = self._objects.has_gap(parse, verb, is_person) or self._lacks_object(
            parse, verb, top
        )
        if not has_gap and is_unbroken(parse, verb, verb + 2):
            return problem("valency", "{} has no gap to fill after {}.", parse, word, verb)
        if parse.relations[top] != ud.ROOT:
            return None
        for other in parse.dependents(verb, (ud.CONJ,)):
            is_shared = parse.child(other, ud.AUXILIARIES_AND_COPULA) is None and is_unbroken(
                parse, verb, other
            )
            is_plain = parse.words[other].xpos in self._tags["base"] and other > verb + 2
            is_filled = is_plain and not self._objects.has_gap(parse, other, is_person)
            if is_shared and (is_filled or parse.words[other].pos == "PROPN"):
                return problem("order", _ONE_CONJUNCT, parse, word)
        return None

    def _lacks_object(self, parse: Parse, verb: int, top: int) -> bool:
        """In 'who did she urge to thank Ann', the gap is after a verb further up."""
        while verb != top:
            verb = parse.heads[verb]
            is_open = parse.words[verb].key in self._words["with_object"]
            if is_open and parse.child(verb, ud.OBJECTS) is None:
                return True
        return False

    def _island(self, parse: Parse, word: int, verb: int) -> Problem | None:
        """Nothing leaves a tensed question, nor the place after `that`."""
        if is_infinitive(parse, verb) or (subject := parse.child(verb, ud.SUBJECTS)) is None:
            return None
        opener = parse.span(subject)[0]
        if parse.words[opener].xpos in self._tags["relative"] and opener > word:
            return problem("order", "{} is taken out of the clause of {}.", parse, word, opener)
        if parse.words[subject].word in self._words[
            "complementisers"
        ] and not self._objects.has_gap(parse, verb, True):
            return problem(
                "order", "{} cannot leave a subject's place after {}.", parse, word, subject
            )
        return None

    def _inversion(self, parse: Parse, word: int, top: int) -> Problem | None:
        """A direct question is inverted, and a clause inside another is not."""
        verb, subject = first_verb(parse, top), surface_subject(parse, top)
        if subject is None or subject < word or not is_unbroken(parse, word, max(verb, subject)):
            return None
        if parse.relations[top] == ud.ROOT:
            is_asked = parse.words[-1].word == "?" and word < 2 and is_unbroken(parse, word, -1)
            is_idiom = spelling(parse, word + 1) in self._words["uninverting"]
            if subject < verb and is_asked and not is_idiom:
                return problem("inversion", "The question with {} is not inverted.", parse, word)
        elif (
            verb < subject
            and parse.relations[verb] in ud.AUXILIARIES
            and parse.relations[top] == ud.CCOMP
            and category(parse, parse.span(top)[0] - 1) != "PUNCT"
        ):
            return problem("inversion", "{} is inverted inside another clause.", parse, verb)
        return None

    def _stranded(self, parse: Parse, place: int) -> Problem | None:
        head = parse.heads[place]
        if head > place or head < 0 or not is_stranded(parse, place):
            return None
        if parse.relations[place] == ud.CASE and parse.words[head].pos != "VERB":
            first = parse.child(head, (ud.CASE,))
            if (
                first is not None
                and first < head
                and parse.words[first].word == parse.words[place].word
            ):
                return problem("order", "{} is both fronted and left behind.", parse, place)
            if parse.relations[head] != ud.ROOT:
                return None
        if category(parse, place + 1) == "CCONJ" or self._has_filler(parse, head):
            return None
        return problem("valency", "{} has no object, nor a phrase that can reach it.", parse, place)

    def _has_filler(self, parse: Parse, head: int) -> bool:
        """Whether some clause above the gap can supply it, without leaving a relative clause."""
        words, relative = parse.words, self._tags["relative"]
        while head >= 0:
            relation, subject = parse.relations[head], parse.child(head, ud.SUBJECTS)
            is_passive = words[head].xpos in self._tags["passive_participle"] and (
                parse.child(head, (ud.AUX,)) is None
                or parse.child(head, (ud.AUX_PASS,)) is not None
            )
            is_fronted = any(child < head for child in parse.dependents(head, _FRONTABLE))
            is_purpose = subject is not None and is_infinitive(parse, head)  # "for her to talk to"
            if is_passive or is_fronted or is_purpose or relation not in _TRANSPARENT:
                return True
            if relation == ud.ACL_RELCL:
                return subject is None or words[subject].word not in self._words["personal"]
            if words[head].pos == "ADJ" or parse.child(head, (ud.COP,)) is not None:
                return True
            head = parse.heads[head]
        return any(word.xpos in relative for word in words)
