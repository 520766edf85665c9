"""Which kind of clause a verb or an adjective takes: infinitive, gerund, statement or question."""

from typing import Any

from semantics.grammaticality.forms import Forms
from semantics.grammaticality.shapes import (
    NOUNS,
    category,
    first_verb,
    is_infinitive,
    is_unbroken,
    surface_subject,
)
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud


class Complements:
    """Rejects 'finished to sing', 'hoped singing' and 'thinks whether she sang'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, forms: Forms) -> None:
        self._words, self._tags = word_sets(settings), forms.tags
        triggers.add(self._complement, relations=[ud.XCOMP, ud.CCOMP, ud.CSUBJ])
        triggers.add(self._after_object, relations=[ud.CCOMP])
        triggers.add(self._purpose, relations=[ud.ADVCL])
        triggers.add(self._subordinator, words=settings["need_clause"])

    def _complement(self, parse: Parse, inner: int) -> Problem | None:
        outer, verb = parse.heads[inner], parse.words[first_verb(parse, inner)]
        if inner < outer or verb.pos not in ("VERB", "AUX"):
            return None
        pos = parse.words[outer].pos
        if is_infinitive(parse, inner):
            if pos == "ADJ":
                return self._after_adjective(parse, outer, inner)
            return self._infinitive(parse, outer, inner) or self._empty_controller(
                parse, outer, inner
            )
        if parse.child(inner, ud.SUBJECTS | {ud.EXPL, ud.CSUBJ}) is not None:
            return self._tensed(parse, outer, inner) if verb.xpos in self._tags["finite"] else None
        if pos != "VERB" or parse.marker(inner) or not is_unbroken(parse, outer, inner):
            return None
        lemma = parse.words[outer].key
        if verb.xpos in self._tags["active_participle"]:
            if lemma in self._words["no_gerund"]:
                return problem(
                    "valency", "{} does not take a gerund such as {}.", parse, outer, inner
                )
        elif verb.word == verb.key and verb.xpos in self._words["plain_tags"]:
            is_passive = parse.child(outer, (ud.AUX_PASS,)) is not None
            if is_passive or lemma not in self._words["bare_infinitive"]:
                return problem(
                    "valency", "{} does not take a bare infinitive such as {}.", parse, outer, inner
                )
        return None

    def _after_object(self, parse: Parse, inner: int) -> Problem | None:
        """'told Ann where to go', but not 'knows Ann where to go'."""
        outer = parse.heads[inner]
        if parse.words[outer].key not in self._words["no_hearer"] or inner < outer:
            return None
        noun = parse.child(outer, ud.OBJECTS)
        if noun is None or noun < outer or parse.words[noun].word in self._words["anticipating"]:
            return None
        if parse.words[noun].pos == "NOUN" or not is_unbroken(parse, outer, inner):
            return None
        return problem("valency", "{} does not take both an object and a clause.", parse, outer)

    def _purpose(self, parse: Parse, inner: int) -> Problem | None:
        """An infinitive after 'appealed to it' is parsed as an adverbial."""
        outer = parse.heads[inner]
        if (
            outer < inner
            and parse.words[outer].key in self._words["control"]
            and is_infinitive(parse, inner)
        ):
            return self._empty_controller(parse, outer, inner)
        return None

    def _subordinator(self, parse: Parse, place: int) -> Problem | None:
        """'knows whether sleep', 'left while the party'."""
        head, relation = parse.heads[place], parse.relations[place]
        is_question = relation == ud.MARK and parse.relations[head] == ud.CCOMP
        if parse.children[place] or not (is_question or relation == ud.CASE):
            return None
        is_noun = parse.words[head].pos in NOUNS and parse.child(head, (ud.COP, ud.CONJ)) is None
        if is_noun and parse.child(head, (ud.CASE,)) in (None, place):
            return problem("valency", "{} needs a clause, not the noun {}.", parse, place, head)
        return None

    def _infinitive(self, parse: Parse, outer: int, inner: int) -> Problem | None:
        lemma, lists = parse.words[outer].key, self._words
        if parse.words[outer].pos != "VERB" or parse.child(outer, (ud.AUX_PASS, ud.COMPOUND_PRT)):
            return None
        noun = parse.child(outer, (ud.OBJ, ud.IOBJ, ud.EXPL))
        is_adjacent = parse.relations[outer + 1] == ud.MARK and parse.heads[outer + 1] == inner
        if noun is not None and noun > outer:
            is_named = parse.words[noun].pos == "PROPN" or "case" in parse.words[noun].features
            is_named = is_named or parse.relations[noun] == ud.EXPL
            is_barred = lemma in lists["no_object"] and parse.words[noun].pos != "ADJ"  # her best
            if is_barred or (lemma in lists["only_bare"] and is_named):
                message = "{} does not take an object and then the infinitive {}."
                return problem("valency", message, parse, outer, inner)
        elif is_adjacent and parse.words[outer + 1].pos == "PART":
            if lemma in lists["no_infinitive"] and parse.relations[outer] != ud.ACL:
                return problem(
                    "valency", "{} does not take an infinitive such as {}.", parse, outer, inner
                )
            is_main = parse.relations[outer] == ud.ROOT and noun is None
            is_main = is_main and parse.words[0].xpos not in self._tags["relative"]
            if (
                lemma in lists["needs_object"]
                and is_main
                and parse.child(outer, (ud.NSUBJ,)) is not None
            ):
                return problem("valency", "{} needs an object before its infinitive.", parse, outer)
        return None

    def _empty_controller(self, parse: Parse, outer: int, inner: int) -> Problem | None:
        """'There seems to be', but not 'there tries to be', nor 'urged it to be true that'."""
        words, lists = parse.words, self._words
        is_existential = words[outer + 1].xpos in lists["existential_tags"]
        if is_existential and words[outer].key not in lists["raising_to_object"]:
            return problem(
                "valency", "{} cannot have the empty object {}.", parse, outer, outer + 1
            )
        if words[outer].key not in lists["control"]:
            return None
        is_empty = (
            parse.child(outer, (ud.EXPL,)) is not None or parse.child(inner, (ud.EXPL,)) is not None
        )
        controller = parse.child(outer, (ud.OBJ, ud.IOBJ, ud.ADVMOD, ud.OBL))
        controller = parse.child(outer, ud.SUBJECTS) if controller is None else controller
        if controller is not None and words[controller].word in lists["empty"]:
            is_copular = parse.child(inner, (ud.COP,)) is not None
            is_extraposed = is_copular and parse.child(inner, (ud.CCOMP, ud.CSUBJ)) is not None
            is_existential = words[inner].key in lists["existential"]
            is_empty = (
                is_empty or is_extraposed or is_existential or words[inner].key in lists["ambient"]
            )
        if is_empty:
            return problem("valency", "{} cannot have an empty subject or object.", parse, outer)
        return None

    def _after_adjective(self, parse: Parse, adjective: int, inner: int) -> Problem | None:
        """'It is eager for Ann to sell the car': the adjective must describe someone."""
        if parse.words[adjective].key not in self._words["personal"]:
            return None
        is_empty = parse.child(adjective, (ud.EXPL,)) is not None
        is_full = parse.child(inner, (ud.OBJ,)) is not None
        if is_empty and is_full and parse.child(inner, ud.SUBJECTS) is not None:
            return problem("valency", "{} cannot have an empty subject.", parse, adjective)
        return None

    def _tensed(self, parse: Parse, outer: int, inner: int) -> Problem | None:
        words, lists = parse.words, self._words
        lemma, first = words[outer].key, parse.span(inner)[0]
        if category(parse, first - 1) == "PUNCT":
            return None
        opener, is_verb = words[first], words[outer].pos == "VERB"
        is_statement = opener.word in lists["stating"] and opener.pos == "SCONJ"
        if lemma in lists["only_questions"] and is_verb:
            is_asked = opener.word in lists["asking"] or any(
                word.xpos in self._tags["relative"] for word in words[first : inner + 1]
            )
            if not is_asked and words[0].xpos not in self._tags["relative"]:
                return problem("valency", "{} takes a question, not a statement.", parse, outer)
        if lemma in lists["no_questions"] and opener.word in lists["only_asking"]:
            return problem("valency", "{} does not take a question with {}.", parse, outer, first)
        if not is_statement:
            return None
        if lemma in lists["impersonal"] and (subject := surface_subject(parse, outer)) is not None:
            is_referring = (
                words[subject].pos in ("NOUN", "PROPN") or "case" in words[subject].features
            )
            if is_referring and first == outer + 1:
                return problem(
                    "valency", "{} with a clause cannot have the subject {}.", parse, outer, subject
                )
        return None
