"""An import hook that answers released names from the table.

A module that has moved is imported as the very same object under both names. Where its name is now
that of its feature's folder, the folder passes every lookup on to it.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from games.released_names.parts import add_released_name
from games.released_names.table import Table

_TABLE = Table()
#: The values that setting a released name has replaced, the latest last.
_replaced: defaultdict[tuple[ModuleType, str], list[object]] = defaultdict(list)


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in _TABLE.modules and not _is_now_a_folder(name):
            return ModuleSpec(name, _MovedModuleLoader())
        if not (name in _TABLE.modules or name in _TABLE.names or name in _TABLE.parts):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _ReleasedNamesLoader(name, spec.origin)
        return spec


class _MovedModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in sys.modules once the loader has run.
        sys.modules[module.__name__] = import_module(_TABLE.modules[module.__name__])


class _ReleasedNamesLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithReleasedNames(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for part in _TABLE.parts.get(module.__name__, ()):
            add_released_name(module, part)


class _ModuleWithReleasedNames(ModuleType):
    """Reads and sets a released name where it is now, so that patching one still works."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        if now := _locate(self, name):
            return getattr(*now)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if now := _locate(self, name):
            _replaced[now].append(getattr(*now, None))
            setattr(*now, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        # unittest.mock and pytest undo a patch of a name that is not the module's own this way.
        if (now := _locate(self, name)) and _replaced[now]:
            setattr(*now, _replaced[now].pop())
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        if _is_now_a_folder(self.__name__):
            return sorted({*vars(self), *dir(import_module(_TABLE.modules[self.__name__]))})
        return sorted({*vars(self), *_TABLE.names.get(self.__name__, ())})


def _is_now_a_folder(released: str) -> bool:
    return _TABLE.modules.get(released, "").startswith(f"{released}.")


def _locate(module: ModuleType, name: str) -> tuple[ModuleType, str] | None:
    """The module that holds a released name now, and its name there."""
    if name.startswith("__") or name in vars(module):
        return None
    if now := _TABLE.names.get(module.__name__, {}).get(name):
        return import_module(now.module), now.name
    if _is_now_a_folder(module.__name__) and not PathFinder.find_spec(name, module.__path__):
        return import_module(_TABLE.modules[module.__name__]), name
    return None
