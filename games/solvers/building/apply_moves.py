"""Makes a move on a building table, with all that follows by itself."""

from games.solvers.building.moves import CELL, HOME, RESERVE, TALON, aside_of, is_slide, parts_of
from games.solvers.building.table import GOES_ON, RANK, SUIT, Table
from games.solvers.compiled import as_int64, kernel_helper


@kernel_helper
def make(table: Table, move: int) -> None:
    source, target, amount, card = parts_of(move)
    if target == HOME:
        foundation = SUIT[card] * table.decks
        while table.heights[foundation] != RANK[card]:
            foundation += 1
        table.heights[foundation] += 1
        if is_slide(move):
            _lay_run(table, source, aside_of(move), amount - 1)
    elif target == CELL:
        cell = table.cells_used
        while cell and table.cells[cell - 1] > card:
            table.cells[cell] = table.cells[cell - 1]
            cell -= 1
        table.cells[cell] = card
        table.cells_used += 1
    elif source < HOME:
        _lay_run(table, source, target, amount)
    else:
        _lay(table, target, card)
    _lift(table, source, amount, card)


@kernel_helper
def _lay_run(table: Table, source: int, target: int, size: int) -> None:
    for index in range(table.lengths[source] - size, table.lengths[source]):
        _lay(table, target, as_int64(table.runs[source, index]))


@kernel_helper
def _lay(table: Table, column: int, card: int) -> None:
    table.runs[column, table.lengths[column]] = card
    table.lengths[column] += 1


@kernel_helper
def _lift(table: Table, source: int, amount: int, card: int) -> None:
    if source == TALON:
        later = table.talon[amount - 1 : table.talon_size]
        for index in range(len(later) - 1):
            later[index] = later[index + 1]
        table.talon_size -= 1
        table.waste_size = amount - 1
    elif source == RESERVE:
        table.reserve_size -= 1
    elif source == CELL:
        table.cells_used -= 1
        for cell in range(table.cells_used):
            if table.cells[cell] >= card:
                table.cells[cell] = table.cells[cell + 1]
    elif source == HOME:
        foundation = (SUIT[card] + 1) * table.decks - 1
        while table.heights[foundation] != RANK[card] + 1:
            foundation -= 1
        table.heights[foundation] -= 1
    else:
        table.lengths[source] -= amount
        if table.lengths[source] == 0:
            if table.buried[source]:
                _uncover(table, source)
            elif table.reserve_size:
                table.reserve_size -= 1
                _lay(table, source, as_int64(table.reserve[table.reserve_size]))


@kernel_helper
def _uncover(table: Table, column: int) -> None:
    """Starts a new run with the top buried card, and any face-up cards in order under it."""
    end = as_int64(table.buried[column])
    start = end - 1
    while start > table.face_down[column]:
        card, under = table.dealt[column, start], table.dealt[column, start - 1]
        fits = card == GOES_ON[under, 0] or card == GOES_ON[under, 1]
        if not (fits and (table.wraps or RANK[under])):
            break
        start -= 1
    for index in range(start, end):
        _lay(table, column, as_int64(table.dealt[column, index]))
    table.buried[column] = start
    table.buried_size -= end - start


@kernel_helper
def cards_to_bring_out(table: Table) -> int:
    """How many cards are in the talon, in the reserve or buried. No move adds to them."""
    return table.talon_size + table.reserve_size + table.buried_size


@kernel_helper
def is_won(table: Table) -> bool:
    left = cards_to_bring_out(table) + table.cells_used
    for column in range(table.column_count):
        left += table.lengths[column]
    return left == 0
