"""Where the compiled tables come from, and their checksums."""

import hashlib
import json
from pathlib import Path

# By their paths under --data: what each is, and its licence.
FILES = {
    "ewt/train.conllu.gz": ("Universal Dependencies English Web Treebank", "CC BY-SA 4.0"),
    "ewt/train.up.conllu.gz": ("the same, with PropBank's labels", "CC BY-SA 4.0"),
    "atis/train.conllu.gz": ("Universal Dependencies English ATIS (its text)", "CC BY-SA 4.0"),
    "hindi/pud.conllu.gz": ("Universal Dependencies Hindi PUD", "CC BY-SA 3.0"),
    "verbnet-3.4.tar.gz": ("VerbNet 3.4", "VerbNet 3.x licence"),
    "propbank-frames.tar.gz": ("PropBank frames", "CC BY-SA 4.0"),
}
NLTK_CORPORA = {
    "wordnet": ("WordNet 3.0", "WordNet 3.0 licence"),
    "semcor": ("SemCor 3.0", "Princeton licence"),
    "masc_tagged": ("Manually Annotated Sub-Corpus (its text)", "CC BY 3.0 US"),
    "gutenberg": ("Project Gutenberg selections", "public domain"),
    "udhr2": ("Universal Declaration of Human Rights", "public domain"),
    "extended_omw": ("Extended Open Multilingual WordNet (Wiktionary)", "CC BY-SA 3.0"),
    "names": ("Names Corpus 1.3", "free with credit"),
}
MODELS = {
    "google-bert/bert-base-uncased": "Apache-2.0",
    "sentence-transformers/all-MiniLM-L6-v2": "Apache-2.0",
}


def checksums(folder: Path) -> dict[str, str]:
    paths = sorted(path for path in folder.glob("*/**/*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _sha256(path) for path in paths}


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_manifest(data: Path, output: Path) -> None:
    sources = [
        *(
            {"name": n, "licence": licence, "file": f, "sha256": _sha256(data / f)}
            for f, (n, licence) in FILES.items()
        ),
        *(
            {"name": n, "licence": licence, "nltk": corpus}
            for corpus, (n, licence) in NLTK_CORPORA.items()
        ),
        *({"name": name, "licence": licence} for name, licence in MODELS.items()),
    ]
    manifest = {"sources": sources, "tables": checksums(output)}
    (output / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
