"""A spaCy pipeline component, `semantics`, that puts frames on a `Doc`."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from semantics.engine import Engine
from semantics.formats.records import frame_record
from semantics.results import Document, Sentence

Doc.set_extension("frames", default=None, force=True)


@Language.factory("semantics", default_config={"rules": [], "grammars": [], "without": []})
class Frames:
    """Sets `doc._.frames` to plain data, so that a `Doc` can still be saved."""

    def __init__(
        self, nlp: Language, name: str, rules: list[str], grammars: list[str], without: list[str]
    ) -> None:
        self.engine = Engine(rules, grammars, without)

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self.engine.analyze(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        docs, copies = tee(docs)
        return map(_annotated, docs, self.engine.pipe(doc.text for doc in copies))


def _annotated(doc: Doc, document: Document) -> Doc:
    doc._.frames = [frame for sentence in document for frame in _frames(doc, sentence)]
    return doc


def _frames(doc: Doc, sentence: Sentence) -> Iterator[dict[str, Any]]:
    """The best reading's frames, with indices that count the `Doc`'s own tokens."""

    def span(first: int, end: int) -> tuple[int, int]:
        start, stop = sentence.tokens[first].start, sentence.tokens[end - 1].end
        covering = doc.char_span(
            sentence.start + start, sentence.start + stop, alignment_mode="expand"
        )
        assert covering is not None
        return covering.start, covering.end

    for frame in sentence.best.frames if sentence.readings else ():
        record = frame_record(frame, None)
        record["predicate"] = span(frame.predicate, frame.predicate + 1)[0]
        for argument in record["arguments"]:
            argument["head"] = span(argument["head"], argument["head"] + 1)[0]
            argument["span"] = span(*argument["span"])
        yield record
