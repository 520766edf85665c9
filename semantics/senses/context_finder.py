"""Tell the sense ranking what a parse's clauses, names and rules ask of its words."""

from collections.abc import Iterable

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import PhraseFinder
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.senses.contexts import Bond, Contexts, Parsed, SlotPair
from semantics.senses.places import placed_slots
from semantics.senses.ranking import DROPPED, Ruling
from semantics.senses.restrictions import Restrictions
from semantics.senses.sense_rules import first_that_applies, ruling_of
from semantics.text import ud

_SENSE_SLOTS = {"subject": 0, "sole subject": 0, "object": 1}


class ContextFinder:
    """Gathers the contexts of a batch. Without `restrictions` it puts no noun in a slot."""

    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        phrases: PhraseFinder,
        preferences: Preferences,
        restrictions: Restrictions | None,
    ) -> None:
        self._wordnet, self._phrases = wordnet, phrases
        self._preferences, self._restrictions = preferences, restrictions
        self._words, self._sense_rules = rules.words, rules.sense_rules_by_word
        self._event_nouns = rules.event_nouns

    def __call__(self, parses: Iterable[Parsed]) -> Contexts:
        contexts = Contexts()
        for parsed in parses:
            first = len(contexts.entries)
            contexts.parses.append(parsed)
            contexts.entries += parsed.phrases.entries
            self._add_names(contexts, parsed, first)
            if self._words:
                self._add_users_words(contexts, parsed, first)
            for clause in parsed.clauses:
                if clause.kind == "verb" or clause.kind == "copula":
                    self._add_verb(contexts, parsed, first, clause)
            if self._restrictions and ud.AMOD in parsed.parse.relations:
                self._add_adjectives(contexts, parsed, first)
            if self._sense_rules:
                self._add_sense_rules(contexts, parsed, first)
        return contexts

    def _add_names(self, contexts: Contexts, parsed: Parsed, first: int) -> None:
        """Only the head of a name has a sense, and it is one of the name's own type."""
        names, entries = parsed.phrases.names, contexts.entries
        for place, entity in parsed.phrases.entities.items():
            word, name = first + place, names.get(place)
            if entity != "person" and parsed.parse.words[place].is_lower and entries[word] >= 0:
                continue  # with no capital to say so, it may be no name at all
            if name is None:
                entries[word] = -1
                continue
            synsets = [synset for synset, _, _ in name.senses]
            if name.is_generic:
                contexts.settled[word], entries[word] = synsets[0], -1
            elif entries[word] >= 0 and len(synsets) < len(self._wordnet.senses[entries[word]]):
                contexts.rulings.append((word, Ruling(f"named {entity}", synsets, 0.0, DROPPED)))

    def _add_users_words(self, contexts: Contexts, parsed: Parsed, first: int) -> None:
        for word, lexeme in enumerate(parsed.parse.words, first):
            is_event = lexeme.pos == "VERB" or lexeme.key in self._event_nouns
            synset = self._words.get((lexeme.key, "v" if is_event else "n"))
            if synset is not None:
                contexts.settled[word] = synset

    def _add_verb(self, contexts: Contexts, parsed: Parsed, first: int, clause: Clause) -> None:
        """The verb takes the senses of the clause's lemma, which may have a particle."""
        parse, phrases, entries = parsed.parse, parsed.phrases, contexts.entries
        verb, lemma = first + clause.predicate, clause.lemma
        entry = self._wordnet.entry(lemma, "v")
        if entry >= 0 and not (phrases.fixed_lemmas and entries[verb] >= 0):
            entries[verb] = entry
        if not self._restrictions or clause.kind != "verb":
            return
        is_verb = parse.words[clause.predicate].pos == "VERB"
        for slot, place in placed_slots(clause):
            noun, stand_in = slot.head, -1
            if parse.children[noun]:
                noun = self._phrases.substance(parse, noun)
            if entries[first + noun] < 0 or self._words or parse.words[noun].pos != "NOUN":
                filler = self._phrases.filler(parse, phrases, noun)
                if not filler.senses:
                    continue
                if filler.is_generic or entries[first + noun] < 0:
                    stand_in = filler.commonest
            row = self._preferences.row(lemma, place)
            sense_slot = _SENSE_SLOTS.get(place, -1) if is_verb else -1
            if row >= 0 or sense_slot >= 0:
                contexts.pairs.append(SlotPair(verb, first + noun, row, sense_slot, stand_in))
            for restriction in self._restrictions.of_senses(lemma, place):
                contexts.bonds.append(Bond(verb, first + noun, restriction, stand_in))

    def _add_adjectives(self, contexts: Contexts, parsed: Parsed, first: int) -> None:
        parse = parsed.parse
        for place, relation in enumerate(parse.relations):
            if relation == ud.AMOD and parse.words[noun := parse.heads[place]].pos == "NOUN":
                row = self._preferences.row(parse.words[place].key, "modifies")
                if row >= 0 and contexts.entries[first + noun] >= 0:
                    contexts.pairs.append(SlotPair(first + place, first + noun, row, -1, -1))

    def _add_sense_rules(self, contexts: Contexts, parsed: Parsed, first: int) -> None:
        wordnet, parse = self._wordnet, parsed.parse
        for place, lexeme in enumerate(parse.words):
            word, entry = first + place, contexts.entries[first + place]
            lemma = wordnet.entries[entry][:-2] if entry >= 0 else lexeme.key
            rules = self._sense_rules.get(lemma) or self._sense_rules.get(lexeme.key, [])
            if not (rule := first_that_applies(rules, parse, place)):
                continue
            if entry < 0 or rule.sense not in wordnet.senses[entry]:
                if lexeme.pos == "VERB" and not wordnet.supersense_of(rule.sense).startswith(
                    "verb"
                ):
                    continue
                contexts.settled[word] = rule.sense
            contexts.rulings.append((word, ruling_of(rule)))
