"""The views of a board: which order it is in, and who is left out."""

from itertools import product
from typing import Final, NamedTuple

from django.db.models import Q

from leaderboards.ranking import sort_keys


class BoardFilter(NamedTuple):
    """One view of a board, as a SQL condition and as a Redis key. A test keeps the two alike."""

    fastest: bool = False
    unassisted: bool = False
    accounts: bool = False

    @property
    def key_field(self) -> str:
        return "fast_key" if self.fastest else "rank_key"

    @property
    def condition(self) -> Q:
        condition = Q(listed=True)
        if self.unassisted:
            condition &= Q(assists=0)
        if self.accounts:
            condition &= Q(has_account=True)
        return condition

    def key_of(self, listing: bytes) -> bytes | None:
        """The key that a listing has under this filter, or None if it is left out."""
        if not listing:
            return None
        key, has_account = listing[:-1], listing[-1]
        if (self.accounts and not has_account) or (
            self.unassisted and not sort_keys.is_unassisted(key)
        ):
            return None
        return sort_keys.fast_key(key) if self.fastest else key


BOARD_FILTERS: Final = tuple(
    BoardFilter(*flags) for flags in product((False, True), repeat=len(BoardFilter._fields))
)


def listing_of(rank_key: bytes | memoryview, *, listed: bool, has_account: bool) -> bytes:
    """An entry packed with all that any filter needs to know of it. Empty if it is unlisted."""
    return bytes(rank_key) + bytes([has_account]) if listed else b""
