"""The context that every template gets. It ignores the visitor, so that pages can be cached."""

from django.conf import settings
from django.http import HttpRequest

from games.rules.catalogue import GAMES, daily_games


def common_context(request: HttpRequest) -> dict[str, object]:
    return {
        "contact": settings.CONTACT,
        "games": list(GAMES.values()),
        "daily_games": daily_games(),
    }
