"""Send each sentence down the pipeline of its language."""

from collections.abc import Sequence
from functools import cache

from semantics.languages.detection import Detector
from semantics.languages.english.language import Language
from semantics.readings.pipeline import Passage, Pipeline
from semantics.readings.sentences import unanalysed
from semantics.results import Problem, Sentence
from semantics.settings import ENGLISH, Settings, languages


class Router:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._analysed = settings, languages()
        self._language = cache(self._load)
        self._detector = Detector(settings, self.language_of)

    def language_of(self, code: str) -> Language:
        return self._language(code if code in self._analysed else ENGLISH)

    def _load(self, code: str) -> Language:
        if code == ENGLISH:
            return Language(code, self._settings)
        from semantics.languages.case_marking.language import (
            LinkedLanguage,  # English starts without it
        )

        return LinkedLanguage(code, self._settings)

    def __call__(self, passages: Sequence[Passage]) -> list[Sentence]:
        """One sentence for each segment. A passage's sentences in one language stay together."""
        if self._settings.lang != "auto":
            return self._analyze(self._settings.lang, passages)
        codes = [[self._detector(segment) for segment in passage] for passage in passages]
        results = {}
        for code in sorted({code for row in codes for code in row}):
            own = [
                [segment for segment, found in zip(passage, row, strict=True) if found == code]
                for passage, row in zip(passages, codes, strict=True)
            ]
            results[code] = iter(self._analyze(code, list(filter(None, own))))
        return [next(results[code]) for row in codes for code in row]

    def _analyze(self, code: str, passages: Sequence[Passage]) -> list[Sentence]:
        if code in self._analysed:
            return Pipeline(self.language_of(code))(passages)
        message = (
            f"It seems to be in a language that is not analysed ({code}); "
            f"if it is in one of {', '.join(self._analysed)}, name that with --lang."
        )
        problem = Problem("language", message, ())
        return [unanalysed(segment, code, problem) for passage in passages for segment in passage]
