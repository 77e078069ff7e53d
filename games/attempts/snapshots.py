"""Packs a play into a snapshot and unpacks it, at a cost that does not grow with its log.

A snapshot is a cache. It holds only the latest turns, so a longer run of undos, or a snapshot in
another format, is answered by replaying the log.
"""

import struct
import zlib
from typing import Final

from games.rules.family import Position
from games.rules.play import Play, Turn

TURNS_KEPT: Final = 16

_FORMAT: Final = 2
#: Format, moves, assists, clean, log length at the latest hint or -1, cards seen, turns kept.
_HEADER: Final = struct.Struct("<BHHBhBB")
#: Score, streak, redeals, and whether undoing back to here is an assist.
_TALLY: Final = struct.Struct("<hBB?")
_BETWEEN_PILES: Final = b"\xff"


def pack_play(play: Play, turns_kept: int = TURNS_KEPT, after: bytes | memoryview = b"") -> bytes:
    """The play's snapshot. `after` is the one that it came from, if its turns were left packed."""
    earlier = _frames(zlib.decompress(after))[:-1] if after else []
    turns = earlier + [_pack(turn) for turn in play.turns[-TURNS_KEPT:]]
    turns = turns[max(0, len(turns) - turns_kept) :]
    hinted_at = -1 if play.hinted_at is None else play.hinted_at
    header = _HEADER.pack(
        _FORMAT, play.moves, play.assists, play.clean, hinted_at, len(play.seen), len(turns)
    )
    now = _pack(Turn(play.position, undo_is_assist=False))
    return zlib.compress(b"".join([header, play.seen, *turns, now]), level=1)


def unpack_play(
    snapshot: bytes | memoryview, start: Play, *, with_turns: bool = True
) -> Play | None:
    """The play that began as `start`, or None where there is no snapshot that we can read."""
    data = zlib.decompress(snapshot) if snapshot else b"\0"
    if data[0] != _FORMAT:
        return None
    _, moves, assists, clean, hinted_at, seen_count, _ = _HEADER.unpack_from(data)
    *turns, now = _frames(data)
    return Play(
        rules=start.rules,
        deal=start.deal,
        position=_unpack(now, start).before,
        turns=[_unpack(turn, start) for turn in turns] if with_turns else [],
        seen=data[_HEADER.size : _HEADER.size + seen_count],
        clean=clean,
        assists=assists,
        moves=moves,
        hinted_at=None if hinted_at < 0 else hinted_at,
    )


def _frames(data: bytes) -> list[bytes]:
    """Each turn, and last the present position. All are of one size."""
    *_, seen_count, turn_count = _HEADER.unpack_from(data)
    first = _HEADER.size + seen_count
    size = (len(data) - first) // (turn_count + 1)
    return [data[offset : offset + size] for offset in range(first, len(data), size)]


def _pack(turn: Turn) -> bytes:
    position = turn.before
    tally = _TALLY.pack(position.score, position.streak, position.redeals, turn.undo_is_assist)
    return tally + _BETWEEN_PILES.join([position.face_down, *position.piles.values()])


def _unpack(frame: bytes, start: Play) -> Turn:
    score, streak, redeals, undo_is_assist = _TALLY.unpack_from(frame)
    face_down, *cards = frame[_TALLY.size :].split(_BETWEEN_PILES)
    piles = dict(zip(start.position.piles, cards, strict=True))
    return Turn(Position(piles, score, streak, face_down, redeals), undo_is_assist)
