"""Takes needless moves out of a line: a card that is set down, never built on, and moved again."""

from collections.abc import Iterable, Iterator, Sequence

from games.rules.cards import Deal
from games.rules.errors import IllegalMoveError
from games.rules.family import Position, Rules
from games.rules.moves import DRAW, Move


def without_detours(rules: Rules, deal: Deal, start: Position, line: Iterable[Move]) -> list[Move]:
    """Shortens a line. A stretch is replaced only if the rules agree that it ends the same."""
    moves = list(line)
    while True:
        length, position, index = len(moves), start, 0
        while index < len(moves):
            stretch = _detour_at(moves, index)
            for shorter in _shortcuts(stretch):
                end = _end_of(rules, deal, position, shorter)
                if end is not None and end == _end_of(rules, deal, position, stretch):
                    moves[index : index + len(stretch)] = shorter
                    break
            else:
                position = rules.after(position, deal, moves[index])
                index += 1
        if len(moves) == length:
            return moves


def _detour_at(moves: Sequence[Move], index: int) -> Sequence[Move]:
    """The moves from this one to the next that touches its target, if that lifts the same cards."""
    first = moves[index]
    if first != DRAW:
        for end in range(index + 1, len(moves)):
            move = moves[end]
            if move.source == first.target and move.size == first.size:
                return moves[index : end + 1]
            if first.target in (move.source, move.target):
                break
    return ()


def _shortcuts(stretch: Sequence[Move]) -> Iterator[list[Move]]:
    if not stretch:
        return
    first, *between, last = stretch
    if first.source == last.target:
        yield between
    else:
        direct = first._replace(target=last.target)
        yield [direct, *between]
        yield [*between, direct]


def _end_of(rules: Rules, deal: Deal, position: Position, moves: Iterable[Move]) -> Position | None:
    try:
        for move in moves:
            position = rules.after(position, deal, move)
    except IllegalMoveError:
        return None
    return position
