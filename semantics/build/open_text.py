"""Openly licensed sentences for the teacher to label: news, fiction, mail, speech, questions."""

import random
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from nltk.corpus import gutenberg, masc_tagged

from semantics.build.sources import locate, question_files
from semantics.corpora.squad import read_squad
from semantics.corpora.treebanks import read_treebank
from semantics.corpora.xml_lexicons import xml_roots
from semantics.text.sentences import lines_of
from semantics.text.splitter import Splitter
from semantics.text.tokens import plain

LONGEST = 60
# The Wall Street Journal is not open, and the treebank's own dev set draws on Enron's mail.
_LEFT_OUT = re.compile(r"wsj|enron|/\d+\.txt|categories", re.IGNORECASE)
_FICTION = ("bryant", "burgess", "carroll", "chesterton")
_PROSE = (
    "newspaper",
    "journal",
    "essays",
    "non-fiction",
    "travel-guides",
    "govt-docs",
    "fiction",
    "ficlets",
)


def open_documents() -> list[str]:
    """Whole texts of edited prose, a paragraph to a line."""
    return [
        "\n\n".join(" ".join(chain.from_iterable(p)) for p in masc_tagged.paras(name))
        for name in masc_tagged.fileids(_PROSE)
        if not _LEFT_OUT.search(name)
    ]


def masc_texts() -> list[str]:
    """MASC's open sentences."""
    names = (name for name in masc_tagged.fileids() if not _LEFT_OUT.search(name))
    return [" ".join(sentence) for name in names for sentence in masc_tagged.sents(name)]


def propbank_texts(data: Path) -> list[str]:
    """The examples in PropBank's frames, less those with traces or brackets."""
    roots = xml_roots(locate(data, "propbank-frames.tar.gz"))
    texts = (example.findtext("text", "") for root in roots for example in root.iter("example"))
    return [text for text in texts if "*" not in text and "[" not in text]


def named_texts(data: Path) -> list[list[str]]:
    """Two collections that are rich in names: Wikipedia, Reddit and MASC; and PropBank's news."""
    paragraphs = [p for path in question_files(data) for p in read_squad(path)]
    prose = [paragraph.text for paragraph in paragraphs if paragraph.collection != "fairytaleqa"]
    return [prose + masc_texts(), propbank_texts(data)]


def open_sentences(data: Path, splitter: Splitter) -> list[list[str]]:
    rng = random.Random(0)

    def tokens(text: str) -> list[str]:
        return [plain(form) for form in splitter.tokenizer.tokenize(text)[0]]

    def sample(sentences: list[list[str]], words: int) -> Iterator[list[str]]:
        for sentence in rng.sample(sentences, len(sentences)):
            words -= len(sentence)
            if words > 0 or sentence[-1:] == ["?"]:
                yield sentence

    masc, propbank = list(map(tokens, masc_texts())), list(map(tokens, propbank_texts(data)))
    fiction = [
        [plain(form) for form in segment.forms]
        for name in gutenberg.fileids()
        if name.startswith(_FICTION)
        for segment in splitter.running_text(lines_of(gutenberg.raw(name)))
    ]
    verbnet = [
        tokens(example.text or "")
        for root in xml_roots(locate(data, "verbnet-3.4.tar.gz"))
        for example in root.iter("EXAMPLE")
    ]
    atis = [sentence.forms for sentence in read_treebank(locate(data, "atis/train.conllu.gz"))]
    chosen = [
        *sample([s for s in masc if len(s) <= 40], 190_000),
        *sample([s for s in fiction if len(s) <= 20], 30_000),
        *verbnet,
        *sample([s for s in propbank if len(s) <= 18], 90_000),
        *sample(atis, 10_000),
    ]
    return [list(s) for s in dict.fromkeys(map(tuple, chosen)) if 2 < len(s) <= LONGEST]
