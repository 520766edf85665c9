"""Language identification by character n-grams."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from semantics.corpora.files import PathName, corpus_name, read_lines
from semantics.errors import InputError
from semantics.runtime.tables import COMPILED, Table
from semantics.text.identify import LanguageIdentifier, spelled, write_identifier


def load_identifier(folder: PathName) -> LanguageIdentifier:
    try:
        return LanguageIdentifier(Table(Path(folder)))
    except (OSError, ValueError, EOFError):
        raise InputError(
            f"{folder} has no language table; `semantics methods languages train` makes one"
        ) from None


@cache
def shipped_identifier() -> LanguageIdentifier:
    return load_identifier(COMPILED / "languages")


def identify_language(text: str, identifier: LanguageIdentifier | None = None) -> str:
    """An ISO 639-1 code, or `und` (undetermined) if the text has no letters.

    With an `identifier` of your own, it is one of that one's names.
    """
    if not isinstance(text, str):
        raise InputError(f"text must be a str, not {type(text).__name__}")
    scores = (identifier or shipped_identifier()).scores(text)
    if not any(scores.values()):
        return "und"
    code = max(scores, key=scores.__getitem__)
    return code if identifier else code.partition("-")[0]  # hi-Latn is Hindi


def read_languages(paths: Sequence[PathName]) -> dict[str, str]:
    """Each file's text, under the file's name."""
    texts = {corpus_name(path): " ".join("".join(read_lines(path)).split()) for path in paths}
    if len(texts) < len(paths):
        raise InputError("give each language's file a name of its own, as in en.txt and fr.txt")
    return texts


def train_language_identifier(texts: Mapping[str, str], folder: PathName) -> LanguageIdentifier:
    """Learn from a text for each language, and keep the table in `folder`."""
    if len(texts) < 2:
        raise InputError("give a text for each of two languages or more")
    if empty := [code for code, text in texts.items() if len(spelled(text)) == 1]:
        raise InputError(f"the text for {empty[0]!r} has no letters; give a page or more")
    write_identifier(texts, Table(Path(folder)))
    return load_identifier(folder)
