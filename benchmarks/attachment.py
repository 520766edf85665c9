"""Prepositional attachment on NLTK's `ppattach`: `attachment.py [test|devset]`.

Each (verb, noun, preposition, noun) becomes a sentence, with its four heads' tags given. The
engine's best reading attaches the last noun to the verb or to the object.
"""

import sys

from nltk.corpus import ppattach

import semantics


def sentence(item) -> list[tuple[str, str]]:
    def phrase(noun: str) -> list[tuple[str, str]]:
        if noun[0].isdigit() or noun in ("million", "billion", "%"):
            return [("5", "NUM")] * noun.isalpha() + [("5", "NUM")] * (noun == "%") + [(noun, "_")]
        if noun[0].isupper():
            return [(noun, "PROPN")]
        if noun in ("it", "them", "him", "her", "us", "me", "you", "that", "this", "some", "all"):
            return [(noun, "_")]
        return [("the", "DET")] * (noun[-1] != "s") + [(noun, "NOUN")]

    is_copula = item.verb in ("is", "are", "was", "were", "be", "been", "'s", "'re")
    subject = "It" if item.verb.endswith("s") else "They"
    auxiliary = [("are", "AUX")] * item.verb.endswith("ing")
    verb = (item.verb, "AUX" if is_copula else "VERB")
    words = [(subject, "PRON"), *auxiliary, verb, *phrase(item.noun1), (item.prep, "ADP")]
    return [*words, *phrase(item.noun2), (".", "PUNCT")]


def main(part: str = "test") -> None:
    items = ppattach.attachments(part)
    blocks = [
        "# newdoc\n"
        + "".join(f"{n}\t{w}\t_\t{pos}" + "\t_" * 6 + "\n" for n, (w, pos) in enumerate(words, 1))
        for words in map(sentence, items)
    ]
    right = 0
    for item, found in zip(
        items, semantics.Engine().analyze("\n".join(blocks), "conllu"), strict=True
    ):
        said = "V" if found.best.words[-2].relation.startswith(("obl", "adv", "xcomp")) else "N"
        right += said == item.attachment
    print(f"{100 * right / len(items):.1f}% of {len(items):,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
