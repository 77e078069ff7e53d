"""What the frame of every page needs. It never looks at the visitor, so pages can be cached."""

from django.conf import settings
from django.http import HttpRequest

from games.rules.catalogue import GAMES


def common_context(request: HttpRequest) -> dict[str, object]:
    return {"contact": settings.CONTACT, "games": list(GAMES.values())}
