"""One word's contexts: from raw text, from labelled lines, or from Senseval's files."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from semantics.corpora.files import PathName, read_lines
from semantics.errors import InputError, unknown
from semantics.methods.english import Tagged, engine, language, spellings
from semantics.methods.senses.contexts import Example
from semantics.results import Sentence
from semantics.text.sentences import lines_of
from semantics.text.tokens import CACHED_WORDS, plain

# Senseval's files are not well-formed XML.
_SENSE = re.compile(r'senseid="([^"]*)"')
_WORD = re.compile(r"""(<head>\s*)?<wf pos=(["'])(.*?)\2>(.*?)</wf>""")


def tagged_words(sentence: Sentence) -> list[Tagged]:
    """The engine's tokens and Penn tags."""
    tags = (word.xpos for word in sentence.best.words)
    return list(zip(sentence.segment.forms, tags, strict=True))


@lru_cache(CACHED_WORDS)
def _may_be(form: str, word: str) -> bool:
    return any(word in spellings(form, tag) for tag in language().text_settings["endings"])


def _places(tagged: list[Tagged], word: str) -> list[int]:
    return [place for place, pair in enumerate(tagged) if word in spellings(*pair)]


def find_contexts(
    text: str | Iterable[str], word: str, each_line: bool = False
) -> Iterator[tuple[list[Tagged], int]]:
    """Each use of `word`, in any inflection, in running text or the lines of an open file."""
    word = plain(word).lower()
    segments = engine().segments(
        lines_of(text) if isinstance(text, str) else text, "lines" if each_line else "text"
    )
    likely = (s for s in segments if any(_may_be(form, word) for form in s.forms))
    lines = (" ".join(segment.text.split()) + "\n" for segment in likely)
    for sentence in engine().stream(lines, "lines"):
        if sentence.readings:
            tagged = tagged_words(sentence)
            yield from ((tagged, place) for place in _places(tagged, word))


def read_samples(path: PathName, word: str | None = None) -> list[Example]:
    """Senseval's XML as NLTK has it, or lines of a sense, a tab and a sentence with `word`."""
    lines = list(read_lines(path))
    if is_senseval(lines):
        examples = list(_senseval("".join(lines), path))
    else:
        examples = list(_labelled_lines(lines, path, word))
    if not examples:
        raise InputError(f"{path} has no examples; give lines of a sense, a tab and a sentence")
    return examples


def split_samples(
    examples: list[Example], only: Sequence[str] = (), hold_out: int | None = None
) -> tuple[list[Example], list[Example]]:
    """Those to train on and those to test on: every `hold_out`th. With none held out, both are all.

    The senses that are not among `only` are dropped after the split, so that it stays the same.
    """
    known = {sense for _, _, sense in examples}
    if missing := [sense for sense in only if sense not in known]:
        raise InputError(unknown("sense", missing[0], known))
    if hold_out is not None and hold_out < 2:
        raise InputError(
            f"hold out every second example or fewer; {hold_out} leaves none to learn from"
        )
    kept = [
        (n, (words, place, sense))
        for n, (words, place, sense) in enumerate(examples, 1)
        if not only or sense in only
    ]
    return (
        [example for number, example in kept if not hold_out or number % hold_out],
        [example for number, example in kept if not hold_out or not number % hold_out],
    )


def is_senseval(lines: list[str]) -> bool:
    return (
        next((line for line in lines if line.strip()), "")
        .lstrip()
        .startswith(("<corpus", "<?xml", "<lexelt"))
    )


def _senseval(text: str, path: PathName) -> Iterator[Example]:
    for number, instance in enumerate(text.split("<instance")[1:], 1):
        words, sense = _WORD.findall(instance), _SENSE.search(instance)
        heads = [place for place, (head, *_) in enumerate(words) if head]
        if not sense or not heads:
            raise InputError(f"{path}: instance {number} needs a senseid, and a <head> with a <wf>")
        yield [(html.unescape(word), tag) for _, _, tag, word in words], heads[0], sense[1]


def _labelled_lines(lines: list[str], path: PathName, word: str | None) -> Iterator[Example]:
    rows = [(n, *line.partition("\t")[::2]) for n, line in enumerate(lines, 1) if line.strip()]
    if rows and not word:
        raise InputError(f"say which word the senses in {path} belong to, as in --word bass")
    sentences = engine().stream((text.strip() + "\n" for _, _, text in rows), "lines")
    for (number, sense, text), sentence in zip(rows, sentences, strict=True):
        if not sense.strip() or not text.strip():
            raise InputError(f"{path}, line {number}: give a sense, a tab and a sentence")
        if not sentence.readings:
            raise InputError(f"{path}, line {number}: {sentence.problems[0].message}")
        tagged = tagged_words(sentence)
        if not (places := _places(tagged, plain(word or "").lower())):
            raise InputError(f"{path}, line {number}: the sentence does not have {word!r}")
        yield tagged, places[0], sense.strip()
