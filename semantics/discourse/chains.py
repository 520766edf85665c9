"""A passage's references, written out as mentions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from semantics.discourse.entities import phrase_span, phrase_text
from semantics.discourse.mentions import Link, Mention
from semantics.discourse.resolver import Earlier, Reference, Resolver
from semantics.readings.details import details_of
from semantics.results import Sentence

if TYPE_CHECKING:
    from semantics.languages.language import Language


def chains(sentences: Sequence[Sentence], language: "Language") -> list[tuple[Mention, ...]]:
    if not language.lexicon["discourse"]:
        return [() for _ in sentences]
    resolver = Resolver(language)
    found = [resolver.read(sentence) for sentence in sentences]  # later ones lengthen the chains
    return [
        tuple(
            _mention(sentence, head, reference)
            for head, reference in sorted(references.items())
            if reference.entity.count > 1 or reference.antecedents
        )
        for sentence, references in zip(sentences, found, strict=True)
    ]


def _mention(sentence: Sentence, head: int, reference: Reference) -> Mention:
    if reference.inferred:
        span, text = (head + 1, head + 1), ""
    else:
        span = phrase_span(details_of(sentence.best).parse, head)
        text = phrase_text(sentence, span)
    return Mention(
        head,
        span,
        text,
        reference.entity.chain,
        tuple(map(_link, reference.antecedents)),
        tuple(map(_link, reference.alternatives)),
        reference.inferred,
    )


def _link(earlier: Earlier) -> Link:
    return Link(-earlier.sentences_back, earlier.head, earlier.entity.text, earlier.entity.chain)
