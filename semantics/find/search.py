"""A compiled pattern, and its search through text."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from semantics.engine import Engine, default_engine, whole_lines
from semantics.find.bindings import source_of
from semantics.find.compiling import Compiler
from semantics.find.matches import Match, columns_of
from semantics.find.matching import Matcher
from semantics.find.syntax import parse_pattern
from semantics.readings.batches import batches
from semantics.readings.pipeline import Passage
from semantics.results import Sentence
from semantics.text.layouts import Layout
from semantics.text.sentences import Segment
from semantics.text.tokens import CACHED_WORDS

_PREDICATE_TAGS = (
    *("VERB.VB", "VERB.VBD", "VERB.VBG", "VERB.VBN", "VERB.VBZ", "AUX.VBZ", "AUX.VBP"),
    *("NOUN.NN", "NOUN.NNS", "ADJ.JJR", "ADJ.JJS"),
)


class Pattern:
    """Frames to look for, such as `buy(agent=?buyer, theme=?goods)`. Threads may share it.

    engine: analyses the text; by default, one with the built-in rules.
    event_nouns: if false, `buy` does not match `the purchase of ...`.
    converses: if false, `buy` does not match `sold ... to ...`.
    """

    def __init__(
        self,
        text: str,
        engine: Engine | None = None,
        *,
        event_nouns: bool = True,
        converses: bool = True,
    ) -> None:
        syntax = parse_pattern(text)
        self.text, self.engine = text, engine or default_engine()
        self._switches = event_nouns, converses
        compiler = Compiler(text, self.engine.language, event_nouns, converses)
        self._test = compiler.frame(syntax)
        self.variables = tuple(compiler.variables)
        self.columns = tuple(columns_of(self.variables))
        self._can_be_predicate = lru_cache(CACHED_WORDS)(self._has_a_fitting_stem)

    def __repr__(self) -> str:
        return f"Pattern({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process compiles it again, once."""
        return _compiled, (self.text, self.engine, *self._switches)

    def find(
        self, text: str | Iterable[str], layout: str | Layout = "text", jobs: int = 1
    ) -> Iterator[Match]:
        """The matches in a text or an open file, in order, as they are found."""
        segments = self.engine.segments(whole_lines(text), layout)
        return chain.from_iterable(self.find_in_batches(segments, jobs))

    def find_in_batches(
        self, segments: Iterable[Segment], jobs: int = 1, is_waiting: Callable[[], bool] = bool
    ) -> Iterator[list[Match]]:
        """The matches of each batch."""
        work = self.worth_analysing(batches(segments, is_waiting))
        return self.engine.map(partial(_matches_in, self), work, jobs)

    def worth_analysing(self, work: Iterable[list[Passage]]) -> Iterator[list[Passage]]:
        """The batches, less each passage with no word that could be the predicate."""
        return filter(None, (list(filter(self._may_match, batch)) for batch in work))

    def matches(self, sentence: Sentence) -> list[Match]:
        """Those in a sentence that is already analysed."""
        return list(self.each_match(sentence))

    def each_match(self, sentence: Sentence) -> Iterator[Match]:
        """As `matches`, a frame at a time, for a caller that may stop early."""
        if not sentence.readings:
            return
        matcher, origin = Matcher(sentence, self.engine.language.wordnet), sentence.segment.origin
        yield from (
            Match(
                {variable: bindings.get(variable) for variable in self.variables},
                frame.lemma,
                frame.negated,
                frame.stance,
                source_of(sentence, frame),
                sentence.plain_text,
                origin.get("source") if origin else None,
                origin.get("id") if origin else None,
                sentence.start,
                sentence.start + len(sentence.text),
            )
            for frame in sentence.best.frames
            if self._test.predicate(frame)
            for bindings in matcher.ways(self._test, frame)
        )

    def _may_match(self, passage: Passage) -> bool:
        wanted = self._test.predicate.wanted
        if wanted.is_any or wanted.senses or wanted.classes or not "".join(wanted.lemmas).isascii():
            return True
        return any(s.given or any(map(self._can_be_predicate, s.forms)) for s in passage)

    def _has_a_fitting_stem(self, form: str) -> bool:
        lexemes = (self.engine.language.lexemes.of(form, tag) for tag in _PREDICATE_TAGS)
        return any(map(self._test.predicate.can_fit, {word.key for word in lexemes}))


def _matches_in(pattern: Pattern, engine: Engine, sentences: list[Sentence]) -> list[Match]:
    return [match for sentence in sentences for match in pattern.matches(sentence)]


@lru_cache(4)
def _compiled(text: str, engine: Engine, event_nouns: bool, converses: bool) -> Pattern:
    return Pattern(text, engine, event_nouns=event_nouns, converses=converses)
