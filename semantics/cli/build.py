"""`semantics build`."""

import logging
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_cache_path

from semantics.build.manifest import write_manifest
from semantics.build.sources import FILES, NLTK_CORPORA, locate, question_files
from semantics.errors import InputError, missing_extra
from semantics.runtime.tables import COMPILED

# Each reads those before it.
STEPS = (
    "wordnet",
    "verbs",
    "lesk",
    "scorer",
    "names",
    "preferences",
    "senses",
    "roles",
    "pronouns",
    "languages",
    "answers",
)

log = logging.getLogger("semantics.build")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--data",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="holds the sources; see docs/building.md",
    )
    add(
        "--output",
        type=Path,
        default=COMPILED,
        metavar="FOLDER",
        help="default: the built-in tables",
    )
    add(
        "--work",
        type=Path,
        default=user_cache_path("semantics") / "build",
        metavar="FOLDER",
        help="for checkpoints",
    )
    add("--step", choices=STEPS, action="append", help="run only this step; may be repeated")


def run(options: Namespace) -> None:
    import nltk

    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # the quantiser loads ONNX Runtime
    try:
        from semantics.build.steps import Build
    except ModuleNotFoundError as error:
        raise missing_extra(f"building needs {error.name}", "build") from None
    for name in FILES:
        locate(options.data, name)  # fail now, not after an hour
    question_files(options.data)
    for corpus in NLTK_CORPORA:
        try:
            getattr(nltk.corpus, corpus).ensure_loaded()
        except LookupError:
            raise InputError(
                f"NLTK's {corpus} is missing; run: python -m nltk.downloader {corpus}"
            ) from None
    log.setLevel(logging.INFO)
    build = Build(options.data, options.output, options.work)
    for step in STEPS:
        if not options.step or step in options.step:
            log.info("Building: %s.", step)
            getattr(build, step)()
    write_manifest(options.output)
