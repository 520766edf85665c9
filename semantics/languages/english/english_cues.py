"""What the cues of a role rule can be in English."""

from collections.abc import Collection
from functools import cached_property

from semantics.errors import unknown
from semantics.knowledge.lexicon import Lexicon, Lists
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.rule_files.known_names import key_of
from semantics.knowledge.rule_files.role_tables import When
from semantics.languages.contradictions import contradiction
from semantics.runtime.tables import Table
from semantics.settings import languages

_PRONOUN_CASES = ("nominative", "accusative", "reflexive")
_OTHER_LANGUAGES = 'name the file\'s language at its top, as in lang = "{}"'


class EnglishCues:
    """Implements `CueTerms`. `scorer` is the table of the relations and the vocabulary."""

    attaches_phrases = True

    def __init__(self, scorer: Table, terms: Lists, morphology: Morphology) -> None:
        self._scorer, self._terms, self._morphology = scorer, terms, morphology

    @cached_property
    def relations(self) -> Collection[str]:
        return self._scorer.strings("relations")

    @cached_property
    def _markers(self) -> dict[str, str]:
        """Each with its lemma, which is how the parser may have it: `accord` for `according`."""
        markers = self._terms["markers"]
        lemmas = {
            marker: self._morphology.lemma(
                marker, "VERB", "VBG" if marker.endswith("ing") else "VBN"
            )
            for marker in markers
        }
        return {lemma: lemma for lemma in lemmas.values()} | lemmas

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self._scorer.lines("vocabulary"))

    def markers(self, written: str) -> list[str]:
        parts = written.split("_")
        if self._markers.keys().isdisjoint(parts):
            return []
        return [written, "_".join(self._markers.get(part, part) for part in parts)]

    def marker_hint(self, written: str) -> str:
        last = key_of(written).rpartition("_")[2]
        for code in sorted(languages(), key=lambda code: code != "hi"):
            for name, marker in Lexicon([code])["endings"].get("markers", {}).items():
                if last in (name, *marker.get("forms", "").split()):
                    return f"{written!r} is no English marker; {_OTHER_LANGUAGES.format(code)}"
        return unknown("marker", written, self._markers)

    def links(self, written: str) -> list[str]:
        """Function words, which WordNet lacks: `him` has the lemma `he`."""
        if written not in self._vocabulary:
            return []
        return [self._morphology.lemma(written, pos, "").lower() for pos in ("PRON", "DET", "PART")]

    def impossible(self, when: When) -> tuple[str, str] | None:
        hint = _OTHER_LANGUAGES.format("hi")
        for cue in ("valency", "agrees"):
            if cue in when:
                return cue, f"English has no cue {cue}; {hint}"
        if "case" in when and when["case"].isdisjoint(_PRONOUN_CASES):
            return "case", f"English pronouns are only {', '.join(_PRONOUN_CASES)}; {hint}"
        return contradiction(when)
