"""The lines of a text file, or one clear message about why they cannot be read."""

import codecs
import gzip
import select
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import webencodings

from semantics.errors import InputError
from semantics.text.sentences import lines_of

MAX_LINE = 20_000_000  # characters
MAX_WHOLE = 20_000_000  # characters, in a file that is parsed whole
_CHUNK = 65_536  # bytes
_DOCUMENTS = {  # by their first bytes
    b"%PDF-": "a PDF file; export its text first, as with pdftotext",
    b"PK\x03\x04": "a Word or Excel file, or a ZIP archive; save its text as .txt, .html or .csv",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file; save its text as .txt, .html or .csv",
    b"{\\rtf": "an RTF file, as Word or TextEdit saves; save its text as .txt or .html",
    b"\x1f\x8b": "gzipped; unzip it, or give it a name that ends in .gz",
}


class TextFile:
    """`-` is standard input. Line ends are kept as they are, so that offsets stay true."""

    def __init__(self, path: str, encoding: str = "utf-8") -> None:
        self._path, self._encoding = path, encoding
        self.name = "standard input" if path == "-" else path
        _decoder(encoding)
        try:
            size = 0 if path == "-" else Path(path).stat().st_size
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        self.size = 0 if path.lower().endswith(".gz") else size  # of its text, if that is known

    def __iter__(self) -> Iterator[str]:
        try:
            with self._open() as self._bytes:
                for number, line in enumerate(_lines(self._decoded()), 1):
                    yield checked(line, f"{self.name}, line {number},", self._encoding)
        except UnicodeError:
            raise InputError(
                f"{self.name} is not {self._encoding} text; check --encoding"
            ) from None
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {self.name}: {cause}") from None

    def _open(self) -> AbstractContextManager[Any]:
        if self._path == "-":
            return nullcontext(sys.stdin.buffer)
        return (gzip.open if self._path.lower().endswith(".gz") else open)(self._path, "rb")

    def _decoded(self) -> Iterator[str]:
        first, decoder = self._bytes.read1(_CHUNK), _decoder(self._encoding)
        for signature, kind in _DOCUMENTS.items():
            if first.startswith(signature):
                raise InputError(f"{self.name} is {kind}")
        if first:
            yield from map(decoder.decode, chain([first], iter(self._read_on, b"")))
        yield decoder.decode(b"", True)

    def _read_on(self) -> bytes:
        chunk: bytes = self._bytes.read1(_CHUNK)
        return chunk

    def is_waiting(self) -> bool:
        """Whether reading on might block, as on a pipe whose writer awaits our answer."""
        if self.size or sys.platform == "win32" or self._bytes.closed or self._bytes.seekable():
            return False
        return not select.select([self._bytes], [], [], 0)[0]


def _decoder(label: str) -> Any:
    """As a browser decodes: a byte-order mark wins, and Latin-1 means Windows-1252."""
    try:
        encoding = webencodings.lookup(label) or webencodings.lookup(codecs.lookup(label).name)
        if encoding and encoding.name != "replacement":
            return webencodings.IncrementalDecoder(encoding, "surrogateescape")
        b" ".decode(label, "ignore")  # refuses a codec that is not for text
        return codecs.getincrementaldecoder(label)("surrogateescape")  # one that the web lacks
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {label!r}; try utf-8, utf-16 or cp1252") from None


def _lines(chunks: Iterator[str]) -> Iterator[str]:
    """Whole lines, each as soon as it ends. One that is over the limit is handed on unfinished."""
    held: list[str] = []
    size = 0
    for chunk in chunks:
        held.append(chunk)
        size += len(chunk)
        if "\n" in chunk or "\r" in chunk or size > MAX_LINE:
            lines = lines_of("".join(held))
            is_unfinished = not lines[-1].endswith("\n") and len(lines[-1]) <= MAX_LINE
            held = [lines.pop()] if is_unfinished else []
            size = sum(map(len, held))
            yield from lines
    yield from lines_of("".join(held))


def whole(lines: Iterable[str], kind: str) -> str:
    """The text of a layout that cannot be read a line at a time."""
    held, size = [], 0
    for line in lines:
        held.append(line)
        if (size := size + len(line)) > MAX_WHOLE:
            raise InputError(
                f"it is over the limit of {MAX_WHOLE:,} characters in {kind}; split it"
            )
    return "".join(held)


def checked(text: str, name: str, encoding: str = "utf-8") -> str:
    if len(text) > MAX_LINE:
        raise InputError(
            f"{name} is over the limit of {MAX_LINE:,} characters; break it into lines"
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        fix = "save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16"
        raise InputError(
            f"{name} is not {encoding.removesuffix('-sig').upper()} text; {fix}"
        ) from None
    if "\0" in text:
        raise InputError(
            f"{name} has a NUL byte, so it is binary, or UTF-16 that needs --encoding utf-16"
        )
    return text
