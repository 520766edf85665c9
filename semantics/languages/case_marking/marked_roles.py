"""Roles from case, animacy and agreement, by the weights that the rules themselves carry."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.inventory import ADJUNCT_LABELS, CORE_LABELS, LABELS
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.rules import RoleRule, RuleSet
from semantics.knowledge.verbs import UNKNOWN, VerbEntry, Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.languages.case_marking.linked_words import NOMINAL, agrees, valency_of
from semantics.languages.case_marking.marked_clauses import MarkedClauses, chain_marks
from semantics.languages.case_marking.paradigms import Markers
from semantics.parsing.parses import Parse
from semantics.roles.cues import Cues, read_cues, switch_off
from semantics.roles.labeller import Candidates, Labeller
from semantics.roles.network import KEPT
from semantics.roles.proposals import (
    EXCLUDED,
    NO_ROLE,
    USUAL_LABEL,
    Core,
    Option,
    Proposals,
    Proposer,
    stand_ins_of,
    weights_of,
)
from semantics.runtime.tables import Array

UNMARKED = "nominative"
_NOMINAL_POSITIONS = ("subject", "object", "indirect_object", "oblique")
_OWN = ("", "relative", "light verb")  # by any other way, a phrase's case is another verb's
_OTHER_LABELS = 1 - np.eye(len(LABELS), len(CORE_LABELS))
_ROUNDS = 8


class SummingProposer(Proposer):
    """Each rule votes for one role, the first of its list that the verb has; the votes add up."""

    def _propose(
        self, rules: tuple[RoleRule, ...], core: Core, framed: tuple[str, ...]
    ) -> Proposals:
        votes = defaultdict(list)
        for rule in rules:
            if chosen := _vote(rule, core, framed):
                votes[chosen].append(rule)
        weights = np.full(len(LABELS), EXCLUDED, np.float32)
        weights[NO_ROLE] = 0
        options = []
        totals = {chosen: sum(rule.weight for rule in own) for chosen, own in votes.items()}
        for label, role in sorted(totals, key=lambda chosen: -totals[chosen]):
            number = LABELS.index(label)
            weights[number] = max(weights[number], totals[label, role])
            heaviest = max(votes[label, role], key=lambda rule: rule.weight)
            options.append(Option(number, role, heaviest))
        return Proposals(weights.tobytes(), tuple(options), ())


def _vote(rule: RoleRule, core: Core, framed: tuple[str, ...]) -> tuple[str, str] | None:
    """The label and the role."""
    labels, stand_ins = {role: label for label, role in reversed(core)}, stand_ins_of(core, framed)
    for named in rule.roles:
        for role in stand_ins.get(named, [named]):
            if role in labels:
                return labels[role], role
    for label in rule.labels:
        if label.startswith("ARGM") or label in labels.values():
            return label, rule.roles[0]
    for role in rule.roles:
        if role in ADJUNCT_LABELS:
            return ADJUNCT_LABELS[role][0], role
    if rule.is_users and rule.roles[0] not in stand_ins:
        return USUAL_LABEL.get(rule.roles[0], "ARG2"), rule.roles[0]
    return None


class MarkedLabeller(Labeller):
    def __init__(
        self,
        rules: RuleSet,
        verbs: Verbs,
        wordnet: WordNet,
        clauses: MarkedClauses,
        markers: Markers,
        without: Collection[str],
    ) -> None:
        super().__init__(rules, verbs, wordnet, None, without)
        self.proposer = SummingProposer(rules.role_rules)
        self._wordnet, self._clauses, self._markers = wordnet, clauses, markers

    def prepare(self, parse: Parse, clause: Clause, fillers: list[Filler]) -> Candidates:
        verb = self._clauses.predicate(parse, clause)
        cues = self._cues(parse, clause, verb, fillers)
        return Candidates(parse, clause, fillers, cues, self._usage(clause, verb))

    def _usage(self, clause: Clause, verb: Lexeme) -> VerbEntry:
        """The one that a link names; else the first whose VerbNet class has the linked sense."""
        lemma = self._like.get(verb.lemma.lower(), clause.lemma)
        usages = [usage for usage in self.usages(clause._replace(lemma=lemma)) if usage.roles]
        if clause.kind == "verb" and valency_of(verb.features["marks"]) != "intransitive":
            usages = [usage for usage in usages if len(usage.roles) > 1] or usages
        synsets = self._wordnet.synsets(lemma, "v")
        ranks = [synsets.index(sense) for sense in verb.features["senses"][:1] if sense in synsets]
        names = [n for rank in ranks for n in self._verbs.classes_of_sense(lemma).get(rank, ())]
        wanted = frozenset().union(*(self._verbs.verb_class(name).lineage for name in names))
        fitting = [usage for usage in usages if usage.verb_class.lineage & wanted]
        named = [usage for usage in usages if usage.roleset in verb.features["rolesets"]]
        return next(iter(named + fitting + usages), UNKNOWN)

    def _cues(
        self, parse: Parse, clause: Clause, verb: Lexeme, fillers: list[Filler]
    ) -> list[Cues]:
        words, chain = parse.words, chain_marks(parse, clause.head)
        endings = frozenset[str]().union(*chain[clause.head != clause.predicate :])
        is_infinitive = "infinitive" in chain[0] and len(chain) > 1
        obliged = "obligation" in endings or (is_infinitive and "obliging" in chain[1])
        valency = "obligation" if obliged else valency_of(verb.features["marks"])
        found = []
        read = read_cues(parse, clause, fillers, self.proposer.named_words, ())
        for slot, cues in zip(clause.slots, read, strict=True):
            case = self._markers.case_of(slot.marker)
            is_noun = slot.position == "open_complement" and cues.pos in NOMINAL
            if (is_noun or slot.position in _NOMINAL_POSITIONS) and slot.via in _OWN:
                case = case or UNMARKED
            agreement = agrees(words[slot.head], endings) if case == UNMARKED else None
            found.append(cues._replace(case=case, valency=valency, agrees=agreement))
        if "case" in self._without:
            found = _by_order(found, clause)
        return [switch_off(cues, self._without - {"case"}) for cues in found]

    def _score(self, batch: Sequence[Candidates]) -> None:
        for found in batch:
            if found.cues:
                odds = np.exp(weights_of(found.proposals), dtype=float)
                shares = _shares(odds, np.array([slot.follows < 0 for slot in found.clause.slots]))
                found.labels = np.argsort(-shares, axis=1, kind="stable")[:, :KEPT].tolist()
                found.probabilities = shares.data


def _by_order(cues: list[Cues], clause: Clause) -> list[Cues]:
    """Hide markers, and the relations parsed from them: the subject is first, the object last."""
    nouns = sorted(
        (slot.head, place)
        for place, slot in enumerate(clause.slots)
        if cues[place].case and slot.position in _NOMINAL_POSITIONS and slot.follows < 0
    )
    found = [own._replace(marker="", case="") for own in cues]
    for rank, (_, place) in enumerate(nouns):
        position = "subject" if rank == 0 else "object" if rank == len(nouns) - 1 else "oblique"
        found[place] = found[place]._replace(case=UNMARKED, position=position, relation="")
    return found


def _shares(odds: Array, competes: Array) -> Array:
    """Each phrase's probability of each label, given that a core label goes to one phrase.

    This is belief propagation over the matching, so the order of the phrases plays no part.
    """
    core, free = len(CORE_LABELS), np.ones_like(odds)
    rivals = (1 - np.eye(len(odds))) * np.outer(competes, competes)
    for _ in range(_ROUNDS if rivals.any() else 0):
        claims = odds[:, :core] / (odds * free @ _OTHER_LABELS)
        free[:, :core] = 1 / (1 + rivals @ claims)
    beliefs = odds * free
    shares: Array = beliefs / beliefs.sum(1, keepdims=True)
    return shares
