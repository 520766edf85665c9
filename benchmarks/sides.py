"""One side of the speed comparison, in a process of its own: `sides.py SIDE MODE FILE`.

Prints the CPU seconds that the file's lines took, after a warm-up on other text.
"""

import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

WARM_UP = ["The committee that met on Monday gave the old bridge a new name."] * 30
Side = tuple[Callable[[str], Any], Callable[[Iterable[str]], Iterable[Any]]]


def engine() -> Side:
    """Parse, roles, restrictions and senses, under default settings."""
    import semantics

    default = semantics.Engine()
    return default.analyze, default.pipe


def peer() -> Side:
    """spaCy's small model without NER, and NLTK's Lesk on each content word."""
    import spacy
    from nltk.wsd import lesk

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    parts = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

    def senses(doc: Any) -> list[Any]:
        words = [token.text for token in doc]
        return [lesk(words, t.lemma_, parts[t.pos_]) for t in doc if t.pos_ in parts]

    return lambda text: senses(nlp(text)), lambda texts: map(senses, nlp.pipe(texts))


def main(side: str, mode: str, path: str) -> None:
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    one, many = {"engine": engine, "peer": peer}[side]()
    if mode != "start":
        list(many(WARM_UP))
    began = time.process_time()
    for _ in many(lines) if mode == "batch" else map(one, lines):
        pass
    print(time.process_time() - began)


if __name__ == "__main__":
    main(*sys.argv[1:])
