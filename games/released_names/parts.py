"""Gives a renamed attribute or argument its released name as well."""

import inspect
from collections.abc import Callable
from functools import reduce, wraps
from types import ModuleType
from typing import Any

from games.released_names.table import RenamedPart


def add_released_name(module: ModuleType, part: RenamedPart) -> None:
    *outer, last = part.owner.split(".")
    holder = reduce(getattr, outer, module)
    owner = getattr(holder, last)
    if part.is_argument:
        setattr(holder, last, _also_taking(owner, part.old, part.new))
    else:
        setattr(owner, part.old, _AttributeAlias(part.new))


class _AttributeAlias(property):
    """Reads and writes another attribute. It is a property, so a model takes it as a keyword."""

    def __init__(self, name: str) -> None:
        super().__init__(fset=lambda instance, value: setattr(instance, name, value))
        self._name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return getattr(owner, self._name, self)
        return getattr(instance, self._name)


def _also_taking(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    """The function, taking the keyword `old` as well as `new`. It shows its released signature."""

    @wraps(function)
    def taking_either(*args: Any, **keywords: Any) -> Any:
        if old in keywords:
            keywords[new] = keywords.pop(old)
        return function(*args, **keywords)

    signature = inspect.signature(function)
    released = [p.replace(name=old) if p.name == new else p for p in signature.parameters.values()]
    vars(taking_either)["__signature__"] = signature.replace(parameters=released)
    return taking_either
