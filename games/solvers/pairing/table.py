"""A deal of a pairing game, as the kernels see it.

A position is two numbers. `cards` has a bit for each deal index whose card has not left.
The stock and the waste always keep the deal's order, so `time` says all the rest: it is PASS for
each redeal made, plus the deal index of the stock's top card.
"""

from functools import cache
from typing import Annotated, Final

import numpy as np

from games.rules.cards import DECK, KING, RANKS, SUITS, Deal, rank_of, suit_of
from games.rules.family import Position
from games.rules.moves import OUT, STOCK
from games.rules.pairing import Pairing
from games.solvers.compiled import Array, as_int64, kernel, kernel_helper, lowest_bit, new_struct

#: Stands for the top card of an empty pile, and for the partner of a King.
NO_CARD: Final = len(DECK)
PASS: Final = 64
#: In `needs`: the group's cards in the layout can never all leave.
NEVER: Final = 100

#: A group is two ranks that pair, the lower one's suits first. The Kings are the last group.
_GROUPS: Final = len(RANKS) // 2 + 1
_SUITS: Final = len(SUITS)
_MEMBERS: Final = 2 * _SUITS


class Table:
    #: These have a bit for each deal index.
    layout: int
    kings: int
    partners: Annotated[Array, np.int64, NO_CARD + 1]
    #: For each deal index, a bit for each card that must leave before that one is free.
    covers: Annotated[Array, np.int64, NO_CARD + 1]

    redeals: int
    groups: Annotated[Array, np.uint8, NO_CARD]
    members: Annotated[Array, np.uint8, (_GROUPS, _MEMBERS)]
    #: For each group and choice of its members, the fewest moves that take those in the layout
    #: away, were no other card in the way. It does not depend on the order of the stock.
    needs: Annotated[Array, np.uint8, (_GROUPS, 1 << _MEMBERS)]


def table_of(rules: Pairing, deal: Deal) -> Table:
    if rules.pack != DECK:
        raise ValueError("A pairing game can be solved only if it has one deck.")
    table = new_struct(Table)
    table.layout, table.redeals = (1 << rules.goal) - 1, rules.redeals
    table.covers[: rules.goal] = _all_covers(rules.covered_by)
    table.members[:] = NO_CARD
    of_rank = [0] * len(RANKS)
    for index, card in enumerate(deal):
        rank = rank_of(card)
        group = _GROUPS - 1 if rank == KING else min(rank, KING - 1 - rank)
        table.groups[index] = group
        table.members[group, suit_of(card) + _SUITS * (group < rank < KING)] = index
        of_rank[rank] |= 1 << index
    table.kings, partners = of_rank[KING], [*reversed(of_rank[:KING]), 0]
    table.partners[:NO_CARD] = [partners[rank_of(card)] for card in deal]
    _count_needs(table)
    return table


def cards_and_time(position: Position) -> tuple[int, int]:
    gone, stock = position.piles[OUT], position.piles[STOCK]
    cards = sum(1 << index for index in range(NO_CARD) if index not in gone)
    return cards, PASS * position.redeals + (stock[-1] if stock else NO_CARD)


@cache
def _all_covers(covered_by: tuple[tuple[int, ...], ...]) -> list[int]:
    @cache
    def over(place: int) -> int:
        covers = 0
        for cover in covered_by[place]:
            covers |= 1 << cover | over(cover)
        return covers

    return [over(place) for place in range(len(covered_by))]


@kernel
def _count_needs(table: Table) -> None:
    for group in range(_GROUPS):
        members, needs = table.members[group], table.needs[group]
        for choice in range(1 << _MEMBERS):
            cards, free = 0, 0
            for member in range(_MEMBERS):
                cards |= (choice >> member & 1) << members[member]
            for member in range(_MEMBERS):
                free |= (cards & table.covers[members[member]] == 0) << member & choice
            fewest = NEVER if cards & table.layout else 0
            for low in range(_SUITS):
                for high in range(_SUITS, _MEMBERS):
                    leaving = 1 << low | (group < _GROUPS - 1) << high
                    if free & leaving == leaving:
                        fewest = min(fewest, needs[choice ^ leaving] + 1)
            needs[choice] = fewest


@kernel_helper
def moves_needed(table: Table, cards: int, place: int) -> int:
    """The fewest moves still needed by the group of the card at deal index `place`, or NEVER."""
    return _moves_needed_by_group(table, cards, as_int64(table.groups[place]))


@kernel_helper
def moves_needed_in_all(table: Table, cards: int) -> int:
    """The fewest moves that a win could take. At least NEVER if some group is stuck for good."""
    need = 0
    for group in range(_GROUPS):
        need += _moves_needed_by_group(table, cards, group)
    return need


@kernel_helper
def _moves_needed_by_group(table: Table, cards: int, group: int) -> int:
    choice = 0
    for member in range(_MEMBERS):
        choice |= (cards >> table.members[group, member] & 1) << member
    return as_int64(table.needs[group, choice])


@kernel_helper
def free_places(table: Table, cards: int) -> int:
    free, rest = 0, cards & table.layout
    while rest:
        place = lowest_bit(rest)
        rest &= rest - 1
        free |= (cards & table.covers[place] == 0) << place
    return free


@kernel_helper
def waste_top(table: Table, cards: int, time: int) -> int:
    index, waste = time % PASS - 1, cards & ~table.layout
    while index >= 0 and not waste >> index & 1:
        index -= 1
    return index if index >= 0 else NO_CARD


@kernel_helper
def next_stock_time(table: Table, cards: int, time: int) -> int:
    """The first time from this one on at which the stock shows a card, or is empty."""
    index = time % PASS
    return time + lowest_bit((cards & ~table.layout | 1 << NO_CARD) >> index)


@kernel_helper
def after_draw(table: Table, cards: int, time: int) -> int:
    """The time after a draw, or -1 if there is nothing to draw."""
    if time % PASS != NO_CARD:
        return next_stock_time(table, cards, time + 1)
    if time // PASS < table.redeals and cards & ~table.layout:
        return next_stock_time(table, cards, time - NO_CARD + PASS)
    return -1
