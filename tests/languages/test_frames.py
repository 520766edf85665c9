"""The sentences in hi.txt, mr.txt and bn.txt, each with the frames that it must get."""

from pathlib import Path

import pytest


def examples():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                text, *frames = line.split(" ; ")
                yield path.stem, text, frames


def misses(sentence, frames):
    words = [token.text for token in sentence.tokens]
    for verb, _, slots in (frame.partition(": ") for frame in frames):
        own = [frame for frame in sentence.best.frames if words[frame.predicate] == verb]
        found = [(a.role, words[a.head]) for frame in own for a in frame]
        for roles, _, word in (slot.partition("=") for slot in slots.split()):
            heads = [head for role, head in found if role in roles.split("|")]
            if not own or (heads if word == "-" else word not in heads):
                yield f"{verb}: {roles}={word}, but {found}"


@pytest.mark.parametrize(("lang", "text", "frames"), list(examples()))
def test_a_sentence_gets_its_frames(analysed, lang, text, frames):
    assert list(misses(analysed(lang, text), frames)) == []


@pytest.mark.parametrize("lang", ["hi", "mr", "bn"])
def test_nearly_all_are_identified_without_being_told(engine, lang):
    texts = [text for code, text, _ in examples() if code == lang]
    wrong = [s.text for s in engine.analyze("\n".join(texts), "lines") if s.lang != lang]
    assert len(wrong) <= 1 + len(texts) // 40, wrong
