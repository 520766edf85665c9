"""The stage itself: sentences are given their mentions, which are resolved when first read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from semantics.discourse.agreement import vocabulary_of
from semantics.discourse.lone_sentences import references_within
from semantics.discourse.nominals import Analysis, analysis_of
from semantics.discourse.referents import Earlier, Reference, phrase_span
from semantics.discourse.resolver import Resolver
from semantics.languages.language import Language
from semantics.results import Link, Mention, Sentence
from semantics.runtime.frozen import maker_of
from semantics.text import ud

_make_mention = maker_of(Mention)


@dataclass(eq=False)
class _Chains:
    """A passage's mentions. It holds no sentence, since each of those holds it."""

    analyses: list[Analysis | None]
    language: Language

    @cached_property
    def mentions(self) -> list[tuple[Mention, ...]]:
        vocabulary, (first, *others) = vocabulary_of(self.language), self.analyses
        if first and not others:
            return [mentions_of(first, references_within(first, vocabulary))]
        resolver = Resolver(vocabulary)
        references = list(map(resolver.read, self.analyses))  # later ones lengthen the chains
        return list(map(mentions_of, self.analyses, references))

    def __getstate__(self) -> dict[str, object]:
        """A language does not cross between processes, so its work is done first."""
        return {"mentions": self.mentions}


def _mentions(chains: _Chains, number: int) -> tuple[Mention, ...]:
    return chains.mentions[number]


def link(sentences: list[Sentence], passage_sizes: Iterable[int], language: Language) -> None:
    """Let the sentences, and their arguments, find their mentions within each passage."""
    if not language.lexicon["discourse"]:
        return
    remaining = iter(sentences)
    for size in passage_sizes:
        passage = list(islice(remaining, size))
        chains = _Chains(list(map(analysis_of, passage)), language)
        for number, sentence in enumerate(passage):
            attach(sentence, partial(_mentions, chains, number))


def attach(sentence: Sentence, find_mentions: Callable[[], tuple[Mention, ...]]) -> None:
    """The results are frozen for their users; this stage fills in their last field."""
    fill = object.__setattr__
    fill(sentence, "find_mentions", find_mentions)
    for reading in sentence.readings:
        for frame in reading.frames:
            for argument in frame.arguments:
                fill(argument, "find_mentions", find_mentions)


def mentions_of(analysis: Analysis | None, references: dict[int, Reference]) -> tuple[Mention, ...]:
    """The sentence's phrases that belong to a chain."""
    return tuple(
        _mention(analysis, head, reference)
        for head, reference in sorted(references.items())
        if analysis and (reference.referent.count > 1 or reference.antecedents)
    )


def _mention(analysis: Analysis, head: int, reference: Reference) -> Mention:
    referent, parse = reference.referent, analysis.parse
    if reference.inferred:
        span, text = (head + 1, head + 1), ""
    else:
        span = phrase_span(parse, head)
        text = analysis.segment.phrase(*span)
    is_pronoun = reference.inferred or parse.words[head].pos not in ("NOUN", "PROPN")
    is_nameless = not (referent.name or referent.members) and (
        referent.parse.words[referent.head].pos == "PRON" or not is_pronoun
    )
    is_predicate = not reference.antecedents and parse.child(head, (ud.COP,)) is not None
    label = None if is_nameless or is_predicate else " ".join(referent.label.split())
    return _make_mention(
        head,
        span,
        text,
        referent.chain,
        tuple(map(_link, reference.antecedents)),
        tuple(map(_link, reference.alternatives)),
        reference.inferred,
        round(reference.probability, 3),
        None if label == " ".join(text.split()) else label,
        referent.traits.kind or None,
    )


def _link(earlier: Earlier) -> Link:
    referent = earlier.referent
    return Link(-earlier.sentences_back, earlier.head, referent.text, referent.chain)
