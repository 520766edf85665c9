"""Read `[[entry]]` tables: one meaning of a verb, with its senses, roles and restrictions."""

from collections.abc import Iterator

from semantics.knowledge.inventory import CORE_LABELS, ROLES
from semantics.knowledge.rule_files.known_names import POS_NAMES, KnownNames, key_of
from semantics.knowledge.rule_files.sense_tables import check_can_be_met
from semantics.knowledge.rules import Restriction
from semantics.knowledge.toml_files import Section
from semantics.knowledge.verb_entries import VerbEntry

_POS = {name: letter for letter, name in POS_NAMES.items() if letter != "r"}
_KEYS = ("name", *_POS, "sense", "roleset", "verb_class", "roles", "must_be", "must_not_be")


def read_entry(section: Section, names: KnownNames) -> list[Restriction]:
    """Add the entry to the rules, and return its restrictions."""
    section.check_keys(_KEYS, ["roles"])
    kinds = [key for key in _POS if key in section.values]
    if len(kinds) != 1:
        section.fail("", "an entry names its word with one of verb, noun and adjective")
    pos, word = _POS[kinds[0]], key_of(section.string(kinds[0]))
    lemma = names.lemma(word, pos) or word
    section.string("verb_class")
    entry = VerbEntry(
        roleset=section.string("roleset") or None,
        verb_class=names.verbs.verb_class(min(names.classes(section), default="")),
        roles=_roles(section.table("roles")),
        senses=tuple(names.synsets(section, "sense", pos)),
        name=section.string("name", f"{lemma} ({section.origin})"),
    )
    names.rules.entries.setdefault((lemma, pos), []).insert(0, entry)
    return list(_restrictions(section, lemma, entry, names))


def _roles(table: Section) -> dict[str, str]:
    table.check_keys(CORE_LABELS)
    return {label: table.strings(label, "role", ROLES)[0] for label in sorted(table.values)}


def _restrictions(
    section: Section, lemma: str, entry: VerbEntry, names: KnownNames
) -> Iterator[Restriction]:
    wanted, unwanted = section.table("must_be"), section.table("must_not_be")
    for table in (wanted, unwanted):
        table.check_keys(entry.roles.values())
    for role in wanted.values | unwanted.values:
        must_be, must_not_be = names.kind(wanted, role), names.kind(unwanted, role)
        check_can_be_met(section, must_be, must_not_be, names)
        yield Restriction(
            entry.name,
            frozenset([role]),
            must_be,
            must_not_be,
            "user",
            verbs=frozenset() if entry.senses else frozenset([lemma]),
            senses=frozenset(entry.senses),
            origin=section.origin,
        )
