"""The pages and files of a replay. Each has only what the API would tell this visitor."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from games import refusals
from games.plumbing.rate_limits import RateLimit
from games.replays import previews
from games.replays.api import READS, describe_replay, full_address
from games.replays.refusals import Withheld
from games.replays.replay import Replay, find
from games.replays.summary import Summary

NEW_PREVIEWS = RateLimit("new preview pictures", 60, seconds=60)


def with_replay(
    view: Callable[[HttpRequest, Replay], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Finds the replay for a view, and turns a refusal into a page that explains it."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, replay: str) -> HttpResponse:
        try:
            READS.spend_by_address(request)
            found = find(replay)
            found.check_announced()
            return view(request, found)
        except refusals.NotFound as refusal:
            raise Http404(str(refusal)) from refusal
        except (Withheld, refusals.RateLimited) as refusal:
            context = {"reason": str(refusal)}
            return render(request, "games/replay/refused.html", context, status=refusal.status)

    return page


def summary_context(request: HttpRequest, replay: Replay) -> dict[str, Any]:
    """The context of games/replay/unfurl.html, and of the page for one who may not watch yet."""
    preview = f"{replay.path}/preview.png?v={previews.fingerprint(replay)}"
    return {
        "game": replay.game,
        "summary": Summary.of(replay),
        "date": replay.date,
        "path": replay.path,
        "address": full_address(request, replay.path),
        "preview": full_address(request, preview),
        "preview_path": preview,
    }


def replay_context(request: HttpRequest, replay: Replay) -> dict[str, Any]:
    """The context of games/replay/viewer.html and games/replay/challenge.html."""
    replay.check_opens_for(request.user.pk)
    described = describe_replay(request, replay)
    return {
        **summary_context(request, replay),
        "replay": described,
        "is_own": request.user.pk is not None and request.user.pk == replay.source.player_id,
        "closes_at": replay.round and replay.round.closes_at,
        "boot": {"game": replay.game.declaration(), "replay": described},
    }


@never_cache
@with_replay
def download(request: HttpRequest, replay: Replay) -> HttpResponse:
    replay.check_opens_for(request.user.pk)
    disposition = f'attachment; filename="{replay.game.id}-{replay.id}.json"'
    return JsonResponse(
        describe_replay(request, replay),
        headers={"Content-Disposition": disposition},
        json_dumps_params={"ensure_ascii": False},
    )


# Checked at each use, so that a name that a host hides leaves no copy that we could have ended.
@cache_control(no_cache=True)
@with_replay
def preview(request: HttpRequest, replay: Replay) -> HttpResponse:
    tag = f'"{previews.fingerprint(replay)}"'
    if unchanged := get_conditional_response(request, etag=tag):
        return unchanged
    png = previews.picture(replay, lambda: NEW_PREVIEWS.spend_by_address(request))
    return HttpResponse(png, content_type="image/png", headers={"ETag": tag})


@require_safe
def open_file(request: HttpRequest) -> HttpResponse:
    return render(request, "games/replay/open.html")


urlpatterns = [
    path("r/<id:replay>/record.json", download),
    path("r/<id:replay>/preview.png", preview),
    path("replays/open/", open_file, name="open-replay"),
]
