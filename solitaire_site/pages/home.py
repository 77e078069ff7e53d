"""The home page: today's dailies, and where the visitor stands in each."""

import datetime
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.dailies import dailies
from games.models import Attempt, Daily
from games.rules.catalogue import FIRST_GAMES, daily_games
from games.rules.game import Game


class Offer(NamedTuple):
    game: Game
    #: None while it is being dealt.
    daily: Daily | None
    attempt: Attempt | None


class Day(NamedTuple):
    date: datetime.date
    offers: list[Offer]

    @property
    def played(self) -> int:
        return sum(offer.attempt is not None for offer in self.offers)


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """The home page, in a version for each date that is today somewhere. The browser picks."""
    dates = dailies.open_dates()
    dealt = {(daily.date, daily.game): daily for daily in dailies.opened_on(*dates)}
    played = Attempt.objects.filter(
        player=request.user.pk, ranked=True, round__in=[daily.round_id for daily in dealt.values()]
    ).only("round", "status", "best", "best_ms")
    attempts = {attempt.round_id: attempt for attempt in played}

    def offer(date: datetime.date, game: Game) -> Offer:
        daily = dealt.get((date, game.id))
        return Offer(game, daily, attempts.get(daily.round_id) if daily else None)

    days = [Day(date, [offer(date, game) for game in daily_games()]) for date in dates]
    context = {
        "days": days,
        "first_games": FIRST_GAMES,
        "today": dailies.today(),
        "now": timezone.now(),
    }
    return render(request, "home.html", context)
