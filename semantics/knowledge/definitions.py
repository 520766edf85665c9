"""WordNet's definitions. The package ships none, so they are read from NLTK's copy, if any."""

import os
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

from semantics.errors import SemanticsError

_LOCK = threading.Lock()  # NLTK's reader seeks in files that threads would share
_PLACES = (
    "~",
    sys.prefix,
    f"{sys.prefix}/share",
    f"{sys.prefix}/lib",
    "/usr/share",
    "/usr/local/share",
    os.environ.get("APPDATA", "~"),
)


def definition(sense: str) -> str | None:
    with _LOCK:
        if (reader := _reader()) is None:
            return None
        from nltk.corpus.reader.wordnet import WordNetError

        try:
            return str(reader.synset(sense).definition())
        except WordNetError:
            return None


def has_definitions() -> bool:
    with _LOCK:
        return _reader() is not None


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
    _reader.cache_clear()
    return folder


def _folders() -> list[Path]:
    chosen = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    return [Path(folder).expanduser() for folder in [*chosen, *(f"{p}/nltk_data" for p in _PLACES)]]


@cache
def _reader() -> Any:
    """NLTK takes a second to import, so look for its data first."""
    if not any(any(folder.glob("corpora/wordnet*")) for folder in _folders()):
        return None
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except (LookupError, OSError):
        return None
    return wordnet
