"""The cues that say how likely a referent is to be what a pronoun stands for.

A cue is a tuple of strings, and has a learned weight. A candidate's score is the sum of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from semantics.clauses.finder import Clause
from semantics.discourse.agreement import Cue
from semantics.discourse.referents import Referent
from semantics.parsing.parses import Parse
from semantics.text import ud

# A mention's part in its clause, the most prominent first.
_PARTS = ("subject", "object", "possessor", "agent", "oblique", "modifier", "other")
_PART_OF = {
    **dict.fromkeys([*ud.SUBJECTS, ud.NSUBJ_OUTER], "subject"),
    **dict.fromkeys(ud.OBJECTS, "object"),
    ud.NMOD_POSS: "possessor",
    ud.OBL_AGENT: "agent",
    ud.OBL: "oblique",
    ud.NMOD: "modifier",
}
_RANK_OF = {relation: _PARTS.index(part) for relation, part in _PART_OF.items()}
_JOINED = frozenset([ud.CONJ, ud.APPOS])
_CLAUSES = frozenset([*ud.COMPLEMENTS, *ud.NOUN_CLAUSES, ud.ADVCL, ud.PARATAXIS, ud.CSUBJ])
_LEADING = frozenset([ud.CASE, ud.CC])
_FUNCTION_WORDS = frozenset(["ADP", "CCONJ", "SCONJ", "PUNCT"])
_DETERMINERS = frozenset([ud.DET, ud.NMOD_POSS])
_ADJACENT = 3  # words
_SMALL = tuple("0123456789")  # so that no number has to be made into a string


class Site:
    """Where a pronoun, or a description that is ranked like one, stands in its sentence."""

    def __init__(self, parse: Parse, clauses: Sequence[Clause], head: int, sentence: int) -> None:
        self.parse, self.head, self.sentence = parse, head, sentence
        self.part, self.place = _standing(parse, head)
        self.governor = parse.words[parse.heads[head]].key
        self.ahead: list[Referent] = []  # the later subjects that it may look ahead to
        self.later: list[Referent] = []  # all who are named later in the sentence
        self.topic: Referent | None = None
        self.above: dict[int, _Ascent] = {}  # for each word above it
        self.local: list[int] = []  # the subjects of its clause, stated or understood
        word, crossed = head, 0
        while (above := parse.heads[word]) >= 0:
            relation = parse.relations[word]
            crossed += relation in _CLAUSES or (relation == ud.CONJ and _has_subject(parse, word))
            self.above[above] = _Ascent(relation, _SMALL[min(crossed, 2)])
            word = above
        by_head = {clause.head: clause for clause in clauses if clause.kind != "noun"}
        if clause := next((by_head[word] for word in self.above if word in by_head), None):
            self.local = [slot.head for slot in clause.slots if slot.position == "subject"]


class _Ascent(NamedTuple):
    """How a word is reached from a pronoun below it."""

    relation: str  # of the last step
    clauses: str  # how many were left on the way


def salience(referent: Referent, site: Site) -> list[Cue]:
    """The cues that hold whichever pronoun stands there."""
    parse, heads, part = referent.last_parse, referent.last_heads, site.part
    assert parse is not None
    head = heads[0] if len(heads) == 1 else _most_prominent(parse, heads)
    back = _SMALL[min(site.sentence - referent.last_sentence, 3)]
    role, place = _standing(parse, head)
    form = _form(referent, parse, head)
    cues: list[Cue] = [
        ("back", back, role, part),
        ("place", back, place),
        ("form", form, role),
        ("form back", form, back),
        ("mentions", _SMALL[min(referent.count, 5)], back),
        ("as subject", _SMALL[min(referent.times_subject, 3)], role),
        ("as pronoun", _SMALL[min(referent.times_pronoun, 3)], back),
        ("kind", referent.traits.kind, _sort(referent)),
        ("kind for", referent.traits.kind, "named" if referent.name else form, part),
        ("after the word", _lead(parse, head), "here" if back == "0" else "before"),
    ]
    if referent is site.topic:
        cues.append(("topic", back, role))
    if referent in site.ahead:
        cues += [("ahead", part, "known" if referent.count else "new"), ("ahead", site.place)]
    elif referent in site.later:
        cues.append(("named later", part))
    if parse.words[parse.heads[head]].key == site.governor:
        cues.append(("same governor", "parallel" if role == part else "other"))
    if back != "0":
        cues.append(("late", back, _SMALL[min((len(parse.words) - heads[-1]) // 8, 3)], role))
        cues.append(("from", site.place, role, "near" if back == "1" else "far"))
    elif heads[-1] < site.head:
        cues += _within_sentence(site, heads, head, role)
    return cues


def _within_sentence(site: Site, heads: list[int], prominent: int, role: str) -> list[Cue]:
    last, part = heads[-1], site.part
    cues: list[Cue] = [("distance", _SMALL[min((site.head - last).bit_length(), 6)], part)]
    cues += _path(site, prominent, role)
    if last != prominent:
        cues += _path(site, last, _standing(site.parse, last).part)
    if site.head - last <= _ADJACENT:
        cues.append(("just before", site.parse.words[site.head - 1].word, part))
    if not set(heads).isdisjoint(site.local):
        cues += [("local subject", site.place), ("local subject", part, site.governor)]
    return cues


def agreement(referent: Referent, site: Site, group: str, rank: int) -> list[Cue]:
    """The cues that say how well a pronoun of that group suits it.

    `rank` counts the later referents that agree too.
    """
    traits, name = referent.traits, referent.name
    number = "plural" if traits.plural else "singular"
    cues: list[Cue] = [
        ("after", group, referent.pronoun),
        ("rank", _SMALL[min(rank, 4)], site.part),
    ]
    if referent.members:
        cues.append(("group", group, traits.kind))
    elif name:
        length = "full" if len(name.words) > 1 else "single"
        gender = traits.gender.upper() or traits.usual_gender
        cues += [("name", group, traits.kind, number), ("gender", group, gender, length)]
        if traits.kind in ("person", "") and len(gender) != 1:
            cues.append(("ending", group, name.words[0][-1], length))
    else:
        cues.append(("noun", group, traits.kind, number, traits.gender))
        cues.append(("word", group, traits.filler.lemma))
    return cues


def no_antecedent(site: Site, group: str) -> list[Cue]:
    """The cues that say that the pronoun stands for nothing that was mentioned."""
    parse, governor = site.parse, site.parse.heads[site.head]
    has_clause = parse.child(governor, _CLAUSES) is not None
    shape = (
        f"{parse.words[governor].pos} with a clause" if has_clause else parse.words[governor].pos
    )
    return [
        ("nothing", group, site.part, _SMALL[min(site.sentence, 2)]),
        ("nothing by", group, site.part, shape),
    ]


class _Standing(NamedTuple):
    """A mention's part, and the same with what it is a part of."""

    part: str
    place: str


