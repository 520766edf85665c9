"""WordNet's definitions. The package ships none, so they are read from NLTK's copy, if any.

NLTK's own reader takes three seconds and 270 MB to load. A definition is only two look-ups.
"""

import os
import re
import sys
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from semantics.errors import SemanticsError

Folder = Path | zipfile.Path

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_EXAMPLE = re.compile(r'".*?"')
_PLACES = (
    "~",
    sys.prefix,
    f"{sys.prefix}/share",
    f"{sys.prefix}/lib",
    "/usr/share",
    "/usr/local/share",
    os.environ.get("APPDATA", "~"),
)


class _Files(NamedTuple):
    """Those of one part of speech."""

    entries: list[bytes]  # sorted lines, each a lemma and then the offsets of its senses
    data: bytes


def definition(lemma: str, pos: str, rank: int) -> str | None:
    """Of the lemma's sense that has this place, counted from 0."""
    if (folder := _wordnet()) is None:
        return None
    (index, data), key = _files(folder, pos), f"{lemma} ".encode()
    place = bisect_left(index, key)
    if place == len(index) or not index[place].startswith(key):
        return None
    _, _, count, *rest = index[place].split()
    if rank >= int(count):
        return None
    start = int(rest[rank - int(count)])
    gloss = data[start : data.find(b"\n", start)].decode().partition("|")[2]
    return _EXAMPLE.sub("", gloss).strip("; \r")


def has_definitions() -> bool:
    return _wordnet() is not None


def download_definitions(index: str | None = None) -> Path:
    """Fetch NLTK's WordNet into the first folder where NLTK looks, and return that folder."""
    from nltk.downloader import Downloader, ErrorMessage

    folder = _folders()[0]
    downloader = Downloader(index, str(folder))
    for message in downloader.incr_download("wordnet"):
        if isinstance(message, ErrorMessage):
            raise SemanticsError(
                f"cannot fetch WordNet from {downloader.url}: {message.message}; "
                "check the connection, or give --index the address of a mirror"
            )
    _wordnet.cache_clear()
    return folder


def _folders() -> list[Path]:
    chosen = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    return [Path(folder).expanduser() for folder in [*chosen, *(f"{p}/nltk_data" for p in _PLACES)]]


def _copies() -> Iterator[Folder]:
    for folder in _folders():
        yield folder / "corpora" / "wordnet"
        with suppress(OSError, zipfile.BadZipFile):
            yield zipfile.Path(folder / "corpora" / "wordnet.zip", "wordnet/")


@cache
def _wordnet() -> Folder | None:
    return next((copy for copy in _copies() if (copy / "data.noun").is_file()), None)


@cache
def _files(folder: Folder, pos: str) -> _Files:
    index, data = ((folder / f"{kind}.{_FILES[pos]}").read_bytes() for kind in ("index", "data"))
    return _Files(index.splitlines(), data)
