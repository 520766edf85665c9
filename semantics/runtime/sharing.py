"""One copy of each stage, for all the engines that would build it from the same parts."""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

Parts = ParamSpec("Parts")
Stage = TypeVar("Stage")

_STAGES: WeakValueDictionary[object, Any] = WeakValueDictionary()


class _Identity:
    """Stands for a list or a dict in a key: equal only for the very same one."""

    def __init__(self, part: object) -> None:
        self.part = part

    def __hash__(self) -> int:
        return id(self.part)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.part is self.part


def shared(make: Callable[Parts, Stage], *parts: Parts.args, **named: Parts.kwargs) -> Stage:
    """`make(*parts)`, or the stage that an engine still in use made of the same parts.

    A user's rules give new objects for only the lists that they change, so only the stages that
    read those lists are built again.
    """
    values = (*parts, *named.values())
    key = (make, *named, *(v if isinstance(v, Hashable) else _Identity(v) for v in values))
    if (stage := _STAGES.get(key)) is None:
        stage = _STAGES[key] = make(*parts, **named)
    return cast(Stage, stage)


def forget_shared() -> None:
    _STAGES.clear()
