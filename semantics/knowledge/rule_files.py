"""Read rule files, built-in and users' alike. They are data: nothing in them is run or ignored."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from semantics.errors import unknown
from semantics.knowledge.inventory import DEEP_SLOTS, LABELS, PARTS_OF_SPEECH, POSITIONS, ROLES
from semantics.knowledge.rules import (
    ANY_CORE,
    FROM_FRAMES,
    HARD,
    SOMETIMES,
    USER_WEIGHT,
    Kind,
    Metonymy,
    Restriction,
    RoleRule,
    RuleSet,
    SenseRule,
)
from semantics.knowledge.sources import Source
from semantics.knowledge.toml_files import Section
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet

_SECTIONS = (
    "lang",
    "disable",
    "types",
    "words",
    "rule",
    "restriction",
    "sense_rule",
    "metonymy",
    "lexicon",
)
_VIAS = (
    *("direct", "control", "object control", "conjunct", "later conjunct", "adjunct", "relative"),
    *(
        "participle",
        "attributive",
        "infinitive",
        "owner",
        "tough",
        "fronted",
        "report",
        "ellipsis",
        "light verb",
    ),
)
_CASES = """nominative accusative reflexive ergative dative genitive instrumental ablative locative
    allative comitative benefactive agentive causal temporal adverbial"""
_VALENCIES = ("transitive", "intransitive", "inchoative", "dative", "obligation")
_FLAGS = ("animate", "alternation", "agrees")
# Each cue of `when`, with its valid values; None where any word will do.
_CUES: dict[str, Collection[str] | None] = {
    "position": POSITIONS,
    "voice": ("active", "passive"),
    "marker": None,
    "case": _CASES.split(),
    "valency": _VALENCIES,
    "word": None,
    "pos": PARTS_OF_SPEECH,
    "via": _VIAS,
    "predicate": ("verb", "copula", "adjective", "noun"),
    "has": POSITIONS,
    "lacks": POSITIONS,
    "verb": None,
    "verb_has": ROLES,
    "filled": ROLES,
    "unfilled": ROLES,
}


def _key(word: str) -> str:
    return word.lower().replace(" ", "_")


class RuleReader:
    def __init__(self, wordnet: WordNet, verbs: Verbs, relations: Collection[str]) -> None:
        self._wordnet, self._verbs = wordnet, verbs
        self._relations = {*relations, *(relation.partition(":")[0] for relation in relations)}

    def read(
        self, built_in: Sequence[Source], users: Sequence[Source], foreign: Collection[Source] = ()
    ) -> RuleSet:
        """`foreign`: users' files for other languages, whose role and sense rules are left out."""
        rules = RuleSet()
        files = [Section.parse(source) for source in (*built_in, *users)]
        for file in files:
            file.check_keys(_SECTIONS)
        self._types(files, rules)  # first, so that a user's type changes the built-in rules too
        for number, file in enumerate(files):
            shared = _for_every_language(file, rules) if file.source in foreign else file
            self._add(shared, rules, number >= len(built_in))
        return rules

    def _types(self, files: list[Section], rules: RuleSet) -> None:
        defined = {
            name: file.table("types") for file in files for name in file.table("types").values
        }

        def resolve(name: str, inside: tuple[str, ...]) -> None:
            if name in inside or len(inside) > 50:
                defined[name].fail(name, f"the type {name!r} is defined in terms of itself")
            for member in defined[name].strings(name):
                if member in defined and member not in rules.types:
                    resolve(member, (*inside, name))
            kind = self._kind(defined[name], name, rules, defined)
            rules.types[name] = Kind(name, kind.roots if kind else frozenset())

        for name in defined:
            resolve(name, ())

    def _add(self, file: Section, rules: RuleSet, is_users: bool) -> None:
        words = file.table("words")
        for word in words.values:
            entry = words.table(word)
            entry.check_keys(["is_a"], ["is_a"])
            synset = self._synset(entry, entry.string("is_a"), "nv")
            rules.words[_key(word), self._wordnet.names[synset].split(".")[-2]] = synset
        gone = set(file.strings("disable", "rule", rules.names))
        role_rules = [self._role_rule(s, rules, is_users) for s in file.tables("rule")]
        restrictions = [self._restriction(s, rules, is_users) for s in file.tables("restriction")]
        sense_rules = [self._sense_rule(section) for section in file.tables("sense_rule")]
        metonymies = [self._metonymy(section, rules) for section in file.tables("metonymy")]
        _check_role_rules(file, role_rules)
        gone |= RuleSet({}, {}, role_rules, restrictions, sense_rules, metonymies).names
        rules.role_rules = role_rules + [r for r in rules.role_rules if r.name not in gone]
        rules.restrictions = restrictions + [r for r in rules.restrictions if r.name not in gone]
        rules.sense_rules = sense_rules + [r for r in rules.sense_rules if r.name not in gone]
        rules.metonymies = metonymies + [m for m in rules.metonymies if m.name not in gone]

    def _synset(self, section: Section, name: str, pos: str, types: Collection[str] = ()) -> int:
        wordnet = self._wordnet
        if (synset := wordnet.synset(name)) < 0:
            alike = [other for other in wordnet.names if other[:2] == name[:2]]
            if "." not in name and not get_close_matches(name, list(types), 1, 0.8):
                name_of_first = [wordnet.names[s] for s in wordnet.synsets(_key(name), pos[0])[:1]]
                if name_of_first:
                    section.fail(
                        name, f"{name!r} is no type or synset; did you mean {name_of_first[0]!r}?"
                    )
            section.fail(
                name, unknown("type or synset" if types else "synset", name, [*alike, *types])
            )
        if wordnet.names[synset].split(".")[-2] not in pos:
            section.fail(
                name, f"{name!r} has the wrong part of speech here; use one of: {', '.join(pos)}"
            )
        return synset

    def _kind(
        self, section: Section, key: str, rules: RuleSet, types: Collection[str] = ()
    ) -> Kind | None:
        names, roots = section.strings(key), set[int]()
        for name in names:
            known = rules.types.get(name)
            roots |= (
                known.roots if known else {self._synset(section, name, "n", types or rules.types)}
            )
        return Kind(" or ".join(names), frozenset(roots)) if names else None

    def _role_rule(self, section: Section, rules: RuleSet, is_users: bool) -> RoleRule:
        section.check_keys(
            ["name", "when", "role", "never", "instead_of", "label", "weight"],
            ["name", "when", "role"],
        )
        cues = section.table("when")
        cues.check_keys([*_CUES, "relation", "verb_class", *_FLAGS, "is_a", "can_be"])
        when: dict[str, frozenset[object]] = {}
        for cue in cues.values:
            if cue in _FLAGS:
                when[cue] = frozenset([cues.flag(cue)])
            elif cue == "verb_class":
                when[cue] = self._classes(cues)
            elif cue not in ("is_a", "can_be"):
                valid = self._relations if cue == "relation" else _CUES[cue]
                values = cues.strings(cue, "role" if valid is ROLES else cue, valid)
                when[cue] = frozenset(values if valid else map(_key, values))
        for wanted, unwanted in (("has", "lacks"), ("filled", "unfilled")):
            if both := when.get(wanted, frozenset()) & when.get(unwanted, frozenset()):
                cues.fail(unwanted, f"{min(map(str, both))!r} is in both {wanted} and {unwanted}")
        kind = self._kind(cues, "is_a", rules)
        if possible := self._kind(cues, "can_be", rules):
            if kind:
                cues.fail("can_be", "a rule takes is_a or can_be, not both")
            kind = replace(possible, share=SOMETIMES)
        return RoleRule(
            section.string("name"),
            when,
            kind,
            tuple(section.strings("role", "role", ROLES | {FROM_FRAMES, ANY_CORE, *DEEP_SLOTS})),
            tuple(section.strings("label", "label", LABELS[:-1])),
            section.number("weight", USER_WEIGHT if is_users else 0),
            section.origin,
            is_users,
            frozenset(section.strings("never", "role", ROLES)),
            frozenset(section.strings("instead_of", "role", ROLES)),
        )

    def _classes(self, section: Section) -> frozenset[str]:
        if "verb_class" not in section.values:
            return frozenset()
        return frozenset(section.strings("verb_class", "verb class", self._verbs.class_names))

    def _restriction(self, section: Section, rules: RuleSet, is_users: bool) -> Restriction:
        keys = ["name", "verb", "sense", "verb_class", "role", "must_be", "must_not_be", "weight"]
        section.check_keys(keys, ["role"])
        must_be, must_not_be = (self._kind(section, k, rules) for k in ("must_be", "must_not_be"))
        if not must_be and not must_not_be:
            section.fail("", "a restriction needs must_be or must_not_be")
        ancestors = self._wordnet.ancestors
        if (
            must_be
            and must_not_be
            and all(must_not_be.roots.intersection(ancestors(r)) for r in must_be.roots)
        ):
            section.fail("must_not_be", f"nothing can be {must_be.name} and not {must_not_be.name}")
        if (cost := section.number("weight", HARD)) <= 0:
            section.fail(
                "weight", "a restriction's weight is what breaking it costs; make it positive"
            )
        verbs = [_key(verb).replace("-", "_") for verb in section.strings("verb")]
        roles = section.strings("role", "role", ROLES | set(DEEP_SLOTS))
        scope = [*verbs, *section.strings("sense"), *section.strings("verb_class"), "any"][0]
        return Restriction(
            section.string("name", f"{scope}-{roles[0]} ({section.origin})"),
            frozenset(roles),
            must_be,
            must_not_be,
            "user" if is_users else "written",
            cost,
            "weight" in section.values,
            frozenset(verbs),
            frozenset(self._synset(section, name, "v") for name in section.strings("sense")),
            self._classes(section),
            section.origin,
        )

    def _sense_rule(self, section: Section) -> SenseRule:
        keys = ["name", "word", "sense", "near", "window", "before", "after"]
        section.check_keys(keys, ["word", "sense"])
        word, name = _key(section.string("word")), section.string("sense")
        synset = self._synset(section, name, "nvasr")
        own = [s for pos in "nvar" for s in self._wordnet.synsets(word, pos)]
        if own and synset not in own:
            names = ", ".join(self._wordnet.names[s] for s in own[:12])
            section.fail(name, f"{name} is not a sense of {word!r}; its senses include {names}")
        if "window" in section.values and "near" not in section.values:
            section.fail("window", "window limits `near`, which is missing")
        near, before, after = (
            frozenset(map(_key, section.strings(key))) for key in ("near", "before", "after")
        )
        window = int(section.number("window", 0)) or None
        rule = section.string("name", f"{word}-as-{name} ({section.origin})")
        return SenseRule(rule, word, synset, near, window, before, after, section.origin)

    def _metonymy(self, section: Section, rules: RuleSet) -> Metonymy:
        section.check_keys(
            ["name", "found", "expected", "countable"], ["name", "found", "expected"]
        )
        found, expected = (self._kind(section, key, rules) for key in ("found", "expected"))
        assert found and expected
        return Metonymy(section.string("name"), found, expected, bool(section.flag("countable")))


def _for_every_language(file: Section, rules: RuleSet) -> Section:
    values = {k: v for k, v in file.values.items() if k not in ("rule", "sense_rule", "disable")}
    shared = {rule.name for group in (rules.restrictions, rules.metonymies) for rule in group}
    if disabled := [name for name in file.strings("disable") if name in shared]:
        values["disable"] = disabled
    return Section(file.source, values)


def _check_role_rules(file: Section, rules: list[RoleRule]) -> None:
    """Two rules of one file may share neither a name nor, if they are to decide, their cues."""
    seen: dict[object, RoleRule] = {}
    for section, rule in zip(file.tables("rule"), rules, strict=True):
        if (other := seen.setdefault(rule.name, rule)) is not rule:
            section.fail("name", f"the name {rule.name!r} is already used at {other.origin}")
        cues = (frozenset(rule.when.items()), rule.is_a and rule.is_a.roots, rule.weight)
        if rule.is_users and (other := seen.setdefault(cues, rule)).roles != rule.roles:
            section.fail(
                "when", f"{rule.name!r} contradicts {other.name!r}: the same cues, another role"
            )
