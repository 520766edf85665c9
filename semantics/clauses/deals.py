"""The price and the other party of a deal, where the parser has put them inside the goods."""

from semantics.clauses.slots import Slot
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.text import ud

_WITHIN_THE_GOODS = frozenset([ud.NMOD, ud.CONJ, ud.APPOS, ud.OBJ, ud.OBL, ud.NMOD_UNMARKED])
_PREPOSITIONAL = frozenset([ud.NMOD, ud.OBL])


class Deals:
    """In `bought a stake in Zenco for $5` the price is the verb's, wherever it was attached."""

    def __init__(self, words: dict[str, frozenset[str]], wordnet: WordNet) -> None:
        self._words, self._wordnet = words, wordnet
        self.predicates = words["buying"] | words["selling"]
        self._priced = self.predicates | words["priced"]

    def terms(self, parse: Parse, predicate: int, slots: list[Slot]) -> list[Slot]:
        """The slots to add. Their phrases are taken out of those that held them."""
        taken, terms = {slot.marker for slot in slots}, []
        for phrase in range(predicate + 1, len(parse.words)):
            marker = parse.marker(phrase) if parse.relations[phrase] in _PREPOSITIONAL else ""
            if not marker or marker in taken or not self._is_within(parse, phrase, predicate):
                continue
            if self._is_a_term(parse, predicate, phrase, marker):
                taken.add(marker)
                parse.set_aside(phrase)
                relation = ud.OBL if parse.words[predicate].pos == "VERB" else ud.NMOD
                terms.append(Slot(phrase, relation, "oblique", marker, "raised"))
        return terms

    def with_price_first(self, parse: Parse, slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
        """`a five dollar purchase` is a purchase for five dollars."""
        marker = min(self._words["price_markers"], default="")
        return tuple(
            Slot(slot.head, ud.NMOD, "oblique", marker, "raised")
            if slot.position == "compound" and self._is_a_price(parse.words[slot.head])
            else slot
            for slot in slots
        )

    def _is_a_price(self, word: Lexeme) -> bool:
        return word.key in self._words["prices"] or (word.pos == "SYM" and word.word != "%")

    def _is_a_term(self, parse: Parse, predicate: int, phrase: int, marker: str) -> bool:
        words, word = self._words, parse.words[phrase]
        if marker in words["price_markers"]:
            return self._is_a_price(word)
        if (
            parse.relations[phrase] != ud.NMOD
            or word.pos != "PROPN"
            or self._is_a_place(word.entry)
        ):
            return False
        if parse.words[predicate].key in words["buying"]:
            return marker in words["seller_markers"]
        is_after_a_name = parse.words[parse.heads[phrase]].pos == "PROPN"  # not `the rights to`
        return marker in words["buyer_markers"] and is_after_a_name

    def _is_a_place(self, entry: int) -> bool:
        wordnet = self._wordnet
        return entry >= 0 and wordnet.supersense_of(wordnet.senses[entry][0]) == "noun.location"

    def _is_within(self, parse: Parse, phrase: int, predicate: int) -> bool:
        """Whether the phrase lies inside a noun phrase of the predicate, and of no other deal."""
        word = parse.heads[phrase]
        while word > predicate and parse.words[word].key not in self._priced:
            is_verb = parse.words[word].pos == "VERB"
            if parse.relations[word] not in (ud.NOUN_CLAUSES if is_verb else _WITHIN_THE_GOODS):
                return False
            word = parse.heads[word]
        return word == predicate and parse.heads[phrase] != predicate
