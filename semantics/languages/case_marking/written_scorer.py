"""A scorer that needs no treebank: tags from the dictionary, and the arcs that the grammar allows.

Its weights are written in the language's scores.toml. A trained network, if there is one, adds
its opinion to them.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from semantics.knowledge.lexemes import Lexeme
from semantics.languages.case_marking.linked_words import NOMINAL, LinkedLexemes, agrees
from semantics.parsing.grammar import Grammar
from semantics.parsing.licences import licences, root_tags
from semantics.parsing.scorer import HEADS, IMPOSSIBLE, Scores
from semantics.runtime.tables import Array
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS

EDGE = "EDGE"  # stands for the tag before the first word and after the last
UNSEEN = -14.0  # the score of a tag that no analysis has, and of an arc that no rule makes
_TRAIT_KEYS = ("dependent_is", "head_is", "head_before")
_LIGHT_VERB_REACH = 3  # words from a noun to its light verb


class Word(NamedTuple):
    """What the scorers know of a form."""

    tags: Array
    noun: Lexeme | None  # its best reading that is not a verb
    verb: Lexeme | None
    traits: frozenset[str]  # the marks of both, and the types of the noun


Network = Callable[[list[str], list[Word], Array], tuple[Array, Array]]


class WrittenScorer:
    """Scores tags and arcs by the weights of scores.toml."""

    def __init__(
        self,
        settings: dict[str, Any],
        grammar: Grammar,
        lexemes: LinkedLexemes,
        types_of: Callable[[Lexeme], frozenset[str]],
        network: Network | None = None,
    ) -> None:
        self.tags, self.relations = grammar.tags, grammar.relations
        self._lexemes, self._types_of, self._network = lexemes, types_of, network
        self._settings, self._root = settings, self.relations.index(ud.ROOT)
        self._fits = lru_cache(CACHED_WORDS)(self._match_traits)
        self.word = lru_cache(CACHED_WORDS)(self._word)
        self._neighbours = np.zeros((len(self.tags) + 1,) * 2)
        for left, right, weight in settings["neighbours"]:
            edged = [*self.tags, EDGE]
            self._neighbours += weight * np.outer(_mask(left, edged), _mask(right, edged))
        self._neighbours = np.exp(self._neighbours)
        self._before = [(_mask(tag, self.tags), mark, w) for tag, mark, w in settings["before"]]
        self._read_arcs(grammar)
        self._read_cases()

    def _read_arcs(self, grammar: Grammar) -> None:
        tags, relations = self.tags, self.relations
        weights = np.zeros((len(relations), 2, len(tags), len(tags)))
        self._trait_rows, trait_weights, trait_tags = [], [], []
        for row in self._settings["arcs"]:
            of_relation = _mask(row["relation"], relations)
            dependent, head = (_mask(row.get(end, ".*"), tags) for end in ("dependent", "head"))
            if row.keys() & set(_TRAIT_KEYS):
                self._trait_rows.append(row)
                trait_weights.append(of_relation * row["weight"])
                trait_tags.append((dependent, head))
            else:
                sides = _mask(row.get("side", ".*"), ["left", "right"])
                weights += row["weight"] * np.einsum(
                    "r,s,d,h->rsdh", of_relation, sides, dependent, head
                )
        self._trait_weights = np.array(trait_weights).reshape(-1, len(relations))
        self._trait_tags: Array = np.array(trait_tags).reshape(-1, 2, len(tags)).transpose(1, 2, 0)
        self._arcs = np.exp(weights) * licences(grammar)
        self._roots = np.exp(weights[self._root, 0, :, 0]) * root_tags(grammar)
        self._between = np.zeros((len(tags), len(relations)))
        for relation, tag, cost in self._settings["between"]:
            self._between += cost * np.outer(_mask(tag, tags), _mask(relation, relations))
        self._punct = relations.index(ud.PUNCT)
        self._is_punctuation = _mask(r"PUNCT\..*", tags)

    def _read_cases(self) -> None:
        """Each postposition's tag, and what it makes of the tag of the word before it."""
        parts = [tag.partition(".") for tag in self.tags]
        self._postpositions = [n for n, (pos, _, _) in enumerate(parts) if pos == "ADP"]
        self._marked = np.zeros((len(self._postpositions), len(self.tags), len(self.tags)))
        for case, number in enumerate(self._postpositions):
            for tag, (pos, _, _) in enumerate(parts):
                marked = f"{pos}.{parts[number][2]}"
                takes = pos != "ADP" and marked in self.tags
                self._marked[case, tag, self.tags.index(marked) if takes else tag] = 1

    def _word(self, form: str) -> Word:
        tags = np.full(len(self.tags), UNSEEN)
        noun = verb = None
        analyses = self._lexemes.dictionary.analyses(form)
        for analysis in analyses:
            number = self.tags.index(analysis.tag)
            tags[number] = max(tags[number], analysis.score - analyses[0].score)
            pos = analysis.tag.partition(".")[0]
            if pos == "VERB":
                verb = verb or self._lexemes.of(form, analysis.tag)
            elif pos in NOMINAL or pos == "ADJ":
                noun = noun or self._lexemes.of(form, analysis.tag)
        traits = self._types_of(noun) | noun.features["marks"] if noun else frozenset()
        traits = traits.union(*(a.marks for a in analyses if a.tag.startswith("DET")))
        if verb and verb.features["rivals"].get("transitive") is None:
            traits |= verb.features["marks"]
        return Word(np.exp(tags), noun, verb, traits)

    def __call__(self, sentences: Sequence[list[str]], choices: int = HEADS) -> Scores:
        scale = self._settings["scale"]
        firsts = list(accumulate(map(len, sentences), initial=0))
        tags = np.empty((firsts[-1], len(self.tags)), np.float32)
        heads = np.zeros((firsts[-1], choices), np.int64)
        arcs = np.full((firsts[-1], choices, len(self.relations)), IMPOSSIBLE, np.float32)
        for first, forms in zip(firsts, sentences, strict=False):
            rows = slice(first, first + len(forms))
            tags[rows], every_arc = (scale * part for part in self._sentence(forms))
            best = np.argsort(-every_arc.max(2), axis=1, kind="stable")[:, :choices]
            heads[rows, : best.shape[1]] = best
            arcs[rows, : best.shape[1]] = np.take_along_axis(every_arc, best[..., None], 1)
        nothing = np.empty((firsts[-1], 0), np.float32)
        return Scores(firsts, tags, heads, arcs, nothing, nothing)

    def _sentence(self, forms: list[str]) -> tuple[Array, Array]:
        """Log probabilities of (word, tag) and of (word, head, relation)."""
        words = list(map(self.word, forms))
        shares = self.tag_shares(words)
        if self._network is None:
            return np.log(shares), _by_head(_normalised(self._arc_scores(words, shares)))
        trust = self._settings["network"]
        written = trust["written"] * min(1, trust["short"] / len(forms)) ** 2
        tags, arcs = self._network(forms, words, shares)
        written_arcs = _normalised(self._arc_scores(words, shares)).clip(trust["floor"])
        tags = _normalised((tags + written * np.log(shares)) / (1 + written))
        return tags, _by_head(_normalised((arcs + written * written_arcs) / (1 + written)))

    def tag_shares(self, words: list[Word]) -> Array:
        """Each word's tag probabilities, given its neighbours' (forward and backward)."""
        steps = self._neighbours[:-1, :-1]
        odds = np.array([word.tags for word in words])
        for tags, mark, weight in self._before:
            odds[:-1] *= np.exp(weight * np.outer([mark in w.traits for w in words[1:]], tags))
        forward, backward = np.empty((2, *odds.shape))
        ahead, behind = self._neighbours[-1, :-1], self._neighbours[:-1, -1]
        for place in range(len(words)):
            forward[place], backward[-1 - place] = ahead * odds[place], behind
            ahead, behind = forward[place] @ steps, steps @ (behind * odds[-1 - place])
            ahead, behind = ahead / ahead.sum(), behind / behind.sum()
        shares: Array = forward * backward
        return np.asarray(shares / shares.sum(1, keepdims=True))

    def _as_phrases(self, shares: Array) -> Array:
        """The tags that words would have if their postpositions were suffixes."""
        phrases, following = shares.copy(), np.zeros(len(self._postpositions))
        for place in reversed(range(len(shares))):
            marked, as_marker = following.sum(), shares[place, self._postpositions]
            if marked > 1e-3:
                phrases[place] = (1 - marked) * shares[place] + following @ (
                    shares[place] @ self._marked
                )
            # The last of a run of postpositions decides.
            following = as_marker * (1 - marked) + as_marker.sum() * following
        return phrases

    def _arc_scores(self, words: list[Word], shares: Array) -> Array:
        places, phrases = np.arange(len(words)), self._as_phrases(shares)
        odds = phrases @ self._arcs @ shares.T  # (relation, side, word, head)
        is_left = places[:, None] < places
        odds = np.where(is_left, odds[:, 0], odds[:, 1]).transpose(1, 2, 0)
        odds[..., self._punct] = np.outer(shares @ self._is_punctuation, shares @ self._roots)
        odds[places, places] = 0
        odds[places, places, self._root] = phrases @ self._roots
        scores: Array = np.log(odds + np.exp(UNSEEN))
        costs = shares @ self._between
        passed = costs.cumsum(0)
        rightward = (passed - costs)[None] - passed[:, None]
        scores -= np.where(is_left[..., None], rightward, rightward.transpose(1, 0, 2))
        fits = np.array([self._fits(word.traits) for word in words])
        following = np.array([self._fits(word.traits)[2] for word in self._following(words)])
        dependents = phrases @ self._trait_tags[0] * fits[:, 0]
        heads = phrases @ self._trait_tags[1] * fits[:, 1] * following
        scores += (dependents[:, None] * heads) @ self._trait_weights
        self._add_pairs(words, scores)
        return scores

    def _match_traits(self, traits: frozenset[str]) -> Array:
        """(key, row): whether a word with the traits is what each row's key asks for."""
        return np.array(
            [
                [key not in row or not traits.isdisjoint(row[key]) for row in self._trait_rows]
                for key in _TRAIT_KEYS
            ],
            float,
        )

    def _following(self, words: list[Word]) -> list[Word]:
        """The word after each, past a comma."""
        following = [self.word(".")]
        for word in words[:0:-1]:
            following.append(following[-1] if word.tags @ self._is_punctuation > 0.5 else word)
        return following[::-1]

    def _add_pairs(self, words: list[Word], scores: Array) -> None:
        """Agreement, and the nouns that make one verb with a light verb."""
        subject, light = (self.relations.index(r) for r in (ud.NSUBJ, ud.COMPOUND_LVC))
        pair, weights = self._lexemes.dictionary.pair, self._settings["pairs"]
        for head, verb in ((place, word.verb) for place, word in enumerate(words) if word.verb):
            for place, noun in enumerate(word.noun for word in words[:head]):
                if noun is None or noun.features["marker"]:
                    continue
                if agrees(noun, verb.features["marks"]) is False:
                    scores[place, head, subject] += weights["disagreeing_subject"]
                if head - place <= _LIGHT_VERB_REACH and pair(noun.lemma, verb.lemma):
                    scores[place, head, light] += weights["listed_light_verb"]


def _mask(pattern: str, names: Sequence[str]) -> Array:
    return np.array([re.fullmatch(pattern, name) is not None for name in names], float)


def _by_head(arcs: Array) -> Array:
    """A head's likeliest relation gets the head's whole probability.

    Roles are read from case, so doubt between subject and object should not lower theirs.
    """
    gains = np.exp(arcs - arcs.max(2, keepdims=True)).sum(2, keepdims=True)
    raised: Array = arcs + np.log(gains)
    return raised.clip(max=0)


def _normalised(scores: Array) -> Array:
    """Log probabilities over all but the first axis."""
    axes = tuple(range(1, scores.ndim))
    scores = scores - scores.max(axes, keepdims=True)
    normalised: Array = scores - np.log(np.exp(scores).sum(axes, keepdims=True))
    return normalised
