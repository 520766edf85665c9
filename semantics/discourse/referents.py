"""The things that a text talks about, and where it has mentioned them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from semantics.knowledge.fillers import Filler
from semantics.knowledge.lexemes import Lexeme
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.sentences import Segment

MODIFIERS = ud.NAME_PARTS | {ud.AMOD}
_OUTSIDE = frozenset(
    [
        *(ud.CASE, ud.MARK, *ud.COORDINATORS, ud.CONJ, ud.APPOS, *ud.NOUN_CLAUSES, ud.PARATAXIS),
        *(ud.COP, ud.AUX, ud.NSUBJ, ud.CSUBJ, ud.EXPL, ud.ADVCL, ud.ADVMOD, ud.OBL),
        *(ud.OBL_UNMARKED, ud.DISCOURSE, ud.VOCATIVE, ud.ORPHAN),
    ]
)
_CONJUNCTS = frozenset([ud.CONJ])


class Traits(NamedTuple):
    """What a pronoun has to agree with."""

    kind: str  # person, animal, organisation, time, place, thing, or empty for an unknown name
    gender: str  # m, f or empty, from a noun or a title
    plural: bool
    filler: Filler
    groups: frozenset[str]  # of the pronouns that can stand for it
    usual_gender: str = ""  # of its first name: m, f, fm or empty


class Name(NamedTuple):
    """A proper name, without its titles."""

    words: tuple[str, ...]  # in lower case
    text: str

    @property
    def fullness(self) -> tuple[bool, int]:
        """A longer name is fuller, but one in capitals is less so than any other."""
        return not self.text.isupper(), len(self.words)


@dataclass(slots=True, eq=False, weakref_slot=True)
class Referent:
    """One thing, or a group of them. The first three fields are of its first mention."""

    segment: Segment
    parse: Parse
    head: int
    known: Traits | Callable[[Lexeme], Traits]  # its traits, or how to look them up when needed
    words: set[str]  # the heads of its mentions, and their modifiers
    name: Name | None = None  # the fullest that it has been given
    members: tuple["Referent", ...] = ()
    # The last sentence that mentioned it, and the heads of those mentions.
    last_sentence: int = -1
    last_parse: Parse | None = None
    last_heads: list[int] = field(default_factory=list)
    count: int = 0  # of its mentions
    times_subject: int = 0
    times_pronoun: int = 0
    pronoun: str = ""  # the group of the last pronoun that stood for it
    is_pronoun_sure: bool = False

    @property
    def traits(self) -> Traits:
        if not isinstance(self.known, Traits):
            self.known = self.known(self.parse.words[self.head])
        return self.known

    @property
    def chain(self) -> int:
        """Its offset in the input; a group has one more than its first member's."""
        return self.segment.start + self.segment.starts[self.head] + bool(self.members)

    @property
    def text(self) -> str:
        """Its first mention."""
        return self.segment.phrase(*phrase_span(self.parse, self.head))

    @property
    def label(self) -> str:
        """What to call it: its name, or else its first mention."""
        if self.members:
            return " and ".join(member.label for member in self.members)
        return self.name.text if self.name else self.text

    @property
    def is_in_capitals(self) -> bool:
        """Whether it has been named only so, as in a headline."""
        return self.name is not None and self.name.text.isupper()

    def learn_from(self, mention: "Referent") -> None:
        """Add what a later mention says of it: a fuller name, a kind or a gender."""
        self.words |= mention.words
        traits, told = self.traits, mention.traits
        if mention.name and (self.name is None or mention.name.fullness > self.name.fullness):
            is_typed = self.name is None and traits.kind != "thing" and not traits.plural
            kind = traits.kind if is_typed else told.kind or traits.kind
            self.name, traits = mention.name, told._replace(kind=kind, filler=traits.filler)
        elif (
            not (mention.name or told.plural)
            and told.kind in ("person", "organisation")
            and told.groups <= traits.groups
        ):
            traits = traits._replace(kind=told.kind, groups=told.groups)
        if gendered := next((each for each in (self.traits, told) if each.gender), None):
            traits = traits._replace(kind="person", gender=gendered.gender, groups=gendered.groups)
        self.known = traits


class Earlier(NamedTuple):
    """A referent, and where it had last been mentioned."""

    referent: Referent
    sentences_back: int
    head: int


class Reference(NamedTuple):
    """What one phrase stands for."""

    referent: Referent
    antecedents: tuple[Earlier, ...] = ()
    alternatives: tuple[Earlier, ...] = ()
    probability: float = 1.0
    inferred: bool = False


class Choice(NamedTuple):
    """A referent that a phrase may stand for."""

    referent: Referent
    probability: float


def group_of(members: list[Referent]) -> Referent:
    """`Ann and Tom`, as one thing that `they` can stand for."""
    first = members[0]
    traits = Traits(first.traits.kind, "", True, first.traits.filler, frozenset(["plural"]))
    flat = tuple(each for member in members for each in member.members or [member])
    return Referent(first.segment, first.parse, first.head, traits, set(), members=flat)


def phrase_span(parse: Parse, head: int) -> tuple[int, int]:
    """A noun phrase without its preposition, clauses and later conjuncts."""
    return parse.span(head, _OUTSIDE) if parse.children[head] else (head, head + 1)


def apposed_to(parse: Parse, word: int) -> int:
    """The noun that an apposition renames: in `Leo and his sister Mia`, the nearer one."""
    head = parse.heads[word]
    return max([head, *(other for other in parse.dependents(head, _CONJUNCTS) if other < word)])
