"""Which faults are the writer's. A wrong parse shows faults too, and those are the engine's."""

from semantics.parsing.chart_rows import UNIT
from semantics.parsing.parses import Parse
from semantics.results import Problem

SHORT = 12  # tokens; in a sentence this short, a fault is what makes the scorer unsure
SURE = 0.7  # the most that the arcs around a fault may cost, as a negative log probability

# The strain is what the arc of an ordinary word costs on average. Nine edited sentences in ten
# stay under STRAINED, and nearly all shuffled ones go over JUMBLED. Past SALAD, the strain
# alone condemns a long sentence.
STRAINED, JUMBLED, SALAD = 0.2, 0.25, 0.35
WILDCARD_STRAIN = 1.0

# The scorer is unsure of rare names, figures and symbols even where they are rightly placed.
_UNINFORMATIVE = frozenset(["PROPN", "NUM", "SYM", "X", "PUNCT"])


def reported(parse: Parse, faults: list[Problem]) -> list[Problem]:
    """The faults to show, with a `structure` problem first if the words do not fit together."""
    strain = _strain(parse)
    is_short = len(parse.words) <= SHORT
    if strain > JUMBLED and (parse.loose or (faults and not is_short)):
        return [_unplaced(parse), *faults]
    if strain > SALAD and not is_short:
        return [_unplaced(parse)]
    if is_short or strain > STRAINED:
        return faults
    return [fault for fault in faults if _is_sure(parse, fault)]


def _strain(parse: Parse) -> float:
    words = parse.words
    pairs = zip(words, parse.scores, strict=True)
    scores = [score for word, score in pairs if word.pos not in _UNINFORMATIVE]
    wildcards = sum(words[place].pos not in _UNINFORMATIVE for place in parse.loose)
    return (WILDCARD_STRAIN * wildcards - sum(scores) / UNIT) / max(len(scores), 1)


def _is_sure(parse: Parse, fault: Problem) -> bool:
    """Whether the scorer is sure of the arcs of the fault's words and of their dependents."""
    if fault.kind == "fragment":  # if there is a verb, it may well be the main one
        return all(word.pos not in ("VERB", "AUX") for word in parse.words)
    near = {word for token in fault.tokens for word in (token, *parse.children[token])}
    return near.isdisjoint(parse.loose) and -sum(parse.scores[w] for w in near) < SURE * UNIT


def _unplaced(parse: Parse) -> Problem:
    tokens = parse.loose or [min(range(len(parse.words)), key=parse.scores.__getitem__)]
    words = ", ".join(f"“{parse.words[token].word}”" for token in tokens[:5])
    return Problem("structure", f"The words do not fit together around {words}.", tuple(tokens))
