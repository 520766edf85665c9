"""Which rules left no trace in a set of results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from semantics.knowledge.rules import Restriction, RoleRule, SenseRule
from semantics.knowledge.toml_files import Section
from semantics.languages.language import Language
from semantics.results import Sentence


@dataclass(frozen=True)
class Rule:
    name: str
    kind: str  # as its table is named in a rule file
    origin: str
    is_users: bool


def rules_of(language: Language) -> Iterator[Rule]:
    rules, files = language.rules, list(map(Section.parse, language.settings.rules))
    users = tuple(f"{file.source.name}, line " for file in files)
    groups: dict[str, Sequence[RoleRule | Restriction | SenseRule]] = {
        "rule": rules.role_rules,
        "restriction": rules.restrictions,
        "sense_rule": rules.sense_rules,
    }
    for kind, group in groups.items():
        yield from (Rule(r.name, kind, r.origin, r.origin.startswith(users)) for r in group)
    origins = {s.string("name"): s.origin for file in files for s in file.tables("metonymy")}
    for name in (metonymy.name for metonymy in rules.metonymies):
        yield Rule(name, "metonymy", origins.get(name, "built in"), name in origins)


def unfired(rules: Sequence[Rule], sentences: Sequence[Sentence]) -> list[Rule]:
    """A rule fires if it gives a role, is checked against a phrase, or decides a sense.

    That may be in any reading, kept or dropped. A metonymy fires if it excuses a violation.
    """
    fired, reasons = set[str | None](), set[str]()
    for sentence in sentences:
        frames = [f for r in sentence.readings for f in r.frames]
        for frame in frames + [f for dropped in sentence.dropped for f in dropped.frames]:
            reasons.update(v.reason for v in frame.violations if v.kind == "metonymy")
            for argument in frame:
                fired.add(argument.rule)
                fired.update(restriction.name for restriction in argument.restrictions)
    if any(r.kind in ("restriction", "sense_rule") and r.name not in fired for r in rules):
        words = (word for s in sentences for reading in s.readings for word in reading.words)
        fired.update(sense.rule for word in words for sense in word.senses)  # slow, so last
    return [
        rule
        for rule in rules
        if rule.name not in fired
        and not (rule.kind == "metonymy" and any(r.endswith(f" {rule.name}.") for r in reasons))
    ]
