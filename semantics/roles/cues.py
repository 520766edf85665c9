"""The cues that a phrase's role is read from."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Protocol

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.rules import Kind, RoleRule
from semantics.knowledge.verb_entries import VerbEntry
from semantics.knowledge.verbs import Verbs
from semantics.parsing.parses import Parse
from semantics.text import ud

_BARE = frozenset(["subject", "object", "indirect_object"])
COMPLEMENTS = frozenset([*_BARE, "complement", "open_complement", "attribute"])
_BESIDE_SUBJECT = COMPLEMENTS - {"subject"}
HIDEABLE = frozenset(["position", "case", "animacy"])  # the cues that `--without` switches off


class Cues(NamedTuple):
    """Named as in a rule's `when`. A cue that is absent or switched off is empty, or None."""

    predicate: str
    relation: str
    position: str
    voice: str
    marker: str
    case: str
    animate: bool | None
    via: str
    has: frozenset[str]  # of the other positions, only those that some rule names
    precedes: bool  # its predicate
    # Only rules read the rest.
    pos: str = ""
    kinds: frozenset[Kind] = frozenset()
    word: str = ""  # only if some rule names it
    verb_form: str = ""  # middle (it cuts easily) or causative
    valency: str = ""  # of the verb, where a dictionary gives it
    agrees: bool | None = None  # with the verb, where endings show it

    @property
    def place(self) -> str:
        """The position or marker as VerbNet's frames, which are all active, would have it."""
        if self.position == "subject":
            if self.voice == "passive":
                return "object"
            return (
                "sole subject" if self.has and _BESIDE_SUBJECT.isdisjoint(self.has) else "subject"
            )
        if self.relation == ud.OBL_AGENT:
            return "subject"
        return self.marker if self.marker and self.position == "oblique" else self.position


class ReadsCues(Protocol):
    """What a language supplies for the choice of roles."""

    def __call__(self, parse: Parse, clause: Clause, fillers: list[Filler]) -> list[Cues]:
        """The cues of each of the clause's slots."""

    def rolesets(self, parse: Parse, clause: Clause) -> Collection[str]:
        """Those that a dictionary confines the predicate to, if it names any."""

    def place(self, cues: Cues, entry: VerbEntry, role: str) -> str:
        """Where an active English clause has the phrase. Restrictions name such places."""


class WordOrderCues:
    """Reads cues from the parse's relations and prepositions, as English needs."""

    def __init__(
        self,
        rules: list[RoleRule],
        verbs: Verbs,
        middle_adverbs: Collection[str] = (),
        without: Collection[str] = (),
    ) -> None:
        self._verbs, self._middle_adverbs = verbs, frozenset(middle_adverbs)
        self._named_words = frozenset(word for rule in rules for word in rule.when.get("word", ()))
        named = (rule.when.get(cue, ()) for rule in rules for cue in ("has", "lacks"))
        positions = COMPLEMENTS.union(map(str, chain.from_iterable(named)))
        self._has = lru_cache(4000)(positions.intersection)  # one set for many clauses' cues
        self._without = HIDEABLE.intersection(without)

    def __call__(self, parse: Parse, clause: Clause, fillers: list[Filler]) -> list[Cues]:
        has = self._has(tuple([slot.position for slot in clause.slots]))
        clause_cues, verb_form = [], "middle" if self._is_middle(parse, clause) else ""
        for slot, filler in zip(clause.slots, fillers, strict=True):
            word = parse.words[slot.head]
            cues = (
                clause.kind,
                slot.relation,
                slot.position,
                clause.voice,
                slot.marker,
                "" if slot.via else word.features.get("case", ""),
                filler.animate,
                slot.via or "direct",
                has,
                slot.head < clause.predicate,
                word.pos,
                filler.kinds,
                word.key if word.key in self._named_words else "",
                verb_form,
                "",
                None,
            )
            clause_cues.append(Cues._make(cues))
        if self._without:
            return [switch_off(cues, self._without) for cues in clause_cues]
        return clause_cues

    def _is_middle(self, parse: Parse, clause: Clause) -> bool:
        """A verb that needs an object has only an adverb of ease: bureaucrats bribe easily."""
        following = clause.predicate + 1
        return (
            following < len(parse.words)
            and parse.words[following].word in self._middle_adverbs
            and "none" not in (self._verbs.complements(clause.lemma) or ["none"])
        )

    def rolesets(self, parse: Parse, clause: Clause) -> Collection[str]:
        return ()

    def place(self, cues: Cues, entry: VerbEntry, role: str) -> str:
        return cues.place


def switch_off(cues: Cues, without: Collection[str]) -> Cues:
    if "position" in without:
        cues = cues._replace(has=frozenset())
        if cues.position in _BARE:
            cues = cues._replace(relation="", position="", via="", precedes=False)
    if "case" in without:
        cues = cues._replace(marker="", case="", relation=cues.relation.partition(":")[0])
    if "animacy" in without:
        cues = cues._replace(animate=None)
    return cues
