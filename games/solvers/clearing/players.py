"""Simulated players of a clearing game, who read only the free cards and the waste's top.

Both draw only when no card fits. The casual player takes any card that does. The careful player
takes one that starts the longest streak among the cards that are face up, and of those one that
turns up the most cards.
"""

from games.solvers.clearing.table import DRAWN, Table, fits
from games.solvers.compiled import Array, kernel, lowest_bit, step, wide
from games.solvers.dice import TIE_BREAK, Dice, roll


@kernel
def play_games(table: Table, careful: bool, games: int, dice: Dice, line: Array) -> tuple[int, int]:
    """The number of wins, and the length of the last game, which is left in `line`."""
    wins, length = 0, 0
    for _ in range(games):
        held, drawn, top, length = table.held, 0, wide(table.turned[0]), 0
        free = _free_places(table, held)
        while held:
            place = _choose(table, held, free, top, careful, dice)
            if place != DRAWN:
                held ^= 1 << place
                free, top = _free_places(table, held), wide(table.ranks[place])
            elif drawn < table.stock_size:
                drawn += 1
                top = wide(table.turned[drawn])
            else:
                break
            line[length] = place
            length += 1
        wins += held == 0
    return wins, length


@step
def _free_places(table: Table, held: int) -> int:
    free = 0
    for place in range(len(table.covers)):
        free |= (held & table.covers[place] == 0) << place
    return free & held


@step
def _choose(table: Table, held: int, free: int, top: int, careful: bool, dice: Dice) -> int:
    choice, best, rest = DRAWN, -1, free
    while rest:
        place = lowest_bit(rest)
        rest &= rest - 1
        if fits(table, wide(table.ranks[place]), top):
            appeal = roll(dice, TIE_BREAK)
            if careful:
                streak = _longest_streak(table, free, place)
                appeal += TIE_BREAK * (4 * streak + _cards_shown(table, held, place))
            if appeal > best:
                choice, best = place, appeal
    return choice


@step
def _cards_shown(table: Table, held: int, taken: int) -> int:
    shown = 0
    for place in range(taken):
        shown += held & table.covers[place] == 1 << taken
    return shown


@step
def _longest_streak(table: Table, free: int, first: int) -> int:
    """Tries every order of the free cards, depth first."""
    stack, size, longest = table.streaks, 1, 0
    stack[0, 0], stack[0, 1], stack[0, 2] = first, free ^ 1 << first, 1
    while size:
        size -= 1
        top, left, length = wide(table.ranks[stack[size, 0]]), stack[size, 1], stack[size, 2]
        longest, rest = max(longest, length), left
        while rest:
            place = lowest_bit(rest)
            rest &= rest - 1
            if fits(table, wide(table.ranks[place]), top):
                stack[size, 0], stack[size, 1] = place, left ^ 1 << place
                stack[size, 2] = length + 1
                size += 1
    return longest
