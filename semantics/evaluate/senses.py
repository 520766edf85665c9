"""Word senses: all words in Raganato's format, or one word's labelled samples."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from semantics.errors import InputError
from semantics.evaluate.jobs import Job, conllu_lines
from semantics.evaluate.marks import Marks, percent
from semantics.knowledge.wordnet import WORDNET_POS
from semantics.methods.corpora import corpus_name, read_lines
from semantics.methods.models import PathName
from semantics.methods.senses.contexts import Example, SenseClassifier
from semantics.methods.senses.samples import read_samples, split_samples


class Target(NamedTuple):
    place: int
    lemma: str
    pos: str
    senses: list[str]  # sense keys or synsets; any is right


class GoldSenses(NamedTuple):
    genre: str
    forms: list[str]
    document: tuple[str, int]
    targets: list[Target]


class Sample(NamedTuple):
    genre: str
    forms: list[str]
    example: Example


def _read_key(data: PathName, key: PathName | None) -> dict[str, list[str]]:
    stem = Path(data).name.removesuffix(".gz").removesuffix(".xml").removesuffix(".data")
    beside = [Path(data).with_name(f"{stem}.gold.key.txt{ending}") for ending in ("", ".gz")]
    if not (path := key or next(filter(Path.is_file, beside), None)):
        raise InputError(f"{data} has no {beside[0].name} beside it; name its key file with --key")
    return {row[0]: row[1:] for row in map(str.split, read_lines(path)) if row}


def _read_corpus(path: PathName, key: PathName | None) -> Iterator[GoldSenses]:
    try:
        corpus = ElementTree.fromstring("".join(read_lines(path)).lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not XML in Raganato's format: {error}") from None
    answers, genre = _read_key(path, key), corpus.get("source") or corpus_name(path)
    if corpus.find("text/sentence/instance") is None:
        raise InputError(f"{path} has no <instance> in a <sentence>; give Raganato's format")
    for number, text in enumerate(corpus.iterfind("text")):
        for sentence in filter(len, text.iterfind("sentence")):
            targets = []
            for place, word in enumerate(sentence):
                if word.tag == "instance":
                    if not (given := answers.get(word.get("id", ""))):
                        raise InputError(f"the key of {path} has no sense for {word.get('id')!r}")
                    lemma, pos = (
                        "_".join(word.get(a, "").split()) or "_" for a in ("lemma", "pos")
                    )
                    targets.append(Target(place, lemma, pos, given))
            forms = [" ".join((word.text or "").split()) or "_" for word in sentence]
            yield GoldSenses(genre, forms, (str(path), number), targets)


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
            "reading sense keys needs NLTK's WordNet; run `python -m nltk.downloader wordnet`"
        ) from None


def _as_conllu(golds: list[GoldSenses]) -> Iterator[list[str]]:
    for place, gold in enumerate(golds):
        given = {target.place: (target.lemma, target.pos) for target in gold.targets}
        rows = [(form, *given.get(word, ())) for word, form in enumerate(gold.forms)]
        yield conllu_lines(rows, not place or gold.document != golds[place - 1].document)


def senses(job: Job) -> Iterator[Marks]:
    """The standard protocol: tokens are given, and each target's lemma and part of speech."""
    golds = job.select(gold for path in job.files for gold in _read_corpus(path, job.key))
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
            own = wordnet.synsets(target.lemma.lower(), WORDNET_POS.get(target.pos, ""))
            marks["first sense"].append(bool(wanted.intersection(own[:1])))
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
    found = model.classify_all(item.example[:2] for item in items)
    for item, sense, said in zip(items, wanted, found, strict=True):
        weight = 1 / shares[sense]
        figures = {
            "accuracy": percent(said == sense),
            "mean recall": percent(weight * (said == sense), weight),
            f"{sense} recall": percent(said == sense),
        }
        yield Marks(item.genre, " ".join(item.forms), figures)
