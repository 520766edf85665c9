"""The Parallel Meaning Bank's clause format, read for its verbs' roles and its words' senses.

A file has a block of clauses for each text, such as `b1 Agent e1 x1 % saw [4...7]`. The offsets
count characters of the text, which is on one line of a second file, named NAME.raw.
"""

import re
from collections.abc import Iterator
from os import fspath
from pathlib import Path
from typing import NamedTuple

from semantics.corpora.files import PathName, blocks, read_lines
from semantics.errors import InputError

Span = tuple[int, int]  # characters of the text, end exclusive

_TOKEN = re.compile(r"(\S+) \[(\d+)\.\.\.(\d+)\]")
_SENSE = re.compile(r'"([nvar])\.(\d\d)"')
# Releases before 4.0 write these participants as constants, with no clause for their word.
_CONSTANTS = {'"speaker"': ("i", "me", "we", "us"), '"hearer"': ("you",)}
# The Meaning Bank follows an older VerbNet, which had one name for each of these sets of roles.
_OUR_NAMES = {
    "source": ("source", "initial_location", "initial_state"),
    "path": ("path", "trajectory"),
    "causer": ("causer", "cause"),
    "destination": ("destination", "goal"),
    "theme": ("theme", "eventuality"),
    "topic": ("topic", "eventuality"),
    "value": ("value", "extent"),
    "duration": ("duration", "time", "extent"),
    "start": ("time",),
    "finish": ("time",),
}


class Participant(NamedTuple):
    """A phrase that fills a role of a verb."""

    verb: Span
    role: str  # in lower case, with underscores: co_agent
    filler: Span  # of the word that names it


class Sense(NamedTuple):
    """A word with the WordNet 3.0 sense that it was given."""

    span: Span
    lemma: str
    pos: str
    synset: str  # named after this lemma, as in peel.v.01


class Meaning(NamedTuple):
    """One text and its annotation."""

    text: str
    roles: list[Participant]
    senses: list[Sense]  # also those that a name, a pronoun or a tense implies: male.n.02 for Tom


class _Clause(NamedTuple):
    """One line of the clause format."""

    operator: str
    first: str
    second: str
    span: Span | None  # of the first word that it comes from


def our_names(role: str) -> tuple[str, ...]:
    """The engine's roles that the Meaning Bank's stands for."""
    return _OUR_NAMES.get(role, (role,))


def read_meaning_bank(path: PathName) -> list[Meaning]:
    """`path` names the clauses: dev.txt, beside dev.txt.raw; or both with .gz."""
    name = fspath(path)
    raw = f"{name[:-3]}.raw.gz" if name.endswith(".gz") else f"{name}.raw"
    meanings = [[line for _, line in block] for block in blocks(read_lines(name))]
    texts = [line.rstrip("\r\n") for line in read_lines(raw) if line.strip()]
    if len(texts) != len(meanings):
        raise InputError(f"{name} has {len(meanings)} meanings, but {raw} has {len(texts)} texts")
    return list(map(_meaning, texts, meanings))


def training_meanings(folder: Path) -> list[Meaning]:
    """From the releases in a folder: the gold texts of older ones that 4.0.0 does not test on."""

    def read(release: str, *parts: str) -> list[Meaning]:
        paths = (folder / f"pmb-{release}" / "gold" / f"{part}.txt" for part in parts)
        return [meaning for path in paths for meaning in read_meaning_bank(path)]

    tested = {meaning.text for meaning in read("4.0.0", "dev", "test", "eval")}
    older = [*read("2.2.0", "dev", "test"), *read("3.0.0", "dev", "test")]
    return list({m.text: m for m in older if m.text not in tested}.values())


def _meaning(text: str, lines: list[str]) -> Meaning:
    clauses = list(_clauses(lines))
    senses, spans, verbs = [], _constants(lines), {}
    for lemma, sense, referent, span in clauses:
        if span and (match := _SENSE.fullmatch(sense)):
            pos, rank = match.groups()
            senses.append(Sense(span, lemma, pos, f"{lemma}.{pos}.{rank}"))
            spans.setdefault(referent, span)
            if pos == "v" and lemma != "be":
                verbs[referent] = span
    roles = [
        Participant(verbs[event], role.lower().replace("-", "_"), spans[filler])
        for role, event, filler, _ in clauses
        if role.istitle() and role != "Time" and event in verbs and filler in spans
        if spans[filler] != verbs[event]
    ]
    return Meaning(text, roles, senses)


def _clauses(lines: list[str]) -> Iterator[_Clause]:
    for line in lines:
        clause, _, comment = line.partition("% ")
        if len(fields := clause.split()) == 4 and not line.startswith("%"):
            _, operator, first, second = fields
            token = _TOKEN.search(comment)
            yield _Clause(operator, first, second, token and (int(token[2]), int(token[3])))


def _constants(lines: list[str]) -> dict[str, Span]:
    """The word for the speaker and for the hearer, where only one word can be meant."""
    tokens = {token for line in lines for token in _TOKEN.findall(line)}
    spans = {}
    for constant, pronouns in _CONSTANTS.items():
        uses = [(int(start), int(end)) for form, start, end in tokens if form.lower() in pronouns]
        if len(uses) == 1:
            spans[constant] = uses[0]
    return spans
