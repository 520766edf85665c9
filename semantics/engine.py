"""The engine: text -> tokens -> parses -> role frames -> restrictions and senses -> readings."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cache, lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from semantics.discourse.chains import link
from semantics.errors import InputError, RuleError
from semantics.knowledge.sources import Source
from semantics.languages.language import Language
from semantics.languages.routing import Router
from semantics.languages.user_files import languages_in_use
from semantics.readings.batches import batches
from semantics.readings.pipeline import Passage, Pipeline
from semantics.readings.sentences import unanalysed
from semantics.results import Document, Problem, Sentence
from semantics.runtime.ordering import in_order
from semantics.runtime.workers import worker_pool
from semantics.settings import Settings
from semantics.text.layouts import Layout
from semantics.text.reader import read
from semantics.text.sentences import Segment, lines_of

log = logging.getLogger(__name__)

File = str | PathLike[str] | Source
Result = TypeVar("Result")

MOST_JOBS = 256

_layout_named = cache(Layout)


def _several(value: Any) -> Iterable[Any]:
    return [value] if isinstance(value, str | PathLike | Source) else value


class Engine:
    """Analyses text under one set of rules. Threads may share it.

    rules, grammars: files that extend or override the built-in ones.
    without: cues to switch off: position, case, animacy, restrictions, lesk.
    lang: a language's code, or "auto" to identify each sentence's.
    readings: keep this many, however unlikely; by default only real rivals of the best.
    parser: "earley" has Lark list every parse of a short sentence.
    lesk: "original", "simplified" or "extended".
    tables: a folder made by `semantics build`, in place of the built-in one.
    """

    def __init__(
        self,
        rules: Iterable[File] = (),
        grammars: Iterable[File] = (),
        without: Iterable[str] = (),
        *,
        lang: str = "auto",
        readings: int | None = None,
        parser: str = "chart",
        lesk: str = "extended",
        tables: str | PathLike[str] | None = None,
    ) -> None:
        settings = Settings(
            tuple(map(Source.read, _several(rules))),
            tuple(map(Source.read, _several(grammars))),
            frozenset(_several(without)),
            lang,
            readings,
            parser,
            lesk,
            Path(tables).resolve() if tables else None,
        )
        self._load(settings)
        for warning in self.warnings:
            log.warning("%s", warning)

    @classmethod
    def of(cls, settings: Settings) -> "Engine":
        """An engine for settings that have been reported on already: it logs no warnings."""
        engine = cls.__new__(cls)
        engine._load(settings)
        return engine

    def _load(self, settings: Settings) -> None:
        self.settings, self._router = settings, Router(settings)
        self.language = self._router.english  # it splits all text, and answers look-ups
        self.warnings: list[RuleError] = []  # about rules that load, but cannot match
        for language in map(self.language_of, languages_in_use(settings)):
            _ = language.parser  # a faulty file fails here, not midway
            self.warnings += language.rules.warnings

    def __reduce__(self) -> tuple[Callable[[Settings], "Engine"], tuple[Settings]]:
        """Another process builds it again from its settings, once."""
        return _engine_for, (self.settings,)

    def language_of(self, code: str) -> Language:
        """The stages for a sentence's `lang`; English's for a language that is not analysed."""
        return self._router.language_of(code)

    def analyze(self, text: str, layout: str | Layout = "text") -> Document:
        """`layout`: "text", "lines", "markdown", "html", "jsonl", "csv" or "conllu"."""
        return Document(tuple(self.stream(_checked(text), layout)))

    def stream(
        self, lines: Iterable[str], layout: str | Layout = "text", jobs: int = 1
    ) -> Iterator[Sentence]:
        """The sentences of an open file, or of any lines, as they are ready."""
        for sentences in self.map(
            _itself, batches(self.segments(whole_lines(lines), layout)), jobs
        ):
            yield from sentences

    def pipe(
        self, texts: Iterable[str], jobs: int = 1, executor: Executor | None = None
    ) -> Iterator[Document]:
        """A document for each text, lazily and in order."""
        sizes: deque[int] = deque()
        ready: deque[Sentence] = deque()

        def segments() -> Iterator[Segment]:
            for text in _several(texts):
                of_text = list(self.segments(lines_of(_checked(text))))
                sizes.append(len(of_text))
                yield from of_text

        for sentences in self.map(_itself, batches(segments()), jobs, executor):
            ready += sentences
            while sizes and sizes[0] <= len(ready):
                yield Document(tuple(ready.popleft() for _ in range(sizes.popleft())))
        yield from (Document(()) for _ in sizes)

    def segments(self, lines: Iterable[str], layout: str | Layout = "text") -> Iterator[Segment]:
        """The sentences of the input, tokenised but not yet analysed."""
        layout = layout if isinstance(layout, Layout) else _layout_named(layout)
        return read(lines, layout, self.language.splitter)

    def map(
        self,
        finish: Callable[["Engine", list[Sentence]], Result],
        work: Iterable[list[Passage]],
        jobs: int = 1,
        executor: Executor | None = None,
    ) -> Iterator[Result]:
        """Analyse each batch, and `finish` it in the process that analysed it."""
        if not 1 <= jobs <= MOST_JOBS:
            raise InputError(f"jobs must be from 1 to {MOST_JOBS}, not {jobs}")
        task = partial(_run_in_worker, self.settings, finish)
        if executor:
            yield from in_order(task, work, executor, max(8, 2 * jobs))
        elif jobs > 1:
            with worker_pool(jobs) as pool:
                yield from in_order(task, work, pool, 2 * jobs)
        else:
            yield from (finish(self, self._router.route(batch, self._analyze)) for batch in work)

    def _analyze(self, code: str, passages: Sequence[Passage]) -> list[Sentence]:
        if code in self._router.analysed:
            language = self.language_of(code)
            sentences = Pipeline(language)(passages)
            link(sentences, map(len, passages), language)
            return sentences
        message = (
            f"It seems to be in a language that is not analysed ({code}); "
            f"if it is in one of {', '.join(self._router.analysed)}, name that with --lang."
        )
        problem = Problem("language", message, ())
        return [unanalysed(segment, code, problem) for passage in passages for segment in passage]

    def plausibility(self, verb: str, slot: str, noun: str) -> float:
        """How well the noun suits the verb's "subject", "object" or role. Higher is better."""
        from semantics.lookup import plausibility

        return plausibility(self.language, verb, slot, noun)

    def explain(self, sentence: Sentence) -> str:
        """The cues, hypernym paths and overlapping words behind a sentence's readings."""
        from semantics.formats.table import table

        return table(sentence, self.language_of(sentence.lang))


@cache
def default_engine() -> Engine:
    """The one with the built-in rules, for callers that bring none."""
    return Engine()


def whole_lines(text: Iterable[str]) -> Iterator[str]:
    """The lines of a text or an open file, each with its end."""
    lines = lines_of(text) if isinstance(text, str) else text
    return (line if _checked(line).endswith(("\n", "\r")) else line + "\n" for line in lines)


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"text must be a str, not {type(text).__name__}")
    return text


def _itself(engine: Engine, sentences: list[Sentence]) -> list[Sentence]:
    return sentences


@lru_cache(4)
def _engine_for(settings: Settings) -> Engine:
    return Engine.of(settings)


def _run_in_worker(
    settings: Settings, finish: Callable[[Engine, list[Sentence]], Result], batch: list[Passage]
) -> Result:
    return next(_engine_for(settings).map(finish, [batch]))
