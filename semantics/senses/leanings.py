"""Whether a preposition's phrase leans toward its verb, or toward the noun before it."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import AttachmentRule, Kind, RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.senses.ranking import ReadingSenses
from semantics.text import ud

# Log odds for the noun. They must outweigh the scorer, which gives nearly any `with` to the verb.
IS_PART, NO_MEANS, IS_MEANS = 8.0, 6.0, -3.0
SUITS, USUAL = 0.75, 2.0  # a verb's association with a noun that may be its means, and often is
LIKELY = 0.25  # a word is of a type if senses that are this likely, together, are
_NEAR = 4  # hypernyms, counted from a sense itself, that pass their links down to it
_VAGUE = 7  # a synset with no more ancestors than this, such as organism, has too many parts
_INSIDE_PHRASE = frozenset([ud.OBJ, ud.OBL, ud.NMOD, ud.COMPOUND, ud.CONJ])
_ATTACHED = frozenset([ud.OBL, ud.NMOD])


class Site(NamedTuple):
    """The words of 'shot the deer with the antlers', by their places."""

    verb: int
    noun: int
    marker: str
    head: int  # of the preposition's phrase


class Leaning(NamedTuple):
    """A reason to attach a phrase one way or the other."""

    site: Site
    reason: str  # a rule's name, or one of the engine's own
    to_noun: float  # log odds; negative for the verb

    def score(self, parse: Parse) -> float:
        """What it gives a parse: the attachment that it is against loses."""
        head = parse.heads[self.site.head]
        against = self.site.verb if self.to_noun > 0 else self.site.noun
        return -abs(self.to_noun) if head == against else 0.0


class Leanings:
    """Weighs attachment rules and, unless `preferences` is None, what WordNet and usage say."""

    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        preferences: Preferences | None,
        words: dict[str, list[str]],
    ) -> None:
        self._wordnet, self._preferences, self._types = wordnet, preferences, rules.types
        self._rules = [rule for rule in rules.attachments if preferences or rule.is_users]
        self._having = frozenset(words.get("having", ()) if preferences else ())
        self._definite = frozenset(words.get("definite", ()))
        self._is_any_marker = any(not rule.markers for rule in self._rules)
        markers = self._having.union(*(rule.markers for rule in self._rules))
        self._first_words = {marker.partition("_")[0] for marker in markers}

    def sites(self, parse: Parse) -> Iterator[Site]:
        """The phrases that follow both a verb and a noun, if their preposition may matter."""
        for place, word in enumerate(parse.words):
            if (self._is_any_marker or word.key in self._first_words) and place > 0:
                head = parse.heads[place]
                is_marker = parse.relations[place] == ud.CASE and place < head
                if is_marker and parse.relations[head] in _ATTACHED:
                    yield from _site(parse, place, head)

    def __call__(
        self, parse: Parse, senses: ReadingSenses, site: Site, is_verbs_own: bool
    ) -> Leaning | None:
        """`is_verbs_own`: the verb has a role for the phrase, as in 'fill it with water'.

        The first rule that holds decides alone.
        """
        for rule in self._rules:
            if self._holds(rule, parse, senses, site):
                return Leaning(site, rule.name, rule.weight if rule.on == "noun" else -rule.weight)
        if site.marker in self._having and not is_verbs_own and senses.best[site.head] >= 0:
            return self._of_having(parse, senses, site)
        return None

    def _holds(self, rule: AttachmentRule, parse: Parse, senses: ReadingSenses, site: Site) -> bool:
        kinds = {site.verb: rule.verb_is, site.noun: rule.noun_is, site.head: rule.object_is}
        return (
            (not rule.markers or site.marker in rule.markers)
            and (not rule.verbs or parse.words[site.verb].key in rule.verbs)
            and all(self._is(parse, senses, word, kind) for word, kind in kinds.items() if kind)
        )

    def _is(self, parse: Parse, senses: ReadingSenses, word: int, kind: Kind) -> bool:
        shares = senses.probabilities(word)
        if not shares and (stand_in := parse.words[word].features.get("is_a")):  # a pronoun
            shares = {self._wordnet.synset(stand_in): 1.0}
        above = self._wordnet.ancestors
        return sum(p for s, p in shares.items() if not kind.roots.isdisjoint(above(s))) >= LIKELY

    def _of_having(self, parse: Parse, senses: ReadingSenses, site: Site) -> Leaning | None:
        """`With` gives either a means of the verb, or something that the noun has."""
        assert self._preferences
        if parse.child(site.head, (ud.NMOD_POSS, ud.NMOD)) is not None:
            return None  # with his hand; with the tip of a knife
        if self._is_part(senses, site):
            return Leaning(site, "a part of the noun", IS_PART)
        row = self._preferences.row(parse.words[site.verb].key, site.marker)
        fit = self._preferences.fit_of(row, senses.probabilities(site.head))
        is_usual_tool = fit >= USUAL and self._is(parse, senses, site.head, self._types["tool"])
        if is_usual_tool or self._is_named_after_verb(senses, site):
            is_on_noun = parse.heads[site.head] == site.noun
            return Leaning(site, "a means of the verb", IS_MEANS) if is_on_noun else None
        if row >= 0 and fit < SUITS and self._picks_out(parse, senses, site):
            return Leaning(site, "no means of the verb", NO_MEANS)
        return None

    def _is_part(self, senses: ReadingSenses, site: Site) -> bool:
        """Whether the phrase names a part or a substance of the noun, or of its kind."""
        wordnet = self._wordnet
        kinds = {kind for noun in _likely(senses, site.noun) for kind in wordnet.ancestors(noun)}
        return any(
            whole in kinds and len(wordnet.ancestors(whole)) > _VAGUE
            for sense in _likely(senses, site.head)
            for part in wordnet.ancestors(sense)[:_NEAR]
            for whole in wordnet.wholes(part)
        )

    def _is_named_after_verb(self, senses: ReadingSenses, site: Site) -> bool:
        """A knife is a cutter, and that is derived from `cut`."""
        wordnet, verbs = self._wordnet, senses.probabilities(site.verb)
        return any(
            source in verbs
            for sense in _likely(senses, site.head)
            if wordnet.supersense_of(sense) == "noun.artifact"
            for kind in wordnet.ancestors(sense)[:_NEAR]
            for source in wordnet.source_verbs(kind)
        )

    def _picks_out(self, parse: Parse, senses: ReadingSenses, site: Site) -> bool:
        """Whether it reads as 'the one with the rings': a visible thing that nobody wields."""
        for word in (site.noun, site.head):
            determiner = parse.child(word, (ud.DET,))
            if determiner is None or parse.words[determiner].key not in self._definite:
                return False
            if not self._is(parse, senses, word, self._types["visible"]):
                return False
        others = (self._types["wielded"], self._types["animate"])
        return not any(self._is(parse, senses, site.head, kind) for kind in others)


def _likely(senses: ReadingSenses, word: int) -> list[int]:
    shares = senses.probabilities(word)
    return [s for s, share in shares.items() if share >= LIKELY or s == senses.best[word]]


def _site(parse: Parse, marker: int, head: int) -> Iterator[Site]:
    """The noun is the phrase's own head, or else the word just before its preposition."""
    words, heads = parse.words, parse.heads
    noun = heads[head] if parse.relations[head] == ud.NMOD else marker - 1
    while parse.relations[noun] == ud.FLAT:
        noun = heads[noun]
    verb = noun
    while words[verb].pos != "VERB" and parse.relations[verb] in _INSIDE_PHRASE:
        verb = heads[verb]
    is_noun = words[noun].pos in ("NOUN", "PROPN")
    if is_noun and words[verb].pos == "VERB" and verb < noun and heads[head] in (verb, noun):
        yield Site(verb, noun, parse.marker(head), head)
