"""Where the compiled tables come from, and their checksums."""

import hashlib
import json
from pathlib import Path

from semantics.build.sources import FILES, MODELS, NLTK_CORPORA, QUESTIONS


def checksums(folder: Path) -> dict[str, str]:
    paths = sorted(path for path in folder.glob("*/**/*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _sha256(path) for path in paths}


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_manifest(output: Path) -> None:
    sources = [source._asdict() for source in FILES.values()]
    for name, (title, licence, address) in QUESTIONS.items():
        sources.append({"title": title, "licence": licence, "address": address, "path": name})
    for corpus, (title, licence) in NLTK_CORPORA.items():
        sources.append({"title": title, "licence": licence, "nltk": corpus})
    for name, model in MODELS.items():
        sources.append({"title": name, **model._asdict()})
    manifest = {"sources": sources, "tables": checksums(output)}
    (output / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
