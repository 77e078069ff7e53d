"""Scores how promising a move looks. This orders the search and never cuts it short."""

from typing import Final, NamedTuple

from games.rules.cards import SUIT_LENGTH
from games.solvers.building.apply_moves import cards_to_bring_out
from games.solvers.building.moves import (
    CELL,
    HOME,
    RESERVE,
    TALON,
    aside_of,
    draws_to_reach,
    is_slide,
    parts_of,
)
from games.solvers.building.table import RANK, Table
from games.solvers.compiled import as_int64, kernel_helper


class Style(NamedTuple):
    """How widely a search looks, and what it values. Costs are positive."""

    #: How many positions a sweep takes from each layer.
    width: int = 4
    home_card: int = 50
    #: For each rank of a card sent home: the foundations should rise together.
    home_rank_cost: int = 0
    reserve_card_cost: int = 50
    talon_card_cost: int = 0
    #: For each rank of a card still in the talon: low cards should leave it first.
    talon_rank: int = 8
    #: For each rank of a column's bottom card: a high one leaves room to build.
    bottom_rank: int = 6
    #: For each card that lies, in a run, above a card of the base rank.
    burying_cost: int = 50
    #: For bringing out a buried card, and more for each card still under it.
    uncovering: int = 0
    uncovering_depth: int = 0
    #: For each card that lies over a buried one of lower rank.
    blocking_cost: int = 0
    #: For each card that lies over buried ones, times how low the lowest of them is.
    covering_cost: int = 0
    #: For a card in a cell, and more for each cell already full.
    cell_cost: int = 0
    crowding_cost: int = 0
    #: For an empty column that can be filled again.
    open_gap: int = 80
    move_cost: int = 5
    draw_cost: int = 5


#: What a card sent home adds once every card is out.
_ENDGAME_HOME_CARD: Final = 1000


@kernel_helper
def gain_of(table: Table, style: Style, move: int) -> int:
    source, target, amount, card = parts_of(move)
    rank = as_int64(RANK[card])
    home_card = style.home_card - style.home_rank_cost * rank
    if cards_to_bring_out(table) == 0:
        home_card += _ENDGAME_HOME_CARD
    gain = -style.move_cost
    if source == TALON:
        gain += style.talon_card_cost - style.talon_rank * rank
        gain -= style.draw_cost * draws_to_reach(table, amount)
    elif source == RESERVE:
        gain += style.reserve_card_cost
    elif source == CELL:
        gain += style.cell_cost + style.crowding_cost * (table.cells_used - 1)
    elif source == HOME:
        gain -= home_card
    else:
        gain += _gain_of_lifting(table, style, source, amount, rank)
    if target == CELL:
        return gain - style.cell_cost - style.crowding_cost * table.cells_used
    if target == HOME:
        gain += home_card
        if not is_slide(move):
            return gain
        gain -= style.move_cost
        target, amount, rank = aside_of(move), amount - 1, rank - 1
    return gain + _gain_of_laying(table, style, target, amount if source < HOME else 1, rank)


@kernel_helper
def _gain_of_laying(table: Table, style: Style, column: int, size: int, rank: int) -> int:
    if table.buried[column]:
        return -_cost_of_covering(table, style, column, size, rank)
    length: int = table.lengths[column]
    bottom = as_int64(RANK[table.runs[column, 0]]) if length else rank
    return _column_value(table, style, bottom, length + size) - _column_value(
        table, style, bottom, length
    )


@kernel_helper
def _gain_of_lifting(table: Table, style: Style, column: int, size: int, rank: int) -> int:
    length, buried = table.lengths[column], as_int64(table.buried[column])
    if buried:
        gain = _cost_of_covering(table, style, column, size, rank)
        if size == length:
            gain += style.uncovering + style.uncovering_depth * (buried - 1)
            if buried == 1:
                gain += _column_value(table, style, as_int64(RANK[table.dealt[column, 0]]), 1)
        return gain
    bottom = as_int64(RANK[table.runs[column, 0]])
    before = _column_value(table, style, bottom, length)
    if size == length and table.reserve_size:
        filler = as_int64(RANK[table.reserve[table.reserve_size - 1]])
        return style.reserve_card_cost + _column_value(table, style, filler, 1) - before
    return _column_value(table, style, bottom, length - size) - before


@kernel_helper
def _cost_of_covering(table: Table, style: Style, column: int, size: int, rank: int) -> int:
    """The cost of a run of `size` cards, down from `rank`, over the column's buried cards."""
    lowest = as_int64(table.lowest[column, table.buried[column]])
    blocking = max(0, min(size, rank - lowest))
    return style.blocking_cost * blocking + style.covering_cost * size * (SUIT_LENGTH - lowest)


@kernel_helper
def _column_value(table: Table, style: Style, bottom_rank: int, length: int) -> int:
    """The value of a column that is all one run, so that its bottom and length fix its ranks."""
    if length == 0:
        return style.open_gap if table.gaps_refill else 0
    return style.bottom_rank * bottom_rank - style.burying_cost * max(0, length - bottom_rank - 1)
