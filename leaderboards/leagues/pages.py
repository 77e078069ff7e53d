"""The pages of a player's leagues, of one league, and of an invitation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.dailies import dailies
from games.plumbing.not_found import explains_not_found
from games.rules.catalogue import daily_games
from leaderboards.leagues import leagues


@require_safe
@never_cache
@ensure_csrf_cookie
def index(request: HttpRequest) -> HttpResponse:
    context = {"leagues": leagues.all_of(request.user.pk), "longest": leagues.MAX_NAME_LENGTH}
    return render(request, "leaderboards/leagues/leagues.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
@explains_not_found
def league(request: HttpRequest, league: str) -> HttpResponse:
    found = leagues.of_member(league, request.user.pk)
    today = dailies.players_today(request.GET.get("today"))
    game = dailies.game_named(request.GET.get("game") or daily_games()[0].id)
    date = dailies.read_date(request.GET.get("date") or today.isoformat())
    context = {
        "league": found,
        "is_owner": found.owner_id == request.user.pk,
        "members": leagues.members(found, date),
        "invitation": request.build_absolute_uri(reverse("invitation", args=[found.invite])),
        "game": game,
        "date": date,
        "today": today,
        "now": timezone.now(),
        "is_dealt": dailies.opened().filter(game=game.id, date=date).exists(),
        **dailies.neighbouring_dates(game.id, date),
    }
    return render(request, "leaderboards/leagues/league.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
@explains_not_found
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Shows the invitation. Joining takes a press, so that a chat app's preview cannot join."""
    found = leagues.with_invite(invite)
    if found.memberships.filter(player=request.user.pk).exists():
        return redirect("league", found.public_id)
    return render(request, "leaderboards/leagues/invitation.html", {"league": found})


urlpatterns = [
    path("leagues/", index, name="leagues"),
    path("leagues/<id:league>/", league, name="league"),
    # A link pasted into a sentence often picks up its punctuation.
    re_path(r"^join/(?P<invite>[A-Za-z0-9]+)[\W_]*$", invitation, name="invitation"),
]