def _standing(parse: Parse, head: int) -> _Standing:
    relations, joined = parse.relations, ""
    while relations[head] in _JOINED:
        joined, head = joined or relations[head], parse.heads[head]
    relation = relations[head]
    part = _PART_OF.get(relation, "other")
    within = relations[parse.heads[head]] if relation != ud.ROOT else ""
    if joined == ud.CONJ:
        return _Standing(part if part != "subject" else "object", f"conjunct of {part}")
    return _Standing(part, f"{part if part != 'other' else relation} in {within}")


def _most_prominent(parse: Parse, heads: list[int]) -> int:
    return min(heads, key=lambda head: _RANK_OF.get(parse.relations[head], len(_PARTS)))


def _has_subject(parse: Parse, head: int) -> bool:
    return parse.child(head, ud.SUBJECTS) is not None


def _sort(referent: Referent) -> str:
    if referent.name:
        return "named"
    is_pronoun = referent.parse.words[referent.head].pos == "PRON"
    return "never named" if is_pronoun else referent.traits.filler.supersense


def _lead(parse: Parse, head: int) -> str:
    """The preposition, conjunction or mark that comes before the phrase."""
    children = parse.children[head]
    first = min(head, children[0]) if children else head
    if first and parse.relations[first] not in _LEADING:
        first -= 1
    word = parse.words[first]
    return word.word if word.pos in _FUNCTION_WORDS else ""


def _form(referent: Referent, parse: Parse, head: int) -> str:
    word = parse.words[head]
    if referent.members and word.pos != "PRON":
        return "joined" if referent.count else "apart"
    if word.pos == "PROPN":
        is_full = parse.child(head, ud.NAME_PARTS) is not None
        return "full name" if is_full else "name"
    if word.pos == "PRON":
        return "pronoun"
    if referent.name:
        return "description"
    determiner = parse.child(head, _DETERMINERS)
    if determiner is None:
        return "bare"
    return parse.words[determiner].key if parse.relations[determiner] == ud.DET else "owned"


def _path(site: Site, head: int, role: str) -> list[Cue]:
    """How the tree leads from a mention to a pronoun in its sentence."""
    parse, word, steps, relation = site.parse, head, 0, "itself"
    while word not in site.above and parse.heads[word] >= 0:
        relation, word, steps = parse.relations[word], parse.heads[word], steps + 1
    down, clauses = site.above.get(word, ("", ""))
    depth = _SMALL[min(steps, 3)]
    return [
        ("path", relation, depth, down),
        ("depth", role, depth, clauses, site.part),
    ]
