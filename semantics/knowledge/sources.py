"""A rule, grammar or suite file's text, with the name that errors call it by."""

import unicodedata
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from semantics.errors import InputError
from semantics.runtime.tables import GRAMMARS, LEXICON

MAX_CHARACTERS = 2_000_000

KeyPath = tuple[str | int, ...]  # keys, and for each list of tables a place in it


@dataclass(frozen=True)
class Source:
    """A file's text. The workbench reads a rule file with some of its keys `omitted`."""

    name: str
    text: str
    omitted: frozenset[KeyPath] = field(default=frozenset(), repr=False)

    @property
    def is_built_in(self) -> bool:
        return any(Path(self.name).is_relative_to(folder) for folder in (GRAMMARS, LEXICON))

    @classmethod
    def read(cls, path: "str | PathLike[str] | Source") -> "Source":
        if isinstance(path, Source):
            return path
        try:
            with Path(path).open(encoding="utf-8-sig") as file:
                text = file.read(MAX_CHARACTERS + 1)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{path} is over the limit of {MAX_CHARACTERS:,} characters")
        return cls(str(path), unicodedata.normalize("NFC", text))
