"""What the cues of a role rule can be in a case-marking language."""

from collections.abc import Callable, Collection
from functools import cached_property

from semantics.errors import unknown
from semantics.knowledge.rule_files.role_tables import When
from semantics.languages.case_marking.dictionary import Dictionary
from semantics.languages.contradictions import contradiction


class MarkedTerms:
    """Implements `CueTerms`. The dictionary is slow to load, and only users' files need it."""

    attaches_phrases = False

    def __init__(self, relations: Collection[str], dictionary: Callable[[], Dictionary]) -> None:
        self.relations, self._load = relations, dictionary

    @cached_property
    def _dictionary(self) -> Dictionary:
        return self._load()

    def markers(self, written: str) -> list[str]:
        """Each part may be a marker's name, or its spelling in either script."""
        names = [self._marker(part) for part in written.split("_")]
        return ["_".join(names)] if all(names) else []

    def _marker(self, part: str) -> str:
        dictionary = self._dictionary
        if part in dictionary.markers.xpos:
            return part
        if name := dict(dictionary.markers.forms).get(dictionary.spelling.normal(part)):
            return str(name)
        entries = [analysis.entry for analysis in dictionary.known(part)]
        linking = (e.links[0] for e in entries if e.links and e.tag.startswith(("ADP", "SCONJ")))
        return next(linking, part if part in self._subordinators else "")

    @cached_property
    def _subordinators(self) -> set[str]:
        """They go by their English links."""
        written = self._dictionary.written
        return {link for entry in written if entry.tag.startswith("SCONJ") for link in entry.links}

    @cached_property
    def _glosses(self) -> set[str]:
        """The links of the written words. Those of function words are not in WordNet."""
        return {link for entry in self._dictionary.written for link in entry.links}

    def marker_hint(self, written: str) -> str:
        markers = self._dictionary.markers
        return unknown("marker", written, [*markers.xpos, *(form for form, _ in markers.forms)])

    def links(self, written: str) -> list[str]:
        """Rules know a native word by its first English link."""
        if written in self._glosses:
            return [written]
        first, _, verb = written.rpartition("_")
        pair = self._dictionary.pair(first, verb) if first else None
        entries = [pair] if pair else [a.entry for a in self._dictionary.known(written)]
        return [e.links[0].rsplit(".", 2)[0] if e.links else e.lemma.lower() for e in entries[:1]]

    def impossible(self, when: When) -> tuple[str, str] | None:
        case_of = self._dictionary.markers.case_of
        cases = {case_of(str(marker)) for marker in when.get("marker", ())} - {""}
        if cases and "case" in when and when["case"].isdisjoint(cases):
            return "case", f"its marker has the case {' or '.join(sorted(cases))}"
        return contradiction(when)
