"""Reads table.toml into the lookups that the importer needs."""

import tomllib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple


class Location(NamedTuple):
    module: str
    name: str


class RenamedPart(NamedTuple):
    """An attribute of a class, or an argument of a function or method, that has a new name."""

    #: The class, function or method, by its dotted name in its current module.
    owner: str
    old: str
    new: str
    is_argument: bool


class Table:
    def __init__(self) -> None:
        #: The current name of each module that has moved.
        self.modules: dict[str, str] = {}
        #: By current module: where each name that it no longer defines is now.
        self.names: defaultdict[str, dict[str, Location]] = defaultdict(dict)
        #: By the current module of their owner.
        self.parts: defaultdict[str, list[RenamedPart]] = defaultdict(list)
        text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
        for released, lines in tomllib.loads(text).items():
            if "module" in lines:
                self.modules[released] = lines.pop("module")
            self._read_module(self.modules.get(released, released), lines)

    def _read_module(self, module: str, lines: dict[str, str]) -> None:
        for old, new in lines.items():
            if old.isidentifier():
                moved_to, _, name = new.rpartition(":")
                self.names[module][old] = Location(moved_to or module, name or old)
                continue
            is_argument = old.endswith(")")
            path, _, part = old.removesuffix(")").rpartition("(" if is_argument else ".")
            top, dot, method = path.partition(".")
            now = self.names.get(module, {}).get(top, Location(module, top))
            renamed = RenamedPart(now.name + dot + method, part, new, is_argument)
            self.parts[now.module].append(renamed)
