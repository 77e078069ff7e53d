"""The other solvers that ours are timed beside. Each gives its CPU seconds for a deal."""

import json
import resource
import statistics
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from typing import Final

from benchmarks.difficulty import random_deals
from games.rules.cards import DECK, Card, Deal, card_name, deal_code, rank_of, suit_of
from games.rules.catalogue.klondike import KLONDIKE
from games.rules.catalogue.tripeaks import TRIPEAKS
from games.rules.family import Rules
from games.rules.moves import STOCK

BASELINE_SOURCE: Final = Path(__file__).with_name("baselines") / "tripeaks.c"
BASELINE_DEALS: Final = 1_000
FC_SOLVE: Final = "freecell-solver-range-parallel-solve"
#: A peer is stopped after so many seconds on one deal, which can only lower its median.
PATIENCE: Final = {"pyksolve": 5, "Solvitaire": 0.5}
#: The rules that pyksolve and Solvitaire are timed on, each with how many cards it draws.
_KLONDIKE_DRAWS: Final = {KLONDIKE.rules(options): options["draw"] for options in KLONDIKE.variants}
_PYKSOLVE: Final = """
import sys
from pyksolve.solver import Solitaire

if cards := sys.stdin.read():
    game = Solitaire()
    game.load_solitaire(cards)
    game.reset_game(int(sys.argv[1]))
    game.solve_fast()
"""


def timed(command: Sequence[str | Path], given: str = "", patience: float | None = None) -> float:
    def seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = seconds()
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(
            command, input=given, capture_output=True, text=True, check=True, timeout=patience
        )
    return seconds() - before


@dataclass(frozen=True)
class Peers:
    """Times the other solvers. One that is not installed gives None."""

    folder: Path
    #: A Python that can import pyksolve.
    pyksolve_python: Path | None
    solvitaire_program: Path | None

    def baseline(self, rules: Rules, deals: Sequence[Deal]) -> float:
        """The C baseline's mean time, always on the same Tri Peaks deals."""
        program = self.folder / "tripeaks"
        if not program.exists():
            subprocess.run(["cc", "-O2", "-o", program, BASELINE_SOURCE], check=True)
        codes = [f"{deal_code(deal)}\n" for deal in random_deals(TRIPEAKS.standard, BASELINE_DEALS)]
        whole, start_up = (timed([program, "1"], "".join(part)) for part in (codes, codes[:1]))
        return (whole - start_up) / (len(codes) - 1)

    def fc_solve(self, rules: Rules, deals: Sequence[Deal]) -> float | None:
        """fc-solve's mean time on as many of the first numbered deals, which it deals itself."""
        if not which(FC_SOLVE):
            return None
        whole, start_up = (
            timed([FC_SOLVE, "1", str(last), str(last), "-l", "amateur-star"])
            for last in (len(deals), 1)
        )
        return (whole - start_up) / (len(deals) - 1)

    def pyksolve(self, rules: Rules, deals: Sequence[Deal]) -> float | None:
        """pyksolve's median time."""
        if not (self.pyksolve_python and rules in _KLONDIKE_DRAWS):
            return None
        draw = str(_KLONDIKE_DRAWS[rules])
        command: list[str | Path] = [self.pyksolve_python, "-c", _PYKSOLVE, draw]
        digits = [f"{rank_of(card) + 1:02}{suit_of(card) + 1}" for card in DECK]
        times = [
            timed(command, "".join(digits[card] for card in deal), PATIENCE["pyksolve"])
            for deal in deals
        ]
        return statistics.median(times) - timed(command)

    def solvitaire(self, rules: Rules, deals: Sequence[Deal]) -> float | None:
        """Solvitaire's median time. Its start-up is taken to be the whole of its quickest deal."""
        if not (self.solvitaire_program and rules in _KLONDIKE_DRAWS):
            return None
        file, times = self.folder / "deal.json", []
        kind = "klondike-deal-1" if _KLONDIKE_DRAWS[rules] == 1 else "klondike"
        command: list[str | Path] = [self.solvitaire_program, "--type", kind, "--classify", file]
        for deal in deals:
            file.write_text(json.dumps(as_solvitaire_reads(rules, deal)), encoding="utf-8")
            times.append(timed(command, patience=PATIENCE["Solvitaire"]))
        return statistics.median(times) - min(times)


def as_solvitaire_reads(rules: Rules, deal: Deal) -> dict[str, object]:
    """A deal in Solvitaire's format: piles bottom first, and face-down cards in lower case."""

    def name(card: Card, face_up: bool = True) -> str:
        text = card_name(card).replace("T", "10")
        return text if face_up else text.lower()

    columns, stock = rules.dealt_columns, rules.start().piles[STOCK]
    return {
        "tableau piles": [[name(deal[at], at == pile[-1]) for at in pile] for pile in columns],
        "stock": [name(deal[at]) for at in stock],
    }
