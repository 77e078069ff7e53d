"""Simulated players of a game with cells in which every card shows.

Drawing and building alone win nothing there, so these players think a few moves ahead, though
never to the end. They picture digging into each column in turn, judge roughly how each dig would
leave the table, and play the one that looks best. The careful player sees further and judges
better. Each dig brings out a buried card or sends one home, so neither can go round in circles.
"""

from typing import Final, NamedTuple

from games.solvers.building.apply_moves import is_won, make
from games.solvers.building.heuristic import Style, gain_of
from games.solvers.building.moves import CELL, HOME, NO_MOVE, list_open_moves, parts_of
from games.solvers.building.players import Log, log_move
from games.solvers.building.position_rows import read_row, write_row
from games.solvers.building.pruning import is_safe
from games.solvers.building.table import Table
from games.solvers.compiled import as_int64, kernel, kernel_helper
from games.solvers.random_numbers import RandomState, random_below
from games.solvers.seen_positions import SeenPositions
from games.solvers.verdicts import FairPlayer


class Skill(NamedTuple):
    #: How many moves out of one column the player can picture.
    foresight: int
    #: The most by which the player misjudges a dig.
    vagueness: int
    style: Style


_JUDGEMENT: Final = Style(
    home_card=30,
    home_rank_cost=2,
    bottom_rank=4,
    uncovering=20,
    blocking_cost=20,
    covering_cost=2,
    cell_cost=50,
    crowding_cost=15,
    open_gap=130,
    move_cost=0,
)
SKILLS: Final[dict[FairPlayer, Skill]] = {
    "casual": Skill(foresight=2, vagueness=200, style=_JUDGEMENT),
    "careful": Skill(foresight=5, vagueness=200, style=_JUDGEMENT),
}
# The rows that hold the deal, and the position that a player is thinking about.
_START, _NOW = as_int64(0), as_int64(1)
_HOPELESS: Final = -(1 << 30)
# Where a card that is dug out should go.
_TO_CELL, _TO_GAP, _TO_COLUMN, _TO_HOME = range(1, 5)


@kernel
def play_lookahead_games(
    table: Table, rows: SeenPositions, mind: Skill, games: int, dice: RandomState, log: Log
) -> int:
    """Plays so many games, and gives the number of wins. `log` has the last game."""
    wins = 0
    write_row(table, rows, _START)
    for _ in range(games):
        read_row(rows, _START, table)
        log.length = 0
        while _play_best_dig(table, rows, mind, dice, log):
            pass
        wins += is_won(table)
    return wins


@kernel_helper
def _play_best_dig(
    table: Table, rows: SeenPositions, mind: Skill, dice: RandomState, log: Log
) -> bool:
    """Plays the dig that looks best, and says whether there was one.

    Each dig is tried out at the end of the log, and the best so far is kept before it.
    """
    played, best, best_length = log.length, _HOPELESS, 0
    write_row(table, rows, _NOW)
    for column in range(table.column_count):
        log.length = tried = played + best_length
        worth, length = _try_dig(table, mind, column, log)
        worth += random_below(dice, mind.vagueness)
        if length and worth > best:
            best, best_length = worth, length
            for index in range(length):
                log.moves[played + index] = log.moves[tried + index]
        if log.length > tried:
            read_row(rows, _NOW, table)
    log.length = played + best_length
    for index in range(played, log.length):
        make(table, as_int64(log.moves[index]))
    return best_length > 0


@kernel_helper
def _try_dig(table: Table, mind: Skill, column: int, log: Log) -> tuple[int, int]:
    """The worth of digging here as far as is best, and how many of the logged moves that takes."""
    first, buried = log.length, table.buried_size
    worth, best, best_length, dug, sent_home = 0, _HOPELESS, 0, 0, False
    while True:
        list_open_moves(table)
        move = _tidying_move(table, column)
        if move == NO_MOVE:
            if worth > best and (sent_home or table.buried_size < buried):
                best, best_length = worth, log.length - first
            move, dug = _digging_move(table, column), dug + 1
            if move == NO_MOVE or dug > mind.foresight:
                return best, best_length
        worth += gain_of(table, mind.style, move)
        sent_home |= parts_of(move)[1] == HOME
        make(table, move)
        log_move(log, move)


@kernel_helper
def _tidying_move(table: Table, digging: int) -> int:
    """A move that sends a safe card home, or empties a cell or a column."""
    for index in range(table.move_count):
        move = as_int64(table.moves[index])
        source, target, amount, card = parts_of(move)
        if target == HOME:
            if source == CELL or (table.has_safe_cards and is_safe(table, card)):
                return move
        elif target < HOME and target != digging and table.lengths[target]:
            empties = source < HOME and amount == table.lengths[source] and not table.buried[source]
            if source == CELL or empties:
                return move
    return NO_MOVE


@kernel_helper
def _digging_move(table: Table, column: int) -> int:
    choice, best = NO_MOVE, 0
    for index in range(table.move_count):
        move = as_int64(table.moves[index])
        source, target, amount, _ = parts_of(move)
        if source == column:
            if target >= HOME:
                appeal = _TO_HOME if target == HOME else _TO_CELL
            elif table.lengths[target]:
                appeal = _TO_COLUMN
            else:
                appeal = _TO_GAP if amount > 1 else 0
            # Longer runs are listed later.
            if appeal >= best:
                choice, best = move, appeal
    return choice
