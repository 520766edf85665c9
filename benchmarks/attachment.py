"""Prepositional attachment on NLTK's `ppattach`: `attachment.py [test|devset]`.

The corpus gives only four heads: verb, noun, preposition, noun. They are made into a sentence
twice, with `a` and with `the` before the object. The phrase goes to the verb if the scorer's
log odds for that, averaged over the two, are positive.
"""

import sys

import numpy as np
from nltk.corpus import ppattach

import semantics

BARE = {"it", "them", "him", "her", "us", "me", "you", "that", "this", "some", "all"}


def phrase(noun: str, article: str) -> tuple[list[str], int]:
    """Its words, and the place of its head among them."""
    if noun[0].isdigit():
        return ["$", noun], 0
    if noun in ("million", "billion"):
        return ["$", "5", noun], 0
    if noun == "%":
        return ["5", noun], 1
    is_bare = noun[0].isupper() or noun in BARE or noun.endswith("s")
    return ([noun], 0) if is_bare else ([article, noun], 1)


def main(part: str = "test") -> None:
    scorer = semantics.Engine().language.parser.scorer
    to_verb, to_noun = (
        [relation.startswith(kinds) for relation in scorer.relations]
        for kinds in (("obl", "adv", "xcomp"), ("nmod", "acl"))
    )

    def odds(item, article: str) -> float:
        verb = ["is", item.verb.lower()] if item.verb.endswith("ing") else [item.verb.lower()]
        start = ["It", *verb, *phrase(item.noun1, article)[0], item.prep.lower()]
        last, head = phrase(item.noun2, "the")
        arcs = np.exp(scorer([[*start, *last, "."]]).arcs[len(start) + head]).sum(0) + 1e-9
        return np.log(arcs[to_verb].sum() / arcs[to_noun].sum())

    right = [
        (odds(item, "a") + odds(item, "the") > 0) == (item.attachment == "V")
        for item in ppattach.attachments(part)
    ]
    print(f"{np.mean(right):.1%} of {len(right):,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
