"""PARSEVAL, as evalb has it with Collins's settings: punctuation and the root do not count."""

from itertools import accumulate

from semantics.evaluate.marks import Figures, f1, f1_in_full, percent
from semantics.methods.english import TAGS
from semantics.methods.parsing.treebank import START, Node
from semantics.methods.tagging.chunks import Span

_ROOTS = (START, "TOP", "ROOT")


def brackets_of(root: Node) -> list[Span]:
    return [(node.label, node.start, node.end) for node in root.phrases()]


def parseval(gold: Node, brackets: list[Span], tags: list[str] | None, labelled: bool) -> Figures:
    """Unless `labelled`, a span counts once, and only if it has two words or more."""
    gold_tags = [tag for _, tag in gold.tagged()]
    counts = [tag not in TAGS["punctuation"] for tag in gold_tags]
    places = list(accumulate(counts, initial=0))
    wanted, said = (
        [
            (TAGS["same_label"].get(label, label), places[start], places[end])
            for label, start, end in spans
            if label not in _ROOTS and places[start] < places[end]
        ]
        for spans in (brackets_of(gold), brackets)
    )
    bare_wanted, bare_said = ({(a, b) for _, a, b in s if b - a > 1} for s in (wanted, said))
    crossing = sum(
        any(a < start < b < end or start < a < end < b for a, b in bare_wanted)
        for start, end in ([span[1:] for span in said] if labelled else bare_said)
    )
    if labelled:
        figures = f1_in_full("labelled", wanted, said)
        figures |= {"unlabelled": f1(bare_wanted, bare_said)}
        figures |= {"exact": percent(sorted(wanted) == sorted(said))}
    else:
        figures = f1_in_full("unlabelled", bare_wanted, bare_said)
    figures |= {"crossing brackets": (crossing, 1), "no crossing": percent(not crossing)}
    if tags:
        right = sum(c and a == b for c, a, b in zip(counts, gold_tags, tags, strict=True))
        figures["tags"] = percent(right, places[-1])
    return figures
