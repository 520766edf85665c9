"""Read `[[entry]]` tables: one meaning of a verb, with its senses, roles and restrictions."""

from collections.abc import Iterator
from dataclasses import replace

from semantics.knowledge.inventory import CORE_LABELS, ROLES
from semantics.knowledge.rule_files.known_names import POS_NAMES, KnownNames, key_of
from semantics.knowledge.rule_files.sense_tables import check_can_be_met
from semantics.knowledge.rule_files.word_tables import read_word
from semantics.knowledge.rules import Restriction, WrittenEntry
from semantics.knowledge.toml_files import Section
from semantics.knowledge.verb_entries import NO_CLASS, VerbEntry

_POS = {name: letter for letter, name in POS_NAMES.items() if letter != "r"}
_KEYS = ("name", *_POS, "sense", "roleset", "verb_class", "roles", "must_be", "must_not_be")
_MOST_SENSES = 100


def read_entries(file: Section, names: KnownNames) -> tuple[list[WrittenEntry], list[Restriction]]:
    """A file's entries, and their restrictions. No two may claim one sense of a word."""
    entries: list[WrittenEntry] = []
    restrictions: list[Restriction] = []
    for section in file.tables("entry"):
        written = _read_entry(section, names)
        for other in filter(written.overlaps, entries):
            section.fail("sense", f"the entry {other.name!r} already has this sense")
        entries.append(written)
        restrictions += _restrictions(section, written, names)
    return entries, restrictions


def _read_entry(section: Section, names: KnownNames) -> WrittenEntry:
    section.check_keys(_KEYS)
    kinds = [key for key in _POS if key in section.values]
    if len(kinds) != 1:
        section.fail("", "an entry names its word with one of verb, noun and adjective")
    pos = _POS[kinds[0]]
    senses = tuple(dict.fromkeys(names.synsets(section, "sense", pos)))
    if len(senses) > _MOST_SENSES:
        section.fail("sense", f"an entry has {_MOST_SENSES} senses at most")
    lemma = _lemma(section, kinds[0], senses, names)
    entry = _model(names.verbs.entries(lemma, pos), senses, section.string("roleset"))
    if "roles" in section.values or not entry.roles:
        entry = replace(entry, roles=_roles(section))
    if section.string("verb_class"):
        entry = replace(entry, verb_class=names.verbs.verb_class(min(names.classes(section))))
    roleset = section.string("roleset") or entry.roleset
    name = section.string("name", f"{lemma} ({section.origin})")
    return WrittenEntry(
        (lemma, pos), VerbEntry(roleset, entry.verb_class, entry.roles, senses=senses, name=name)
    )


def _lemma(section: Section, key: str, senses: tuple[int, ...], names: KnownNames) -> str:
    """A word that WordNet lacks is added, as under [words], with the entry's sense."""
    written, pos, wordnet = section.string(key), _POS[key], names.wordnet
    lemma = names.lemma(key_of(written), pos)
    if lemma and (lemma, pos) in names.rules.words:
        possible = [names.rules.words[lemma, pos]]
    else:
        possible = wordnet.synsets(lemma or "", pos)
    if possible:
        for sense in (sense for sense in senses if sense not in possible):
            listed = ", ".join(wordnet.names[other] for other in possible[:12])
            message = f"{wordnet.names[sense]} is not a sense of {lemma!r}; its senses include "
            section.fail("sense", message + listed)
        return lemma or ""
    if len(senses) > 1 or (senses and pos == "a"):
        most = "no sense" if pos == "a" else "only one sense"
        section.fail("sense", f"WordNet lacks this {key}, so it can be given {most}")
    if not lemma and not senses and written.isalpha() and names.nearest(key_of(written), pos):
        hint = "If it is new, add it under [words]."
        names.warn(section, key, written, f"{names.unknown_word(written, pos)} {hint}")
    word = {"is_a": wordnet.names[senses[0]]} if senses else {}
    if not senses or " " in written.strip():
        word["pos"] = {"v": "VERB", "n": "NOUN", "a": "ADJ"}[pos]
    return read_word(written, Section(section.source, word, (*section.path, key)), names)


def _model(built_in: list[VerbEntry], senses: tuple[int, ...], roleset: str) -> VerbEntry:
    """The built-in entry that gives what a written one leaves out."""
    if roleset:
        alike = [entry for entry in built_in if entry.roleset == roleset]
    else:
        alike = [entry for entry in built_in if not senses or senses[0] in entry.senses]
    with_sense = [entry for entry in alike if senses and senses[0] in entry.senses]
    return next(iter(with_sense + alike), VerbEntry(None, NO_CLASS, {}))


def _roles(section: Section) -> dict[str, str]:
    table = section.table("roles")
    table.check_keys(CORE_LABELS)
    if not table.values:
        section.fail("roles", 'this entry needs roles, as in roles = { ARG0 = "agent" }')
    roles: dict[str, str] = {}
    for label in sorted(table.values):
        table.strings(label, "role", ROLES)
        if (role := table.string(label)) in roles.values():
            table.fail(label, f"two labels have the role {role}")
        roles[label] = role
    return roles


def _restrictions(
    section: Section, written: WrittenEntry, names: KnownNames
) -> Iterator[Restriction]:
    (lemma, _), entry = written
    wanted, unwanted = section.table("must_be"), section.table("must_not_be")
    for table in (wanted, unwanted):
        table.check_keys(entry.roles.values())
    by_sense = bool(entry.senses) and written.word not in names.rules.words
    for role in wanted.values | unwanted.values:
        must_be, must_not_be = names.kind(wanted, role), names.kind(unwanted, role)
        check_can_be_met(section, must_be, must_not_be, names)
        yield Restriction(
            entry.name,
            frozenset([role]),
            must_be,
            must_not_be,
            "user",
            verbs=frozenset() if by_sense else frozenset([lemma]),
            senses=frozenset(entry.senses if by_sense else ()),
            origin=section.origin,
        )
