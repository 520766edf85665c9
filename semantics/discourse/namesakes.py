"""Which earlier referent a name or a definite description repeats."""

from semantics.discourse.agreement import SOMETIMES, Vocabulary
from semantics.discourse.referents import Name, Referent
from semantics.parsing.parses import Parse
from semantics.text import ud

_MOST_NAMESAKES = 8  # referents that are remembered under one word
_LONGEST_ACRONYM = 7
_COMPLEMENTS = frozenset([ud.NMOD, ud.NMOD_POSS])


class Namesakes:
    """An index of the referents by the words that they go by."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words = vocabulary.words
        self._by_word: dict[str, list[Referent]] = {}

    def add(self, referent: Referent, word: str) -> None:
        if (namesakes := self._by_word.get(word)) is None:
            self._by_word[word] = [referent]
        elif referent not in namesakes:
            self._by_word[word] = [referent, *namesakes[: _MOST_NAMESAKES - 1]]

    def add_name(self, referent: Referent, name: Name) -> None:
        """Under each of its words, and its initials."""
        for word in name.words:
            self.add(referent, word)
        if len(name.words) > 1:
            for acronym in self._acronyms(name):
                self.add(referent, acronym)

    def forget_before(self, sentence: int) -> None:
        """A referent keeps a parse alive, which a long text cannot afford."""
        self._by_word = {
            word: kept
            for word, namesakes in self._by_word.items()
            if (kept := [r for r in namesakes if r.last_sentence >= sentence])
        }

    def is_a_creature(self, word: str) -> bool:
        """Whether a person or an animal has gone by that name."""
        return any(
            r.name and word in r.name.words and r.traits.kind in ("person", "animal")
            for r in self._by_word.get(word, ())
        )

    def named(self, new: Referent, name: Name) -> list[Referent]:
        """Those that the name may be of, the likeliest first."""
        earlier = [r for word in name.words for r in self._by_word.get(word, ())]
        if _is_acronym(name):
            acronym = name.text.replace(".", "")
            if spelt_out := self._by_word.get(acronym):
                return spelt_out[:1]
        matches = [old for old in dict.fromkeys(earlier) if self._bears(old, new, name)]
        if len(matches) > 1:
            matches.sort(key=lambda old: _claim(old, name), reverse=True)
        return matches

    def described(self, new: Referent) -> list[Referent]:
        """Those with the head and the modifiers of a definite description."""
        namesakes = self._by_word.get(new.parse.words[new.head].key)
        return [
            old
            for old in namesakes or ()
            if new.words <= old.words and _same_complement(old, new)
            if old.traits.plural == new.traits.plural
            or (old.traits.kind == "organisation" and old.name)
        ]

    def _bears(self, old: Referent, new: Referent, name: Name) -> bool:
        if {old.traits.gender, new.traits.gender} == {"m", "f"}:  # Mr Lee and Mrs Lee
            return False
        if old.name is None:
            return old.words == new.words  # it was taken for a common noun
        if old.name.words == name.words:
            return True
        short, long = sorted((self._core(old.name), self._core(name)), key=len)
        is_new_longer = long == self._core(name)
        fuller, briefer = (new, old) if is_new_longer else (old, new)
        if short == long:
            return True
        if not short or not set(short) <= set(long):
            return False
        if fuller.traits.kind == "person":
            return self._is_short_for_person(short, long, fuller, briefer)
        if _is_known_place(briefer) or self._words["organisation"].issuperset(short):
            return False  # Texas is not Texas Instruments
        if long[: len(short)] == short:
            return fuller.traits.kind != "place" or briefer.traits.kind == "place"
        is_surname = long[-len(short) :] == short and "of" not in long
        return is_surname and (fuller.traits.kind == "" or briefer.traits.kind == "person")

    def _is_short_for_person(
        self, short: tuple[str, ...], long: tuple[str, ...], fuller: Referent, briefer: Referent
    ) -> bool:
        if {fuller.traits.usual_gender, briefer.traits.gender} == {"m", "f"}:  # Tom Lee, Mrs Lee
            return False
        if briefer.is_pronoun_sure and briefer.count and len(fuller.traits.usual_gender) == 1:
            return briefer.pronoun == ("male" if fuller.traits.usual_gender == "m" else "female")
        is_surname_first = briefer.count > 0 and short[-1] == long[-1] and len(short) == 1
        return not is_surname_first or briefer.count < 2  # else the fuller is a relative's

    def _core(self, name: Name) -> tuple[str, ...]:
        """Without `Inc` and the like."""
        return tuple([word for word in name.words if word not in self._words["legal_forms"]])

    def _acronyms(self, name: Name) -> set[str]:
        spellings = (name.words, self._core(name))
        minor = self._words["minor"]
        return {
            "".join([word[0] for word in words if word not in left_out]).upper()
            for words in spellings
            for left_out in ((), minor)
            if len(words) > 1
        }


def is_a_kind_of(old: Referent, new: Referent) -> bool:
    """Whether `the animal` can repeat `a dog`."""
    if not new.traits.filler.senses or old.traits.plural != new.traits.plural or old.members:
        return False
    (kind, _, _), *_ = new.traits.filler.senses
    return any(
        kind in ancestors[1:]
        for rank, (_, share, ancestors) in enumerate(old.traits.filler.senses)
        if not rank or share >= SOMETIMES
    )


def _is_acronym(name: Name) -> bool:
    return len(name.words) == 1 and name.text.isupper() and 1 < len(name.text) <= _LONGEST_ACRONYM


def _is_known_place(referent: Referent) -> bool:
    return referent.traits.kind == "place" and referent.parse.words[referent.head].entry >= 0


def _claim(old: Referent, name: Name) -> tuple[bool, int, int]:
    """The very name comes first, then whoever the text is most about, then the latest."""
    is_exact = old.name is not None and old.name.words == name.words
    return is_exact, old.times_subject, old.last_sentence


def _same_complement(old: Referent, new: Referent) -> bool:
    """The capital of France is not the capital of Spain."""
    if (complement := new.parse.child(new.head, _COMPLEMENTS)) is None:
        return True
    if (earlier := old.parse.child(old.head, _COMPLEMENTS)) is None:
        return new.parse.marker(complement) != "of"
    return _key(new.parse, complement) == _key(old.parse, earlier)


def _key(parse: Parse, word: int) -> str:
    return parse.words[word].key
