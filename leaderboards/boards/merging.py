"""Hands one player's results to another. The caller holds both players locked."""

from games.attempts import attempts
from games.models import Attempt
from leaderboards.boards.results import relist
from leaderboards.models import Entry
from leaderboards.standings import standings


def merge_attempts(from_id: int, to_id: int) -> None:
    """Moves the attempts. Where both played a round, the one that started first stays ranked."""
    ranked = Attempt.objects.filter(ranked=True)
    shared = ranked.filter(player=to_id, round__in=ranked.filter(player=from_id).values("round"))
    both = ranked.filter(player__in=[from_id, to_id], round__in=shared.values("round"))
    for later in list(both.order_by("round", "started_at", "pk"))[1::2]:
        if not later.has_ended:
            attempts.finish(later.public_id, later.player_id, seq=None)
        Attempt.objects.filter(pk=later.pk).update(ranked=False)
    Attempt.objects.filter(player=from_id).update(player=to_id)


def merge_entries(from_id: int, to_id: int) -> None:
    """Moves the entries and relists them. Call it after `merge_attempts`."""
    Entry.objects.filter(player=from_id).update(player=to_id)
    relist(Entry.objects.filter(player=to_id))


def drop_standings(from_id: int, to_id: int) -> None:
    """Deletes the merged player's standings. The tally works out the heir's again."""
    standings.remove_players([from_id])


def finish_attempts(player_id: int) -> None:
    for attempt in Attempt.objects.filter(player=player_id, status=Attempt.Status.PLAYING):
        attempts.finish(attempt.public_id, player_id, seq=None)
