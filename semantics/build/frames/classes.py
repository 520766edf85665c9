"""Which VerbNet class a verb has in one of its senses, and what the links then call its roles."""

from collections import Counter, defaultdict
from functools import cache
from math import log
from typing import NamedTuple

import orjson

from semantics.build.frames.rolesets import Parameter, Roleset
from semantics.build.frames.verbnet import VerbNetClass
from semantics.build.wordnet import synset_of_key
from semantics.knowledge.verb_entries import NO_CLASS, VerbClass, class_of_row, family_of
from semantics.knowledge.wordnet import WordNet

# How strongly a class is tied to a sense: by the verb's sense key, a synonym's or a hypernym's.
OWN_KEY, SYNONYM_KEY, HYPERNYM_KEY = 3.0, 2.0, 1.0
LINKED = 1.6  # what a link from the roleset adds
KINDRED = 0.2  # the share of a class's senses that must have a sense's supersense, to suit it
SAME_NAME = 2.0  # what a class gains for each of an entry's first three roles that it has
BREADTH = 0.5  # and by the logarithm of its size: a class of a few verbs is for a narrow use
_AS_IN_CLASSES = {"causer": "agent"}  # VerbNet has each for the other, class by class
_HEIGHT = 3  # hypernyms that may lend a class

# Where nothing links an argument to VerbNet: words of its description, then its function tag.
_DESCRIBED = {
    "instrument": "instrument",
    "benefact": "beneficiary",
    "beneficiar": "beneficiary",
    "hearer": "recipient",
    "recipient": "recipient",
    "attribute": "attribute",
    "start": "source",
    "source": "source",
    "end state": "result",
    "price": "asset",
    "experiencer": "experiencer",
    "stimulus": "stimulus",
}
_BY_FUNCTION = {
    "PAG": ("agent", "causer", "experiencer", "stimulus"),
    "CAU": ("causer", "agent", "stimulus"),
    "PPT": ("theme", "patient", "topic", "stimulus", "experiencer", "co_theme", "attribute"),
    "GOL": ("goal", "recipient", "destination", "beneficiary", "result"),
    "DIR": ("source", "initial_location"),
    "SRC": ("source", "initial_location"),
    "LOC": ("location", "destination", "trajectory"),
    "PRD": ("attribute", "result"),
    "MNR": ("manner", "instrument"),
    "EXT": ("extent", "value"),
    "COM": ("co_agent", "co_theme", "co_patient"),
    "PRP": ("goal",),
    "TMP": ("duration",),
}
_OTHERWISE = ("theme", "co_theme", "attribute", "topic", "value", "circumstance", "extent")


class Linking(NamedTuple):
    """A sense's class, and its roles as the published links have them."""

    verb_class: str  # empty if none suits the sense
    tie: float  # of the class to the sense
    linked_class: str  # whose link gave the roles; it may be another
    roles: dict[str, str]  # by label, guessed where there is no link
    suited: dict[str, float]  # every class that could be the sense's, with how well it suits


