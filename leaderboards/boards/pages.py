"""The pages of a daily and of its board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.dailies import dailies
from games.dailies.pages import daily_context
from games.plumbing.not_found import explains_not_found
from leaderboards.boards.api import read_filter


@require_safe
@never_cache
@ensure_csrf_cookie
@explains_not_found
def daily(request: HttpRequest, game: str, date: str) -> HttpResponse:
    return render(
        request, "leaderboards/boards/daily.html", daily_context(request, dailies.find(game, date))
    )


@require_safe
@never_cache
@explains_not_found
def today(request: HttpRequest, game: str) -> HttpResponse:
    """A page that sends the browser on to the daily of its own date, which only it knows."""
    found = dailies.game_named(game)
    dailies.check_has_daily(found)
    context = {"game": found, "now": timezone.now()}
    return render(request, "leaderboards/boards/today.html", context)


@require_safe
@never_cache
@explains_not_found
def board(request: HttpRequest, game: str, date: str) -> HttpResponse:
    found = dailies.find(game, date)
    context = {
        "daily": found,
        "game": found.round.game,
        "board_filter": read_filter(request.GET),
        **dailies.neighbouring_dates(game, found.date),
    }
    return render(request, "leaderboards/boards/board.html", context)


urlpatterns = [
    path("<game:game>/daily/", today, name="today"),
    path("<game:game>/daily/<str:date>/", daily, name="daily"),
    path("<game:game>/daily/<str:date>/board/", board, name="board"),
]
