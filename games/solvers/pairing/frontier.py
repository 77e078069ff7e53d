"""Best-first search, in which a move is some draws and then a pair or a King.

What it leaves out cannot cost a win, nor make the shortest one longer:

- A King leaves as soon as it is free in the layout, and leaves the stock instead of being drawn.
- A card is played at its first showing. Playing it a pass later comes to the same cards.
- A position is dropped once some group of cards is stuck for good.

Unless the shortest win is wanted, only the earliest time at which the same cards are left is kept,
since drawing leads from there to every later one.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np

from games.solvers.compiled import Array, blank, kernel, layout_of, lowest_bit, step, wide
from games.solvers.pairing.table import (
    NEVER,
    NO_CARD,
    PASS,
    Table,
    after_draw,
    free_places,
    need_of,
    need_of_all,
    settled,
    waste_top,
)
from games.solvers.queues import NONE, Lead, merged, without_root
from games.solvers.seen import OUT_OF_BUDGET, PROVEN_LOST, Seen, first_alike, room_for
from games.solvers.verdicts import Verdict

#: More than any position has.
_MAX_MOVES: Final = 256
_FIRST_TRY: Final = 8_000
#: Nodes are numbered as their leads are, and lead 0 is never used.
_START: Final = 1


class Style(NamedTuple):
    """What makes a position less promising: the moves made, the moves needed, and the time."""

    move_cost: int
    need_cost: int
    time_cost: int
    #: Keeps the fewest moves to each position, in place of the earliest time for its cards.
    shortest: bool = False


class Node:
    cards: int
    time: Annotated[int, np.int16]
    moves: Annotated[int, np.int16]
    need: Annotated[int, np.int16]
    #: In the first node with its key, the least time or moves of any such node.
    record: Annotated[int, np.int16]
    first: Annotated[int, np.int32]


class Onward:
    """The moves of one position."""

    count: int
    pairs: Annotated[Array, np.int64, _MAX_MOVES]
    #: After the draws, and before the pair leaves.
    cards: Annotated[Array, np.int64, _MAX_MOVES]
    times: Annotated[Array, np.int64, _MAX_MOVES]
    draws: Annotated[Array, np.int64, _MAX_MOVES]


class Finding(NamedTuple):
    verdict: Verdict
    #: The places that leave at each move. A King's second place is NO_CARD.
    pairs: list[tuple[int, int]]


def search(table: Table, cards: int, time: int, style: Style, budget: int) -> Finding:
    """Keeps no more than `budget` positions. Most need few, and a large table is slow to start."""
    found = _search_within(table, cards, time, style, min(budget, _FIRST_TRY))
    if found.verdict == "unknown" and budget > _FIRST_TRY:
        return _search_within(table, cards, time, style, budget)
    return found


def _search_within(table: Table, cards: int, time: int, style: Style, budget: int) -> Finding:
    room = _START + max(1, budget)
    nodes, leads = np.empty(room, layout_of(Node)), np.empty(room, layout_of(Lead))
    seen = room_for(room, key_size=8)
    end = _search(table, cards, time, style, blank(Onward), seen, nodes, leads)
    if end < 0:
        return Finding("lost" if end == PROVEN_LOST else "unknown", [])
    pairs, moves, parents = [], leads["move"], leads["position"]
    while end != _START:
        pairs.append(divmod(moves.item(end), PASS))
        end = parents.item(end)
    return Finding("winnable", pairs[::-1])


@kernel
def _search(
    table: Table,
    cards: int,
    time: int,
    style: Style,
    onward: Onward,
    seen: Seen,
    nodes: Array,
    leads: Array,
) -> int:
    """The number of the won node, or PROVEN_LOST or OUT_OF_BUDGET."""
    start = nodes[_START]
    start.cards, start.time, start.moves = cards, settled(table, cards, time), 0
    start.need = need_of_all(table, cards)
    _is_best_so_far(style, seen, nodes, _START)
    leads[_START].child = NONE
    queue, count = _START if start.need < NEVER else NONE, _START + 1
    while queue != NONE:
        number, parent = queue, nodes[queue]
        queue = without_root(leads, queue)
        if not parent.need:
            return number
        if nodes[parent.first].record < (parent.moves if style.shortest else parent.time):
            continue
        _list_moves(table, parent.cards, wide(parent.time), onward)
        for index in range(onward.count):
            if count >= len(nodes):
                return OUT_OF_BUDGET
            node, lead = nodes[count], leads[count]
            one, other = divmod(onward.pairs[index], PASS)
            node.cards = onward.cards[index] & ~(1 << one | 1 << other)
            need = need_of(table, node.cards, one)
            if need == NEVER:
                continue
            node.need = parent.need + need - need_of(table, parent.cards, one)
            node.time = settled(table, node.cards, onward.times[index])
            node.moves = parent.moves + onward.draws[index] + 1
            if _is_best_so_far(style, seen, nodes, count):
                lead.worth = -_cost(table, style, node)
                lead.position, lead.move, lead.child = number, onward.pairs[index], NONE
                queue = merged(leads, queue, count)
                count += 1
    return PROVEN_LOST


@step
def _cost(table: Table, style: Style, node: Node) -> int:
    elapsed = node.time - node.time // PASS * (PASS - NO_CARD + lowest_bit(~table.layout))
    return style.move_cost * node.moves + style.need_cost * node.need + style.time_cost * elapsed


@step
def _is_best_so_far(style: Style, seen: Seen, nodes: Array, number: int) -> bool:
    node = nodes[number]
    seen.words[number, 0] = node.cards | style.shortest * wide(node.time) << NO_CARD
    node.first = first_alike(seen, number)
    measure = node.moves if style.shortest else node.time
    if node.first != number and nodes[node.first].record <= measure:
        return False
    nodes[node.first].record = measure
    return True


@step
def _list_moves(table: Table, cards: int, time: int, onward: Onward) -> None:
    onward.count = 0
    free = free_places(table, cards)
    if free & table.kings:
        _add(onward, lowest_bit(free & table.kings), 1 << NO_CARD, cards, time, 0)
        return
    waste = waste_top(table, cards, time)
    unpaired = free | (waste != NO_CARD) << waste
    while unpaired:
        place = lowest_bit(unpaired)
        unpaired &= unpaired - 1
        partners = table.partners[place] & unpaired | (table.kings >> place & 1) << NO_CARD
        _add(onward, place, partners, cards, time, 0)
    draws, last = 0, time + PASS
    while 0 <= time <= last:
        stock = time % PASS
        _add(onward, stock, table.partners[stock] & (free | 1 << waste), cards, time, draws)
        if table.kings >> stock & 1:
            cards ^= 1 << stock
        else:
            waste = stock
        draws, time = draws + 1, after_draw(table, cards, time)


@step
def _add(onward: Onward, place: int, partners: int, cards: int, time: int, draws: int) -> None:
    while partners:
        index = onward.count
        onward.pairs[index] = PASS * place + lowest_bit(partners)
        onward.cards[index], onward.times[index], onward.draws[index] = cards, time, draws
        onward.count += 1
        partners &= partners - 1
