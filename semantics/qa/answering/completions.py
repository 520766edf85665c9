"""The stretch that the ranker chose, with what it would mislead without."""

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.store.passages import SUBJECT, Passage
from semantics.text import ud


def completed(alignment: Alignment, stretch: Stretch) -> Stretch:
    for step in (
        _named,
        _owner,
        _without_its_ending,
        _paired if _is_paired(alignment) else _coordinated,
        _with_its_subject,
        _with_its_number,
        _with_its_marker,
    ):
        stretch = step(alignment, stretch) or stretch
    return stretch


def _noun_phrase(passage: Passage, head: int) -> Stretch:
    words = passage.noun_phrase(head)
    return Stretch(words.start, words.stop, head)


def _named(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """In `Ann is a doctor who lives in Leeds`, the one who lives there is Ann."""
    passage, question, noun = alignment.passage, alignment.question, stretch.head
    sought = [] if question.focus is None else alignment.partners(question.focus)
    if passage.phrase_head(noun) in sought:
        noun = passage.phrase_head(noun)
    is_described = any(passage.words[told.head].head == noun for told in alignment.clauses)
    is_which = question.asks == "thing" and question.focus in question.phrase and not question.sort
    if not (is_described and (question.asks == "person" or is_which)):
        return None
    copulas = (p for p in passage.predicates if p.kind == "copula" and p.head == noun)
    for bond in (b for p in copulas if not p.negated for b in passage.arguments(p.word, SUBJECT)):
        is_name = passage.words[bond.word].pos == "PROPN" != passage.words[noun].pos
        if is_name and alignment.shared.isdisjoint(range(bond.start, bond.end)):
            return _noun_phrase(passage, bond.word)
    return None


def _owner(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """`Whose car?` is answered by `Ann`, not by `Ann's car`."""
    owners = alignment.passage.dependents(stretch.head, ud.NMOD_POSS)
    if alignment.question.asks == "owner" and stretch.head in alignment.shared and owners:
        return _noun_phrase(alignment.passage, owners[0])
    return None


def _without_its_ending(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """`Who invented it?` is answered by `Ann`, though the text has `Ann's invention`."""
    is_possessive = alignment.passage.words[stretch.end - 1].tag == "POS"
    if is_possessive and alignment.question.asks == "person" and stretch.head < stretch.end - 1:
        return stretch._replace(end=stretch.end - 1)
    return None


def _is_paired(alignment: Alignment) -> bool:
    """Whether it says `respectively`, and the question seeks one thing."""
    question, signs = alignment.question, alignment.lexis.lists["pairing"]
    is_plural = question.focus is not None and question.passage.words[question.focus].tag == "NNS"
    return not (is_plural or signs.isdisjoint(alignment.passage.lower))


def _paired(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """With `respectively`, the member of a list that goes with the one that is asked about."""
    passage, members = alignment.passage, alignment.passage.conjuncts(stretch.head)
    for word in map(passage.phrase_head, alignment.shared):
        others = passage.conjuncts(word)
        if len(others) == len(members) > 1 == len(alignment.shared.intersection(others)):
            return _noun_phrase(passage, members[others.index(word)])
    return None


def _coordinated(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """All that fill the gap together."""
    passage, members = alignment.passage, alignment.passage.conjuncts(stretch.head)
    fillers = {word for word in members if any(map(alignment.fills_gap, passage.bonds_of[word]))}
    is_joined = passage.joiners(stretch.head) & alignment.lexis.lists["joining"]
    if not is_joined or fillers != set(members) or any(map(passage.subjects, members)):
        return None
    start = min(stretch.start, passage.noun_phrase(members[0]).start)
    end = stretch.end if members[-1] < stretch.end else passage.extents[members[-1]].stop
    is_new = alignment.shared.isdisjoint(range(start, end))
    return Stretch(start, end, members[0]) if is_new else None


def _with_its_subject(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """A reason is a whole clause: `the road was closed`, not `closed`."""
    passage = alignment.passage
    subjects = passage.subjects(stretch.head)
    if alignment.question.asks != "reason" or not subjects:
        return None
    return stretch._replace(start=min(stretch.start, passage.extents[subjects[0]].start))


def _with_its_number(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """`3 May` is not `May`, nor `50 GB` just `GB`, unless the question says which month or unit."""
    passage, question = alignment.passage, alignment.question
    if question.asks == "thing" and question.focus in question.phrase:
        return None
    start = stretch.start
    if (value := passage.value_at.get(start)) and passage.is_date(start):
        start = value.start
    elif start - 1 in passage.dependents(stretch.head, ud.NUMMOD):
        start = passage.extents[start - 1].start
    is_new = alignment.shared.isdisjoint(range(start, stretch.start))
    return stretch._replace(start=start) if is_new or question.asks == "amount" else None


def _with_its_marker(alignment: Alignment, stretch: Stretch) -> Stretch | None:
    """`Near Oslo` is not `Oslo`, and `before May` is not `May`. A condition is given whole."""
    passage, question = alignment.passage, alignment.question
    if question.asks == "time" and passage.markers[stretch.head] == "if":
        condition = passage.extents[stretch.head]
        return Stretch(condition.start, condition.stop, stretch.head)
    before = passage.lower[stretch.start - 1] if stretch.start else ""
    is_telling = before in alignment.lexis.lists["telling"] and before not in question.lemmas
    is_a_setting = question.asks in ("place", "time")
    return stretch._replace(start=stretch.start - 1) if is_telling and is_a_setting else None
