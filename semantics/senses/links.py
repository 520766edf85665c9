"""Tell the sense ranking what a reading's frames, names and rules ask of its words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from semantics.clauses.noun_phrases import Phrases
from semantics.knowledge.lexemes import code_of
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import RuleSet, SenseRule
from semantics.knowledge.verbs import VerbEntry, Verbs, family_of
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.senses.checker import Checked, Choice
from semantics.senses.contexts import CHOSEN, DOUBTS, DROPPED, Contexts
from semantics.senses.restrictions import Restrictions, breaks
from semantics.text.tokens import CACHED_WORDS

_SENSE_SLOTS = {"subject": 0, "sole subject": 0, "object": 1}


class Linker:
    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        verbs: Verbs,
        preferences: Preferences,
        restrictions: Restrictions | None,
    ) -> None:
        self._wordnet, self._verbs, self._preferences = wordnet, verbs, preferences
        self._restrictions, self._words = restrictions, rules.words
        self._animate = rules.types["animate"].roots
        self._sense_rules = defaultdict(list)
        for rule in rules.sense_rules:
            self._sense_rules[rule.word].append(rule)
        self._verb = lru_cache(CACHED_WORDS)(self._describe_verb)

    def begin(self) -> Contexts:
        return Contexts()

    def add(
        self,
        contexts: Contexts,
        parse: Parse,
        phrases: Phrases,
        clauses: Sequence[Checked],
        first_row: int,
        is_best: bool,
    ) -> dict[int, int]:
        """Add a reading. Returns the synsets of the words that have nothing to rank."""
        entries, settled = list(phrases.entries), self._settled(parse, phrases)
        first = len(contexts.entries)
        for place in (*phrases.entities, *settled):
            if place in settled or place not in phrases.names:
                entries[place] = -1
        for place, name in phrases.names.items():
            if entries[place] >= 0:
                own = {synset for synset, _, _ in name.senses}
                ranked = enumerate(self._wordnet.senses[entries[place]])
                reason = f"named {phrases.entities[place]}"
                contexts.rulings += [
                    (first + place, r, DROPPED, reason) for r, s in ranked if s not in own
                ]
        for checked in clauses:
            self._add_clause(contexts, checked, entries, first, phrases.fixed_lemmas)
        if self._restrictions and "amod" in parse.relations:
            for place, relation in enumerate(parse.relations):
                if relation == "amod" and entries[noun := parse.heads[place]] >= 0:
                    row = self._preferences.row(parse.words[place].key, "modifies")
                    if row >= 0 and parse.words[noun].pos == "NOUN":
                        contexts.links.append((first + place, first + noun, row, -1, -1))
        if self._sense_rules:
            self._apply_sense_rules(contexts, parse, entries, first, settled)
        contexts.add(parse, entries, first_row, is_best)
        return settled

    def _settled(self, parse: Parse, phrases: Phrases) -> dict[int, int]:
        settled = {
            place: name.senses[0][0] for place, name in phrases.names.items() if name.is_generic
        }
        if self._words:
            for place, word in enumerate(parse.words):
                if (
                    synset := self._words.get((word.key, "v" if word.pos == "VERB" else "n"))
                ) is not None:
                    settled[place] = synset
        return settled

    def _describe_verb(self, lemma: str, usage: VerbEntry) -> tuple[int, int, list[int]]:
        """The verb's entry, its roleset's code, and the ranks of the senses in its class."""
        family = usage.verb_class.family
        classes = self._verbs.classes_of_sense(lemma).items() if family else ()
        ranks = [rank for rank, names in classes if family in map(family_of, names)]
        return self._wordnet.entry(lemma, "v"), code_of(usage.roleset or ""), ranks

    def _add_clause(
        self,
        contexts: Contexts,
        checked: Checked,
        entries: list[int],
        first: int,
        fixed_lemmas: bool,
    ) -> None:
        clause = checked.candidates.clause
        if clause.kind != "verb" and clause.kind != "copula":
            return
        verb = clause.predicate
        entry, roleset, ranks = self._verb(clause.lemma, checked.candidates.usage)
        if (
            entry >= 0
            and not (fixed_lemmas and entries[verb] >= 0)
            and (clause.lemma, "v") not in self._words
        ):
            entries[verb] = entry
        contexts.rolesets.append((first + verb, roleset))
        if entry == entries[verb]:
            contexts.in_class += [(first + verb, rank) for rank in ranks]
        if self._restrictions and clause.kind == "verb":
            for choice in checked.choices:
                if checked.restricted[choice.slot][1].senses:
                    self._add_argument(
                        contexts, checked, choice, entries, first, entry == entries[verb]
                    )

    def _add_argument(
        self,
        contexts: Contexts,
        checked: Checked,
        choice: Choice,
        entries: list[int],
        first: int,
        is_own_entry: bool,
    ) -> None:
        assert self._restrictions
        found, (noun, filler) = checked.candidates, checked.restricted[choice.slot]
        lemma, place, verb = (
            found.clause.lemma,
            found.cues[choice.slot].place,
            found.clause.predicate,
        )
        is_ranked = entries[noun] >= 0 and not filler.is_generic
        row, slot = self._preferences.row(lemma, place), _SENSE_SLOTS.get(place, -1)
        if found.parse.words[verb].pos != "VERB":
            slot = -1
        if row >= 0 or slot >= 0:
            stand_in = -1 if is_ranked else filler.senses[0][0]
            contexts.links.append((first + verb, first + noun, row, slot, stand_in))
        if is_ranked and choice.broken is None:
            for restriction in choice.restrictions:
                ranks = self._restrictions.breaking_senses(entries[noun], restriction)
                if restriction.is_hard or restriction.is_graded:
                    cost = DROPPED if restriction.is_hard else restriction.cost
                    contexts.rulings += [
                        (first + noun, rank, cost, restriction.name) for rank in ranks
                    ]
                else:
                    wanted = restriction.must_be.roots if restriction.must_be else frozenset()
                    kind = DOUBTS[bool(wanted) and wanted <= self._animate]
                    contexts.doubts[kind] += [(first + noun, rank) for rank in ranks]
        of_senses = self._restrictions.of_senses(lemma, found.usage, choice.role, place)
        for restriction, own in of_senses if is_own_entry else ():
            if breaks(filler, restriction):
                cost = DROPPED if restriction.is_hard else restriction.cost
                contexts.rulings += [(first + verb, rank, cost, restriction.name) for rank in own]
            elif is_ranked:
                ranks = self._restrictions.breaking_senses(entries[noun], restriction)
                contexts.bonds.append((first + verb, own, first + noun, ranks, restriction))

    def _apply_sense_rules(
        self,
        contexts: Contexts,
        parse: Parse,
        entries: list[int],
        first: int,
        settled: dict[int, int],
    ) -> None:
        """The first rule that applies decides, as in a decision list."""
        for place, word in enumerate(parse.words):
            own = self._wordnet.entries[entries[place]][:-2] if entries[place] >= 0 else word.key
            rules = self._sense_rules.get(own) or self._sense_rules.get(word.key, [])
            if rule := next((rule for rule in rules if applies(rule, parse, place)), None):
                synsets = self._wordnet.senses[entries[place]] if entries[place] >= 0 else []
                if rule.sense in synsets:
                    contexts.rulings.append(
                        (first + place, synsets.index(rule.sense), CHOSEN, rule.name)
                    )
                elif word.pos != "VERB" or self._wordnet.supersense_of(rule.sense).startswith(
                    "verb"
                ):
                    settled[place] = rule.sense


def applies(rule: SenseRule, parse: Parse, place: int) -> bool:
    def has(wanted: frozenset[str], first: int, end: int) -> bool:
        others = (
            w for i, w in enumerate(parse.words[max(first, 0) : end], max(first, 0)) if i != place
        )
        return not wanted or any(word.key in wanted or word.word in wanted for word in others)

    window = rule.window or len(parse.words)
    return (
        has(rule.near, place - window, place + window + 1)
        and has(rule.before, place - 1, place)
        and has(rule.after, place + 1, place + 2)
    )
