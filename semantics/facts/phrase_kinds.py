"""What sort of thing each phrase of a parse names, and how many of that sort it means."""

from semantics.facts.wording import Wording
from semantics.readings.details import ReadingDetails
from semantics.text import ud

NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM"])
SETTING_OFF = frozenset([",", "(", ";", ":", "—", "–", "--"])


class PhraseKinds:
    """Each phrase is given by the place of its head."""

    def __init__(self, words: Wording, details: ReadingDetails, stems: list[str]) -> None:
        self.words, self.parse = words, details.parse
        self._details, self._stems = details, stems

    def determiner(self, head: int) -> str:
        child = self.parse.child(head, (ud.DET, ud.NMOD_POSS))
        return "" if child is None else self.parse.words[child].word

    def kind(self, head: int) -> str:
        word, entity = self.parse.words[head], self._details.entities.get(head)
        entity = self.words.discourse.name_type(self.parse, head, entity)
        if entity == "person" and word.entry < 0 and not self.words.wordnet.gender(word.word):
            return ""  # only its context says so
        if word.pos in ("NOUN", "PROPN") or "is_a" in word.features:
            return self.words.discourse.traits(word, entity).kind
        if word.pos == "ADJ" and self.determiner(head):
            return ""
        following = self.parse.words[head + 1 : head + 2]
        if word.pos == "NUM" and any(w.word in self.words.settings["months"] for w in following):
            return "time"
        if word.word in self.words.lists["place_adverbs"]:
            return "place"
        return entity or {"VERB": "clause", "ADJ": "quality", "ADV": "quality"}.get(word.pos, "")

    def scope(self, head: int) -> str:
        parse, lists = self.parse, self.words.lists
        word, determiner = parse.words[head], self.determiner(head)
        if word.word in lists["anything"]:
            return "any"
        if word.word in lists["nothing"] or determiner in lists["nothing"]:
            return "none"
        if word.word in lists["place_pronouns"]:
            return "there"
        first = parse.heads[head] if parse.relations[head] == ud.CONJ else head
        for conjunct in parse.dependents(first, (ud.CONJ,)):
            joiner = parse.child(conjunct, (ud.CC,))
            if joiner is not None and parse.words[joiner].word in lists["either"]:
                return "or"
        is_plural = self._stems[head] != word.word
        if word.pos == "NOUN" and self.words.discourse.name_type(parse, head, None):
            return "name"
        verb = parse.heads[head]
        if not head and verb >= 0 and not parse.children[head]:  # moose are
            finite = [verb, *parse.dependents(verb, (ud.COP, ud.AUX))]
            is_plural |= any(parse.words[w].word in lists["plural_verbs"] for w in finite)
        is_common = word.is_lower and bool(determiner)
        if word.pos == "PROPN" and (head or not is_plural) and not is_common:
            return "name"
        is_counted = not determiner and parse.child(head, (ud.NUMMOD,)) is not None
        if is_counted or determiner in lists["indefinite"]:
            return "new"
        is_bare = not determiner and word.pos in ("NOUN", "PROPN")
        return "every" if is_bare or determiner in lists["every"] else ""

    def is_universal(self, head: int) -> bool:
        places = (head, *self.parse.dependents(head, (ud.DET, ud.DET_PREDET)))
        return any(self.parse.words[w].word in self.words.lists["universal"] for w in places)

    def is_age(self, word: int) -> bool:
        """Whether it is the number of `Ann Lee, 34,`."""
        words, head = self.parse.words, self.parse.heads[word]
        if not 0 <= head < word < len(words) - 1 or words[head].pos != "PROPN":
            return False
        is_set_off = words[word - 1].word in SETTING_OFF and words[word + 1].pos == "PUNCT"
        is_small = words[word].word.isdecimal() and len(words[word].word) <= 2
        return is_set_off and is_small and self.kind(head) in ("person", "")
