"""A question as people type it, made whole: keywords, lower case, typos and pronouns."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.qa.answering.retrieval import retrieve
from semantics.qa.answers import DOUBTED
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import Question, read_question
from semantics.qa.reading.sentence_records import PassageReader
from semantics.qa.store.passages import Passage
from semantics.qa.store.shelves import StoredShelf

_SHORTEST_TYPO = 5  # letters. A shorter word is too easily another
_LONGEST_WORD = 20
_CONSULTED = 6  # sentences that show how a word is written
_BY_SPELLING = 0.85  # a respelt name is doubted more, since it may well be another name


class QuestionReader:
    """Reads questions in the light of what a store holds."""

    def __init__(self, engine: Engine, lexis: Lexis) -> None:
        self._engine, self._lexis, self._settings = engine, lexis, lexis.settings["typed"]

    def __call__(self, typed: str, shelf: StoredShelf, follows: Sequence[str]) -> Question | None:
        """None if it cannot be parsed. `follows`: the turns of the conversation before it."""
        tidied = self._tidied(typed)
        text = self._with_names(tidied, follows) if follows else tidied
        if not (passage := self._analysed(text)).words:
            return None
        question = read_question(passage, self._lexis)
        typos = dict(self._typos(question, shelf))
        whole = _rewritten(passage, self._capitals(question, shelf) | typos)
        if question.is_keywords:
            whole = self._completed(question, whole)
        if whole[1:] != text[1:] and (passage := self._analysed(whole)).words:
            question = replace(
                read_question(passage, self._lexis), is_reworded=question.is_keywords
            )
        steps = (f"the question is read as “{whole}?”",) if whole.lower() != tidied.lower() else ()
        weights = (DOUBTED if form[0].isupper() else _BY_SPELLING for form in typos.values())
        return replace(question, steps=steps, weight=math.prod(weights))

    def _analysed(self, text: str) -> Passage:
        (sentence,) = self._engine.analyze(f"{text[0].upper()}{text[1:]}?", "lines")
        return PassageReader().read(sentence)

    def _tidied(self, typed: str) -> str:
        text = " ".join(typed.replace("\ufeff", "").replace("’", "'").split()).rstrip("?.! ")
        if not any(map(str.isalnum, text)):
            raise InputError("the question has no words; ask one such as “Who left?”")
        text = text.lower() if text.isupper() and " " in text else text
        spellings, openers = self._settings["spellings"], self._lexis.settings["asks"].keys()
        first, *rest = text.split()
        if not (self._is_known(first.lower()) or openers & {*rest} or len(first) > _LONGEST_WORD):
            first = min(openers & _one_slip_from(first.lower()), default=first)  # whta
        first = spellings.get(text.split()[0].lower(), first)
        text = " ".join([first, *(spellings.get(word, word) for word in rest)])
        for pattern, rewording in self._settings["rewordings"]:
            text = re.sub(f"^{pattern}$", rewording, text, flags=re.IGNORECASE)
        return text

    def _is_known(self, word: str) -> bool:
        language = self._lexis.language
        is_listed = word in self._lexis.lists["function"] or language.wordnet.gender(word)
        return bool(is_listed or language.morphology.analyses(word))

    def _with_names(self, text: str, follows: Sequence[str]) -> str:
        """Its pronouns give way to what they stand for in the turns before."""
        turns = [" ".join(turn.split()) for turn in (*follows, f"{text}?") if turn.strip()]
        sentences = (f"{t[0].upper()}{t[1:]}{'' if t[-1] in '?.!' else '.'}" for t in turns)
        *_, passage = map(PassageReader().read, self._engine.analyze("\n\n".join(sentences)))
        names = {}
        for reference in passage.references:
            if passage.words[reference.word].pos == "PRON" and reference.back:
                is_owner = passage.words[reference.word].tag == "PRP$"
                names[reference.word] = f"{reference.name}'s" if is_owner else reference.name
        return _rewritten(passage, names) if names else text

    def _typos(self, question: Question, shelf: StoredShelf) -> Iterator[tuple[int, str]]:
        """A word that neither store nor dictionary has, one slip from just one in the store."""
        lexis = self._lexis
        for place, terms in question.terms.items():
            word = question.passage.lower[place]
            is_a_word = _SHORTEST_TYPO <= len(word) <= _LONGEST_WORD and word.isalpha()
            if not is_a_word or self._is_known(word) or shelf.known(terms):
                continue
            slips = _one_slip_from(word) | _one_slip_from(lexis.stem(word))
            listed = [slip for slip in slips if slip in lexis.ranks or slip[:-1] in lexis.ranks]
            slips.update(map(lexis.stem, listed))
            forms = {form for term in shelf.known(slips) for form in self._forms_of(term, shelf)}
            if len({lexis.stem(form.lower()) for form in forms}) == 1:
                yield place, min(forms)

    def _forms_of(self, term: str, shelf: StoredShelf) -> list[str]:
        """As the latest sentence that has it writes it."""
        passage = shelf.passage(int(shelf.postings([term], 1)[0]))
        pairs = zip(passage.words, self._lexis.terms(passage), strict=True)
        return [
            word.form if word.pos == "PROPN" else word.form.lower()
            for word, terms in pairs
            if term in terms
        ]

    def _capitals(self, question: Question, shelf: StoredShelf) -> dict[int, str]:
        """The names that were typed in lower case, as the closest sentences write them."""
        passage, written = question.passage, dict[str, str]()
        if not "".join(word.form for word in passage.words[1:] if word.form != "I").islower():
            return {}
        for hit in retrieve(question, shelf, self._lexis, _CONSULTED).hits:
            for place, word in enumerate(shelf.passage(hit.number).words):
                if place or word.pos == "PROPN":
                    written.setdefault(word.form.lower(), word.form)
        return {
            place: written[word]
            for place, word in enumerate(passage.lower)
            if place in question.terms and word in written
        }

    def _completed(self, question: Question, text: str) -> str:
        """Keywords ask what, or who, their main noun is."""
        words = question.passage.words
        heads = (words[head] for head in map(question.passage.phrase_head, range(len(words))))
        is_person = any(head.pos == "NOUN" and head.supersense == "noun.person" for head in heads)
        is_whole = words[0].pos == "DET" or all(word.pos in ("PROPN", "PUNCT") for word in words)
        opening = self._settings["person" if is_person else "thing"]
        if words[0].pos != "PROPN":
            text = text[0].lower() + text[1:]
        return f"{opening} {text}" if is_whole else f"{opening} the {text}"


def _rewritten(passage: Passage, forms: dict[int, str]) -> str:
    """With those forms in those places, and without its question mark."""
    words = [word._replace(form=forms.get(p, word.form)) for p, word in enumerate(passage.words)]
    return replace(passage, words=words).phrase(0, len(words)).rstrip("? ")


def _one_slip_from(word: str) -> set[str]:
    """A letter dropped, added, changed, or swapped with the next."""
    slips = set()
    for cut in range(len(word) + 1):
        left, right = word[:cut], word[cut:]
        slips |= {left + right[1:], left + right[1:2] + right[:1] + right[2:]}
        slips |= {left + letter + rest for letter in ascii_lowercase for rest in (right, right[1:])}
    return slips - {word}
