"""Finds a winning line for a hint: from the position, or else after the fewest undos."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Final

from games.rules.family import Position
from games.rules.moves import Move
from games.rules.play import Play
from games.solvers.families import budget_per_search, solver_for
from games.solvers.interface import Solver
from games.solvers.search import check_line
from games.solvers.verdicts import Advice, Solution, Verdict

#: For each search of an earlier position. A log of 20,000 moves needs at most 30.
EARLIER_POSITION_BUDGET: Final = 30_000
#: For a plainer line from the position that those searches end on.
PLAIN_LINE_BUDGET: Final = 150_000


def advise(play: Play, known_win: Sequence[Move] = (), par_line: Sequence[Move] = ()) -> Advice:
    """Advises some undos and then a checked line. Following the line wins, so it cannot loop.

    `known_win` wins from the start of the deal. It is used only when every search has failed.
    `par_line` is a secret, which the advice keeps off where there is another way.
    """
    rules, solver = play.rules, solver_for(play.rules, play.deal)
    history = [play.position, *(turn.before for turn in reversed(play.turns))]
    now = solver.plain_line(play.position, None)
    if _gives_away(par_line, now.moves) and (other := solver.any_line(play.position, None)).moves:
        now = other
    if now.verdict == "winnable":
        return _advice(play, history, now.verdict, 0, now.moves)

    if play.turns:
        undos, found = _fewest_undos(
            solver, history, budget_per_search(rules, EARLIER_POSITION_BUDGET)
        )
        plain = solver.plain_line(history[undos], budget_per_search(rules, PLAIN_LINE_BUDGET))
        is_usable = plain.moves and not _gives_away(par_line, plain.moves)
        if line := plain.moves if is_usable else found.moves or plain.moves:
            return _advice(play, history, now.verdict, undos, line)
    if known_win:
        return _advice(play, history, now.verdict, len(play.turns), known_win)
    return Advice(now.verdict)


def _gives_away(par_line: Sequence[Move], line: tuple[Move, ...]) -> bool:
    """Whether a line would give away the par line.

    Near the end all good lines run together, so only one that is most of par counts.
    """
    return 2 * len(line) > len(par_line) and line == tuple(par_line[-len(line) :])


def _fewest_undos(
    solver: Solver, history: Sequence[Position], budget: int | None
) -> tuple[int, Solution]:
    """The undos back to a position proven winnable, or else to the start, and its solution.

    Every position before a winnable one is winnable, so this doubles its step and then bisects.
    """

    @cache
    def search(undos: int) -> Solution:
        return solver.any_line(history[undos], budget)

    too_few, enough, most = 0, 1, len(history) - 1
    while enough < most and not search(enough).moves:
        too_few, enough = enough, 2 * enough
    enough = min(enough, most)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if search(middle).moves else (middle, enough)
    return enough, search(enough)


def _advice(
    play: Play, history: Sequence[Position], verdict: Verdict, undos: int, line: Sequence[Move]
) -> Advice:
    """Builds the advice, joining the line as late as it can.

    Then no move is taken back only to be made again.
    """
    position, joined_at = history[undos], 0
    check_line(play.rules, play.deal, position, line)
    undos_to = {_cards_in(history[back]): back for back in reversed(range(undos))}
    for made, move in enumerate(line, start=1):
        position = play.rules.after(position, play.deal, move)
        back = undos_to.get(_cards_in(position), undos)
        if back < undos:
            undos, joined_at = back, made
    return Advice(verdict if undos else "winnable", undos, tuple(line[joined_at:]))


def _cards_in(position: Position) -> Hashable:
    """All of a position that bears on whether a line wins from it."""
    return frozenset(position.piles.items()), position.face_down, position.redeals
