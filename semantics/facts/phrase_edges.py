"""Where each phrase of a parse starts and ends, as a fact quotes it."""

from semantics.discourse.referents import apposed_to
from semantics.facts.phrase_kinds import NOMINAL, SETTING_OFF, PhraseKinds
from semantics.text import ud

_LEADING = frozenset([ud.CASE, ud.CC, ud.CC_PRECONJ, ud.PUNCT])
_ASIDES = frozenset([ud.APPOS, ud.ACL_RELCL, ud.ACL, ud.PARATAXIS, ud.ADVCL, ud.NMOD])
_OPENERS = {")": "(", "]": "[", "”": "“", '"': '"'}
_LONGEST_CLAUSE = 10  # words
NOT_OWN = frozenset(
    [
        *(ud.CONJ, *ud.COORDINATORS, ud.COP, ud.AUX, ud.NSUBJ, ud.CSUBJ, ud.EXPL, ud.MARK),
        *(ud.ADVCL, ud.PARATAXIS, ud.DISCOURSE, ud.VOCATIVE, ud.ACL_RELCL, ud.OBL),
        *(ud.OBL_UNMARKED, ud.ADVMOD),
    ]
)


class PhraseEdges:
    """Each phrase is given by the place of its head."""

    def __init__(self, kinds: PhraseKinds, forms: list[str]) -> None:
        self.words, self.parse = kinds.words, kinds.parse
        self._kinds, self._forms = kinds, forms

    def own_span(self, head: int) -> tuple[int, int]:
        return self.parse.span(head, NOT_OWN)

    def adopted(self, head: int) -> list[int]:
        """The appositions that follow it but hang on an earlier conjunct."""
        parse = self.parse
        if parse.relations[head] != ud.CONJ:
            return []
        apposed = parse.dependents(parse.heads[head], (ud.APPOS,))
        return [word for word in apposed if apposed_to(parse, word) == head]

    def own_end(self, head: int, end: int) -> int:
        """The phrase's end, once such appositions are given to their conjunct."""
        parse = self.parse
        if any(apposed_to(parse, w) != head for w in parse.dependents(head, (ud.APPOS,))):
            return min(end, parse.span(head, (*NOT_OWN, ud.APPOS))[1])
        is_whole = end == self.own_span(head)[1]
        return max([end, *(parse.span(word)[1] for word in self.adopted(head) if is_whole)])

    def leads(self, word: int, head: int) -> bool:
        parse = self.parse
        if parse.relations[word] == ud.FIXED:
            word = parse.heads[word]
        is_stray = parse.words[word].word in (")", ",")
        return is_stray or (parse.relations[word] in _LEADING and parse.heads[word] == head)

    def without_asides(self, head: int, end: int) -> int:
        """Where an answer ends: before what a comma sets off, a stray adverb or a long clause."""
        parse = self.parse
        words, relations = parse.words, parse.relations
        is_nominal = words[head].pos in NOMINAL and parse.child(head, (ud.NSUBJ,)) is None
        for place in range(head + 1, end):
            if relations[place] == ud.PUNCT:
                continue
            relation, (first, last) = relations[place], parse.span(place)
            is_set_off = words[first - 1].word in SETTING_OFF and words[place].pos != "NUM"
            is_aside = (is_set_off and relation in _ASIDES) or self._kinds.is_age(place)
            if parse.heads[place] == head and self._is_the_name_of(place, head):
                return min(end, parse.span(place, (*_ASIDES, *NOT_OWN))[1])
            if relation == ud.ADVCL and parse.marker(place) in self.words.lists["explaining"]:
                is_aside = not is_nominal and parse.relations[head] == ud.XCOMP
            if is_nominal and not is_aside:
                is_stray = parse.heads[place] == head and (
                    relation == ud.ADVMOD
                    or (relation == ud.NMOD_UNMARKED and self._dates(place, head))
                )
                if relation == ud.NMOD and parse.marker(place) in self.words.markers["within"]:
                    is_stray = self._dates(place, head)
                is_long = relation in ud.NOUN_CLAUSES and last - first > _LONGEST_CLAUSE
                is_aside = (
                    is_stray
                    or (is_long and not parse.marker(place))
                    or words[first].word in self.words.lists["examples"]
                ) and relation != ud.AMOD
            if is_aside and first > head:
                while first - 1 > head and words[first - 1].word in SETTING_OFF:
                    first -= 1
                return first
        return end

    def closed(self, start: int, end: int) -> int:
        """The end, past the bracket or quotation mark that closes one within the phrase."""
        forms = self._forms
        while end < len(forms) and (opener := _OPENERS.get(forms[end])):
            opened = forms[start:end].count(opener)
            if not (
                opened % 2 if opener == forms[end] else opened > forms[start:end].count(forms[end])
            ):
                break
            end += 1
        return end

    def _dates(self, word: int, head: int) -> bool:
        return self._kinds.kind(word) == "time" != self._kinds.kind(head)

    def _is_the_name_of(self, word: int, noun: int) -> bool:
        """`its director, Ann Lee` is no answer without the name."""
        words = self.parse.words
        is_name = self.parse.relations[word] == ud.APPOS and words[word].pos == "PROPN"
        is_bracketed = words[self.parse.span(word)[0] - 1].word in _OPENERS.values()
        is_person = words[noun].pos == "NOUN" and self._kinds.kind(noun) in ("person", "animal")
        return is_name and is_person and not is_bracketed
