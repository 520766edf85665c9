"""A language's own words, each linked to English, and every way to read a form as one of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from semantics.languages.case_marking.paradigms import PLAIN, Cell, Declension, Paradigms
from semantics.languages.case_marking.spelling import (
    MISMATCH,
    Spelling,
    distance,
    is_latin,
    key_of,
    shortened,
)
from semantics.text.tokens import CACHED_WORDS

LINKED = -2.0  # the log odds of a word from the compiled links, against one that is written
SURE = -1.0  # a form with an analysis this good is not guessed at
DOUBTED = -1.5  # what a guess loses if the form has some analysis
PER_LETTER = 0.8  # what each letter of a recognised ending adds to a guess
LONGEST_WORD = 40


class Entry(NamedTuple):
    """A word of the dictionary."""

    lemma: str
    tag: str
    links: tuple[str, ...] = ()  # synsets or English lemmas, commonest first
    marks: frozenset[str] = frozenset()
    weight: float = 0.0
    paradigm: str = ""
    is_a: str = ""  # for a pronoun or a name: the synset that stands for it


class Analysis(NamedTuple):
    """One way to read a form: as which word, with which ending, and how likely."""

    score: float
    tag: str
    entry: Entry
    marks: frozenset[str]
    marker: str
    is_guess: bool = False


Stem = tuple[str, Declension, Entry]


def _analysis(entry: Entry, cell: Cell, cost: float = 0.0, is_guess: bool = False) -> Analysis:
    pos = entry.tag.partition(".")[0]
    tag = f"{pos}.{cell.xpos}" if cell.xpos and pos != "AUX" else entry.tag
    return Analysis(
        entry.weight - cost, tag, entry, entry.marks | cell.marks, cell.marker, is_guess
    )


class Dictionary:
    """A language's words, and the analyses of any form in either script."""

    def __init__(self, settings: dict[str, Any], links: Iterable[str] = ()) -> None:
        """`links` are lines of a lemma, WordNet's part of speech and synsets, between tabs."""
        self._settings = settings
        self.spelling = Spelling(settings["spelling"])
        self.paradigms = Paradigms(settings, self.spelling)
        self.markers = self.paradigms.markers
        self.written = list(self._written())
        self.entries = self.written + self._linked(links)
        self._pairs: dict[tuple[str, str], Entry] = {}
        for entry in reversed(self.entries):
            first, _, verb = entry.lemma.rpartition("_")
            if first:
                self._pairs[self.spelling.normal(first), self.spelling.normal(verb)] = entry
        self.entries += self._first_words()
        self.analyses = lru_cache(CACHED_WORDS)(self._analyses)
        self._sounds = lru_cache(CACHED_WORDS)(self._keyed_sounds)

    def _written(self) -> Iterator[Entry]:
        for form, name in self.markers.forms:
            yield Entry(form, f"ADP.{self.markers.xpos[name]}", (name,))
        for group in self._settings["words"]:
            shared = (group.get("weight", 0.0), group.get("paradigm", ""), group.get("is_a", ""))
            marks = frozenset(group.get("marks", "").split())
            for item in group["entries"].split():
                lemma, _, links = item.partition(":")
                linked = tuple(filter(None, links.split(",")))
                yield Entry(lemma, group["tag"], linked, marks, *shared)

    def _linked(self, lines: Iterable[str]) -> list[Entry]:
        normal, classes = self.spelling.normal, self._settings["linked"]
        written = {(normal(e.lemma), e.tag.replace("PROPN", "NOUN")) for e in self.written}
        open_tags = {tag for tag, paradigm in classes.values() if paradigm}
        closed = {lemma for lemma, tag in written if tag not in open_tags}
        entries = []
        for lemma, pos, synsets in (line.split("\t") for line in lines):
            tag, paradigm = classes[pos]
            word = normal(lemma)
            is_lemma = pos != "v" or self.paradigms.inflects(word, paradigm)
            if is_lemma and (word, tag) not in written and word not in closed:
                entries.append(
                    Entry(lemma, tag, tuple(synsets.split()), PLAIN.marks, LINKED, paradigm)
                )
        return entries

    def _first_words(self) -> list[Entry]:
        """The nouns that are listed only with their light verbs."""
        known = {self.spelling.normal(entry.lemma) for entry in self.entries}
        tag, paradigm = self._settings["linked"]["n"]
        firsts = dict.fromkeys(first for first, _ in self._pairs if first not in known)
        return [Entry(first, tag, paradigm=paradigm) for first in firsts]

    def pair(self, first: str, verb: str) -> Entry | None:
        """The verb that two lemmas make together, as `talk` is made of `speech` and `do`."""
        return self._pairs.get((self.spelling.normal(first), self.spelling.normal(verb)))

    @cached_property
    def _stems(self) -> dict[str, list[Stem]]:
        """By how their forms begin."""
        by_start = defaultdict(list)
        for entry in self.entries:
            if "_" not in entry.lemma:
                lemma = self.spelling.normal(entry.lemma)
                for stem, declension in self.paradigms.stems(lemma, entry.paradigm, entry.marks):
                    for start in [stem] if stem else dict.fromkeys(declension.bare_endings):
                        by_start[start].append((stem, declension, entry))
        return by_start

    @cached_property
    def _typed_stems(self) -> dict[str, list[Stem]]:
        by_key: dict[str, list[Stem]] = defaultdict(list)
        for start, stems in self._stems.items():
            for key in dict.fromkeys(map(key_of, self.spelling.sounds(start))):
                by_key[key] += stems
        return by_key

    def _analyses(self, form: str) -> list[Analysis]:
        """Best first. There is always one."""
        if not any(character.isalpha() for character in form):
            kind = "number" if any(character.isdigit() for character in form) else "punctuation"
            return [_analysis(Entry(form, self._settings["unknown"][kind]), PLAIN)]
        analyses = self.known(form) or self._without_clitic(form)
        best = max((analysis.score for analysis in analyses), default=None)
        if best is None or best < SURE:
            analyses += self._guesses(form, 0.0 if best is None else DOUBTED + best)
        return sorted(analyses, key=lambda analysis: -analysis.score)

    def _without_clitic(self, form: str) -> list[Analysis]:
        clitics = self._settings.get("clitics", "").split()
        return [a for end in clitics if form.endswith(end) for a in self.known(form[: -len(end)])]

    def known(self, form: str) -> list[Analysis]:
        """The analyses that are not guesses."""
        if len(form) > LONGEST_WORD:
            return []
        if is_latin(form):
            return self._typed(self.spelling.typed_sounds(form))
        word = self.spelling.normal(form)
        return [
            _analysis(entry, cell)
            for stem, declension, entry in _beginning(word, self._stems)
            for ending, cell in declension.endings
            if stem + ending == word
        ]

    def _typed(self, typed: str) -> list[Analysis]:
        key, analyses = key_of(typed), []
        for stem, declension, entry in _beginning(key, self._typed_stems):
            for last, endings in self._by_last_letter[declension].items():
                for ending, cell in endings if last in ("", key[-1:]) else ():
                    spellings = self._sounds(stem + ending).get(key, ())
                    costs = [cost + distance(typed, sounds) for sounds, cost in spellings]
                    if costs and min(costs) < MISMATCH:
                        analyses.append(_analysis(entry, cell, min(costs)))
        return analyses

    @cached_property
    def _by_last_letter(self) -> dict[Declension, dict[str, list[tuple[str, Cell]]]]:
        """Each declension's endings by the last letter of their keys, so that few are tried."""
        by_letter: dict[Declension, dict[str, list[tuple[str, Cell]]]] = {}
        lasts = lru_cache(None)(lambda e: {key_of(s)[-1:] for s in self.spelling.sounds(e)})
        for declension in {d for stems in self._stems.values() for _, d, _ in stems}:
            by_letter[declension] = defaultdict(list)
            for ending, cell in declension.endings:
                for last in [""] if "" in lasts(ending) else sorted(lasts(ending)):
                    by_letter[declension][last].append((ending, cell))
        return by_letter

    def _keyed_sounds(self, native: str) -> dict[str, list[tuple[str, float]]]:
        by_key = defaultdict(list)
        for sounds, cost in self.spelling.sounds(native).items():
            by_key[key_of(sounds)].append((sounds, cost))
        return by_key

    @cached_property
    def _endings(self) -> dict[str, list[tuple[dict[str, Any], Cell, int]]]:
        """Those that unseen words are guessed by, in both scripts, with their number of sounds."""
        by_spelling = defaultdict(list)
        for declensions in self.paradigms.declensions.values():
            for declension in declensions:
                for ending, cell in declension.endings if declension.guess else ():
                    assert declension.guess
                    typed = sorted(set(map(shortened, self.spelling.sounds(ending))), key=len)
                    for spelt in dict.fromkeys([ending, *typed]):
                        if len(spelt) > 1 or not cell.marker:
                            size = len(typed[-1] if spelt == ending else spelt)
                            by_spelling[spelt].append((declension.guess, cell, size))
        return by_spelling

    def _guesses(self, form: str, doubt: float) -> list[Analysis]:
        """An unknown stem keeps its script. A Latin one has no native ending put on it."""
        latin = is_latin(form)
        word = shortened(self.spelling.typed_sounds(form)) if latin else self.spelling.normal(form)
        guesses = [
            _analysis(Entry(form, tag, weight=weight + doubt), PLAIN, is_guess=True)
            for tag, weight in self._settings["unknown"]["word"].items()
        ]
        for cut in range(max(2, len(word) - LONGEST_WORD), len(word) + 1):
            for guess, cell, size in self._endings.get(word[cut:], ()):
                lemma = self._stem_as_typed(form, cut) if latin else word[:cut] + guess["lemma"]
                weight = guess["weight"] + PER_LETTER * min(size, 4) + doubt
                guesses.append(_analysis(Entry(lemma, guess["tag"], weight=weight), cell, 0, True))
        return guesses

    def _stem_as_typed(self, form: str, sounds: int) -> str:
        ends = range(sounds, min(len(form), 2 * sounds + 2) + 1)
        fitting = [end for end in ends if len(self.spelling.typed_sounds(form[:end])) <= sounds]
        return form[: max(fitting, default=sounds)]


def _beginning(word: str, index: dict[str, list[Stem]]) -> Iterable[Stem]:
    return dict.fromkeys(stem for end in range(len(word) + 1) for stem in index.get(word[:end], ()))
