"""Thematic roles and senses against people's labels, in the Parallel Meaning Bank's format."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.corpora.files import corpus_name
from semantics.corpora.meaning_bank import Meaning, Span, our_names, read_meaning_bank
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Figures, Marks, percent
from semantics.knowledge.wordnet import WordNet
from semantics.results import Sentence

_CONTENT = ("NOUN", "VERB", "ADJ", "ADV")


class Text(NamedTuple):
    """One of a file's meanings."""

    genre: str
    meaning: Meaning

    @property
    def forms(self) -> list[str]:
        return self.meaning.text.split()


def meanings(job: Job) -> Iterator[Marks]:
    """`roles`: participants found and rightly named. `named`: the same, of those found."""
    texts = job.select(
        Text(corpus_name(path), meaning)
        for path in job.files
        for meaning in read_meaning_bank(path)
    )
    sentences = job.analyze_texts(text.meaning.text for text in texts)
    for (genre, meaning), sentence in zip(texts, sentences, strict=True):
        senses = _sense_figures(meaning, sentence, job.engine.language.wordnet)
        yield Marks(genre, meaning.text, _role_figures(meaning, sentence) | senses)


def _tokens(sentence: Sentence, span: Span) -> list[int]:
    start, end = span
    return [n for n, token in enumerate(sentence.tokens) if token.start < end and start < token.end]


def _role_figures(meaning: Meaning, sentence: Sentence) -> Figures:
    frames = sentence.best.frames if sentence.readings else ()
    right = attached = 0
    for participant in meaning.roles:
        verb, filler = _tokens(sentence, participant.verb), _tokens(sentence, participant.filler)
        said = {a.role for f in frames if f.predicate in verb for a in f if a.head in filler}
        attached += bool(said)
        right += not said.isdisjoint(our_names(participant.role))
    return {"roles": percent(right, len(meaning.roles)), "named": percent(right, attached)}


def _sense_figures(meaning: Meaning, sentence: Sentence, wordnet: WordNet) -> Figures:
    """Only a word's own sense counts, not one that a name, a pronoun or a tense implies."""
    words = sentence.best.words if sentence.readings else ()
    marks: dict[str, list[bool]] = {"senses": [], "verbs": []}
    for sense in meaning.senses:
        spanned = [words[place] for place in _tokens(sentence, sense.span) if words]
        parts = sense.lemma.split("_")
        is_its = any(word.pos in _CONTENT and word.lemma.lower() in parts for word in spanned)
        if is_its and (synset := wordnet.synset(sense.synset)) >= 0:
            is_right = any(word.sense == wordnet.names[synset] for word in spanned)
            for name in ("senses", "verbs") if sense.pos == "v" else ("senses",):
                marks[name].append(is_right)
    return {name: percent(sum(answers), len(answers)) for name, answers in marks.items()}
