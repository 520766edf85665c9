"""Send each sentence to the stages of its language."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from semantics.languages.detection import Detector
from semantics.languages.english import English
from semantics.languages.language import Language
from semantics.settings import ENGLISH, Settings, languages
from semantics.text.sentences import Segment

Result = TypeVar("Result")


class Router:
    """Holds one engine's languages, and loads each when a sentence first needs it."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self.analysed = settings, languages()
        self.english = English(settings)
        self._case_marking = cache(self._load_case_marking)
        self._detector = Detector(settings, self.language_of)

    def language_of(self, code: str) -> Language:
        """English stands in for a language that is not analysed."""
        if code == ENGLISH or code not in self.analysed:
            return self.english
        return self._case_marking(code)

    def _load_case_marking(self, code: str) -> Language:
        from semantics.languages.case_marking import CaseMarking  # English starts without it

        return CaseMarking(code, self._settings)

    def route(
        self,
        passages: Sequence[list[Segment]],
        analyze: Callable[[str, Sequence[list[Segment]]], list[Result]],
    ) -> list[Result]:
        """A result for each segment, from one call of `analyze` for each language's code.

        A passage's sentences in one language stay together.
        """
        if self._settings.lang != "auto":
            return analyze(self._settings.lang, passages)
        codes = [self._detector(passage) for passage in passages]
        present = set[str]().union(*codes)
        if len(present) == 1:
            return analyze(present.pop(), passages)
        results = {}
        for wanted in sorted(present):
            parts = [
                [segment for segment, code in zip(passage, row, strict=True) if code == wanted]
                for passage, row in zip(passages, codes, strict=True)
            ]
            results[wanted] = iter(analyze(wanted, list(filter(None, parts))))
        return [next(results[code]) for row in codes for code in row]
