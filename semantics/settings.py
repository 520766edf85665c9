"""An engine's options. They hold the text of users' files, so a worker can rebuild the engine."""

from dataclasses import dataclass
from pathlib import Path

from semantics.errors import InputError, unknown
from semantics.knowledge.inventory import CUES
from semantics.knowledge.sources import Source
from semantics.runtime.tables import COMPILED, LEXICON

ENGLISH = "en"
PARSERS = ("chart", "earley")
LESK_FORMS = ("original", "simplified", "extended")
MOST_READINGS = 1000


def languages() -> list[str]:
    """English, and each language that has a dictionary of its own."""
    return sorted({ENGLISH, *(path.parent.name for path in LEXICON.glob("*/words.toml"))})


@dataclass(frozen=True)
class Settings:
    """The options of `Engine`, checked."""

    rules: tuple[Source, ...] = ()
    grammars: tuple[Source, ...] = ()
    without: frozenset[str] = frozenset()
    lang: str = "auto"
    readings: int | None = None
    parser: str = "chart"
    lesk: str = "extended"
    tables: Path | None = None

    def __post_init__(self) -> None:
        choices = [("parser", self.parser, PARSERS), ("form of Lesk", self.lesk, LESK_FORMS)]
        for kind, name, valid in [
            *choices,
            ("language", self.lang, ["auto", *languages()]),
            *(("cue", cue, CUES) for cue in sorted(self.without)),
        ]:
            if name not in valid:
                raise InputError(unknown(kind, name, valid))
        if self.readings is not None and not 1 <= self.readings <= MOST_READINGS:
            raise InputError(f"readings must be from 1 to {MOST_READINGS}, not {self.readings}")
        if self.tables and not (self.tables / "wordnet").is_dir():
            raise InputError(f"{self.tables} has no compiled tables; `semantics build` makes them")
        if self.tables and not (self.tables / "wordnet" / "wholes.npy").exists():
            raise InputError(
                f"the tables in {self.tables} are from an earlier release; "
                "make them again with `semantics build`"
            )

    @property
    def home(self) -> str:
        """The language that a user's file is for, unless it names another."""
        return ENGLISH if self.lang == "auto" else self.lang

    @property
    def compiled(self) -> Path:
        return self.tables or COMPILED
