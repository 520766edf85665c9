"""Lark's rules, checked and binarised from the head outward for the chart."""

import re
from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate
from typing import Any

from lark import Lark
from lark.exceptions import LarkError
from lark.grammar import Rule

from semantics.errors import GrammarError, unknown
from semantics.knowledge.sources import Source
from semantics.parsing.chart_rows import UNIT
from semantics.parsing.lint import check_use, definitions, fail

NEVER, IF_BRANCHING, ALWAYS = range(3)  # when a tree shows a symbol, as Lark decides it
_WRAPPED = re.compile(r"(\w+)\{(\w+)\}")


def load(sources: Sequence[Source]) -> Lark:
    """The files are joined, not imported, so that `%extend` and `%override` reach across them."""
    try:
        return Lark("\n".join(source.text for source in sources), ambiguity="explicit")
    except (LarkError, re.error, RecursionError, ValueError) as error:
        message = str(getattr(error, "orig_exc", error)).strip().split("\n")[0]
    if place := re.search(r",? at line (\d+) column \d+", message):
        line = int(place[1])
        for source in sources:
            if line <= source.text.count("\n") + 1:
                cause = message.replace(place[0], "").removesuffix(" in <string>:")
                raise GrammarError(f"{source.name}, line {line}: {cause}")
            line -= source.text.count("\n") + 1
    named = re.search(r"'(\w+)'", message) or re.search(r"(?:rule|terminal) (\w+)", message)
    name, defined = named[1] if named else "", definitions(sources)
    if "more than once" in message:
        message += f"; write %extend {name} to add to it, or %override {name} to replace it"
    elif "not defined" in message or "wasn't defined" in message:
        message = unknown("name", name, set(defined) - {name})
    return fail(sources, name, message)


def template_names(lark: Lark) -> set[str]:
    return {match[1] for rule in lark.rules if (match := _WRAPPED.fullmatch(rule.origin.name))}


def covered(template: str, relations: list[str]) -> list[int]:
    """`nsubj` covers nsubj and nsubj:pass; `nsubj_pass` only the second."""
    spellings = ((relation.replace(":", "_"), relation.partition(":")[0]) for relation in relations)
    return [number for number, names in enumerate(spellings) if template in names]


def chart_tables(
    lark: Lark,
    sources: Sequence[Source],
    tags: list[str],
    relations: list[str],
    built_in: Collection[str] | None = None,
) -> dict[str, Any]:
    """With `built_in`, the spellings of the built-in rules, any other rule is marked as new."""
    symbols: dict[str, int] = {"WORD": NEVER}
    rules = [rule for rule in lark.rules if not _WRAPPED.fullmatch(rule.origin.name)]
    for rule in sorted(rules, key=lambda rule: rule.origin.name != "start"):
        name = str(rule.origin.name)
        symbols[name] = (
            NEVER if name[0] == "_" else IF_BRANCHING if rule.options.expand1 else ALWAYS
        )
    patterns = {t.name: t.pattern.to_regexp() for t in lark.terminals}
    symbols |= dict.fromkeys(patterns, NEVER)

    unary, binary = [], []
    for number, rule in enumerate(rules):
        head, dependents = _split(rule, sources)
        bonus = (rule.options.priority or 0) * UNIT
        is_new = built_in is not None and _spelling(rule) not in built_in
        if not dependents:
            unary.append((str(rule.origin.name), head, bonus))
        for place, (relation, dependent, side) in enumerate(dependents, 1):
            last = place == len(dependents)
            result = str(rule.origin.name) if last else f"{number}.{place}"
            symbols.setdefault(result, NEVER)
            binary.append((relation, side, result, head, bonus * last, dependent, int(is_new)))
            head = result

    ids = {name: number for number, name in enumerate(symbols)}
    relation_ids = {name: covered(name, relations) for name in template_names(lark)}
    groups = [
        [
            [ids[result], ids[head], bonus, ids[dependent], is_new]
            for name, rule_side, result, head, bonus, dependent, is_new in binary
            if rule_side == side and relation in relation_ids[name]
        ]
        for relation in range(len(relations))
        for side in (0, 1)
    ]
    order = _children_first(unary, sources)
    patterns["WORD"] = ".*"
    return {
        "rules": list(map(_spelling, rules)),
        "symbols": symbols,
        "matches": [
            [s in patterns and bool(re.fullmatch(patterns[s], t)) for s in ids] for t in tags
        ],
        "unary": [[ids[r], ids[c], b] for r, c, b in sorted(unary, key=lambda u: order[u[0]])],
        "binary": [rule for group in groups for rule in group],
        "binary_offsets": list(accumulate(map(len, groups), initial=0)),
    }


def check_loaded(
    lark: Lark, users: Sequence[Source], tags: list[str], relations: list[str]
) -> None:
    templates, patterns = template_names(lark), {t.name: t.pattern for t in lark.terminals}
    check_use(
        users,
        {*(str(rule.origin.name) for rule in lark.rules), *templates, *patterns},
        [name for name in templates if not covered(name, relations)],
        [
            pattern.value
            for name, pattern in patterns.items()
            if name not in lark.ignore_tokens
            and not any(re.fullmatch(pattern.to_regexp(), tag) for tag in tags)
        ],
        tags,
        relations,
    )


def _spelling(rule: Rule) -> str:
    return " ".join(str(symbol.name) for symbol in (rule.origin, *rule.expansion))


def _split(rule: Rule, sources: Sequence[Source]) -> tuple[str, list[tuple[str, str, int]]]:
    """The head, and each dependent's (relation, symbol, side): the right ones, then the left."""
    names = [str(symbol.name) for symbol in rule.expansion]
    wrapped = [_WRAPPED.fullmatch(name) for name in names]
    heads = [place for place, match in enumerate(wrapped) if not match]
    origin = str(rule.origin.name)
    if repeated := re.search(r"__(\w+?)_(star|plus)_", _spelling(rule)):
        fail(sources, repeated[1], f"{repeated[1]} uses * or +; repeat by recursion instead")
    if len(heads) != 1:
        fail(
            sources,
            origin,
            f"`{origin}: {' '.join(names)}` has {len(heads)} heads; leave one child bare, and "
            "wrap each other in its relation, as in `clause: nsubj{np} vp`",
        )
    right, left = wrapped[heads[0] + 1 :], wrapped[: heads[0]][::-1]
    sides = ((match, side) for side, group in ((1, right), (0, left)) for match in group)
    return names[heads[0]], [(match[1], match[2], side) for match, side in sides if match]


def _children_first(unary: list[tuple[str, str, int]], sources: Sequence[Source]) -> dict[str, int]:
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for result, child, _ in unary:
        sorter.add(result, child)
    try:
        return {name: place for place, name in enumerate(sorter.static_order())}
    except CycleError as error:
        cycle = error.args[1]
        fail(sources, cycle[0], f"these rules form a unary cycle: {' -> '.join(cycle[::-1])}")
