"""The tasks by name."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, NamedTuple

from semantics.corpora.files import PathName
from semantics.engine import Engine
from semantics.errors import InputError, unknown
from semantics.evaluate import (
    answers,
    constituents,
    coreference,
    dependencies,
    meanings,
    relation_scores,
    roles,
    senses,
    splitting,
    unlabelled,
)
from semantics.evaluate.jobs import Job, Selection
from semantics.evaluate.marks import Marks
from semantics.evaluate.report import Report


class Task(NamedTuple):
    """How a task is scored, and the options that it takes."""

    score: Callable[[Job], Iterable[Marks]]
    summary: str
    options: tuple[str, ...]  # the fields of a `Job` that it reads
    unit: str = "sentence"


_ENGINE = ("engine", "jobs")
_CONLLU = (*_ENGINE, "gold_tokens")
_TREES = (*_ENGINE, "model", "genres_from")
TASKS = {
    "sentences": Task(
        splitting.sentences, "sentence splitting, on CoNLL-U", ("engine",), "paragraph"
    ),
    "tags": Task(dependencies.tags, "tags, lemmas and tokens, on CoNLL-U", _CONLLU),
    "attachment": Task(dependencies.attachment, "attachment scores, on CoNLL-U", _CONLLU),
    "relations": Task(
        relation_scores.relations,
        "grammatical relations, on CoNLL-U or lists of relations",
        _CONLLU,
    ),
    "roles": Task(roles.roles, "verbs' arguments, on Universal Propositions", _CONLLU),
    "meanings": Task(meanings.meanings, "thematic roles and senses, on the Meaning Bank", _ENGINE),
    "pronouns": Task(coreference.pronouns, "pronouns' names, on GAP", _ENGINE, "text"),
    "brackets": Task(constituents.brackets, "PARSEVAL, on Penn trees", _TREES),
    "clauses": Task(constituents.clauses, "clause boundaries, on Penn trees", _TREES),
    "chunks": Task(constituents.chunks, "chunk F1, on CoNLL-2000's columns", (*_ENGINE, "model")),
    "senses": Task(senses.senses, "all words' senses, on Raganato's XML", (*_ENGINE, "key")),
    "samples": Task(
        senses.samples,
        "a sense classifier, on one word's labelled samples",
        ("model", "word", "only", "hold_out"),
        "sample",
    ),
    "questions": Task(
        answers.questions, "answers, on SQuAD's format", ("engine", "one_store"), "question"
    ),
    "coverage": Task(unlabelled.coverage, "coverage and ambiguity, on text", (*_ENGINE, "lines")),
    "languages": Task(
        unlabelled.languages, "language identification by length, on a text a language", (), "piece"
    ),
}


def evaluate(
    task: str,
    files: PathName | Iterable[PathName],
    engine: Engine | None = None,
    *,
    genres: Iterable[str] = (),
    longest: int | None = None,
    limit: int | None = None,
    **options: Any,
) -> Report:
    """Score the engine, or a saved `model`. The options are named as on the command line."""
    if task not in TASKS:
        raise InputError(unknown("task", task, TASKS))
    if wrong := [name for name in options if name not in TASKS[task].options]:
        raise InputError(unknown(f"option of {task}", wrong[0], TASKS[task].options))
    paths = [files] if isinstance(files, str | PathLike) else list(files)
    if not paths:
        raise InputError("give at least one file")
    select = Selection([genres] if isinstance(genres, str) else list(genres), longest, limit)
    report = Report(task, TASKS[task].score(Job(paths, select, engine, **options)))
    if not report.names:
        raise InputError("the files have nothing that this task scores; check their columns")
    return report
