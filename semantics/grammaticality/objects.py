"""Which objects a verb has room for."""

from functools import lru_cache

from semantics.grammaticality.shapes import is_stranded
from semantics.knowledge.verbs import Verbs
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS


class Objects:
    """Asks the verbs' frames which objects they take."""

    def __init__(self, verbs: Verbs) -> None:
        self._verbs = verbs
        self.taken_by = lru_cache(CACHED_WORDS)(verbs.complements)

    def is_benefactive(self, lemma: str) -> bool:
        """'fault her a seat': such a first object is neither fronted nor made a subject."""
        frames = [usage.verb_class.frames for usage in self._verbs.entries(lemma, "v")]
        return {role for frame in frames for role in frame.get("indirect_object", ())} == {
            "beneficiary"
        }

    def has_preposition(self, lemma: str, preposition: str) -> bool:
        usages = self._verbs.entries(lemma, "v")
        return any(preposition in usage.verb_class.frames for usage in usages)

    def has_gap(self, parse: Parse, verb: int, is_person: bool) -> bool:
        """Whether a fronted noun could belong after the verb, or further down."""
        word = parse.words[verb]
        if word.pos != "VERB":
            return True
        if any(is_stranded(parse, place) for place in range(verb + 1, len(parse.words))):
            return True
        objects = [child for child in parse.dependents(verb, ud.OBJECTS) if child > verb]
        takes = self.taken_by(word.key)
        if not objects or not takes:
            return True
        if (
            len(objects) == 1
            and "two_objects" in takes
            and not (is_person and self.is_benefactive(word.key))
        ):
            return True
        deeper = parse.dependents(verb, ud.COMPLEMENTS | {ud.ADVCL})
        return any(self.has_gap(parse, inner, is_person) for inner in deeper)
