"""Reports on the workers, dailies and flagged results for the host, without reading a card."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.dailies import dailies
from games.jobs import heartbeats
from games.models import Daily
from games.rules.catalogue import daily_games
from games.rules.game import Game
from leaderboards.models import Entry

SECRETS = ("round__deal", "round__winning_line", "round__par_line")


class DaysDealt(NamedTuple):
    game: Game
    #: How many dates are dealt with no gap, from the earliest that is open.
    days_in_hand: int
    healthy: bool


def queues() -> list[heartbeats.Heartbeat]:
    return [heartbeats.latest(name) for name in settings.CELERY_TASK_QUEUES]


def days_dealt() -> list[DaysDealt]:
    open_dates = dailies.open_dates()
    dealt = set(Daily.objects.filter(date__gte=open_dates[0]).values_list("game", "date"))

    def days_of(game: Game) -> DaysDealt:
        days = 0
        while (game.id, open_dates[0] + dailies.DAY * days) in dealt:
            days += 1
        return DaysDealt(game, days, healthy=days > len(open_dates))

    return [days_of(game) for game in daily_games()]


def awaiting_review() -> QuerySet[Entry]:
    return Entry.objects.filter(flagged=True, listed=True)


def dailies_with_counts() -> QuerySet[Daily]:
    def count(**filters: bool) -> Coalesce:
        entries = Entry.objects.filter(round=OuterRef("round"), listed=True, **filters)
        return Coalesce(Subquery(entries.values("round").annotate(n=Count("*")).values("n")), 0)

    found = Daily.objects.select_related("round").defer(*SECRETS).order_by("-date", "game")
    return found.annotate(results=count(), wins=count(won=True), flagged=count(flagged=True))


def state_of(daily: Daily) -> str:
    if daily.round.has_closed:
        return "closed"
    return "open" if daily.round.opens_at <= timezone.now() else "waiting"
