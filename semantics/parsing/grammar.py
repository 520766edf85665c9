"""A Lark grammar as the chart's tables. They are cached, because Lark is slow to load one."""

import contextlib
import hashlib
import json
import os
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from platformdirs import user_cache_path

from semantics.knowledge.sources import Source
from semantics.parsing.chart_rows import Rules
from semantics.parsing.lint import check_text
from semantics.runtime.tables import GRAMMARS
from semantics.text import ud

if TYPE_CHECKING:
    from lark import Lark

_COMPILER = Path(__file__).with_name("compiler.py")


def grammar_sources(lang: str) -> list[Source]:
    paths = [GRAMMARS / "relations.lark", *sorted((GRAMMARS / lang).glob("*.lark"))]
    return [Source.read(path) for path in paths]


class Grammar:
    """A language's grammar files and a user's, compiled."""

    def __init__(self, sources: Sequence[Source], tags: list[str], relations: list[str]) -> None:
        """The sources that are not in the package are a user's."""
        self.sources, self.tags, self.relations = list(sources), tags, relations
        users = [source for source in sources if not source.is_built_in]
        tables = self._extended_tables(users) if users else self._cached_tables()
        self.rules: list[str] = tables["rules"]
        self.labels = [*tables["symbols"], *(r + mark for r in relations for mark in ("", "*"))]
        self.tables = Rules(
            np.array(tables["matches"], np.bool_),
            np.array(list(tables["symbols"].values()), np.int32),
            np.array(tables["unary"], np.int32).reshape(-1, 3),
            np.array(tables["binary"], np.int32).reshape(-1, 5),
            np.array(tables["binary_offsets"], np.int32),
        )

    @cached_property
    def lark(self) -> "Lark":
        from semantics.parsing.compiler import load

        return load(self.sources)

    @cached_property
    def templates(self) -> dict[str, list[int]]:
        """Each relation template, with the scorer's relations that it covers."""
        from semantics.parsing.compiler import covered, template_names

        return {
            name: covered(name, self.relations) for name in [*template_names(self.lark), ud.ROOT]
        }

    def _extended_tables(self, users: list[Source]) -> dict[str, Any]:
        from semantics.parsing.compiler import chart_tables, check_loaded

        check_text(users)
        check_loaded(self.lark, users, self.tags, self.relations)
        built_in = [source for source in self.sources if source.is_built_in]
        known = set(Grammar(built_in, self.tags, self.relations).rules)
        return chart_tables(self.lark, self.sources, self.tags, self.relations, known)

    def _cached_tables(self) -> dict[str, Any]:
        inputs = [[source.text for source in self.sources], self.tags, self.relations]
        digest = hashlib.sha256(json.dumps(inputs).encode() + _COMPILER.read_bytes())
        path = user_cache_path("semantics") / f"grammar-{digest.hexdigest()[:24]}.json"
        with contextlib.suppress(OSError, ValueError):
            return dict(json.loads(path.read_bytes()))
        from semantics.parsing.compiler import chart_tables

        tables = chart_tables(self.lark, self.sources, self.tags, self.relations)
        with contextlib.suppress(OSError):  # without a cache it only starts more slowly
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
                json.dump(tables, file)
            os.replace(file.name, path)  # noqa: PTH105
        return tables
