"""The exact best score, worked back from the empty board.

Every win earns the same for its tips, so only streaks and draws count. A draw forgets the streak
and the waste, so the best that can follow one depends only on the board and the stock left. That
is kept for every board, and the streaks between two draws are tried in full. A streak does not
depend on the stock, so each is tried once for all stock sizes together.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np

from games.rules.cards import SUIT_LENGTH
from games.solvers.clearing.boards import Boards
from games.solvers.clearing.draws import ANY_RANK, NEVER
from games.solvers.clearing.table import DRAWN, MAX_PLACES, MAX_TURNS, Table, fits
from games.solvers.compiled import Array, as_int64, kernel, kernel_helper, lowest_bit

#: Stays far below every real score, whatever is added to it, and fits 16 bits.
NO_WIN: Final = -10_000
_STACK_SIZE: Final = 4 * MAX_PLACES * 2


class Scores(NamedTuple):
    #: For each board and number of draws made, the most still to be won by drawing next.
    by_drawing: Array
    #: For each edge, a bit for each edge of the board it leads to that carries the streak on.
    follow_ups: Array
    #: For each edge, the latest walk that took it.
    walked: Array


class Walk:
    """A depth-first walk over the streaks that start with one edge."""

    number: int
    edges: Annotated[Array, np.uint32, _STACK_SIZE]
    lengths: Annotated[Array, np.int16, _STACK_SIZE]
    #: For each number of draws made, the most to be won by these streaks and all after them.
    best: Annotated[Array, np.int16, MAX_TURNS]
    #: The same, over all the edges of a board that fit the card then on the waste.
    by_playing: Annotated[Array, np.int16, MAX_TURNS]
    #: For each rank and number of draws made, 0 if it fits the card then turned; else NO_WIN.
    misfit: Annotated[Array, np.int16, (SUIT_LENGTH, MAX_TURNS)]


@kernel
def fill_scores(table: Table, boards: Boards, draws: Array, scores: Scores, walk: Walk) -> None:
    """Fills `scores` for each board that `draws` shows can be reached."""
    _mark_misfits(table, walk)
    empty = len(draws) - 1
    for drawn in range(MAX_TURNS):
        scores.by_drawing[empty, drawn] = 0
    for board in range(empty - 1, -1, -1):
        if draws[board, ANY_RANK] == NEVER:
            continue
        for drawn in range(MAX_TURNS):
            walk.by_playing[drawn] = NO_WIN
        for edge in range(boards.first_edge[board], boards.first_edge[board + 1]):
            rank = table.ranks[boards.edge_place[edge]]
            if draws[boards.edge_board[edge], rank] == NEVER:
                continue
            scores.follow_ups[edge] = _follow_ups(table, boards, edge)
            walk_streaks(boards, scores, walk, edge, 0)
            for drawn in range(MAX_TURNS):
                worth = np.int16(walk.best[drawn] + walk.misfit[rank, drawn])
                walk.by_playing[drawn] = max(walk.by_playing[drawn], worth)
        best = NO_WIN
        for drawn in range(table.stock_size - 1, -1, -1):
            best = max(best, walk.by_playing[drawn + 1]) - table.draw_cost
            scores.by_drawing[board, drawn] = best


@kernel_helper
def _mark_misfits(table: Table, walk: Walk) -> None:
    for rank in range(SUIT_LENGTH):
        for drawn in range(MAX_TURNS):
            walk.misfit[rank, drawn] = 0 if fits(table, rank, table.turned[drawn]) else NO_WIN


@kernel_helper
def _follow_ups(table: Table, boards: Boards, edge: int) -> int:
    top, board = table.ranks[boards.edge_place[edge]], boards.edge_board[edge]
    bits, bit = 0, 1
    for onward in range(boards.first_edge[board], boards.first_edge[board + 1]):
        bits |= bit * fits(table, top, table.ranks[boards.edge_place[onward]])
        bit <<= 1
    return bits


@kernel_helper
def walk_streaks(boards: Boards, scores: Scores, walk: Walk, first: int, streak: int) -> None:
    """Sets `walk.best`. An edge is taken once: its board fixes how long the streak is by then."""
    walk.number += 1
    for drawn in range(MAX_TURNS):
        walk.best[drawn] = NO_WIN
    walk.edges[0], walk.lengths[0], depth = first, 1, 1
    while depth:
        depth -= 1
        edge, length = walk.edges[depth], walk.lengths[depth]
        board = boards.edge_board[edge]
        points = np.int16(length * streak + length * (length + 1) // 2)
        for drawn in range(MAX_TURNS):
            worth = np.int16(points + scores.by_drawing[board, drawn])
            walk.best[drawn] = max(walk.best[drawn], worth)
        bits = as_int64(scores.follow_ups[edge])
        while bits:
            onward = boards.first_edge[board] + lowest_bit(bits)
            bits &= bits - 1
            if scores.walked[onward] != walk.number:
                scores.walked[onward] = walk.number
                walk.edges[depth], walk.lengths[depth] = onward, length + 1
                depth += 1


@kernel
def trace_best(
    table: Table, boards: Boards, board: int, scores: Scores, walk: Walk, line: Array
) -> int:
    """Writes a line with the best score, and gives its length."""
    length, drawn, streak, top = 0, 0, table.streak, table.turned[0]
    while boards.held[board]:
        best, choice = scores.by_drawing[board, drawn], -1
        for edge in range(boards.first_edge[board], boards.first_edge[board + 1]):
            if fits(table, table.ranks[boards.edge_place[edge]], top):
                walk_streaks(boards, scores, walk, edge, streak)
                if walk.best[drawn] >= best:
                    best, choice = walk.best[drawn], as_int64(edge)
        if choice < 0:
            drawn += 1
            line[length], top, streak = DRAWN, table.turned[drawn], 0
        else:
            line[length], board = boards.edge_place[choice], as_int64(boards.edge_board[choice])
            top, streak = table.ranks[line[length]], streak + 1
        length += 1
    return length
