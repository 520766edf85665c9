"""Read rule files, built-in and users' alike. They are data: nothing in them is run or ignored."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from semantics.errors import unknown
from semantics.knowledge.list_edits import Added
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.rule_files.entry_tables import read_entries
from semantics.knowledge.rule_files.known_names import KnownNames
from semantics.knowledge.rule_files.role_tables import CueTerms, RoleTables
from semantics.knowledge.rule_files.sense_tables import (
    read_attachment,
    read_metonymy,
    read_restriction,
    read_sense_rule,
    warn_if_idle,
)
from semantics.knowledge.rule_files.word_tables import read_words
from semantics.knowledge.rules import Kind, Named, Restriction, RuleSet
from semantics.knowledge.sources import Source
from semantics.knowledge.toml_files import Section
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet

RULE_TABLES = ("rule", "restriction", "sense_rule", "metonymy", "attachment", "entry")
_SECTIONS = ("lang", "disable", "types", "words", "lexicon", *RULE_TABLES)
_OF_ONE_LANGUAGE = ("rule", "sense_rule", "attachment", "disable")
_RETIRED = "retired"  # in a built-in file: the names of former rules, which a user may disable
_DEEPEST_TYPE = 50
_MOSTLY_VERBS, _FEWEST_VERBS = 0.5, 4  # the share and the number that make a list one of verbs

Rule = TypeVar("Rule", bound=Named)


class RuleReader:
    """Reads the files of one language into a `RuleSet`, each over those before it."""

    def __init__(
        self, wordnet: WordNet, verbs: Verbs, morphology: Morphology, terms: CueTerms
    ) -> None:
        self._rules, self._terms = RuleSet(), terms
        self._names = KnownNames(wordnet, verbs, morphology, self._rules)
        self._retired: set[str] = set()
        self._users_restrictions: list[tuple[Section, Restriction]] = []

    def read(
        self, built_in: Sequence[Source], users: Sequence[Source], foreign: Collection[Source] = ()
    ) -> RuleSet:
        """`foreign`: users' files for other languages, whose role and sense rules are left out."""
        files = [Section.parse(source) for source in (*built_in, *users)]
        for file in files[: len(built_in)]:
            file.check_keys([*_SECTIONS, _RETIRED])
            self._retired.update(file.strings(_RETIRED))
            self._rules.built_in_types.update(file.table("types").values)
        for file in files[len(built_in) :]:
            file.check_keys(_SECTIONS)
        self._read_types(files)  # first, so that a user's type changes the built-in rules too
        for file in files:
            read_words(file, self._names)
        for number, file in enumerate(files):
            is_users, is_foreign = number >= len(built_in), file.source in foreign
            self._names.warns = is_users and not is_foreign
            self._read_rules(self._for_every_language(file) if is_foreign else file, is_users)
        self._names.warns = True
        for section, restriction in self._users_restrictions:
            warn_if_idle(section, restriction, self._names)
        return self._rules

    def look_over(self, added: Iterable[Added]) -> None:
        """Warn of a word that is inflected or misspelt, if it was put in a list of verbs."""
        names = self._names
        names.warns = True
        for word in added:
            is_class = word[-1].isdigit() and any(model[-1:].isdigit() for model in word.models)
            if is_class and any("." in model for model in word.models):
                self._check_class_or_sense(word)
            models = [model for model in word.models if model.isalpha()]
            verbs = [model for model in models if names.has(model, "v")]
            if len(verbs) < _MOSTLY_VERBS * len(models) or len(verbs) < _FEWEST_VERBS:
                continue
            if is_class or "." in word or names.has(word, "vna"):
                continue
            lemma = names.lemma(word, "v")
            hint = f"the list has lemmas, so {word!r} never matches; did you mean {lemma!r}?"
            names.warn(word.edits, word.key, word, hint if lemma else names.unknown_word(word, "v"))

    def _check_class_or_sense(self, word: Added) -> None:
        wordnet, classes = self._names.wordnet, self._names.verbs.class_names
        if wordnet.synset(word) < 0 and word not in classes:
            alike = [name for name in wordnet.names if name[:2] == word[:2]]
            message = unknown("VerbNet class or WordNet sense", word, [*classes, *alike])
            word.edits.fail_at(word.key, word, message)

    def _read_types(self, files: list[Section]) -> None:
        types = self._rules.types
        tables = [file.table("types") for file in files]
        defined = {name: table for table in tables for name in table.values}

        def resolve(name: str, inside: tuple[str, ...]) -> None:
            if name in inside or len(inside) > _DEEPEST_TYPE:
                defined[name].fail(name, f"the type {name!r} is defined in terms of itself")
            for member in defined[name].strings(name):
                if member in defined and member not in types:
                    resolve(member, (*inside, name))
            kind = self._names.kind(defined[name], name, "n", defined)
            types[name] = Kind(name, kind.roots if kind else frozenset())

        for name in defined:
            resolve(name, ())

    def _read_rules(self, file: Section, is_users: bool) -> None:
        rules, names, terms = self._rules, self._names, self._terms
        disabled = set(file.strings("disable", "rule", rules.names | self._retired))
        for name in sorted(disabled - rules.names):
            names.warn(file, "disable", name, f"{name!r} is no longer a built-in rule")
        entries, of_entries = read_entries(file, names)
        restrictions = [read_restriction(s, names, is_users) for s in file.tables("restriction")]
        if names.warns:
            self._users_restrictions += zip(file.tables("restriction"), restrictions, strict=True)
        new = RuleSet(
            role_rules=RoleTables(names, terms)(file, is_users),
            restrictions=restrictions + of_entries,
            written_entries=entries,
            sense_rules=[read_sense_rule(s, names, terms) for s in file.tables("sense_rule")],
            metonymies=[read_metonymy(section, names) for section in file.tables("metonymy")],
            attachments=[
                read_attachment(s, names, terms, is_users) for s in file.tables("attachment")
            ],
        )
        overlapped = [old for old in rules.written_entries if any(map(old.overlaps, entries))]
        gone = disabled | new.names | {entry.name for entry in overlapped}

        def over(later: list[Rule], earlier: list[Rule]) -> list[Rule]:
            return later + [rule for rule in earlier if rule.name not in gone]

        rules.role_rules = over(new.role_rules, rules.role_rules)
        rules.restrictions = over(new.restrictions, rules.restrictions)
        rules.sense_rules = over(new.sense_rules, rules.sense_rules)
        rules.metonymies = over(new.metonymies, rules.metonymies)
        rules.attachments = over(new.attachments, rules.attachments)
        rules.written_entries = over(new.written_entries, rules.written_entries)

    def _for_every_language(self, file: Section) -> Section:
        values = {key: value for key, value in file.values.items() if key not in _OF_ONE_LANGUAGE}
        shared = RuleSet(restrictions=self._rules.restrictions, metonymies=self._rules.metonymies)
        if disabled := [name for name in file.strings("disable") if name in shared.names]:
            values["disable"] = disabled
        return Section(file.source, values)
