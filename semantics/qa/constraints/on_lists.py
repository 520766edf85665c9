"""Comparisons of a match with what stands beside or above it: other members, and headings."""

from collections.abc import Iterator
from itertools import permutations

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import NOUNS, Clash, Groups, comparison, headed_by, outside
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import Passage
from semantics.text import ud

_MEMBER = 8  # the most words of a list's member
_FIGURE = "NUM"
_ANOTHER = "it goes with another member of the list"


def _parts(passage: Passage, places: set[int]) -> set[str]:
    """What can make words of two members parallel: being figures or modifiers, or a marker."""
    parts = set()
    for place in places:
        word = passage.words[place]
        part = ud.AMOD if word.relation in (ud.AMOD, ud.COMPOUND) else passage.markers[place]
        parts.add(_FIGURE if word.pos == _FIGURE else part)
    return parts - {""}


def _members(passage: Passage, joiners: frozenset[str]) -> Iterator[tuple[set[int], set[int]]]:
    """The words on each side of each joiner, unless it only joins two figures: 4 and 5."""
    words = passage.words

    def joins_figures(joint: int) -> bool:
        are_alike = passage.is_date(joint - 1) == passage.is_date(joint + 1)
        return are_alike and words[joint - 1].pos == words[joint + 1].pos == _FIGURE

    joints = [w for w in range(1, len(words) - 1) if passage.lower[w] in joiners]
    joints = [joint for joint in joints if not joins_figures(joint)]
    for start, joint, end in zip([0, *joints], joints, [*joints[1:], len(words)], strict=False):
        start, end = max(start, joint - _MEMBER), min(end, joint + _MEMBER)
        yield {*range(start, joint)}, {*range(joint, end)}


def _crossed(alignment: Alignment, groups: Groups) -> set[int]:
    """The words of one of two parallel members, where a word of the question is in the other."""
    passage, shared, crossed = alignment.passage, alignment.shared, set[int]()
    told_once = {words[0] for words in map(alignment.partners, alignment.places) if len(words) == 1}
    for first, second in _members(passage, groups.words - alignment.question.lemmas):
        pairs = [
            (one, other)
            for one, other in permutations([first, second])
            if _parts(passage, other & told_once) & _parts(passage, one - shared)
        ]
        figure = max((word for word in first if passage.words[word].pos == _FIGURE), default=None)
        is_past_it = figure is not None and all(word <= figure for word in first & told_once)
        if is_past_it and second & told_once and _FIGURE in _parts(passage, second - shared):
            pairs.append((first, second))  # at 7 on weekdays and 9 at weekends
        for one, other in pairs:
            crossed |= {w for w in one if _parts(passage, {w}) & _parts(passage, other - shared)}
    return crossed - (shared - told_once)


@comparison
def pairings(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    is_paired = not alignment.lexis.lists["pairing"].isdisjoint(alignment.passage.lower)
    if is_paired or _crossed(alignment, groups) & alignment.shared:
        yield Clash(_ANOTHER)


@comparison
def paired_figures(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    passage = alignment.passage
    crossed = _crossed(alignment, groups) if alignment.question.asks != YES_OR_NO else ()
    figures = {w for w in crossed if passage.words[w].pos == _FIGURE or passage.is_date(w)}

    def opens_with_one(stretch: Stretch) -> bool:
        return not figures.isdisjoint(range(stretch.start, stretch.head + 2))

    if figures:
        yield Clash(_ANOTHER, opens_with_one)


@comparison
def paired_things(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Two members share a verb, and the question's phrase is in the second: coffee at night."""
    passage, shared = alignment.passage, alignment.shared
    is_asked = alignment.question.asks in ("thing", "person") and len(alignment.clauses) == 1
    for first, second in _members(passage, groups.words) if is_asked else ():
        verb, markers = alignment.clauses[0].word, {passage.markers[w] for w in second & shared}
        after_verb = {word for word in first if word > verb}
        is_parallel = (markers - {"", "of"}) & {passage.markers[w] for w in after_verb - shared}
        opening = passage.words[min(second) + 1 : min(second & shared, default=0)]
        has_its_own = any(word.pos in NOUNS and word.relation == ud.CONJ for word in opening)
        if verb in first and is_parallel and has_its_own and shared.isdisjoint(after_verb):
            yield Clash(_ANOTHER, headed_by(after_verb))


@comparison
def gapped_clauses(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """All of the question but its verb is in a clause that has none: and Tom the lamb."""
    passage, verbs = alignment.passage, {told.word for told in alignment.clauses}
    is_asked = alignment.question.asks in ("thing", "person") and alignment.shared > verbs
    for word in passage.words if is_asked else ():
        if word.relation == ud.ORPHAN and alignment.shared - verbs <= {*passage.extents[word.head]}:
            yield Clash(_ANOTHER, outside(passage.extents[word.head]))


@comparison
def parallels(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Two joined clauses have the verb, and one has more of the question than the other."""
    passage = alignment.passage

    def held(verb: int) -> set[int]:
        bonds = passage.arguments(verb)
        return {p for p in alignment.places if any(alignment.holds(bond, p) for bond in bonds)}

    for one, other in permutations(alignment.clauses, 2):
        if other.head in passage.conjuncts(one.head) and held(one.word) < held(other.word):
            yield Clash(_ANOTHER, alignment.in_clause_of(one))


@comparison
def labels(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The nearest heading, the lead-in or the column has one of the words; the question has not."""
    setting, asked = alignment.passage.setting, alignment.question.lemmas
    for label in filter(None, (*setting.headings[-1:], setting.lead_in, setting.column)):
        forms = alignment.lexis.forms(label)
        if signs := groups.words.intersection(forms) - asked:
            yield Clash(f"it stands under “{label}”, which has “{min(signs)}”")


@comparison
def opposite_labels(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The same, if the match rests on the label, and the question has another word of a group."""
    if alignment.in_setting:
        yield from labels(alignment, Groups([[*groups.rivals(alignment.question.lemmas)]]))
