"""Make the parser honour [words]: their tags and lemmas, and terms, names and idioms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semantics.knowledge.lexemes import Lexeme, MakesLexemes, code_of
from semantics.knowledge.rules import WrittenWord, squeezed
from semantics.parsing.joining import join
from semantics.parsing.lattice import keep_only
from semantics.parsing.scorer import Scores, ScoresWords
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS

_VERBAL = ("VERB", "AUX")
_OPEN_CLASSES = ("NOUN", "PROPN", "VERB")
_SURE = -0.2  # the log probability of a tag that needs no stand-in
_CACHED_SENTENCES = 256


class Occurrence(NamedTuple):
    """Where a written word stands in a sentence."""

    word: WrittenWord
    tokens: range
    head: int
    inflection: str  # the Penn tag that its spelling shows, if any


class WrittenWords:
    """stand_ins: by tag and inflection, a common word that the scorer reads rightly."""

    def __init__(
        self,
        words: Sequence[WrittenWord],
        scorer: ScoresWords,
        lexemes: MakesLexemes,
        stand_ins: dict[str, dict[str, str]],
    ) -> None:
        self._scorer, self._lexemes, self._stand_ins = scorer, lexemes, stand_ins
        self._pos = [tag.partition(".")[0] for tag in scorer.tags]
        self._by_spelling: dict[str, list[WrittenWord]] = defaultdict(list)
        for word in words:
            for spelling in word.spellings:
                self._by_spelling[spelling].append(word)
        self._beginnings = {s[:end] for s in self._by_spelling for end in range(len(s) + 1)}
        self._keys = {word.key for word in words}
        self._squeezed = lru_cache(CACHED_WORDS)(squeezed)
        self._occurrences = lru_cache(_CACHED_SENTENCES)(self._find)
        self._renamed = lru_cache(CACHED_WORDS)(_renamed)

    def _find(self, forms: tuple[str, ...]) -> list[Occurrence]:
        """The longest at each place, from left to right."""
        occurrences, first = [], 0
        while first < len(forms):
            if candidates := list(self._starting_at(forms, first)):
                occurrences.append(max(candidates, key=lambda candidate: candidate.tokens.stop))
                first = occurrences[-1].tokens.stop
            else:
                first += 1
        return occurrences

    def _starting_at(self, forms: tuple[str, ...], first: int) -> Iterator[Occurrence]:
        spelling, ends = "", []
        for last in range(first, len(forms)):
            spelling += self._squeezed(forms[last])
            ends.append(len(spelling))
            if not spelling or spelling not in self._beginnings:
                return
            has_capital = any(form != form.lower() for form in forms[first : last + 1])
            for word in self._by_spelling.get(spelling, ()):
                if (last == first or not word.is_one_token) and (has_capital or not word.is_name):
                    start, inflection = word.spellings[spelling]
                    head = first + sum(end <= start for end in ends)
                    yield Occurrence(word, range(first, last + 1), head, inflection)

    def as_scored(self, forms: list[str], scored: list[str]) -> list[str]:
        """The words to show the scorer, with stand-ins for those that it would misread."""
        tagged = [o for o in self._occurrences(tuple(forms)) if o.word.tags]
        if not (tagged and self._stand_ins):
            return scored
        scores, scored = self._scorer([scored]), list(scored)
        for occurrence in tagged:
            stand_ins = self._stand_ins.get(occurrence.word.tags[0])
            if stand_ins and self._is_misread(occurrence, scores):
                inflected = stand_ins.get(occurrence.inflection, stand_ins["plain"])
                if occurrence.word.tags[0] in _VERBAL:
                    scored[occurrence.head] = inflected
                else:
                    inner = [stand_ins.get("inner", inflected) for _ in occurrence.tokens[1:]]
                    scored[occurrence.tokens.start : occurrence.tokens.stop] = [*inner, inflected]
        return scored

    def _is_misread(self, occurrence: Occurrence, scores: Scores) -> bool:
        word, tokens = occurrence.word, occurrence.tokens
        pos = {token: self._pos[scores.tags[token].argmax()] for token in tokens}
        if pos[occurrence.head] not in word.tags or scores.tags[occurrence.head].max() < _SURE:
            return True
        if word.tags[0] in _VERBAL:
            return False
        heads = {token: scores.heads[token, scores.arcs[token].max(1).argmax()] for token in tokens}
        leaving = [token for token, head in heads.items() if head not in tokens or head == token]
        has_verb = any(pos[token] in _VERBAL for token in tokens if token != occurrence.head)
        return has_verb or len(leaving) > 1

    def impose(self, scores: Scores, first: int, forms: list[str]) -> None:
        """Rule out the tags that the words may not have."""
        for occurrence in self._occurrences(tuple(forms)):
            if occurrence.word.tags:
                allowed = np.isin(self._pos, occurrence.word.tags)
                keep_only(scores.tags[first + occurrence.head], allowed)

    def amend(
        self, forms: list[str], words: list[Lexeme], heads: list[int], relations: list[str]
    ) -> None:
        """Give each written word its key and lemma, and put a term's parts under its head."""
        for occurrence in self._occurrences(tuple(forms)):
            written, head = occurrence.word, occurrence.head
            word = words[head]
            if written.lemma or (occurrence.inflection and len(occurrence.tokens) == 1):
                lemma = written.lemma or written.key
                word = self._lexemes.of(forms[head], f"{word.pos}.{word.xpos}", lemma)
            if not written.tags and not written.lemma and word.pos not in _OPEN_CLASSES:
                continue
            before, after = head - occurrence.tokens.start, occurrence.tokens.stop - head - 1
            is_known = not (before or after) and written.key in (word.key, word.lemma.lower())
            words[head] = word if is_known else self._renamed(word, written.key, (before, after))
            if before or after:
                join(occurrence.tokens, head, words, heads, relations)
                for part in occurrence.tokens:
                    words[part] = words[part] if part == head else self._renamed(words[part])
        self._join_particles(words, heads, relations)

    def _join_particles(self, words: list[Lexeme], heads: list[int], relations: list[str]) -> None:
        """A verb's particle may stand apart from it: boot the server up."""
        for particle, relation in enumerate(relations):
            verb = heads[particle]
            is_particle = relation in (ud.COMPOUND_PRT, ud.ADVMOD) and words[verb].pos == "VERB"
            if is_particle and (key := f"{words[verb].key}_{words[particle].key}") in self._keys:
                words[verb], relations[particle] = self._renamed(words[verb], key), ud.FIXED


def _renamed(word: Lexeme, key: str = "", span: tuple[int, int] = (0, 0)) -> Lexeme:
    """A word with a term's key, and how many tokens of it stand before and after. Without a key,
    a mere part of a term, which has no sense of its own."""
    if not key:
        return replace(word, entry=-1)
    features = word.features | {"span": span}
    return replace(word, key=key, code=code_of(key), features=features)
