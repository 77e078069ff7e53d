"""Locks players, and their attempts in play, while they are changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Attempt
from games.refusals import NotSignedIn
from solitaire_site.accounts.models import Player


class PlayerGone(NotSignedIn):
    """That player has just been deleted, or has become part of another."""


@contextmanager
def locked(*players: Player) -> Iterator[None]:
    """A transaction in which these players are up to date and make no move."""
    ids = {player.pk for player in players}
    with transaction.atomic():
        # Attempts first, because a move holds its attempt and then refers to its player.
        playing = Attempt.objects.filter(player__in=ids, status=Attempt.Status.PLAYING)
        list(playing.select_for_update().order_by("pk").values_list("pk"))
        present = Player.objects.filter(pk__in=ids, is_active=True)
        if len(present.select_for_update().order_by("pk").values_list("pk")) < len(ids):
            raise PlayerGone
        for player in players:
            player.refresh_from_db()
        yield
