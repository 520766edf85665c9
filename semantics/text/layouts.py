"""The ways in which input may be laid out, and which of them a file's name implies."""

from dataclasses import dataclass
from pathlib import PurePath

from semantics.errors import InputError, unknown

LAYOUTS = ("text", "lines", "markdown", "html", "jsonl", "csv", "conllu")
_OF_SUFFIX = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".conllu": "conllu",
}


@dataclass(frozen=True, slots=True)
class Layout:
    """How to read a text. The fields say where JSON Lines or CSV holds each text and its id."""

    name: str = "text"
    text_field: str | None = None  # by default, "text"
    id_field: str | None = None  # by default "id", or else the line's number

    def __post_init__(self) -> None:
        if self.name not in LAYOUTS:
            raise InputError(unknown("layout", self.name, LAYOUTS))
        if (self.text_field or self.id_field) and not self.has_records:
            raise InputError("--text-field and --id-field need --input jsonl or --input csv")

    @property
    def has_records(self) -> bool:
        """Whether the input holds many documents, each with an id."""
        return self.name in ("jsonl", "csv")


def layout_of(source: str | None) -> Layout:
    """The layout of a file, or of a source, that has this name."""
    suffix = PurePath((source or "").lower().removesuffix(".gz")).suffix
    return Layout(_OF_SUFFIX.get(suffix, "text"))
