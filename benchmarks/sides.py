"""One side of the speed comparison, in a process of its own: `sides.py SIDE MODE FILE`.

In the mode `json` the peer does what `semantics analyze --lines --format json` does. In the mode
`single`, either side takes one line at a time, and prints the CPU seconds that the lines took.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

WARM_UP = ["The committee that met on Monday gave the old bridge a new name."] * 30
WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
ROLES = {"nsubj": "agent", "nsubjpass": "theme", "dobj": "theme", "dative": "recipient"}


def engine() -> Callable[[str], Any]:
    """Under default settings, with the frames read."""
    import semantics

    default = semantics.Engine()
    return lambda text: [
        reading.frames for sentence in default.analyze(text) for reading in sentence.readings[:1]
    ]


@cache
def pipeline() -> Any:
    import spacy

    return spacy.load("en_core_web_sm", exclude=["ner"])


def peers_record(doc: Any) -> dict[str, Any]:
    """spaCy's parse, a role for each core relation, and NLTK's Lesk on each content word."""
    from nltk.wsd import lesk

    forms, words, frames = [token.text for token in doc], [], []
    for token in doc:
        sense = token.pos_ in WORDNET_POS and lesk(forms, token.lemma_, WORDNET_POS[token.pos_])
        word = {"text": token.text, "lemma": token.lemma_, "pos": token.pos_, "head": token.head.i}
        words.append(word | {"relation": token.dep_, "sense": sense.name() if sense else None})
        if token.pos_ == "VERB":
            roles = {ROLES[child.dep_]: child.i for child in token.children if child.dep_ in ROLES}
            frames.append({"predicate": token.i, **roles})
    return {"text": doc.text, "words": words, "frames": frames}


def peer() -> Callable[[str], Any]:
    return lambda text: peers_record(pipeline()(text))


def main(side: str, mode: str, path: str) -> None:
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    if mode == "json":
        for doc in pipeline().pipe(lines):
            print(json.dumps(peers_record(doc)))
        return
    analyze = {"engine": engine, "peer": peer}[side]()
    for line in WARM_UP:
        analyze(line)
    began = time.process_time()
    for line in lines:
        analyze(line)
    print(time.process_time() - began)


if __name__ == "__main__":
    main(*sys.argv[1:])
