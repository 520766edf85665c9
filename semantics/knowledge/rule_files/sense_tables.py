"""Read the tables that bear on senses: restrictions, sense rules, metonymies and attachments."""

from difflib import get_close_matches

from semantics.errors import unknown
from semantics.knowledge.inventory import ADJUNCT_LABELS, DEEP_SLOTS, ROLES
from semantics.knowledge.rule_files.known_names import KnownNames, key_of
from semantics.knowledge.rule_files.role_tables import CueTerms, read_markers
from semantics.knowledge.rules import (
    HARD,
    USER_WEIGHT,
    AttachmentRule,
    Kind,
    Metonymy,
    Restriction,
    SenseRule,
)
from semantics.knowledge.toml_files import Section

_SITES = ("verb", "noun")
_UNDERGOERS = ("patient", "theme")  # a restriction on either covers the other


def check_can_be_met(
    section: Section, must_be: Kind | None, must_not_be: Kind | None, names: KnownNames
) -> None:
    if must_be and must_not_be:
        above = map(names.wordnet.ancestors, must_be.roots)
        if all(map(must_not_be.roots.intersection, above)):
            section.fail("must_not_be", f"nothing can be {must_be.name} and not {must_not_be.name}")


def read_restriction(section: Section, names: KnownNames, is_users: bool) -> Restriction:
    keys = ["name", "verb", "sense", "verb_class", "role", "must_be", "must_not_be", "weight"]
    section.check_keys(keys, ["role"])
    must_be, must_not_be = names.kind(section, "must_be"), names.kind(section, "must_not_be")
    if not must_be and not must_not_be:
        section.fail("", "a restriction needs must_be or must_not_be")
    check_can_be_met(section, must_be, must_not_be, names)
    if (cost := section.number("weight", HARD)) <= 0:
        section.fail("weight", "a restriction's weight is what breaking it costs; make it positive")
    roles = section.strings("role", "role", ROLES | set(DEEP_SLOTS))
    verbs = [key_of(verb).replace("-", "_") for verb in section.strings("verb")]
    scope = [*verbs, *section.strings("sense"), *section.strings("verb_class"), "any"][0]
    return Restriction(
        section.string("name", f"{scope}-{roles[0]} ({section.origin})"),
        frozenset(roles),
        must_be,
        must_not_be,
        "user" if is_users else "written",
        cost,
        "weight" in section.values,
        names.lemmas(section, "verb", "v"),
        frozenset(names.synsets(section, "sense", "v")),
        names.classes(section),
        section.origin,
    )


def warn_if_idle(section: Section, restriction: Restriction, names: KnownNames) -> None:
    """Once all rules are read: a restriction on a role, class or sense that its verbs lack."""
    rules, verbs = names.rules, restriction.verbs
    entries = [entry for verb in verbs for entry in names.verbs.entries(verb, "v")]
    entries += [entry for verb in verbs for entry in rules.entries.get((verb, "v"), ())]
    if not entries or any((verb, "v") in rules.words for verb in verbs):
        return
    named = " or ".join(section.strings("verb"))
    roles = {role for entry in entries for role in entry.roles.values()}
    given = (r for r in rules.role_rules if r.is_users or r.labels or r.instead_of & roles)
    possible = {*roles, *ADJUNCT_LABELS, *DEEP_SLOTS, *(rule.roles[0] for rule in given)}
    if not possible.isdisjoint(_UNDERGOERS):
        possible.update(_UNDERGOERS)
    classes = {name for entry in entries for name in entry.verb_class.lineage}
    senses = {sense for verb in verbs for sense in names.wordnet.synsets(verb, "v")}
    if restriction.roles.isdisjoint(possible):
        listed = ", ".join(sorted(roles))
        names.warn(section, "role", "role", f"{named} never has this role; it has {listed}")
    elif restriction.verb_classes and restriction.verb_classes.isdisjoint(classes):
        listed = ", ".join(sorted({entry.verb_class.name for entry in entries} - {""})) or "none"
        names.warn(section, "verb_class", "", f"{named} is not in this class; it is in {listed}")
    elif restriction.senses and restriction.senses.isdisjoint(senses):
        names.warn(section, "sense", "", f"this is not a sense of {named}")


