"""The stages of a language that has a dictionary of its own, linked to English's."""

import tomllib
from functools import cached_property
from typing import Any, cast

from semantics.knowledge.fillers import ENTITIES
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.sources import Source
from semantics.languages.case_marking.dictionary import Dictionary
from semantics.languages.case_marking.linked_senses import LinkChooser, LinkRanker, MarkedChecker
from semantics.languages.case_marking.linked_words import LinkedFillers, LinkedLexemes
from semantics.languages.case_marking.marked_clauses import LinkedPhrases, MarkedClauses
from semantics.languages.case_marking.marked_roles import MarkedLabeller
from semantics.languages.case_marking.marked_status import MarkedStatus
from semantics.languages.case_marking.small_network import SmallNetwork
from semantics.languages.case_marking.written_scorer import WrittenScorer
from semantics.languages.english.language import Language
from semantics.parsing.grammar import Grammar
from semantics.parsing.parser import Parser
from semantics.parsing.scorer import Scorer
from semantics.runtime.tables import LEXICON
from semantics.settings import ENGLISH

_TYPES = ("animate", "time", "place")  # that the scorers ask about
_MOSTLY = 0.4


def _read(folder: str, name: str) -> dict[str, Any]:
    path = LEXICON / folder / name
    return tomllib.loads(Source.read(path).text) if path.is_file() else {}


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged and lists joined. Any other value is replaced."""
    merged = base | own
    for key in base.keys() & own.keys():
        if isinstance(base[key], dict):
            merged[key] = _merged(base[key], own[key])
        elif isinstance(base[key], list):
            merged[key] = base[key] + own[key]
    return merged


class LinkedLanguage(Language):
    @cached_property
    def _family(self) -> list[str]:
        family = _read(self.code, "syntax.toml").get("family")
        return [family] if family else []

    @property
    def folders(self) -> list[str]:
        return [*self._family, self.code]

    def _toml(self, name: str) -> dict[str, Any]:
        settings: dict[str, Any] = {}
        for folder in self.folders:
            settings = _merged(settings, _read(folder, name))
        return settings

    @cached_property
    def text_settings(self) -> dict[str, Any]:
        return _read(ENGLISH, "text.toml")

    @cached_property
    def syntax_settings(self) -> dict[str, Any]:
        """English's lists of verbs hold here too, since verbs are known by their links."""
        english = _read(ENGLISH, "syntax.toml")
        return _merged({k: english[k] for k in ("clauses", "status")}, self._toml("syntax.toml"))

    @cached_property
    def score_settings(self) -> dict[str, Any]:
        return self._toml("scores.toml")

    @property
    def relations(self) -> list[str]:
        return list(self.score_settings["relations"])

    @cached_property
    def dictionary(self) -> Dictionary:
        table = self.table(self.code)
        links = table.strings("links") if (table.folder / "links.txt").is_file() else []
        return Dictionary(self._toml("endings.toml") | self._toml("words.toml"), links)

    @cached_property
    def lexemes(self) -> LinkedLexemes:
        return LinkedLexemes(self.dictionary, self.wordnet, ENTITIES["person"][1])

    @cached_property
    def fillers(self) -> LinkedFillers:
        return LinkedFillers(self.wordnet, self.rules)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.grammar_files, self.score_settings["tags"], self.relations)

    def written_scorer(self, network: SmallNetwork | None = None) -> WrittenScorer:
        return WrittenScorer(self.score_settings, self.grammar, self.lexemes, self._types, network)

    def _types(self, word: Lexeme) -> frozenset[str]:
        filler, types = self.fillers.of_word(word), self.rules.types
        found = [name for name in _TYPES if filler.share(types[name].roots) >= _MOSTLY]
        return frozenset(found + ["lifeless"] * (filler.animate is False))

    @cached_property
    def parser(self) -> Parser:
        table = self.table(f"{self.code}/scorer")
        network = SmallNetwork(table, self.dictionary) if table.folder.is_dir() else None
        return Parser(cast(Scorer, self.written_scorer(network)), self.grammar, self.lexemes, [])

    @cached_property
    def phrases(self) -> LinkedPhrases:
        return LinkedPhrases(self.syntax_settings, self.wordnet, self.fillers)

    @cached_property
    def clauses(self) -> MarkedClauses:
        return MarkedClauses(self.syntax_settings, self.lexemes, self.wordnet)

    @cached_property
    def status(self) -> MarkedStatus:
        return MarkedStatus(self.syntax_settings)

    @cached_property
    def labeller(self) -> MarkedLabeller:
        markers, without = self.dictionary.markers, self.settings.without
        return MarkedLabeller(self.rules, self.verbs, self.wordnet, self.clauses, markers, without)

    @cached_property
    def checker(self) -> MarkedChecker:
        return MarkedChecker(self.restrictions if self.uses_restrictions else None)

    @cached_property
    def linker(self) -> LinkChooser:
        restrictions = self.restrictions if self.uses_restrictions else None
        knowledge = (self.rules, self.wordnet, self.verbs, self.preferences)
        return LinkChooser(*knowledge, restrictions, self.clauses)

    @cached_property
    def ranker(self) -> LinkRanker:
        return LinkRanker(self.wordnet)
