"""Where entries stand on many boards at once, without counting any board from its top.

An open daily's ranks come from Redis. A closed daily gets a milestone at every thousandth place,
so a place there is the milestone before it plus a short count.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice
from typing import Final, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import BinaryField, Count, Exists, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Attempt, Round
from leaderboards.models import Entry, Milestone
from leaderboards.ranking import redis_ranks
from leaderboards.ranking.filters import BoardFilter
from leaderboards.ranking.sort_keys import AFTER_ALL

PLACES_APART: Final = 1000


class BoardRank(NamedTuple):
    rank: int
    players: int

    @property
    def ahead_of(self) -> int:
        """The percentage of the other players who rank lower."""
        others = self.players - 1
        return 100 * (self.players - self.rank) // others if others else 100


def ranks_of(entry_ids: Collection[int]) -> dict[int, BoardRank]:
    """By entry id. A result that is not on its board has no place."""
    entries = Entry.objects.filter(pk__in=entry_ids, listed=True)
    places = _places_in_redis(entries) if settings.REDIS_URL else {}
    counted: QuerySet[Entry] = entries.exclude(pk__in=places).annotate(
        end=Value(AFTER_ALL, BinaryField())
    )
    counted = _with_rank(_with_rank(counted, "rank", at="rank_key"), "players", at="end")
    rows = counted.values_list("pk", "rank", "players")  # type: ignore[misc]
    return places | {pk: BoardRank(rank, players) for pk, rank, players in rows}


def mark_closed_boards() -> None:
    unmarked = Round.objects.filter(
        ~Exists(Milestone.objects.filter(round=OuterRef("pk"))),
        ~Exists(Attempt.objects.filter(round=OuterRef("pk"), status=Attempt.Status.PLAYING)),
        daily__isnull=False,
        closes_at__lte=timezone.now(),
    )
    for round_id in unmarked.values_list("pk", flat=True):
        _mark(round_id)


def unmark(round_ids: Collection[int]) -> None:
    """Call it in the transaction that puts an entry on a board, or takes one off."""
    rounds = Round.objects.filter(pk__in=round_ids).order_by("pk")
    locked = list(rounds.select_for_update(no_key=True).values_list("pk", flat=True))
    Milestone.objects.filter(round__in=locked).delete()


def _places_in_redis(entries: QuerySet[Entry]) -> dict[int, BoardRank]:
    still_open = entries.filter(round__closes_at__gt=timezone.now())
    boards: defaultdict[int, dict[int, bytes]] = defaultdict(dict)
    for pk, round_id, key in still_open.values_list("pk", "round", "rank_key"):
        boards[round_id][pk] = bytes(key)
    asked = {round_id: [AFTER_ALL, *keys.values()] for round_id, keys in boards.items()}
    return {
        pk: BoardRank(ahead + 1, players)
        for round_id, (players, *counts) in redis_ranks.count_below_each(
            asked, BoardFilter()
        ).items()
        for pk, ahead in zip(boards[round_id], counts, strict=True)
    }


@transaction.atomic
def _mark(round_id: int) -> None:
    unmark([round_id])
    board = Entry.objects.filter(round=round_id, listed=True).order_by("rank_key")
    keys = board.values_list("rank_key", flat=True).iterator(10 * PLACES_APART)
    # The first is before everyone, so that even an empty board shows as marked.
    marks = [b"", *islice(keys, PLACES_APART - 1, None, PLACES_APART)]
    Milestone.objects.bulk_create(
        Milestone(round_id=round_id, rank_key=key, rank=number * PLACES_APART)
        for number, key in enumerate(marks)
    )


def _with_rank(entries: QuerySet[Entry], name: str, *, at: str) -> QuerySet[Entry]:
    """Adds how many of each entry's board have a key up to the one in its field `at`."""
    marks = Milestone.objects.filter(round=OuterRef("round"), rank_key__lte=OuterRef(at))
    nearest, since = marks.order_by("-rank_key")[:1], f"{name}_since"
    beyond = Entry.objects.filter(
        round=OuterRef("round"),
        listed=True,
        rank_key__gt=OuterRef(since),
        rank_key__lte=OuterRef(at),
    )
    count = beyond.values("round").annotate(count=Count("*")).values("count")
    start = Coalesce(Subquery(nearest.values("rank_key")), Value(b"", BinaryField()))
    rank = Coalesce(Subquery(nearest.values("rank")), 0) + Coalesce(Subquery(count), 0)
    return entries.annotate(**{since: start}).annotate(**{name: rank})
