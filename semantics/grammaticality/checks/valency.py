"""Whether a verb has the complements that it takes, where it takes them."""

from typing import Any

from semantics.clauses.finder import Clause
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.objects import Objects
from semantics.grammaticality.shapes import category, spelling
from semantics.grammaticality.triggers import problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_ANY_COMPLEMENT = frozenset(["object", "indirect_object", "complement", "open_complement"])


class Valency:
    """Rejects 'arrived the cake' and 'relies to him'."""

    def __init__(self, settings: dict[str, Any], forms: Forms, objects: Objects) -> None:
        self._words, self._tags, self._objects = word_sets(settings), forms.tags, objects
        self._prepositions = word_sets(settings["prepositions"])

    def __call__(self, parse: Parse, clause: Clause) -> Problem | None:
        verb, takes = clause.head, self._objects.taken_by(clause.lemma)
        positions = {slot.position for slot in clause.slots if slot.via != "later conjunct"}
        if not takes or "particle" in positions:
            return None
        has_two = "indirect_object" in positions and "object" in positions
        has_one = "indirect_object" in positions or "object" in positions
        if (
            clause.voice == "passive"
            and parse.child(verb, (ud.AUX_PASS,)) is not None
            and (fault := self._passive(parse, clause, positions, takes))
        ):
            return fault
        if has_one and "object" not in takes and "expletive" not in positions:
            return problem("valency", "{} does not take an object.", parse, verb)
        if has_two and "two_objects" not in takes:
            return problem("valency", "{} does not take an indirect object.", parse, verb)
        if (
            "complement" in positions
            and "complement" not in takes
            and self._has_statement(parse, clause)
        ):
            return problem("valency", "{} does not take a clause.", parse, verb)
        if clause.voice == "active" and positions.isdisjoint(_ANY_COMPLEMENT):
            is_bare = (
                clause.lemma in self._words["never_bare"] and category(parse, verb + 1) == "PUNCT"
            )
            is_bare = is_bare and parse.relations[verb] == ud.ROOT
            if ("none" not in takes or is_bare) and not self._is_understood(parse, verb):
                return problem("valency", "{} needs a complement.", parse, verb)
        if "oblique" in positions and not has_one and clause.voice == "active":
            return self._preposition(parse, clause)
        if (
            clause.lemma in self._words["placing"]
            and clause.voice == "active"
            and positions == {"subject", "object"}
            and parse.span(verb)[1] - verb <= 3
        ):
            return problem("valency", "{} needs a place as well.", parse, verb)
        return None

    def _preposition(self, parse: Parse, clause: Clause) -> Problem | None:
        """The one straight after a verb that has no object."""
        place = clause.head + 1
        word = spelling(parse, place)
        if word not in self._words["selected"] or parse.relations[place] != ud.CASE:
            return None
        noun = parse.heads[place]
        if parse.heads[noun] != clause.head or parse.relations[clause.head] != ud.ROOT:
            return None
        if selected := self._prepositions.get(clause.lemma):
            is_wrong = word not in selected and parse.words[noun].pos != "ADJ"
            is_wrong = (
                is_wrong and len(parse.dependents(clause.head, (ud.OBL, ud.XCOMP, ud.CCOMP))) == 1
            )
        else:
            is_wrong = word in self._words["never_free"] and parse.words[noun].pos in (
                "PROPN",
                "PRON",
            )
            is_wrong = is_wrong and clause.lemma not in self._words["take_never_free"]
            is_wrong = is_wrong and not self._objects.has_preposition(clause.lemma, word)
        if is_wrong:
            return problem("valency", "{} does not take {}.", parse, clause.head, place)
        return None

    def _passive(
        self, parse: Parse, clause: Clause, positions: set[str], takes: list[str]
    ) -> Problem | None:
        verb, lemma, lists = clause.head, clause.lemma, self._words
        is_stranded = any(parse.words[slot.head].pos == "ADP" for slot in clause.slots)
        is_controlled = "open_complement" in positions and lemma in lists["no_passive"]
        is_transitive = "object" in takes or "complement" in takes or is_stranded
        is_state = lemma in lists["never_passive"] and parse.child(verb, ud.SUBJECTS) is not None
        if is_controlled or is_state or not is_transitive:
            return problem("valency", "{} has no passive here.", parse, verb)
        nouns = parse.dependents(verb, ud.OBJECTS)
        if (
            nouns
            and nouns[-1] > verb
            and ("two_objects" not in takes or self._objects.is_benefactive(lemma))
        ):
            return problem("valency", "{} is passive, and still has an object.", parse, verb)
        return None

    def _has_statement(self, parse: Parse, clause: Clause) -> bool:
        """Not a quotation, which almost any verb may report, nor 'what she made', a noun phrase."""
        for slot in clause.slots:
            if slot.position == "complement" and slot.head > clause.head:
                first = parse.span(slot.head)[0]
                is_free = parse.words[first].xpos in self._tags["relative"]
                if not is_free and category(parse, first - 1) != "PUNCT":
                    return True
        return False

    def _is_understood(self, parse: Parse, verb: int) -> bool:
        """Whether a complement goes without saying here, or is parsed as something else."""
        words, lists, head = parse.words, self._words, verb
        if (words[verb].key in lists["reporting"] or parse.relations[verb] == ud.PARATAXIS) and (
            len(words) > verb + 3 or parse.relations[verb] != ud.ROOT
        ):
            return True
        if (
            spelling(parse, verb + 1) in lists["quotes"] or category(parse, verb + 1) == "CCONJ"
        ) and parse.child(verb, (ud.CONJ, ud.PARATAXIS)) is not None:
            return True
        if len(parse.dependents(verb, ud.SUBJECTS)) > 1:  # "not one cake did she bake"
            return words[0].word in lists["negatives"]
        while parse.relations[head] in ud.COMPLEMENTS:
            head = parse.heads[head]
            if (fronted := parse.child(head, (ud.OBJ,))) is not None and fronted < head:
                return True
        is_compared = parse.marker(head) in lists["comparatives"]
        is_degree = (
            parse.relations[head] in (ud.ADVCL, ud.CSUBJ) and words[parse.heads[head]].pos == "ADJ"
        )
        is_degree = is_degree and (
            parse.relations[head] == ud.ADVCL or words[verb].key in lists["reporting"]
        )
        return is_compared or is_degree or parse.relations[head] in (ud.AMOD, ud.CONJ, ud.COMPOUND)
