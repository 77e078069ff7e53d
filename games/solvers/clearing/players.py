"""Simulated players of a clearing game, who read only the free cards and the waste's top.

Both draw only when no card fits. The casual player takes any card that does. The careful player
takes one that starts the longest streak among the cards that are face up, and of those one that
turns up the most cards.
"""

from games.solvers.clearing.table import DRAWN, Table, fits
from games.solvers.compiled import Array, as_int64, kernel, kernel_helper, lowest_bit
from games.solvers.random_numbers import TIE_BREAK, RandomState, random_below


@kernel
def play_games(
    table: Table, careful: bool, games: int, dice: RandomState, line: Array
) -> tuple[int, int]:
    """Plays so many games. Gives the wins, and the length of the last, which is left in `line`."""
    wins, length = 0, 0
    for _ in range(games):
        held, drawn, top, length = table.held, 0, as_int64(table.turned[0]), 0
        free = _free_places(table, held)
        while held:
            place = _choose(table, held, free, top, careful, dice)
            if place != DRAWN:
                held ^= 1 << place
                free, top = _free_places(table, held), as_int64(table.ranks[place])
            elif drawn < table.stock_size:
                drawn += 1
                top = as_int64(table.turned[drawn])
            else:
                break
            line[length] = place
            length += 1
        wins += held == 0
    return wins, length


@kernel_helper
def _free_places(table: Table, held: int) -> int:
    free = 0
    for place in range(len(table.covers)):
        free |= (held & table.covers[place] == 0) << place
    return free & held


@kernel_helper
def _choose(table: Table, held: int, free: int, top: int, careful: bool, dice: RandomState) -> int:
    choice, best, rest = DRAWN, -1, free
    while rest:
        place = lowest_bit(rest)
        rest &= rest - 1
        if fits(table, as_int64(table.ranks[place]), top):
            appeal = random_below(dice, TIE_BREAK)
            if careful:
                streak = _longest_streak(table, free, place)
                appeal += TIE_BREAK * (4 * streak + _cards_shown(table, held, place))
            if appeal > best:
                choice, best = place, appeal
    return choice


@kernel_helper
def _cards_shown(table: Table, held: int, taken: int) -> int:
    shown = 0
    for place in range(taken):
        shown += held & table.covers[place] == 1 << taken
    return shown


@kernel_helper
def _longest_streak(table: Table, free: int, first: int) -> int:
    """The longest streak that starts at `first`, trying every order of the free cards."""
    stack, size, longest = table.streaks, 1, 0
    stack[0, 0], stack[0, 1], stack[0, 2] = first, free ^ 1 << first, 1
    while size:
        size -= 1
        top, left, length = as_int64(table.ranks[stack[size, 0]]), stack[size, 1], stack[size, 2]
        longest, rest = max(longest, length), left
        while rest:
            place = lowest_bit(rest)
            rest &= rest - 1
            if fits(table, as_int64(table.ranks[place]), top):
                stack[size, 0], stack[size, 1] = place, left ^ 1 << place
                stack[size, 2] = length + 1
                size += 1
    return longest
