"""Reads rows that are in the order of a key, a page at a time, with their ranks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Count, Q, QuerySet

from leaderboards.models import Entry, Standing
from leaderboards.ranking.entry_ranks import BoardRank
from leaderboards.ranking.sort_keys import AFTER_ALL

Item = TypeVar("Item", Entry, Standing)


@dataclass(frozen=True)
class Row(Generic[Item]):
    rank: int
    item: Item


@dataclass(frozen=True)
class Page(Generic[Item]):
    count: int
    rows: list[Row[Item]]
    #: Where the next page starts, if there is one.
    cursor: bytes | None
    mine: Row[Item] | None

    @property
    def percentile(self) -> int | None:
        """The share of the other players who are behind the viewer."""
        return BoardRank(self.mine.rank, self.count).ahead_of if self.mine else None


class Ranking(ABC, Generic[Item]):
    """The base of a board and of standings."""

    @property
    def key_field(self) -> str:
        return "rank_key"

    @abstractmethod
    def items(self) -> QuerySet[Item]:
        """Every row of the ranking, in no order."""

    def shown(self) -> QuerySet[Item]:
        """The same rows, with what a page displays of each."""
        return self.items().select_related("player")

    def count_below(self, keys: Sequence[bytes]) -> list[int]:
        """For each key, how many rows sort before it."""
        counts = {
            f"below_{number}": Count("pk", filter=Q(**{f"{self.key_field}__lt": key}))
            for number, key in enumerate(keys)
        }
        return list(self.items().aggregate(**counts).values())

    def count(self) -> int:
        return self.count_below([AFTER_ALL])[0]

    def page(
        self, limit: int, viewer_id: int | None = None, after: bytes | None = None
    ) -> Page[Item]:
        found = self._rows_beside("gt", after or b"", limit + 1)
        return self._page(found, self._item_of(viewer_id), limit, is_top=not after)

    def page_around(self, limit: int, viewer_id: int | None) -> Page[Item]:
        """The page with the viewer in its middle. It has no rows if they are not in the ranking."""
        mine = self._item_of(viewer_id)
        if mine is None:
            return self._page([], None, limit)
        above = self._rows_beside("lt", self._key(mine), (limit - 1) // 2)[::-1]
        below = self._rows_beside("gt", self._key(mine), limit - len(above))
        return self._page(above + [mine] + below, mine, limit)  # noqa: RUF005

    def _page(
        self, found: list[Item], mine: Item | None, limit: int, *, is_top: bool = False
    ) -> Page[Item]:
        first = b"" if is_top or not found else self._key(found[0])
        count, above, above_me = self.count_below(
            [AFTER_ALL, first, self._key(mine) if mine else b""]
        )
        rows = [Row(rank, item) for rank, item in enumerate(found[:limit], start=above + 1)]
        return Page(
            count=count,
            rows=rows,
            cursor=self._key(rows[-1].item) if len(found) > limit else None,
            mine=Row(above_me + 1, mine) if mine else None,
        )

    def _rows_beside(self, side: str, key: bytes, limit: int) -> list[Item]:
        """The rows on one side of the key, the nearest first."""
        outwards = self.key_field if side == "gt" else f"-{self.key_field}"
        return list(
            self.shown().filter(**{f"{self.key_field}__{side}": key}).order_by(outwards)[:limit]
        )

    def _item_of(self, player_id: int | None) -> Item | None:
        return next(iter(self.shown().filter(player=player_id)), None) if player_id else None

    def _key(self, item: Item) -> bytes:
        return bytes(getattr(item, self.key_field))
