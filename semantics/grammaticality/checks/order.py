"""Where adverbs and inverted auxiliaries may stand."""

from typing import Any

from semantics.grammaticality.shapes import category, first_verb, surface_subject
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud

_NEAR = 5  # a longer object may follow an adverb
_BEFORE_OBJECT = "{} stands between {} and its object."
_BEFORE_SUBJECT = "{} stands before an inverted subject."


class Order:
    """Rejects 'opened quickly the door' and 'turned off it'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers) -> None:
        self._words, self._ending = word_sets(settings), settings["adverb_ending"]
        self._clausal = self._words["sentence_adverbs"] | self._words["frequency"]
        triggers.add(self._adverb, relations=[ud.ADVMOD])
        triggers.add(self._focus, words=settings["focus"])
        triggers.add(self._weak_object, words=settings["weak_objects"])

    def inverted(self, parse: Parse, head: int, verb: int, subject: int) -> Problem | None:
        """For a clause whose first auxiliary, `verb`, stands before its subject."""
        if (expletive := parse.child(head, (ud.EXPL,))) is not None and expletive < verb:
            return None
        if parse.marker(head) in self._words["uninverted_markers"]:
            return problem("inversion", "{} is inverted inside another clause.", parse, verb)
        words, lists = parse.words, self._words
        opens_condition = parse.relations[head] == ud.ADVCL and verb == 0 and words[-1].word != "?"
        if opens_condition and words[verb].word not in lists["conditional"]:
            return problem("inversion", "{} cannot open a condition.", parse, verb)
        subject, following = subject if expletive is None else expletive, verb + 1
        if following < subject and parse.heads[following] in (head, subject):
            is_bare = subject == following + 1 and words[following].pos == "ADV"
            is_negator = words[following].word in lists["full_negators"]
            if ((is_bare and self._is_derived(parse, following)) or is_negator) and (
                parse.heads[following] == head or subject == following + 1
            ):
                return problem("order", _BEFORE_SUBJECT, parse, following)
        for adverb in parse.dependents(head, (ud.ADVMOD,)):
            if adverb < subject and self._is_derived(parse, adverb):
                return problem("order", _BEFORE_SUBJECT, parse, adverb)
        return None

    def _is_derived(self, parse: Parse, adverb: int) -> bool:
        word = parse.words[adverb].word
        return word.endswith(self._ending) and word not in self._words["inverting"]

    def _adverb(self, parse: Parse, place: int) -> Problem | None:
        word, head = parse.words[place].word, parse.heads[place]
        is_clausal = word in self._clausal
        if not (is_clausal or word.endswith(self._ending)) or place == 0:
            return None
        if not (is_clausal or self._is_derived(parse, place)):
            return None
        if category(parse, place - 1) == "PUNCT" or category(parse, place + 1) == "PUNCT":
            return None
        if head < place:
            noun = parse.child(head, (ud.OBJ,))
            is_short = noun is not None and place < noun <= head + _NEAR
            if is_short and parse.words[head].key not in self._words["before_adverbs"]:
                return problem("order", _BEFORE_OBJECT, parse, place, head)
            return None
        if parse.words[head].pos in ("NOUN", "PROPN", "PRON") and is_clausal:
            return self._on_noun(parse, place, head)
        return None

    def _on_noun(self, parse: Parse, place: int, noun: int) -> Problem | None:
        """An adverb of the clause that the parse has hung on a noun."""
        relation, verb = parse.relations[noun], parse.heads[noun]
        if (
            relation in ud.OBJECTS
            and verb < place
            and parse.child(noun, (ud.AMOD,)) is None
            and parse.words[verb].key not in self._words["before_adverbs"]
        ):
            return problem("order", _BEFORE_OBJECT, parse, place, verb)
        if relation in ud.SUBJECTS and first_verb(parse, verb) == place - 1 != verb:
            return problem("order", _BEFORE_SUBJECT, parse, place)
        if parse.words[noun].pos != "NOUN" and parse.child(noun, (ud.CASE,)) == place - 1:
            return problem("order", _BEFORE_OBJECT, parse, place, place - 1)
        return None

    def _focus(self, parse: Parse, place: int) -> Problem | None:
        """`merely` opens a predicate or a complement, never a clause."""
        head = parse.heads[place]
        if category(parse, place + 1) == "PUNCT" or 0 <= head < place - 1:
            return problem("order", "{} must stand before what it modifies.", parse, place)
        subject = head if parse.relations[head] in ud.SUBJECTS else surface_subject(parse, head)
        if (
            subject is not None
            and subject > place
            and parse.words[subject].pos != "VERB"
            and (parse.words[subject].pos != "NOUN" or head != subject)
        ):
            return problem("order", "{} stands before its clause's subject.", parse, place)
        return None

    def _weak_object(self, parse: Parse, place: int) -> Problem | None:
        verb = parse.heads[place]
        if parse.relations[place] != ud.OBJ or place <= verb + 1 or parse.children[place]:
            return None
        particle = parse.child(verb, (ud.COMPOUND_PRT,))
        if particle is not None and particle < place:
            return problem("order", _BEFORE_OBJECT, parse, particle, verb)
        return None
