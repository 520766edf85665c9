"""Read `[[rule]]` tables: the role rules, and their cues."""

from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from semantics.errors import unknown
from semantics.knowledge.inventory import DEEP_SLOTS, LABELS, PARTS_OF_SPEECH, POSITIONS, ROLES
from semantics.knowledge.rule_files.known_names import KnownNames, key_of
from semantics.knowledge.rules import ANY_CORE, FROM_FRAMES, SOMETIMES, USER_WEIGHT, RoleRule
from semantics.knowledge.toml_files import Section

_VIAS = (
    *("direct", "control", "object control", "conjunct", "later conjunct", "adjunct", "relative"),
    *("participle", "attributive", "infinitive", "owner", "tough", "fronted", "report"),
    *("ellipsis", "light verb", "support verb", "raised", "purpose", "gerund", "arranged"),
)
_CASES = (
    *("nominative", "accusative", "reflexive", "ergative", "dative", "genitive", "instrumental"),
    *("ablative", "locative", "allative", "comitative", "benefactive", "agentive", "causal"),
    *("temporal", "adverbial"),
)
_FLAGS = ("animate", "alternation", "agrees")
_LISTED: dict[str, Collection[str]] = {  # the cues that have a fixed set of values
    "position": POSITIONS,
    "voice": ("active", "passive"),
    "case": _CASES,
    "verb_form": ("middle", "causative"),
    "valency": ("transitive", "intransitive", "inchoative", "dative", "obligation"),
    "pos": PARTS_OF_SPEECH,
    "via": _VIAS,
    "predicate": ("verb", "copula", "adjective", "noun"),
    "has": POSITIONS,
    "lacks": POSITIONS,
    "verb_has": ROLES,
    "filled": ROLES,
    "unfilled": ROLES,
}
_CUES = (*_LISTED, *_FLAGS, "relation", "marker", "word", "verb", "verb_class", "is_a", "can_be")

When = dict[str, frozenset[object]]


class CueTerms(Protocol):
    """What the cues of a role rule can be in one language."""

    @property
    def relations(self) -> Collection[str]: ...

    @property
    def attaches_phrases(self) -> bool:
        """Whether attachment rules apply to it."""

    def markers(self, written: str) -> list[str]:
        """The names of the marker as the engine has them; none if the language lacks it."""

    def marker_hint(self, written: str) -> str:
        """A message for a marker that the language lacks."""

    def links(self, written: str) -> list[str]:
        """The lemmas that rules know a word by, beside the English ones in WordNet."""

    def impossible(self, when: When) -> tuple[str, str] | None:
        """A cue that cannot hold in the language, or not with the others, and why."""


def read_markers(section: Section, names: KnownNames, terms: CueTerms) -> frozenset[str]:
    markers = set()
    for written in section.strings("marker"):
        markers.add(key_of(written))
        if not names.warns:
            continue
        if not (known := terms.markers(key_of(written))):
            names.warn(section, "marker", written, terms.marker_hint(written))
        markers.update(known)
    return frozenset(markers)


class RoleTables:
    """Reads the role rules of one language's files."""

    def __init__(self, names: KnownNames, terms: CueTerms) -> None:
        self._names, self._terms = names, terms

    def __call__(self, file: Section, is_users: bool) -> list[RoleRule]:
        """Two rules of a file may share neither a name nor, if they are to decide, their cues."""
        rules = []
        seen: dict[object, RoleRule] = {}
        for section in file.tables("rule"):
            rules.append(rule := self._rule(section, is_users))
            if (other := seen.setdefault(rule.name, rule)) is not rule:
                section.fail("name", f"the name {rule.name!r} is already used at {other.origin}")
            cues = (frozenset(rule.when.items()), rule.is_a and rule.is_a.roots, rule.weight)
            if is_users and (other := seen.setdefault(cues, rule)).roles != rule.roles:
                message = f"{rule.name!r} contradicts {other.name!r}: the same cues, another role"
                section.fail("when", message)
        return rules

    def _rule(self, section: Section, is_users: bool) -> RoleRule:
        keys = ["name", "when", "role", "never", "instead_of", "label", "weight"]
        section.check_keys(keys, ["name", "when", "role"])
        cues = section.table("when")
        cues.check_keys(_CUES)
        kind = self._names.kind(cues, "is_a")
        if possible := self._names.kind(cues, "can_be"):
            if kind:
                cues.fail("can_be", "a rule takes is_a or can_be, not both")
            kind = replace(possible, share=SOMETIMES)
        return RoleRule(
            section.string("name"),
            self._when(cues),
            kind,
            tuple(section.strings("role", "role", ROLES | {FROM_FRAMES, ANY_CORE, *DEEP_SLOTS})),
            tuple(section.strings("label", "label", LABELS[:-1])),
            section.number("weight", USER_WEIGHT if is_users else 0),
            section.origin,
            is_users,
            frozenset(section.strings("never", "role", ROLES)),
            frozenset(section.strings("instead_of", "role", ROLES)),
        )

    def _when(self, cues: Section) -> When:
        when = {
            cue: self._values(cues, cue) for cue in cues.values if cue not in ("is_a", "can_be")
        }
        for wanted, unwanted in (("has", "lacks"), ("filled", "unfilled")):
            if both := when.get(wanted, frozenset()) & when.get(unwanted, frozenset()):
                cues.fail(unwanted, f"{min(map(str, both))!r} is in both {wanted} and {unwanted}")
        if self._names.warns and (impossible := self._terms.impossible(when)):
            cue, reason = impossible
            self._names.warn(cues, cue, cue, f"this rule can never hold: {reason}")
        return when

    def _values(self, cues: Section, cue: str) -> frozenset[object]:
        if cue in _FLAGS:
            return frozenset([cues.flag(cue)])
        if cue in _LISTED:
            valid = _LISTED[cue]
            return frozenset(cues.strings(cue, "role" if valid is ROLES else cue, valid))
        if cue == "relation":
            return self._relations(cues)
        if cue == "marker":
            return read_markers(cues, self._names, self._terms)
        if cue == "verb_class":
            return self._names.classes(cues)
        return self._words(cues, cue)

    def _relations(self, cues: Section) -> frozenset[str]:
        """`obl` covers `obl:agent` too."""
        valid = {name for full in self._terms.relations for name in (full, full.partition(":")[0])}
        for relation in cues.strings("relation"):
            if relation not in valid:
                cues.fail_at("relation", relation, unknown("relation", relation, valid))
        return frozenset(cues.strings("relation"))

    def _words(self, cues: Section, cue: str) -> frozenset[str]:
        names, words = self._names, set()
        pos = "vna" if cue == "verb" else "nvar"
        for written in cues.strings(cue):
            words.add(word := key_of(written))
            if not names.warns:
                continue
            lemmas = list(filter(None, [names.lemma(word, pos), *self._terms.links(word)]))
            words.update(lemmas)
            if not lemmas and (cue == "verb" or written.islower()):  # a name may be anything
                names.warn(cues, cue, written, names.unknown_word(written, pos))
        return frozenset(words)
