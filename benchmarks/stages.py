"""Where the time goes: `stages.py FILE`, a sentence a line. Prints microseconds a word."""

import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from sides import WARM_UP

import semantics
from semantics.formats.records import json_line
from semantics.parsing.parser import Parser
from semantics.readings import pipeline
from semantics.text.tokens import Tokenizer

STAGES = [
    ("tokens", Tokenizer, "tokenize"),
    ("scorer", Parser, "score"),
    ("chart and rivals", Parser, "parses"),
    ("clauses", pipeline.Pipeline, "_add_drafts"),
    ("roles and restrictions", pipeline.Pipeline, "_check"),
    ("senses", pipeline, "rank_senses"),
    ("frames", pipeline, "sentences_of"),
]
spent: Counter[str] = Counter()


def timed(stage: str, function: Any) -> Any:
    def run(*arguments: Any) -> Any:
        began = time.perf_counter()
        result = function(*arguments)
        spent[stage] += time.perf_counter() - began
        return result

    return run


def main(path: str) -> None:
    text, engine = Path(path).read_text(encoding="utf-8"), semantics.Engine()
    list(engine.pipe(WARM_UP))
    for stage, owner, name in STAGES:
        setattr(owner, name, timed(stage, getattr(owner, name)))
    write, began = timed("JSON", json_line), time.perf_counter()
    for sentence in engine.stream(text, "lines"):
        write(sentence)
    spent["the rest"] = time.perf_counter() - began - sum(spent.values())
    for stage, seconds in spent.items():
        print(f"{stage:28}{1e6 * seconds / len(text.split()):6.1f}")


if __name__ == "__main__":
    main(sys.argv[1])
