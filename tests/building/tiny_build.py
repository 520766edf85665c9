"""`tiny_build.py [OPTION...]`: write the made-up sources here, and run `semantics build` on them.

It is a process of its own because NLTK keeps the first corpora that it loads.
"""

import sys
from importlib import import_module
from pathlib import Path

import nltk
from made_up_models import write_models
from made_up_sources import MadeUpSources

from semantics.cli import main

# Under semantics.build: what makes training short.
SHORTER = {
    "steps": {"SCORER_EPOCHS": 3, "GENERATED_SENTENCES": 200},
    "frames.step": {"EPOCHS": 1, "FIRST_EPOCHS": 1},
    "answers.reading_teacher": {"STUDIED": 40},
    "answers.study_texts": {"ASKED_ABOUT": 20},
    "neural.teacher": {"EPOCHS": 1},
    "neural.distil": {"SAMPLES": 50},
    "neural.slot_guesses": {"VERBS": 40, "VERBS_WITH_PREPOSITIONS": 10, "ADJECTIVES": 10},
    "neural.sense_space": {"EPOCHS": 1},
    "neural.name_student": {"EPOCHS": 1},
    "neural.small": {"EPOCHS": 1, "COPIES": 1},
}

if __name__ == "__main__":
    sources = MadeUpSources()
    sources.write_clones(Path("data"))
    sources.write_nltk_data(Path("nltk_data", "corpora"))
    write_models(Path(), sources.texts)
    nltk.data.path[:] = [str(Path("nltk_data").resolve())]
    for name, values in SHORTER.items():
        module = import_module(f"semantics.build.{name}")
        for constant, value in values.items():
            assert hasattr(module, constant), constant
            setattr(module, constant, value)
    folders = ["--data", "data", "--output", "tables", "--work", "work"]
    sys.exit(main(["build", *folders, *sys.argv[1:]]))
