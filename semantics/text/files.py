"""The lines of a text file, or one clear message about why they cannot be read."""

import gzip
import io
import select
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from semantics.errors import InputError

MAX_LINE = 20_000_000  # characters


class TextFile:
    """`-` is standard input. Line ends are kept as they are, so that offsets stay true."""

    def __init__(self, path: str, encoding: str = "utf-8-sig") -> None:
        self._path, self._encoding = path, encoding
        self.name = "standard input" if path == "-" else path
        try:
            io.TextIOWrapper(io.BytesIO(), encoding)
        except LookupError:
            raise InputError(
                f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252"
            ) from None
        try:
            size = 0 if path == "-" else Path(path).stat().st_size
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        self.size = 0 if path.lower().endswith(".gz") else size  # of its text, if that is known

    def __iter__(self) -> Iterator[str]:
        try:
            self._bytes = self._open()
            with io.TextIOWrapper(self._bytes, self._encoding, "surrogateescape", "") as text:
                for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                    yield checked(line, f"{self.name}, line {number},", self._encoding)
        except UnicodeError:
            raise InputError(
                f"{self.name} is not {self._encoding} text; check --encoding"
            ) from None
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {self.name}: {cause}") from None

    def _open(self) -> Any:
        if self._path == "-":
            return sys.stdin.buffer
        return (gzip.open if self._path.lower().endswith(".gz") else open)(self._path, "rb")

    def is_waiting(self) -> bool:
        """Whether reading on might block, as on a pipe whose writer awaits our answer."""
        if self.size or sys.platform == "win32" or self._bytes.closed or self._bytes.seekable():
            return False
        return not select.select([self._bytes], [], [], 0)[0]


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
