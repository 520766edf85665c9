"""A language's word lists: its files under lexicon/, with what users' rule files add to them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

from semantics.errors import unknown
from semantics.knowledge.list_edits import Added, Limits, edited
from semantics.knowledge.sources import Source
from semantics.knowledge.toml_files import Section
from semantics.runtime.tables import LEXICON

Lists = dict[str, Any]  # a file's tables; engines share them, so they are never changed

_ROLE_RULES = "roles"  # the one file of a language's folder that holds rules, and no lists


class Lexicon:
    """Gives each file by its name: `lexicon["syntax"]` is syntax.toml, or empty if there is none.

    folders: under lexicon/; a later one adds to those before it.
    users: rule files, whose `[lexicon.syntax.status]` extends `[status]` of syntax.toml.
    lender, borrowed: another language's lexicon, and the files ("text") or tables
        ("syntax.status") of it that this one starts from.
    """

    def __init__(
        self,
        folders: Sequence[str],
        users: Sequence[Source] = (),
        lender: "Lexicon | None" = None,
        borrowed: Collection[str] = (),
    ) -> None:
        self._folders, self._lender, self._borrowed = folders, lender, borrowed
        self._edits = [Section.parse(source).table("lexicon") for source in users]
        self._files: dict[str, Lists] = {}
        for edits in self._edits:
            for name in edits.values:
                self._check_name(edits, name)
                _ = self[name]  # a fault is reported now, not when a stage first needs the file

    def __getitem__(self, name: str) -> Lists:
        if name not in self._files:
            lists = self._borrowed_from(name)
            for folder in self._folders:
                lists = _merged(lists, _built_in(folder, name).lists)
            for edits in self._edits:
                if name in edits.values:
                    lists = edited(lists, edits.table(name), self._limits(name))
            self._files[name] = lists
        return self._files[name]

    def added(self) -> list[Added]:
        """The words that users' files put in its lists."""
        names = dict.fromkeys(name for edits in self._edits for name in edits.values)
        return [word for name in names for word in _added_to(self[name])]

    def _borrowed_from(self, name: str) -> Lists:
        tables = [path.partition(".")[2] for path in self._borrowed if path.split(".")[0] == name]
        if not (self._lender and tables):
            return {}
        lists = self._lender[name]
        return lists if tables == [""] else {table: lists[table] for table in tables}

    def _limits(self, name: str) -> Limits:
        files = [_built_in(folder, name).limits for folder in self._folders]
        if self._lender:
            files.append(self._lender._limits(name))
        return Limits(*(sum(patterns, ()) for patterns in zip(*files, strict=True)))

    def _check_name(self, edits: Section, name: str) -> None:
        if name == _ROLE_RULES:
            edits.fail(name, "role rules are no word list; write [[rule]] tables instead")
        names = {path.stem for f in self._folders for path in (LEXICON / f).glob("*.toml")}
        names |= {path.split(".")[0] for path in self._borrowed}
        if name not in names:
            edits.fail(name, unknown("lexicon file", name, names - {_ROLE_RULES}))


class _File:
    """One built-in file of lists."""

    def __init__(self, folder: str, name: str) -> None:
        path = LEXICON / folder / f"{name}.toml"
        self.lists: Lists = dict(Section.parse(Source.read(path)).values) if path.is_file() else {}
        self.limits = Limits(*(tuple(self.lists.pop(key, ())) for key in Limits._fields))


_built_in = cache(_File)


def _added_to(table: Lists) -> Iterator[Added]:
    for value in table.values():
        if isinstance(value, dict):
            yield from _added_to(value)
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, Added))


def _merged(base: Lists, added: Lists) -> Lists:
    """Tables are merged and lists joined. Any other value is replaced."""
    if not (base and added):
        return base or added
    merged = base | added
    for key in base.keys() & added.keys():
        if isinstance(base[key], dict):
            merged[key] = _merged(base[key], added[key])
        elif isinstance(base[key], list):
            merged[key] = base[key] + added[key]
    return merged
