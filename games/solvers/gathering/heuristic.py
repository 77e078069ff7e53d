"""How untidy a position is: the sum of a price for each card, set by what it lies on.

A move changes only what one card lies on, so it is judged without being made.
"""

from functools import cache
from typing import Annotated, Final, NamedTuple

import numpy as np

from games.rules.cards import SUIT_LENGTH
from games.solvers.compiled import Array, as_int64, kernel_helper, new_struct
from games.solvers.gathering.table import (
    FACE_DOWN,
    FLOOR,
    RANK,
    Table,
    card_at,
    parts_of,
    run_length,
    top_of,
)

_CODES: Final = 2 * FACE_DOWN


class Style(NamedTuple):
    """What a card costs. One that runs on the card below costs nothing."""

    #: On the next rank in another suit.
    other_suit: int = 97
    #: On any other card. It is less on its own suit, and for each rank that it skips downward.
    out_of_order: int = 90
    own_suit: int = -16
    rank_skipped: int = -3
    on_floor: int = 110
    #: More, whatever the card below.
    on_face_down: int = 27
    #: The percentage that the stock's next row costs already, by what it would fall on.
    foresight: int = 42
    #: These are for each suit still in play, and for each move made.
    whole_suit: int = 190
    move: int = 7
    #: How many moves a stage goes on for without getting anywhere.
    patience: int = 8


class Prices:
    #: Both are by the card below and the card on it.
    links: Annotated[Array, np.int16, (_CODES, _CODES)]
    coming: Annotated[Array, np.int16, (_CODES, _CODES)]
    whole_suit: int
    move: int
    patience: int


@cache
def prices_of(style: Style) -> Prices:
    below, card = np.indices((FACE_DOWN, FACE_DOWN))
    skipped, own_suit = (below & RANK) - (card & RANK) - 1, below | RANK == card | RANK
    links = np.select(
        [below == FLOOR, skipped != 0, ~own_suit],
        [
            style.on_floor,
            style.out_of_order + style.own_suit * own_suit + style.rank_skipped * skipped.clip(0),
            style.other_suit,
        ],
    )
    prices = new_struct(Prices)
    prices.links[:] = np.tile(links, (2, 2))
    prices.coming[:] = prices.links * style.foresight // 100
    prices.links[FACE_DOWN:] += style.on_face_down
    prices.whole_suit, prices.move, prices.patience = style.whole_suit, style.move, style.patience
    return prices


@kernel_helper
def untidiness(table: Table, prices: Prices) -> int:
    total = prices.whole_suit * (table.card_count // SUIT_LENGTH)
    for column in range(table.width):
        for index in range(table.heights[column]):
            total += prices.links[table.columns[column, index], table.columns[column, index + 1]]
        if table.stock_size:
            total += prices.coming[top_of(table, column), _next_for(table, column)]
    return total


@kernel_helper
def cost_of(table: Table, prices: Prices, move: int) -> int:
    """How much a move from one column to another adds to the untidiness, nearly."""
    source, target, size = parts_of(move)
    top, taker = top_of(table, source), top_of(table, target)
    card, bared = card_at(table, source, size - 1), card_at(table, source, size)
    cost = as_int64(prices.links[taker, card] - prices.links[bared, card])
    if taker == card + 1 and top & RANK == 0:
        run = run_length(table, target)
        if run + size == SUIT_LENGTH:
            cost -= prices.whole_suit + prices.links[card_at(table, target, run), card + run]
    if table.stock_size:
        for_source, for_target = _next_for(table, source), _next_for(table, target)
        cost += prices.coming[bared, for_source] - prices.coming[top, for_source]
        cost += prices.coming[top, for_target] - prices.coming[taker, for_target]
    return cost


@kernel_helper
def cost_of_draw(table: Table, prices: Prices) -> int:
    cost = 0
    for column in range(table.width):
        top, card = top_of(table, column), _next_for(table, column)
        cost += prices.links[top, card] - prices.coming[top, card]
    return cost


@kernel_helper
def _next_for(table: Table, column: int) -> int:
    return as_int64(table.stock[table.stock_size - 1 - column])
