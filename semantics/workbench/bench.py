"""Run examples under one set of rules, each in its own language."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from semantics.engine import Engine
from semantics.errors import RuleError
from semantics.knowledge.wordnet import WordNet
from semantics.results import Sentence
from semantics.workbench.expectations import Failure, failures
from semantics.workbench.suites import Example
from semantics.workbench.text_expectations import text_failures

STATUSES = ("passed", "failed", "known", "fixed")


@dataclass(frozen=True)
class Outcome:
    """An example with its analysis, and what of it does not hold."""

    example: Example
    sentence: Sentence
    failures: tuple[Failure, ...]

    @property
    def status(self) -> str:
        """passed or failed; for a known failure, known or fixed."""
        if self.example.known_failure:
            return "known" if self.failures else "fixed"
        return "failed" if self.failures else "passed"


def with_first_names(expected: dict[str, Any], wordnet: WordNet) -> dict[str, Any]:
    """Any synonym may name a sense, as `auto.n.01` does `car.n.01`. Results use the first."""

    def first_name(name: str) -> str:
        return wordnet.names[synset] if (synset := wordnet.synset(name)) >= 0 else name

    if "senses" not in expected:
        return expected
    senses = {word: list(map(first_name, names)) for word, names in expected["senses"].items()}
    return expected | {"senses": senses}


class Bench:
    """Runs examples with an engine's rules."""

    def __init__(self, engine: Engine | None = None) -> None:
        engine = engine or Engine()
        self._settings, self._engines = engine.settings, {engine.settings.lang: engine}

    def run(self, examples: Sequence[Example]) -> list[Outcome]:
        """In the examples' order. Each is a document of its own."""
        places, outcomes = defaultdict(list), {}
        for place, example in enumerate(examples):
            if example.is_running_text:
                outcomes[place] = self._run_text(example)
            else:
                places[example.lang].append(place)
        for lang, of_language in places.items():
            lines = (f"{examples[place].text}\n" for place in of_language)
            sentences = self.engine(lang).stream(lines, "lines")
            for place, sentence in zip(of_language, sentences, strict=True):
                missed = tuple(failures(self._expected(examples[place]), sentence))
                outcomes[place] = Outcome(examples[place], sentence, missed)
        return [outcomes[place] for place in range(len(examples))]

    def _expected(self, example: Example) -> dict[str, Any]:
        return with_first_names(example.expected, self.engine(example.lang).language.wordnet)

    def _run_text(self, example: Example) -> Outcome:
        engine, expected = self.engine(example.lang), self._expected(example)
        sentences = engine.analyze(example.text) or engine.analyze(example.text, "lines")
        of_text = text_failures(expected, example.text, sentences, engine)
        return Outcome(example, sentences[-1], (*failures(expected, sentences[-1]), *of_text))

    def engine(self, lang: str) -> Engine:
        """The engine with the bench's rules, for examples in that language."""
        if lang not in self._engines:
            try:
                self._engines[lang] = Engine.of(replace(self._settings, lang=lang))
            except RuleError as error:
                hint = f'it was read for examples in {lang}; if it is English, add lang = "en"'
                raise RuleError(f"{error} ({hint})", error.line) from None
        return self._engines[lang]
