"""Word senses: all words in Raganato's format, or one word's labelled samples."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from semantics.corpora.files import corpus_name
from semantics.corpora.raganato import GoldSenses, read_senses
from semantics.errors import InputError
from semantics.evaluate.jobs import Job, conllu_lines
from semantics.evaluate.marks import Marks, percent
from semantics.knowledge.wordnet import WORDNET_POS
from semantics.methods.senses.contexts import Example, SenseClassifier
from semantics.methods.senses.samples import read_samples, split_samples


class Sample(NamedTuple):
    """One labelled use of a word."""

    genre: str
    forms: list[str]
    example: Example


@cache
def _synset_name(sense: str) -> str:
    if "%" not in sense:
        return sense
    from nltk.corpus import wordnet
    from nltk.corpus.reader.wordnet import WordNetError

    try:
        return str(wordnet.lemma_from_key(sense).synset().name())
    except (WordNetError, ValueError, KeyError):
        raise InputError(f"{sense!r} is not a sense key of WordNet 3.0") from None
    except LookupError:
        raise InputError(
            "reading sense keys needs NLTK's WordNet; run `semantics download`"
        ) from None


def _as_conllu(golds: list[GoldSenses]) -> Iterator[list[str]]:
    for place, gold in enumerate(golds):
        given = {target.place: (target.lemma, target.pos) for target in gold.targets}
        rows = [(form, *given.get(word, ())) for word, form in enumerate(gold.forms)]
        yield conllu_lines(rows, not place or gold.document != golds[place - 1].document)


def senses(job: Job) -> Iterator[Marks]:
    """The standard protocol: tokens are given, and each target's lemma and part of speech."""
    golds = job.select(gold for path in job.files for gold in read_senses(path, job.key))
    wordnet = job.engine.language.wordnet
    keys = dict.fromkeys(sense for g in golds for target in g.targets for sense in target.senses)
    synsets = {key: wordnet.synset(_synset_name(key)) for key in keys}
    if wrong := [key for key, synset in synsets.items() if synset < 0]:
        raise InputError(f"{wrong[0]!r} in the key is not a sense key or synset of WordNet 3.0")
    for gold, sentence in zip(golds, job.analyze_conllu(_as_conllu(golds)), strict=True):
        marks: dict[str, list[bool]] = {"all": [], "first sense": []}
        bets = []
        for target in gold.targets:
            wanted = {synsets[key] for key in target.senses}
            word = sentence.best.words[target.place] if sentence.readings else None
            is_right = bool(word and word.sense and wordnet.synset(word.sense) in wanted)
            if word and word.senses:
                bets.append((word.senses[0].probability, is_right))
            marks["all"].append(is_right)
            marks.setdefault(target.pos.lower(), []).append(is_right)
            by_frequency = wordnet.synsets(target.lemma.lower(), WORDNET_POS.get(target.pos, ""))
            marks["first sense"].append(bool(wanted.intersection(by_frequency[:1])))
        figures = {name: percent(sum(hits), len(hits)) for name, hits in marks.items()}
        yield Marks(gold.genre, " ".join(gold.forms), figures, tuple(bets))


def samples(job: Job) -> Iterator[Marks]:
    """Accuracy, each sense's recall, and the mean of those recalls."""
    if not (model := job.load(SenseClassifier)):
        raise InputError("give --model; `semantics methods senses train` makes one")
    items = job.select(
        Sample(corpus_name(path), [word[0] for word in example[0]], example)
        for path in job.files
        for example in split_samples(
            read_samples(path, job.word or model.word), job.only, job.hold_out
        )[1]
    )
    wanted = [item.example[2] for item in items]
    shares = {sense: wanted.count(sense) / len(wanted) for sense in set(wanted)}
    predicted = model.classify_all(item.example[:2] for item in items)
    for item, sense, said in zip(items, wanted, predicted, strict=True):
        weight = 1 / shares[sense]
        figures = {
            "accuracy": percent(said == sense),
            "mean recall": percent(weight * (said == sense), weight),
            f"{sense} recall": percent(said == sense),
        }
        yield Marks(item.genre, " ".join(item.forms), figures)
