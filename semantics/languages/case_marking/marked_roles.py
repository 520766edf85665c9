"""The cues to a role in a language that marks it by case, animacy and agreement."""

from collections.abc import Collection

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.verb_entries import VerbEntry
from semantics.languages.case_marking.linked_words import NOMINAL, agrees, valency_of
from semantics.languages.case_marking.marked_clauses import MarkedClauses, chain_marks
from semantics.languages.case_marking.paradigms import Markers
from semantics.parsing.parses import Parse
from semantics.roles.cues import HIDEABLE, Cues, WordOrderCues, switch_off

UNMARKED = "nominative"
_NOMINAL_POSITIONS = ("subject", "object", "indirect_object", "oblique")
_OWN = ("", "relative", "light verb")  # by any other way, a phrase's case is another verb's


class CaseCues:
    """Adds case, the verb's valency and agreement to the cues that the parse gives."""

    def __init__(
        self,
        parsed_cues: WordOrderCues,
        clauses: MarkedClauses,
        markers: Markers,
        causative_endings: Collection[str],
        without: Collection[str],
    ) -> None:
        self._parsed_cues, self._clauses, self._markers = parsed_cues, clauses, markers
        self._causative_endings = tuple(causative_endings)
        self._without = HIDEABLE.intersection(without)

    def __call__(self, parse: Parse, clause: Clause, fillers: list[Filler]) -> list[Cues]:
        chain = chain_marks(parse, clause.head)
        endings = frozenset[str]().union(*chain[clause.head != clause.predicate :])
        is_infinitive = "infinitive" in chain[0] and len(chain) > 1
        obliged = "obligation" in endings or (is_infinitive and "obliging" in chain[1])
        verb = self._clauses.predicate(parse, clause)
        valency = "obligation" if obliged else valency_of(verb.features["marks"])
        verb_form = "causative" if verb.lemma.endswith(self._causative_endings) else ""
        clause_cues = []
        for slot, cues in zip(clause.slots, self._parsed_cues(parse, clause, fillers), strict=True):
            case = self._markers.case_of(slot.marker)
            is_noun = slot.position == "open_complement" and cues.pos in NOMINAL
            if (is_noun or slot.position in _NOMINAL_POSITIONS) and slot.via in _OWN:
                case = case or UNMARKED
            agreement = agrees(parse.words[slot.head], endings) if case == UNMARKED else None
            clause_cues.append(
                cues._replace(case=case, valency=valency, agrees=agreement, verb_form=verb_form)
            )
        if "case" in self._without:
            clause_cues = _by_order(clause_cues, clause)
        return [switch_off(cues, self._without - {"case"}) for cues in clause_cues]

    def rolesets(self, parse: Parse, clause: Clause) -> Collection[str]:
        return tuple(self._clauses.predicate(parse, clause).features["rolesets"])

    def place(self, cues: Cues, entry: VerbEntry, role: str) -> str:
        """English's subject has the entry's first label, and its object the first after ARG0."""
        subject = next(iter(entry.roles.values()), "")
        undergoer = next((name for label, name in entry.roles.items() if label != "ARG0"), "")
        return "subject" if role == subject else "object" if role == undergoer else "oblique"


def _by_order(clause_cues: list[Cues], clause: Clause) -> list[Cues]:
    """Hide markers, and the relations parsed from them: the subject is first, the object last."""
    nouns = sorted(
        (slot.head, place)
        for place, slot in enumerate(clause.slots)
        if clause_cues[place].case and slot.position in _NOMINAL_POSITIONS and slot.follows < 0
    )
    hidden = [cues._replace(marker="", case="") for cues in clause_cues]
    for rank, (_, place) in enumerate(nouns):
        position = "subject" if rank == 0 else "object" if rank == len(nouns) - 1 else "oblique"
        hidden[place] = hidden[place]._replace(case=UNMARKED, position=position, relation="")
    return hidden
