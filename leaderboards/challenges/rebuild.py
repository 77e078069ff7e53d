"""Works a friendly result out again from the game that reached it."""

from django.db import transaction

from games.rules.play import Outcome
from leaderboards.challenges.challenges import sort_key
from leaderboards.models import FriendlyResult


@transaction.atomic
def rebuild_friendly_result(pk: int) -> None:
    """Takes the result from its upload, if the game ended, and makes its key again."""
    for result in FriendlyResult.objects.filter(pk=pk).select_for_update():
        if result.upload:
            result.best, result.best_ms = result.upload.best, result.upload.best_ms or 0
        result.rank_key = sort_key(Outcome(*result.best), result.best_ms)
        result.save(update_fields=["best", "best_ms", "rank_key"])
