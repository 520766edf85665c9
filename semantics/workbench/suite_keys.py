"""What an example may expect, and the check that each key is well formed."""

import logging
from difflib import get_close_matches
from typing import Any

from semantics.clauses.stances import STANCES
from semantics.errors import unknown
from semantics.knowledge.inventory import PARTS_OF_SPEECH, ROLES
from semantics.knowledge.toml_files import Section

log = logging.getLogger(__name__)

OF_A_SENTENCE = (
    *("frames", "readings", "reading_count", "dropped", "status", "senses", "violation"),
    *("grammatical", "lemmas", "pos", "entities", "attachments", "formula", "scopes"),
)
OF_A_TEXT = ("antecedents", "answers")  # with one of these, the text may be several sentences
EXPECTATIONS = (*OF_A_SENTENCE, *OF_A_TEXT)
VIOLATIONS = ("unusual", "scoped", "metonymy", "figurative")
_FLAGS = ("negated", "asserted")
_STATUSES = (*_FLAGS, "modal", "tense", "aspect", "voice", "stance", "according_to")


def expectations_of(example: Section) -> dict[str, Any]:
    """By key. Where a key takes one word or several, its value becomes a list."""
    expected = {key: example.values[key] for key in EXPECTATIONS if key in example.values}
    for frames in (example.table("frames"), example.table("dropped"), *_readings(example)):
        for verb in frames.values:
            _check_roles(frames.table(verb))
    statuses, entities = example.table("status"), example.table("entities")
    for verb in statuses.values:
        _check_status(statuses.table(verb))
    for text in entities.values:
        _check_entity(entities.table(text))
    for key in ("senses", "lemmas", "pos", "attachments", *OF_A_TEXT):
        if key in expected:
            expected[key] = _allowed(example.table(key), key)
    for key in ("reading_count", "scopes"):
        if type(count := expected.get(key, 1)) is not int or count < 0:
            example.fail(key, f"{key} must be a whole number, without quotes")
    if (kind := expected.get("violation", False)) is not False and kind not in VIOLATIONS:
        example.fail("violation", unknown("violation", kind, [*VIOLATIONS, "false"]))
    if "formula" in expected:
        expected["formula"] = _formula(example)
    example.flag("grammatical")
    return expected


def _allowed(table: Section, key: str) -> dict[str, list[str]]:
    """For an antecedent or an answer, `false` means that there is none."""
    valid = PARTS_OF_SPEECH if key == "pos" else None
    return {
        word: [] if value is False and key in OF_A_TEXT else table.strings(word, "tag", valid)
        for word, value in table.values.items()
    }


def _readings(example: Section) -> list[Section]:
    readings = example.values.get("readings", [])
    if not isinstance(readings, list) or not all(isinstance(entry, dict) for entry in readings):
        example.fail("readings", 'readings must be a list, as in [{ see = { agent = "I" } }]')
    return list(example.tables("readings"))


def _check_roles(frame: Section) -> None:
    """Beside a role of ours, a suite may allow another inventory's name for it."""
    for roles, word in frame.values.items():
        names = roles.split("|")
        for name in (name for name in names if name not in ROLES):
            if ROLES.isdisjoint(names):
                frame.fail(name, unknown("role", name, ROLES))
            if get_close_matches(name, ROLES, 1, 0.8):
                log.warning("%s: %s", frame.origin, unknown("role", name, ROLES))
        if word is not False and not (isinstance(word, str) and word):
            frame.fail(roles, f"{roles} must be its head word in quotes, or false for none")


def _check_status(status: Section) -> None:
    status.check_keys(_STATUSES)
    for key, value in status.values.items():
        if key in _FLAGS:
            status.flag(key)
        elif value is not False:
            status.string(key)
    if (stance := status.values.get("stance", STANCES[0])) not in STANCES:
        status.fail("stance", unknown("stance", stance, STANCES))


def _check_entity(entity: Section) -> None:
    entity.check_keys(["kind", "value", "unit"])
    entity.string("kind")
    entity.string("unit")
    if type(entity.values.get("value", 0)) not in (int, float, str):
        entity.fail("value", 'value must be a number, or a date in quotes, as in "2020-03"')


def _formula(example: Section) -> Any:
    from nltk.sem.logic import Expression, LogicalExpressionException  # slow to import

    try:
        return Expression.fromstring(example.string("formula"))
    except (LogicalExpressionException, AssertionError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        example.fail("formula", f"NLTK cannot read this formula: {cause}")
