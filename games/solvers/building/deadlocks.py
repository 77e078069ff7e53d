"""A quick proof that some face-down card can never be turned up.

It plays a far easier game, whose position is only how many cards of each column have never moved.
The topmost of them may leave if all the cards that have moved could then lie anywhere at all: at
home, in the talon, on a higher card, or for a King in an emptied column. How they would get there
is not asked. Any real win is a win of this game, so a loss here is a real one.
"""

import math
from typing import Final

import numpy as np

from games.rules.cards import SUIT_LENGTH
from games.solvers.building.table import Table
from games.solvers.compiled import Array, as_int64, kernel, kernel_helper, lowest_bit

#: A larger game is not tried. Klondike has 40,320.
_MOST_POSITIONS: Final = 1 << 20
_ONE_SUIT: Final = (1 << SUIT_LENGTH) - 1


def is_deadlocked(table: Table) -> bool:
    """Whether the easier game is lost, which proves the real one lost.

    It is tried only with one deck, nowhere else to put a card, and no buried card face up.
    """
    gaps_take_more_than_kings = table.fits_gap[0]
    if not table.has_safe_cards or table.cell_count or gaps_take_more_than_kings:
        return False
    if (table.buried != table.face_down).any():
        return False
    unmoved = (table.buried + (table.lengths > 0))[: table.column_count].astype(np.int64)
    positions = math.prod((unmoved + 1).tolist())
    if positions > _MOST_POSITIONS:
        return False
    path = np.empty(unmoved.sum() + 1, np.int64)
    return not _can_move_all(
        table, unmoved, np.cumprod(unmoved + 1), np.zeros(positions, bool), path
    )


@kernel
def _can_move_all(table: Table, unmoved: Array, spans: Array, seen: Array, path: Array) -> bool:
    """Whether the easier game can be won, searched depth first.

    A position's number has a digit for each column, worth the span before it.
    """
    depth = column = number = 0
    while depth < len(path) - 1:
        if column == len(unmoved):
            if depth == 0:
                return False
            depth -= 1
            column = path[depth]
            unmoved[column] += 1
            number -= spans[column - 1] if column else 1
        elif unmoved[column]:
            following = number + (spans[column - 1] if column else 1)
            unmoved[column] -= 1
            if not seen[following] and _all_could_lie(table, unmoved, column):
                seen[following], path[depth] = True, column
                depth, column, number = depth + 1, 0, following
                continue
            unmoved[column] += 1
        column += 1
    return True


@kernel_helper
def _all_could_lie(table: Table, unmoved: Array, just_left: int) -> bool:
    """Whether every moved card could lie somewhere before column `just_left` turns up its next.

    Sets of cards are bits.
    """
    fixed = showing = spare = gaps = 0
    for column in range(len(unmoved)):
        for index in range(unmoved[column]):
            fixed |= 1 << as_int64(table.dealt[column, index])
        if unmoved[column] == 0:
            gaps += 1
        elif column != just_left:
            showing |= 1 << as_int64(table.dealt[column, unmoved[column] - 1])
    for index in range(table.talon_size):
        spare |= 1 << as_int64(table.talon[index])
    for ace in range(0, 4 * SUIT_LENGTH, SUIT_LENGTH):
        could_be_home = lowest_bit(fixed >> ace & _ONE_SUIT | 1 << SUIT_LENGTH)
        spare |= (1 << could_be_home) - 1 << ace
    for colour in range(2):
        # How many cards of the rank below, and the other colour, need a card to lie on.
        seeking = 0
        for rank in range(SUIT_LENGTH):
            suit = colour + rank & 1
            pair = 1 << suit * SUIT_LENGTH + rank | 1 << (3 - suit) * SUIT_LENGTH + rank
            needed = seeking - _count_of(pair & showing)
            if needed > _count_of(pair & ~fixed):
                return False
            seeking = max(needed, _count_of(pair & ~fixed & ~spare))
        gaps -= seeking
    return gaps >= 0


@kernel_helper
def _count_of(at_most_two: int) -> int:
    return (at_most_two != 0) + (at_most_two & at_most_two - 1 != 0)
