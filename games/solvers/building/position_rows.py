"""How a position of a building game is packed into a row of `SeenPositions`.

A row starts with a key, and two positions with one key are searched only once. That is sound
because they differ at most in ways that change no outcome:

- the order of the cells, the foundations, or the columns that bury nothing, which all play alike;
- how far the stock is drawn, where the waste is a whole number of draws or the whole talon, since
  drawing on leads from each of those to every other;
- where runs slide, which card lies on which: see pruning.py.
"""

from typing import Final

from games.solvers.building.moves import is_whole_draws
from games.solvers.building.table import CARD_KINDS, MAX_COLUMNS, Table
from games.solvers.compiled import Array, kernel_helper
from games.solvers.seen_positions import SeenPositions, add_if_new, new_seen_positions

# A row ends with each column's real number and the waste's real size.
_END: Final = 16
_COUNTS: Final = 5
_STAYS_IN_ORDER: Final = 1 << 20


def seen_positions_for(table: Table, positions: int) -> SeenPositions:
    columns, cards = table.column_count, CARD_KINDS * table.decks
    head = _COUNTS + 4 * table.decks + (columns if table.buried_size else 0)
    if table.runs_slide:
        return new_seen_positions(
            positions, head + table.talon_size + columns, columns + cards + _END
        )
    return new_seen_positions(positions, head + columns + cards, _END)


@kernel_helper
def store_if_new(seen: SeenPositions, number: int, table: Table) -> bool:
    """Stores the position as row `number`, and says whether it is new."""
    write_row(table, seen, number)
    return add_if_new(seen, number)


@kernel_helper
def write_row(table: Table, seen: SeenPositions, number: int) -> None:
    for word in range(seen.key_words):
        seen.words[number, word] = 0
    row = seen.rows[number]
    end = len(row) - _END
    _sort_columns(table, row[end:])
    waste = row[end + MAX_COLUMNS] = table.waste_size
    row[0], row[1] = table.reserve_size, table.talon_size
    row[2], row[3] = table.cells_used, table.buried_size
    row[4] = 0 if is_whole_draws(table, waste) or waste == table.talon_size else waste
    at = _COUNTS + _copy(table.heights, row[_COUNTS:], 4 * table.decks)
    at += _copy(table.talon, row[at:], table.talon_size)
    at += _copy(table.cells, row[at:], table.cells_used)
    if table.buried_size:
        for column in range(table.column_count):
            row[at + column] = table.buried[column]
        at += table.column_count
    if table.runs_slide:
        for order in range(table.column_count):
            column = row[end + order]
            row[at + order] = table.runs[column, 0] if table.lengths[column] else CARD_KINDS
        at = 8 * seen.key_words
    for order in range(table.column_count):
        column = row[end + order]
        row[at] = table.lengths[column]
        at += 1 + _copy(table.runs[column], row[at + 1 :], table.lengths[column])


@kernel_helper
def read_row(seen: SeenPositions, number: int, table: Table) -> None:
    row = seen.rows[number]
    end = len(row) - _END
    table.reserve_size, table.talon_size = row[0], row[1]
    table.cells_used, table.buried_size = row[2], row[3]
    table.waste_size = row[end + MAX_COLUMNS]
    at = _COUNTS + _copy(row[_COUNTS:], table.heights, 4 * table.decks)
    at += _copy(row[at:], table.talon, table.talon_size)
    at += _copy(row[at:], table.cells, table.cells_used)
    for column in range(table.column_count):
        table.buried[column] = row[at + column] if table.buried_size else 0
    if table.runs_slide:
        at = 8 * seen.key_words
    elif table.buried_size:
        at += table.column_count
    for order in range(table.column_count):
        column = row[end + order]
        table.lengths[column] = row[at]
        at += 1 + _copy(row[at + 1 :], table.runs[column], table.lengths[column])


@kernel_helper
def _copy(source: Array, target: Array, count: int) -> int:
    for index in range(count):
        target[index] = source[index]
    return count


@kernel_helper
def _sort_columns(table: Table, order: Array) -> None:
    """Orders the columns by end cards and length. A tie only makes a position be searched twice."""
    marks = table.column_marks
    for column in range(table.column_count):
        length, mark = table.lengths[column], 0
        if table.buried[column]:
            mark = _STAYS_IN_ORDER
        elif length:
            mark = table.runs[column, 0] << 14 | length << 6 | table.runs[column, length - 1]
        marks[column] = mark << 4 | column
    for column in range(table.column_count):
        lesser = 0
        for other in range(table.column_count):
            lesser += marks[other] < marks[column]
        order[lesser] = column
