"""The finder of names: a small network that learns from a teacher's labels on open text."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from semantics.build import name_labels
from semantics.build.name_labels import BEGINNING, CONTINUING, NONE, Example
from semantics.build.neural.name_student import Batch, batch_of, train_names
from semantics.corpora.treebanks import GoldSentence, segment_of
from semantics.entities.dates import DateReader
from semantics.entities.name_signals import Speller, observe
from semantics.languages.english import English
from semantics.parsing.features import HASHED_ROWS
from semantics.parsing.parser import scored_forms
from semantics.parsing.scorer import Scores
from semantics.runtime.tables import Array, Table
from semantics.text.sentences import lines_of
from semantics.text.tokens import plain

Teacher = Callable[[Sequence[list[str]]], list[Array]]  # as `label_probabilities`

_LONGEST = 40  # tokens
_WORDS_PER_NEW_NAME = 25
_BATCH_SENTENCES = 64


def rich_in_names(sentences: list[list[str]]) -> list[list[str]]:
    """The sentences that are worth the teacher's time: those with new words in capitals."""
    seen, chosen = Counter[str](), []
    for forms in random.Random(0).sample(sentences, len(sentences)):
        capitalised = [form for form in forms[1:] if form[0].isupper() and len(form) > 1]
        new = sum(seen[form] < 2 for form in capitalised)
        if 3 < len(forms) <= _LONGEST and new * _WORDS_PER_NEW_NAME >= len(forms):
            chosen.append(forms)
            seen.update(capitalised)
    return chosen


class NameBuilder:
    """Writes the names' table, for the scorer that the language now has."""

    def __init__(self, language: English, teacher: Teacher, table: Table) -> None:
        self._language, self._teacher, self._table = language, teacher, table

    def write(
        self,
        treebank: list[GoldSentence],
        collections: Iterable[Iterable[str]],
        known_words: Iterable[str],
        checkpoint: Path,
    ) -> None:
        """`collections` hold running text. `known_words` may be names, and have their capitals."""
        text = [forms for texts in collections for forms in rich_in_names(self._split(texts))]
        self._write_words(known_words, [*map(name_labels.recased, treebank), *text])
        self._train(treebank, text, checkpoint)

    def _split(self, texts: Iterable[str]) -> list[list[str]]:
        splitter = self._language.splitter
        segments = (segment for text in texts for segment in splitter.running_text(lines_of(text)))
        return [list(map(plain, segment.forms)) for segment in segments]

    def _write_words(self, known: Iterable[str], sentences: Iterable[list[str]]) -> None:
        """What the teacher takes each word to name, with no context to go by."""
        spellings = {form.lower(): form for form in known}
        for form in (form for forms in sentences for form in forms[1:] if form[0].isupper()):
            spellings.setdefault(form.lower(), form)
        words = sorted(w for w in spellings if w.isalpha() and w.isascii() and len(w) > 1)
        probes = [["I", "heard", "about", spellings[word], "."] for word in words]
        said = np.array([rows[-2] for rows in self._teacher(probes)])
        kinds = np.column_stack([said[:, BEGINNING] + said[:, CONTINUING], said[:, NONE]])
        self._table.write(words=words, word_kinds=np.round(kinds.clip(0, 1) * 255).astype(np.uint8))

    def _train(self, treebank: list[GoldSentence], text: list[list[str]], checkpoint: Path) -> None:
        gold = name_labels.made_consistent(self._from_treebank(treebank))
        silver = name_labels.made_consistent(self._from_text(text))
        named = [example for example in gold if example.names]
        swapped = list(name_labels.with_other_names(named + named, gold + silver))
        unknown = name_labels.with_unknown_names(silver, self._unclear_words())
        examples = [*gold, *named, *silver, *swapped, *unknown]
        examples += name_labels.in_other_case([*swapped, *silver[::2]])
        random.Random(0).shuffle(examples)
        rows = HASHED_ROWS + 1 + len(self._language.table("en/scorer").strings("vocabulary"))
        train_names(list(self._batches(examples)), rows, self._table, checkpoint)

    def _unclear_words(self) -> list[str]:
        """Those that the teacher takes for names, but not clearly of one kind."""
        words, kinds = self._table.strings("words"), self._table.array("word_kinds") / 255
        is_unclear = (kinds[:, NONE] < 0.1) & (kinds.max(1) < 0.95)
        return [words[word].capitalize() for word in np.flatnonzero(is_unclear)] or words

    def _from_treebank(self, treebank: list[GoldSentence]) -> list[Example]:
        unique = list({tuple(gold.forms): gold for gold in treebank}.values())
        named = [gold for gold in unique if "PROPN" in gold.parts_of_speech]
        said = self._teacher([name_labels.recased(gold) for gold in named])
        dates = DateReader(self._language.lexicon["entities"]["dates"]).words

        def is_first_name(word: str) -> bool:
            return word not in dates and self._language.wordnet.gender(word) is not None

        return [
            *(
                name_labels.from_treebank(*pair, is_first_name)
                for pair in zip(named, said, strict=True)
            ),
            *(Example(gold.forms, []) for gold in unique if "PROPN" not in gold.parts_of_speech),
        ]

    def _from_text(self, text: list[list[str]]) -> list[Example]:
        adjectives = np.array([tag == "ADJ.JJ" for tag in self._language.parser.scorer.tags])
        return [
            name_labels.from_teacher(forms, said, adjectives[self._scores([forms]).tags.argmax(1)])
            for forms, said in zip(text, self._teacher(text), strict=True)
        ]

    def _scores(self, sentences: list[list[str]]) -> Scores:
        return self._language.parser.scorer(
            [scored_forms(segment_of(forms)) for forms in sentences]
        )

    def _batches(self, examples: list[Example]) -> Iterator[Batch]:
        spell = Speller(self._table, self._language.parser.scorer.tags)
        for start in range(0, len(examples), _BATCH_SENTENCES):
            some = examples[start : start + _BATCH_SENTENCES]
            scores = self._scores([example.forms for example in some])
            words = spell([form for example in some for form in example.forms], scores)
            yield batch_of(some, scores.features, observe(words))
