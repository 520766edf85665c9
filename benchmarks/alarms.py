"""How strict the engine is: `alarms.py FILE`, a sentence a line.

The share of verb frames that have a violation, and how many sentences of 11-20 words are still
complete, or grammatical, with their words shuffled.
"""

import random
import sys
from collections import Counter
from pathlib import Path

import semantics


def main(path: str) -> None:
    engine, rng = semantics.Engine(lang="en"), random.Random(0)
    sentences = list(engine.stream(Path(path).read_text(encoding="utf-8").splitlines(), "lines"))
    frames = [f for s in sentences for r in s.readings[:1] for f in r.frames if f.kind == "verb"]
    kinds = Counter(frame.violations[0].kind for frame in frames if frame.violations)
    print(f"flagged: {kinds.total() / len(frames):.1%} of {len(frames):,} frames; {dict(kinds)}")
    chosen = [words for s in sentences if 11 <= len(words := s.text.split()) <= 20]
    for name, lines in (
        ("as written", [" ".join(words) for words in chosen]),
        ("shuffled", [" ".join(rng.sample(words, len(words))) for words in chosen]),
    ):
        analysed = list(engine.stream(lines, "lines"))
        complete = sum(sentence.complete for sentence in analysed) / len(analysed)
        grammatical = sum(sentence.grammatical for sentence in analysed) / len(analysed)
        print(f"{name}: {complete:.1%} complete, {grammatical:.1%} grammatical")


if __name__ == "__main__":
    main(sys.argv[1])
