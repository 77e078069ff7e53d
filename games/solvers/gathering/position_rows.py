"""Packs a position into a row of `SeenPositions`, and back.

The key is the stock's size and then each column's height and cards. Once the stock is out the
order of the columns makes no difference, so they are sorted. The tail says where each belongs.
"""

from games.solvers.compiled import as_int64, kernel_helper
from games.solvers.gathering.table import MAX_COLUMNS, Table, top_of
from games.solvers.seen_positions import SeenPositions, add_if_new, new_seen_positions


def seen_positions_for(table: Table, positions: int) -> SeenPositions:
    return new_seen_positions(positions, int(1 + table.width + table.card_count), MAX_COLUMNS)


@kernel_helper
def store_if_new(seen: SeenPositions, number: int, table: Table) -> bool:
    """Makes the position row `number`, and says whether it is new."""
    row, tail = seen.rows[number], 8 * seen.key_words
    for column in range(table.width):
        order = column
        while (
            not table.stock_size and order and _sorts_before(table, column, row[tail + order - 1])
        ):
            row[tail + order] = row[tail + order - 1]
            order -= 1
        row[tail + order] = column
    for word in range(seen.key_words):
        seen.words[number, word] = 0
    row[0], start = table.stock_size, 1
    for order in range(table.width):
        column = row[tail + order]
        height = row[start] = table.heights[column]
        for index in range(1, height + 1):
            row[start + index] = table.columns[column, index]
        start += height + 1
    return add_if_new(seen, number)


@kernel_helper
def _sorts_before(table: Table, one: int, other: int) -> bool:
    """Whether one column sorts before another.

    Columns that tie may differ. That only leaves two rows for one position.
    """
    if table.heights[one] != table.heights[other]:
        return bool(table.heights[one] < table.heights[other])
    return top_of(table, one) < top_of(table, as_int64(other))


@kernel_helper
def read_row(seen: SeenPositions, number: int, table: Table) -> None:
    row, tail, start = seen.rows[number], 8 * seen.key_words, 1
    for order in range(table.width):
        column = row[tail + order]
        height = table.heights[column] = as_int64(row[start])
        for index in range(1, height + 1):
            table.columns[column, index] = row[start + index]
        start += height + 1
    table.stock_size = row[0]
    table.card_count = table.stock_size + start - 1 - table.width
