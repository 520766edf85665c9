"""Which earlier referent a name repeats."""

from semantics.discourse.agreement import Vocabulary
from semantics.discourse.referents import Name, Referent

_MOST_NAMESAKES = 8  # referents that are remembered under one word
_LONGEST_ACRONYM = 7


class Namesakes:
    """An index of the referents by the words that they go by."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words, self._legal_forms = vocabulary.words, vocabulary.legal_forms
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
        if not (earlier or name.text.isupper()):
            return []
        if _is_acronym(name):
            acronym = name.text.replace(".", "")
            if spelt_out := self._by_word.get(acronym):
                return spelt_out[:1]
        matches = [old for old in dict.fromkeys(earlier) if self._bears(old, new, name)]
        if len(matches) > 1:
            matches.sort(key=lambda old: _claim(old, name), reverse=True)
        return matches

    def under(self, word: str) -> list[Referent]:
        return self._by_word.get(word, [])

    def _bears(self, old: Referent, new: Referent, name: Name) -> bool:
        if {old.traits.gender, new.traits.gender} == {"m", "f"}:  # Mr Lee and Mrs Lee
            return False
        if old.name is None:  # it may have been taken for a common noun
            return old.words == new.words and not old.parse.words[old.head].is_lower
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
        return self._is_short_for_thing(short, long, fuller, briefer)

    def _is_short_for_thing(
        self, short: tuple[str, ...], long: tuple[str, ...], fuller: Referent, briefer: Referent
    ) -> bool:
        if briefer.count and briefer.traits.kind == "person" and not briefer.is_in_capitals:
            return False  # Lee is not the later Lee Design
        if _is_a_whole_place(briefer, short) or self._words["for_names"].issuperset(short):
            return False  # Texas is not Texas Instruments
        if briefer.name and briefer.name.words[-1] in self._legal_forms:
            return False  # Acme Corp is a whole name, and not short for Acme Credit Ltd
        if long[: len(short)] == short:
            return fuller.traits.kind != "place" or briefer.traits.kind == "place"
        is_coined = briefer.parse.words[briefer.head].entry < 0  # Kodak, after Eastman Kodak
        is_surname = fuller.traits.kind == "" or briefer.traits.kind == "person"
        return long[-len(short) :] == short and "of" not in long and (is_surname or is_coined)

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
        return tuple([word for word in name.words if word not in self._legal_forms])

    def _acronyms(self, name: Name) -> set[str]:
        core, minor = self._core(name), self._words["minor"]
        spellings = {name.words, core, tuple([word for word in core if word not in minor])}
        return {"".join([word[0] for word in words]).upper() for words in spellings if words[1:]}


def _is_acronym(name: Name) -> bool:
    return len(name.words) == 1 and name.text.isupper() and 1 < len(name.text) <= _LONGEST_ACRONYM


def _is_a_whole_place(referent: Referent, words: tuple[str, ...]) -> bool:
    is_known = referent.parse.words[referent.head].entry >= 0
    return referent.traits.kind == "place" and (is_known or len(words) > 1)


def _claim(old: Referent, name: Name) -> tuple[bool, int, int]:
    """The very name comes first, then whoever the text is most about, then the latest."""
    is_exact = old.name is not None and old.name.words == name.words
    return is_exact, old.times_subject, old.last_sentence
