"""The lines of a corpus file, plain or gzipped."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from os import PathLike
from pathlib import Path

from semantics.errors import InputError
from semantics.text.files import TextFile

PathName = str | PathLike[str]


def read_lines(path: PathName) -> Iterator[str]:
    """`-` is standard input."""
    try:
        yield from TextFile(str(path))
    except InputError as error:
        if "--encoding" not in str(error):  # an option that these commands lack
            raise
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def corpus_name(path: PathName) -> str:
    """`news` for `data/news.txt.gz`."""
    return Path(path).name.partition(".")[0]


def blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines between blank ones."""
    for is_blank, block in groupby(enumerate(lines, 1), lambda pair: not pair[1].strip()):
        if not is_blank:
            yield list(block)
