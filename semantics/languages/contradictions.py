"""Cues of a role rule that cannot hold together, in any language."""

from semantics.clauses.slots import NOUN_POSITIONS, POSITIONS
from semantics.knowledge.rule_files.role_tables import When
from semantics.text import ud


def contradiction(when: When) -> tuple[str, str] | None:
    """The cue at fault, and why."""
    if "relation" in when:
        positions = {
            position
            for table in (POSITIONS, NOUN_POSITIONS, {ud.COP: "attribute"})
            for relation, position in table.items()
            if not when["relation"].isdisjoint([relation, relation.partition(":")[0]])
        }
        if not positions:
            return "relation", "no phrase with that relation takes a role"
        if when.get("position", positions).isdisjoint(positions):
            return "position", f"that relation has the position {' or '.join(sorted(positions))}"
    if when.get("voice") == frozenset(["passive"]) and "verb" not in when.get(
        "predicate", {"verb"}
    ):
        return "voice", "only a verb is passive"
    if "position" in when and when["position"] <= when.get("lacks", frozenset()):
        return "lacks", "the clause has the phrase's own position"
    return None
