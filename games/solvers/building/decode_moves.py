"""Turns the kernels' moves into the game's own, with their draws, foundations and cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from games.rules.building import Building
from games.rules.cards import Card, Deal, rank_of
from games.rules.family import Position
from games.rules.moves import DRAW, RESERVE, STOCK, WASTE, Move
from games.solvers.building.moves import CELL, HOME, ONE_DRAW, TALON, aside_of, is_slide, parts_of
from games.solvers.building.table import from_base

_EMPTY = -1


def decode_line(
    rules: Building, deal: Deal, start: Position, line: Iterable[int]
) -> Iterator[Move]:
    cards, piles = from_base(rules, deal), start.piles
    waste = len(piles.get(WASTE, b""))
    talon = waste + len(piles.get(STOCK, b""))
    cells = [cards[piles[name][0]] if piles[name] else _EMPTY for name in rules.cells]
    topped_by: defaultdict[Card, list[str]] = defaultdict(list)
    for name in reversed(rules.foundations):
        topped_by[cards[piles[name][-1]] if piles[name] else _EMPTY].append(name)

    def after_a_draw() -> int:
        return 0 if waste == talon else min(waste + rules.draw_size, talon)

    for move in line:
        if move == ONE_DRAW:
            waste = after_a_draw()
            yield DRAW
            continue
        source, target, amount, card = parts_of(move)
        below = card - 1 if rank_of(card) else _EMPTY
        if source == TALON:
            while waste != amount:
                waste = after_a_draw()
                yield DRAW
            origin, amount, waste, talon = WASTE, 1, waste - 1, talon - 1
        elif source == HOME:
            origin = topped_by[card].pop()
            topped_by[below].append(origin)
        elif source == CELL:
            cell = cells.index(card)
            origin, cells[cell] = rules.cells[cell], _EMPTY
        else:
            origin = rules.columns[source] if source < HOME else RESERVE
        if target == HOME:
            if is_slide(move):
                yield Move(origin, rules.columns[aside_of(move)], amount - 1)
            topped_by[card].append(topped_by[below].pop())
            yield Move(origin, topped_by[card][-1])
        elif target == CELL:
            cell = cells.index(_EMPTY)
            cells[cell] = card
            yield Move(origin, rules.cells[cell])
        else:
            yield Move(origin, rules.columns[target], amount)
