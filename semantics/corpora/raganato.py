"""All-words sense annotation in Raganato's format: an XML file, and a key beside it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from semantics.corpora.files import PathName, corpus_name, read_lines
from semantics.errors import InputError


class Target(NamedTuple):
    """A word whose sense was annotated."""

    place: int
    lemma: str
    pos: str
    senses: list[str]  # sense keys or synsets; any is right


class GoldSenses(NamedTuple):
    """A sentence and its annotated words."""

    genre: str
    forms: list[str]
    document: tuple[str, int]
    targets: list[Target]


def _read_key(data: PathName, key: PathName | None) -> dict[str, list[str]]:
    stem = Path(data).name.removesuffix(".gz").removesuffix(".xml").removesuffix(".data")
    beside = [Path(data).with_name(f"{stem}.gold.key.txt{ending}") for ending in ("", ".gz")]
    if not (path := key or next(filter(Path.is_file, beside), None)):
        raise InputError(f"{data} has no {beside[0].name} beside it; name its key file with --key")
    return {name: senses for name, *senses in filter(None, map(str.split, read_lines(path)))}


def read_senses(path: PathName, key: PathName | None) -> Iterator[GoldSenses]:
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