class Classes:
    """VerbNet's classes, by the senses that their members list."""

    def __init__(self, classes: dict[str, VerbNetClass], wordnet: WordNet) -> None:
        self.by_name, self._wordnet = classes, wordnet
        self.of_lemma: dict[str, list[str]] = defaultdict(list)
        self.of_synset: dict[int, dict[str, set[str]]] = defaultdict(dict)  # class: its members
        self._supersenses: dict[str, Counter[str]] = defaultdict(Counter)  # by family
        for name, verb_class in classes.items():
            for lemma, keys in verb_class.members.items():
                self.of_lemma[lemma].append(name)
                for synset in (synset_of_key()[key] for key in keys if key in synset_of_key()):
                    self.of_synset[synset].setdefault(name, set()).add(lemma)
                    self._supersenses[family_of(name)][wordnet.supersense_of(synset)] += 1
        self.compiled, self.ties = cache(self._compile), cache(self._ties)

    def row(self, name: str) -> str:
        """The class as the table holds it."""
        entry = self.by_name[name]
        fields = [entry.lineage, entry.frames, entry.restrictions, entry.semantics]
        return orjson.dumps(fields).decode()

    def _compile(self, name: str) -> VerbClass:
        return class_of_row(name, self.row(name)) if name in self.by_name else NO_CLASS

    def _ties(self, lemma: str, sense: int) -> dict[str, tuple[float, str]]:
        """The classes that sense keys tie to the sense, each with its strength and its lender."""
        ties = {}
        above = self._wordnet.ancestors(sense)[1 : _HEIGHT + 1] if sense >= 0 else ()
        for height, hypernym in reversed(list(enumerate(above))):
            for name in self.of_synset.get(hypernym, ()):
                ties[name] = HYPERNYM_KEY - 0.25 * height, self._wordnet.names[hypernym]
        for name, members in self.of_synset.get(sense, {}).items():
            ties[name] = OWN_KEY if lemma in members else SYNONYM_KEY, ""
        return ties

    def tie(self, lemma: str, sense: int, name: str) -> float:
        """The strongest tie of the sense to any class of that one's family."""
        family, ties = family_of(name), self.ties(lemma, sense).items()
        return max((tie for other, (tie, _) in ties if family_of(other) == family), default=0.0)

    def kinship(self, name: str, sense: int) -> float:
        """The share of the family's senses that have this one's supersense; 1 if it has none."""
        counts = self._supersenses[family_of(name)]
        if sense < 0 or not counts:
            return 1.0
        return counts[self._wordnet.supersense_of(sense)] / counts.total()

    def linking(self, lemma: str, sense: int, roleset: Roleset) -> Linking:
        """Sense keys choose among the roleset's links, and may give a class that it lacks."""
        ties, members = self.ties(lemma, sense), self.of_lemma.get(lemma, [])

        def suitability(name: str) -> float:
            is_member = family_of(name) in map(family_of, members)
            return (
                self.tie(lemma, sense, name)
                + LINKED * (name in roleset.links)
                + self.kinship(name, sense)
                + 0.4 * is_member
                + 0.1 * (name in members)
            )

        def link_rank(name: str) -> float:
            roles = roleset.links[name]
            return suitability(name) + 0.3 * len(roles) - 3 * self._is_swapped(name, roles)

        linked = max(roleset.links, key=link_rank, default="")
        suited = {
            name: suitability(name)
            for name in (*roleset.links, *ties, *members)
            if name in self.by_name and self._suits(name, lemma, sense, roleset)
        }
        best = max(suited, key=suited.__getitem__, default="")
        guide = self.by_name.get(best)
        roles = _completed(roleset, linked, guide.roles if guide else [])
        return Linking(best, self.tie(lemma, sense, best) if best else 0.0, linked, roles, suited)

    def class_for(self, linking: Linking, roles: dict[str, str]) -> str:
        """The class that best suits both the sense and the names that its roles were given."""
        main = [_AS_IN_CLASSES.get(role, role) for role in roles.values()][:3]

        def shared_names(name: str) -> int:
            listed = {_AS_IN_CLASSES.get(role, role) for role in self.by_name[name].roles}
            return sum(role in listed for role in main)

        def merit(name: str) -> float:
            size = 1 + self._supersenses[family_of(name)].total()
            return linking.suited[name] + SAME_NAME * shared_names(name) + BREADTH * log(size)

        return max(filter(shared_names, linking.suited), key=merit, default="")

    def lender(self, lemma: str, sense: int, name: str) -> str:
        """The synset whose sense key gave the verb a class that it is no member of."""
        if name in self.of_lemma.get(lemma, ()) or name not in self.ties(lemma, sense):
            return ""
        _, hypernym = self.ties(lemma, sense)[name]
        return hypernym or self._wordnet.names[sense]

    def _suits(self, name: str, lemma: str, sense: int, roleset: Roleset) -> bool:
        """The weaker a class's tie to the sense, the more else must speak for it."""
        tie, is_kindred = self.tie(lemma, sense, name), self.kinship(name, sense) >= KINDRED
        is_member = family_of(name) in map(family_of, self.of_lemma.get(lemma, ()))
        if tie >= OWN_KEY:
            return True
        if not roleset.name:  # the verb has nothing else to go by
            return tie >= SYNONYM_KEY or (is_kindred and (tie > 0 or is_member))
        if name in roleset.links:
            is_first = self._wordnet.synsets(lemma, "v")[:1] == [sense]
            return tie > 0 or is_kindred or (is_member and is_first)
        return tie >= SYNONYM_KEY and is_kindred and not roleset.links

    def _is_swapped(self, name: str, roles: dict[str, str]) -> bool:
        """Whether the link gives ARG1 the role of the class's subject, and ARG0 another."""
        frames = self.by_name[name].frames if name in self.by_name else {}
        subjects = frames.get("subject") or frames.get("sole subject", [])
        return "ARG0" in roles and roles["ARG0"] not in subjects and roles.get("ARG1") in subjects


def _completed(roleset: Roleset, linked: str, class_roles: list[str]) -> dict[str, str]:
    """The link's roles; for other labels another link's, or else a guess."""
    roles: dict[str, str] = {}
    for name in (linked, *roleset.links) if linked else ():
        for label, role in roleset.links[name].items():
            if label not in roles and role not in roles.values():
                roles[label] = role
    for label, parameter in roleset.parameters.items():
        if label not in roles:
            guesses = guessed_roles(label, parameter, class_roles)
            roles[label] = next(role for role in guesses if role not in roles.values())
    return {label: roles[label] for label in roleset.parameters}


def guessed_roles(label: str, parameter: Parameter, class_roles: list[str]) -> list[str]:
    """Likeliest first."""
    function = "PPT" if parameter.function == "PAG" else parameter.function
    usual = _BY_FUNCTION.get("PAG" if label == "ARG0" else function, ())
    described = [role for word, role in _DESCRIBED.items() if word in parameter.description]
    if label == "ARG0":
        described = [role for role in described if role in usual]
    return [*described, *(role for role in usual if role in class_roles), *usual[:1], *_OTHERWISE]
