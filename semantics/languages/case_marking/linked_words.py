"""Lexemes and fillers for a language whose words reach WordNet through a dictionary's links."""

import unicodedata
from functools import lru_cache
from typing import Any

from semantics.knowledge.fillers import Filler, Fillers
from semantics.knowledge.lexemes import Lexeme, code_of
from semantics.knowledge.wordnet import WORDNET_POS, WordNet
from semantics.languages.case_marking.dictionary import Analysis, Dictionary, Entry
from semantics.languages.case_marking.paradigms import GENDERS
from semantics.text.tokens import CACHED_WORDS, plain

NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM"])
VALENCIES = frozenset(["transitive", "intransitive", "inchoative", "dative"])
_AGREEMENT = (GENDERS, frozenset(["sg", "pl"]), frozenset(["p1", "p2", "p3"]))
_LATER_LINK = 0.4  # how common each link is, against the one before it
_SHORTEST_LOAN = 4


def agrees(noun: Lexeme, verb_marks: frozenset[str]) -> bool | None:
    """None if their endings have nothing to compare. Number is not trusted: plurals honour."""
    marks = noun.features["marks"]
    if noun.pos != "PRON":
        marks |= {"p3"}
    genders, _, persons = _AGREEMENT
    shared = [
        bool(marks & verb_marks & k) for k in (genders, persons) if marks & k and verb_marks & k
    ]
    return all(shared) if shared else None


def valency_of(marks: frozenset[str]) -> str:
    return min(marks & VALENCIES, default="transitive")


def link_shares(synsets: tuple[int, ...]) -> list[tuple[int, float]]:
    return [(synset, _LATER_LINK**rank) for rank, synset in enumerate(synsets)]


class LinkedLexemes:
    """A lexeme's lemma is native, and its key the English lemma of its first link.

    Its features are `marks`, `marker`, `senses`, `rolesets`, perhaps `is_a`, and `rivals`:
    other verbs that the form could be, by their valency.
    """

    def __init__(self, dictionary: Dictionary, wordnet: WordNet, person: str) -> None:
        self.dictionary, self._wordnet, self._person = dictionary, wordnet, person
        self.of = lru_cache(CACHED_WORDS)(self._make)
        self.of_entry = lru_cache(CACHED_WORDS)(self._of_entry)

    def _make(self, form: str, tag: str, lemma: str | None = None) -> Lexeme:
        analyses, pos = self.dictionary.analyses(form), tag.partition(".")[0]
        alike = NOMINAL if pos in NOMINAL else {pos}
        fitting = (
            [a for a in analyses if a.tag == tag]
            or [a._replace(marker="") for a in analyses if a.tag.partition(".")[0] in alike]
            or [Analysis(0, tag, Entry(form, tag), frozenset(), "", True)]
        )
        lexeme = self._of_analyses(form, tag, fitting)
        if lemma is not None:
            lexeme.lemma = lemma
        lexeme.features["rivals"] = {
            valency: self._of_analyses(form, tag, rivals)
            for valency in VALENCIES - {valency_of(fitting[0].marks)}
            if (rivals := [a for a in fitting if valency in a.marks])
        }
        return lexeme

    def _of_entry(self, entry: Entry) -> Lexeme:
        return self._of_analyses(entry.lemma, entry.tag, [Analysis(0, "", entry, entry.marks, "")])

    def _of_analyses(self, form: str, tag: str, analyses: list[Analysis]) -> Lexeme:
        (pos, _, xpos), best = tag.partition("."), analyses[0]
        entry = self._borrowed(best.entry) if best.is_guess and pos in NOMINAL else best.entry
        same = [a.marks for a in analyses if a.entry == best.entry and a.score == best.score]
        marks = frozenset.intersection(*same).union(*(m & k for m in same for k in _AGREEMENT))
        lemma = unicodedata.normalize("NFC", entry.lemma)
        key = entry.links[0].rsplit(".", 2)[0] if entry.links else lemma.lower()
        senses = self.synsets(entry)
        features: dict[str, Any] = {"marks": marks, "marker": best.marker, "senses": senses}
        features["rolesets"] = [link for link in entry.links if link.count(".") == 1]
        features["rivals"] = {}
        if entry.is_a:
            features["is_a"] = entry.is_a
        if "inanimate" in marks:
            features["animate"] = False
        word = plain(form).lower()
        number = self._wordnet.entry(key, WORDNET_POS[pos]) if senses and pos in WORDNET_POS else -1
        return Lexeme(word, lemma, key, pos, xpos, number, True, code_of(key), features)

    def synsets(self, entry: Entry) -> tuple[int, ...]:
        """A link that is a bare English lemma means its first sense."""
        tag = entry.tag.partition(".")[0]
        if tag == "AUX" or (pos := WORDNET_POS.get(tag)) is None:
            return ()
        wordnet = self._wordnet
        linked = (
            [wordnet.synset(link)] if "." in link else wordnet.synsets(link, pos)[:1]
            for link in entry.links
        )
        return tuple(synset for synsets in linked for synset in synsets if synset >= 0)

    def _borrowed(self, entry: Entry) -> Entry:
        """An unknown word in Latin letters may be a first name, or an English noun."""
        word = entry.lemma.lower()
        if not word.isascii() or not word.isalpha():
            return entry
        number = self._wordnet.entry(word, "n") if len(word) >= _SHORTEST_LOAN else -1
        if self._wordnet.gender(word) and (number < 0 or not self._wordnet.frequency(number)):
            return entry._replace(is_a=self._person)
        return entry._replace(links=(word,)) if number >= 0 else entry


class LinkedFillers(Fillers):
    """What a noun can denote: the senses that its links name."""

    def _of_word(self, word: Lexeme) -> Filler:
        if (synset := self._rules.words.get((word.lemma.lower(), "n"))) is not None:
            return self.of_synset(synset)
        senses = word.features["senses"] if word.pos in NOMINAL else ()
        if senses and (word.key, "n") not in self._rules.words:
            return self._make(link_shares(senses), False)
        return super()._of_word(word)