def read_sense_rule(section: Section, names: KnownNames, terms: CueTerms) -> SenseRule:
    keys = ["name", "word", "sense", "near", "window", "before", "after"]
    section.check_keys(keys, ["word", "sense"])
    name = section.string("sense")
    synset = names.synset(section, "sense", name, "nvar")
    word = _word_with(synset, section, names, terms)
    if "window" in section.values and "near" not in section.values:
        section.fail("window", "window limits `near`, which is missing")
    if section.number("window", 0) < 0:
        names.warn(section, "window", "window", "a window below 0 holds no word")
    near, before, after = (
        _cue_words(section, key, names, terms) for key in ("near", "before", "after")
    )
    window = int(section.number("window", 0)) or None
    rule = section.string("name", f"{word}-as-{name} ({section.origin})")
    return SenseRule(rule, word, synset, near, window, before, after, section.origin)


def _word_with(synset: int, section: Section, names: KnownNames, terms: CueTerms) -> str:
    """The lemma that a sense rule is about. If WordNet has it, the sense must be one of its."""
    wordnet, written = names.wordnet, section.string("word")
    word, pos = key_of(written), names.pos_of(synset)
    for lemma in (word, *names.morphology.stems(word, pos), names.lemma(word, pos) or word):
        if synset in wordnet.synsets(lemma, pos):
            return lemma
    if senses := [sense for letter in "nvar" for sense in wordnet.synsets(word, letter)]:
        listed = ", ".join(wordnet.names[sense] for sense in senses[:12])
        name = section.string("sense")
        section.fail("sense", f"{name} is not a sense of {word!r}; its senses include {listed}")
    if lemma_of_form := names.lemma(word, pos):
        return lemma_of_form
    if names.warns and not terms.links(word):
        synonyms = wordnet.synonyms(synset)
        is_slip = get_close_matches(written, synonyms, 1, 0.75)
        message = (
            unknown("word", written, synonyms) if is_slip else names.unknown_word(written, pos)
        )
        names.warn(section, "word", written, message)
    return word


def _cue_words(section: Section, key: str, names: KnownNames, terms: CueTerms) -> frozenset[str]:
    """Any token may be a cue, so only one that looks like a slip gets a warning."""
    words = set()
    for written in section.strings(key):
        words.add(word := key_of(written))
        if not names.warns or names.lemma(word, "nvar") or terms.links(word):
            if "_" in word and (word, "n") not in names.rules.words:
                message = f"{key} takes single words, so {written!r} never matches"
                names.warn(section, key, written, message)
        elif "_" in word or (written.islower() and names.nearest(word, "nvar")):
            names.warn(section, key, written, names.unknown_word(written, "nvar"))
    return frozenset(words)


def read_metonymy(section: Section, names: KnownNames) -> Metonymy:
    section.check_keys(["name", "found", "expected", "countable"], ["name", "found", "expected"])
    plain_kind, meant_kind = names.kind(section, "found"), names.kind(section, "expected")
    assert plain_kind and meant_kind
    return Metonymy(section.string("name"), plain_kind, meant_kind, bool(section.flag("countable")))


def read_attachment(
    section: Section, names: KnownNames, terms: CueTerms, is_users: bool
) -> AttachmentRule:
    conditions = ["marker", "verb", "verb_is", "noun_is", "object_is"]
    section.check_keys(["name", *conditions, "prefer", "forbid", "weight"])
    verdicts = [key for key in ("prefer", "forbid") if key in section.values]
    if len(verdicts) != 1:
        section.fail("forbid", 'an attachment takes either prefer or forbid, as in prefer = "noun"')
    if section.values.keys().isdisjoint(conditions):
        section.fail("", f"an attachment needs at least one of {', '.join(conditions)}")
    if not terms.attaches_phrases:
        names.warn(section, "", "", "attachment rules apply only to English")
    (verdict,) = verdicts
    site = section.string(verdict)
    section.strings(verdict, "place to attach", _SITES)
    if (weight := section.number("weight", USER_WEIGHT)) <= 0:
        section.fail("weight", f"the weight says how strongly to {verdict}; make it positive")
    return AttachmentRule(
        name=section.string("name", f"{verdict}-{site} ({section.origin})"),
        markers=read_markers(section, names, terms),
        verbs=names.lemmas(section, "verb", "v"),
        verb_is=names.kind(section, "verb_is", "v"),
        noun_is=names.kind(section, "noun_is"),
        object_is=names.kind(section, "object_is"),
        on=site,
        weight=weight if verdict == "prefer" else -weight,
        origin=section.origin,
        is_users=is_users,
    )
