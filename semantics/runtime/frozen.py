"""A quick way to make the frozen results of which there are very many."""

from collections.abc import Callable
from dataclasses import field, fields, make_dataclass
from typing import Any, ParamSpec, TypeVar, cast

Values = ParamSpec("Values")
Result = TypeVar("Result")


def maker_of(frozen: Callable[Values, Result]) -> Callable[Values, Result]:
    """Takes the same arguments as the frozen dataclass.

    Setting a frozen field takes five times as long as setting another. So the fields are set on an
    unfrozen twin, which then takes the frozen class.
    """

    def freeze(twin: Any) -> None:
        twin.__class__ = frozen

    columns = [(f.name, f.type, field(default=f.default)) for f in fields(cast(Any, frozen))]
    has_slots = hasattr(frozen, "__slots__")
    twin = make_dataclass("Twin", columns, namespace={"__post_init__": freeze}, slots=has_slots)
    return cast(Callable[Values, Result], twin)
