"""The moves that a search may leave out and still prove a loss.

**Runs slide** where any run moves and there are no cells. Cards of one rank and colour take the
same cards, so a run can slide from one to another at will. Then it does not matter which lies on
which: the same cards in the columns, with the same ones at the bottom of the runs, allow the same
moves. The search keeps one such position, and slides only to send the card underneath home.
That fails only for a wrapped run of 26 cards, whose bottom card its own top would take. If the
search meets one and finds no win, it starts again and keeps every position.

**A safe card** goes home at once, and never comes back: whatever could lie on it can go home
instead, and so can whatever could lie on that. This needs one deck, or a copy might want the same
foundation; columns that do not wrap, or a King might want an Ace; and no reserve, which would fill
the gap. A talon card counts only where cards are drawn singly, or taking it would regroup the rest.

**A spare card** is one that can be had at any time: from a foundation, or from a talon that is
drawn singly. Where runs slide and cards can be safe, bringing one to a column can always wait
until the move that needs it. So it is tried only if some card now seeks to lie on it.
"""

from typing import Final

import numpy as np

from games.rules.cards import DECK, SUIT_LENGTH
from games.solvers.building.moves import HOME, TALON, list_all_moves, parts_of
from games.solvers.building.table import GOES_ON, RANK, SUIT, Table
from games.solvers.compiled import as_int64, kernel_helper

#: For each card, a bit for each of the two that go on it.
_TAKES: Final = np.array([sum(1 << int(low) for low in GOES_ON[card]) for card in DECK])
_NOT_YET_KNOWN: Final = -1


@kernel_helper
def list_needed_moves(table: Table, counts_draws: bool) -> None:
    """Lists the moves that a search must try.

    One that `counts_draws` takes talon cards as they come, and not when they are needed.
    """
    list_all_moves(table)
    if not table.has_safe_cards:
        return
    talon_waits = table.draw_size == 1 and not counts_draws
    kept, wanted = 0, _NOT_YET_KNOWN
    for index in range(table.move_count):
        move = as_int64(table.moves[index])
        source, target, _, card = parts_of(move)
        if target == HOME:
            if is_safe(table, card) and (source != TALON or talon_waits):
                table.moves[0], table.move_count = move, 1
                return
        elif source == HOME and is_safe(table, card):
            continue
        elif table.runs_slide and (source == HOME or (source == TALON and talon_waits)):
            if wanted == _NOT_YET_KNOWN:
                wanted = _wanted_cards(table, talon_waits)
            if not wanted >> card & 1:
                continue
        table.moves[kept] = move
        kept += 1
    table.move_count = kept


@kernel_helper
def is_safe(table: Table, card: int) -> bool:
    rank, suit = RANK[card], SUIT[card]
    other_colour = min(table.heights[suit ^ 1], table.heights[suit ^ 2])
    if other_colour >= rank and not table.gives_back:
        return True
    return bool(other_colour >= rank - 1 and table.heights[suit ^ 3] >= rank - 2)


@kernel_helper
def _wanted_cards(table: Table, talon_waits: bool) -> int:
    """A bit for each card that it might help to have in a column now.

    A card seeks to move if it is the bottom of a run, lies on one that could go home, is a talon
    card that cannot wait, or is a spare card that is wanted itself. A card at home is also wanted
    out of the way of a wanted card beneath it.
    """
    seeking = in_talon = wanted = 0
    for column in range(table.column_count):
        for index in range(table.lengths[column]):
            if index == 0 or table.takers[table.runs[column, index - 1]] >> HOME & 1:
                seeking |= 1 << as_int64(table.runs[column, index])
    for index in range(table.talon_size):
        in_talon |= 1 << as_int64(table.talon[index])
    if not talon_waits:
        seeking |= in_talon
    for rank in range(1, SUIT_LENGTH):
        for suit in range(4):
            card, is_home = suit * SUIT_LENGTH + rank, rank < table.heights[suit]
            if is_home and is_safe(table, card):
                continue
            if seeking & _TAKES[card] or (is_home and wanted >> card - 1 & 1):
                wanted |= 1 << card
                if is_home or in_talon >> card & 1:
                    seeking |= 1 << card
    return wanted
