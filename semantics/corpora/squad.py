"""Questions about paragraphs, in the JSON layout of SQuAD 1.1 and 2.0, and SQuAD's measure."""

import string
from collections import Counter
from typing import NamedTuple

import orjson

from semantics.corpora.files import PathName, read_lines
from semantics.errors import InputError

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = ("a", "an", "the")


class SquadQuestion(NamedTuple):
    """A question, with each answer that counts as right."""

    text: str
    answers: tuple[str, ...]  # none if the paragraph does not answer it


class Paragraph(NamedTuple):
    """A passage of an article, with the questions about it."""

    title: str  # of its article
    text: str
    questions: tuple[SquadQuestion, ...]
    collection: str = ""  # the article's `set`, in a file that joins several collections


def read_squad(path: PathName) -> list[Paragraph]:
    """The file may be gzipped."""
    try:
        articles = orjson.loads("".join(read_lines(path)))["data"]
        return [
            Paragraph(
                article.get("title", ""),
                paragraph["context"],
                tuple(
                    SquadQuestion(asked["question"], tuple(a["text"] for a in asked["answers"]))
                    for asked in paragraph["qas"]
                ),
                article.get("set", ""),
            )
            for article in articles
            for paragraph in article["paragraphs"]
        ]
    except KeyError as error:
        raise InputError(f"{path} is not in SQuAD's format: {error} is missing") from None
    except (orjson.JSONDecodeError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not in SQuAD's format: {error}") from None


def scored_words(text: str) -> list[str]:
    """The words that SQuAD compares: in lower case, without punctuation or articles."""
    words = text.lower().translate(_NO_PUNCTUATION).split()
    return [word for word in words if word not in _ARTICLES]


def word_f1(said: list[str], wanted: list[str]) -> float:
    if not (shared := set(said).intersection(wanted)):
        return 0.0
    if len(set(wanted)) < len(wanted):
        return 2 * (Counter(said) & Counter(wanted)).total() / (len(said) + len(wanted))
    return 2 * len(shared) / (len(said) + len(wanted))
