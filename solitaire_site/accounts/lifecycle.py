"""Merges, exports and deletes a whole player."""

from contextlib import suppress
from typing import Any

from django.db import OperationalError

from games.plumbing.rate_limits import RateLimit
from leaderboards.boards.results import relist
from solitaire_site.accounts import naming
from solitaire_site.accounts.locking import PlayerGone, locked
from solitaire_site.accounts.models import Player
from solitaire_site.accounts.player_data import PLAYER_DATA

EXPORT_VERSION = 1
EXPORTS = RateLimit("downloads of your data", 10, seconds=3600)


def merge_guest(visitor: Player | None, heir: Player) -> None:
    """Gives a guest's history to the player they turn out to be. Accounts are never merged."""
    if visitor is None or visitor == heir or not visitor.is_guest:
        return
    try:
        # Postgres breaks a deadlock with an attempt that starts at this very moment by failing one.
        with suppress(OperationalError):
            _merge(visitor, heir)
            return
        _merge(visitor, heir)
    except PlayerGone:
        # Where it is the guest that has gone, a second tab has done the job.
        if not Player.objects.filter(pk=heir.pk, is_active=True).exists():
            raise


def _merge(guest: Player, heir: Player) -> None:
    with locked(guest, heir):
        if not guest.is_guest:
            return
        if guest.is_banned:
            # Logging in must not put a banned guest's results back on the boards.
            guest.entries.update(removed=True)
        for belonging in PLAYER_DATA:
            if belonging.merge:
                belonging.merge(guest.pk, heir.pk)
        Player.objects.filter(pk=guest.pk).delete()


def export(player: Player) -> dict[str, Any]:
    EXPORTS.spend(player.pk)
    facts = ("id", "name", "is_guest", "is_banned", "is_staff", "joined_at", "last_login")
    return {
        "version": EXPORT_VERSION,
        "player": {fact: getattr(player, fact) for fact in facts},
        **{each.name: each.export(each.rows_of(player)) for each in PLAYER_DATA},
    }


def delete(player: Player) -> None:
    """Erases a player's personal data. Their results stay, anonymous, so no other rank shifts."""
    with locked(player):
        for belonging in PLAYER_DATA:
            if belonging.erase:
                belonging.erase(player.pk)
        nobody = Player(
            pk=player.pk,
            name=naming.anonymous_name(player),
            is_active=False,
            is_banned=player.is_banned,
        )
        nobody.set_unusable_password()
        nobody.save(force_update=True)
        relist(nobody.entries.all())
