"""Layered best-first search.

A position's layer is the number of cards still to be brought out, which no move raises.
Each layer has its own heap. A sweep takes the best few new positions of every layer in turn, so
the search neither dives into one dead end nor lingers over the opening. Nothing is thrown away,
so when every heap is empty the game is proven lost.
"""

from typing import Final, NamedTuple

import numpy as np

from games.solvers.building.apply_moves import cards_to_bring_out, is_won, make
from games.solvers.building.heuristic import Style, gain_of
from games.solvers.building.moves import HOME, TALON, parts_of
from games.solvers.building.position_rows import read_row, seen_positions_for, store_if_new
from games.solvers.building.pruning import list_needed_moves
from games.solvers.building.table import MAX_CARDS, MAX_MOVES, Table, copy_of
from games.solvers.compiled import Array, as_int64, dtype_of, kernel, kernel_helper
from games.solvers.heaps import NONE, Lead, merged, without_root
from games.solvers.seen_positions import OUT_OF_BUDGET, PROVEN_LOST, SeenPositions
from games.solvers.verdicts import Verdict

#: Room for leads, on average. A search that fills it stops as if its budget were spent.
LEADS_PER_POSITION: Final = 24
#: The last layer needs a position for each card still in a column, and has no layer below it.
_ENDGAME_WIDTH: Final = 200


class Frontier(NamedTuple):
    leads: Array
    #: The root of each layer's heap.
    queues: Array
    #: For each position seen, the lead that made it.
    origins: Array


class SearchResult(NamedTuple):
    verdict: Verdict
    line: list[int]
    positions: int


def search(start: Table, style: Style, budget: int) -> SearchResult:
    """Searches for a win, looking at no more than `budget` positions."""
    table = copy_of(start)
    frontier = Frontier(
        leads=np.empty(budget * LEADS_PER_POSITION + 2 * MAX_MOVES, dtype_of(Lead)),
        queues=np.zeros(MAX_CARDS, np.int64),
        origins=np.empty(budget + 1, np.int32),
    )
    end, positions = _sweep(table, style, budget, seen_positions_for(table, budget), frontier)
    if end == PROVEN_LOST and table.run_meets_itself:
        table = copy_of(start)
        table.runs_slide = False
        again = search(table, style, budget - positions)
        return again._replace(positions=positions + again.positions)
    if end < 0:
        return SearchResult("lost" if end == PROVEN_LOST else "unknown", [], positions)
    line, moves, parents = [], frontier.leads["move"], frontier.leads["position"]
    while end:
        lead = frontier.origins.item(end)
        line.append(moves.item(lead))
        end = parents.item(lead)
    return SearchResult("winnable", line[::-1], positions)


@kernel
def _sweep(
    table: Table, style: Style, budget: int, seen: SeenPositions, frontier: Frontier
) -> tuple[int, int]:
    """Gives the won position's number, PROVEN_LOST or OUT_OF_BUDGET; and the positions seen."""
    leads, queues = frontier.leads, frontier.queues
    top_layer = cards_to_bring_out(table)
    # The first lead stands for the table as it is, and takes none of its layer's quota.
    queues[top_layer], leads[1].worth, leads[1].child = 1, 0, NONE
    count, lead_count, swept_from = 0, 2, -1
    while swept_from != count:
        swept_from = count
        for layer in range(top_layer, -1, -1):
            quota = max(count, 1) + style.width + (0 if layer else _ENDGAME_WIDTH)
            while count < quota and queues[layer] != NONE:
                number = queues[layer]
                lead = leads[number]
                queues[layer] = without_root(leads, number)
                if count:
                    read_row(seen, as_int64(lead.position), table)
                    make(table, as_int64(lead.move))
                if not store_if_new(seen, as_int64(count), table):
                    continue
                frontier.origins[count] = number
                if is_won(table):
                    return count, count
                if count >= budget or lead_count + MAX_MOVES > len(leads):
                    return OUT_OF_BUDGET, count
                lead_count = _expand(
                    table,
                    style,
                    frontier,
                    as_int64(count),
                    as_int64(lead.worth),
                    as_int64(lead_count),
                )
                count += 1
    return PROVEN_LOST, count


@kernel_helper
def _expand(
    table: Table, style: Style, frontier: Frontier, position: int, worth: int, lead_count: int
) -> int:
    """Puts every move of the position in its heap, and gives the new number of leads."""
    list_needed_moves(table, style.draw_cost > 0)
    for index in range(table.move_count):
        move, lead = as_int64(table.moves[index]), frontier.leads[lead_count]
        lead.worth = worth + gain_of(table, style, move)
        lead.position, lead.move, lead.child = position, move, NONE
        layer = _layer_after(table, move)
        frontier.queues[layer] = merged(frontier.leads, frontier.queues[layer], lead_count)
        lead_count += 1
    return lead_count


@kernel_helper
def _layer_after(table: Table, move: int) -> int:
    source, _, amount, _ = parts_of(move)
    clears = source < HOME and amount == table.lengths[source]
    brings_out = source >= TALON or (clears and table.buried[source] + table.reserve_size > 0)
    return cards_to_bring_out(table) - brings_out
