"""Run examples under one set of rules, each in its own language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from semantics.engine import Engine
from semantics.languages.language import Language
from semantics.results import Sentence
from semantics.workbench.coverage import Rule, rules_of
from semantics.workbench.expectations import Failure, failures
from semantics.workbench.suites import Example

STATUSES = ("passed", "failed", "known", "fixed")


@dataclass(frozen=True)
class Outcome:
    example: Example
    sentence: Sentence
    failures: tuple[Failure, ...]

    @property
    def status(self) -> str:
        """passed or failed; for a known failure, known or fixed."""
        return STATUSES[
            2 + (not self.failures) if self.example.known_failure else bool(self.failures)
        ]


class Bench:
    def __init__(self, engine: Engine | None = None) -> None:
        engine = engine or Engine()
        self._settings, self._engines = engine.settings, {engine.settings.lang: engine}

    def run(self, examples: Sequence[Example]) -> list[Outcome]:
        """In the examples' order. Each is a document of its own."""
        places, outcomes = defaultdict(list), {}
        for place, example in enumerate(examples):
            places[example.lang].append(place)
        for lang, own in places.items():
            sentences = self._engine(lang).stream((f"{examples[i].text}\n" for i in own), "lines")
            for place, sentence in zip(own, sentences, strict=True):
                found = tuple(failures(examples[place].expected, sentence))
                outcomes[place] = Outcome(examples[place], sentence, found)
        return [outcomes[place] for place in range(len(examples))]

    def rules(self, outcomes: Iterable[Outcome]) -> dict[str, Rule]:
        """By name, the rules of the languages that the examples were analysed in."""
        used = dict.fromkeys(
            (o.example.lang, o.sentence.lang) for o in outcomes if o.sentence.readings
        )
        languages: list[Language] = [self._engine(own).language_of(found) for own, found in used]
        return {rule.name: rule for language in languages for rule in rules_of(language)}

    def _engine(self, lang: str) -> Engine:
        if lang not in self._engines:
            self._engines[lang] = Engine(**vars(replace(self._settings, lang=lang)))
        return self._engines[lang]
