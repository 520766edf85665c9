"""What the tables are built from. Each source is pinned to a commit or a revision."""

from pathlib import Path
from typing import Any, NamedTuple

from semantics.errors import InputError


class Published(NamedTuple):
    """A file or a folder in a repository on GitHub."""

    title: str
    licence: str
    repository: str
    commit: str
    path: str

    @property
    def in_clone(self) -> str:
        return f"{self.repository.partition('/')[2]}/{self.path}"


class Pretrained(NamedTuple):
    """A model on Hugging Face."""

    licence: str
    revision: str


# Each is named for the packed copy that may stand in for a clone of its repository.
FILES = {
    "ewt/train.conllu.gz": Published(
        "Universal Dependencies English Web Treebank",
        "CC BY-SA 4.0",
        "UniversalDependencies/UD_English-EWT",
        "15d613d8",
        "en_ewt-ud-train.conllu",
    ),
    "ewt/train.up.conllu.gz": Published(
        "PropBank's labels for the English Web Treebank",
        "CC BY-SA 4.0",
        "propbank/propbank-release",
        "4abade0b",
        "data/google/ewt",
    ),
    "atis/train.conllu.gz": Published(
        "Universal Dependencies English ATIS (its text)",
        "CC BY-SA 4.0",
        "UniversalDependencies/UD_English-Atis",
        "d1b43fe1",
        "en_atis-ud-train.conllu",
    ),
    "pronouns/train.tsv.gz": Published(
        "GAP coreference corpus",
        "Apache-2.0",
        "google-research-datasets/gap-coreference",
        "83135f2",
        "gap-development.tsv",
    ),
    "hindi/pud.conllu.gz": Published(
        "Universal Dependencies Hindi PUD",
        "CC BY-SA 3.0",
        "UniversalDependencies/UD_Hindi-PUD",
        "8bc630f7",
        "hi_pud-ud-test.conllu",
    ),
    "meanings/train.txt.gz": Published(
        "Parallel Meaning Bank, gold", "ODC-BY 1.0", "RikVN/DRS_parsing", "190838f", "data"
    ),
    "verbnet-3.4.tar.gz": Published(
        "VerbNet 3.4", "VerbNet 3.x licence", "cu-clear/verbnet", "ae8e9cfd", "verbnet3.4"
    ),
    "propbank-frames.tar.gz": Published(
        "PropBank frames", "CC BY-SA 4.0", "propbank/propbank-frames", "c66e0ccf", "frames"
    ),
}
# Files in SQuAD's format, under DATA/questions. They are published by version, not by commit.
QUESTIONS = {
    "train-v2.0.json": ("SQuAD 2.0", "CC BY-SA 4.0", "https://rajpurkar.github.io/SQuAD-explorer"),
    "new_wiki_v1.0.json": (
        "SquadShifts, Wikipedia",
        "CC BY 4.0",
        "https://modestyachts.github.io/squadshifts-website",
    ),
    "reddit_v1.0.json": (
        "SquadShifts, Reddit",
        "CC BY 4.0",
        "https://modestyachts.github.io/squadshifts-website",
    ),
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
    "google-bert/bert-base-uncased": Pretrained(
        "Apache-2.0", "86b5e0934494bd15c9632b12f734a8a67f723594"
    ),
    "sentence-transformers/all-MiniLM-L6-v2": Pretrained(
        "Apache-2.0", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
    ),
    "deepset/tinyroberta-squad2": Pretrained(
        "CC BY 4.0", "12b287c9df677e28b07f0a023850dba68c997dbf"
    ),
    "dslim/bert-base-NER": Pretrained("MIT", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"),
}


def locate(data: Path, name: str) -> Path:
    """One of the FILES: in a clone of its repository under `data`, or else its packed copy."""
    source = FILES[name]
    for path in (data / source.in_clone, data / name):
        if path.exists():
            return path
    raise InputError(
        f"{data} lacks {source.in_clone}; clone https://github.com/{source.repository} "
        f"there, and check out {source.commit}"
    )


def question_files(data: Path) -> list[Path]:
    """The QUESTIONS, or else a packed copy that joins them."""
    if (packed := data / "questions" / "train.json.gz").exists():
        return [packed]
    for name, (_, _, address) in QUESTIONS.items():
        if not (data / "questions" / name).exists():
            raise InputError(f"{data} lacks questions/{name}; download it from {address}")
    return [data / "questions" / name for name in QUESTIONS]


def pretrained(kind: Any, name: str) -> Any:
    """One of the MODELS, or its tokenizer. `kind` is one of the Auto classes of transformers."""
    return kind.from_pretrained(name, revision=MODELS[name].revision)
