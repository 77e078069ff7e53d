"""Works an attempt's cached fields out again from its deal, log, times and hints."""

from django.db import transaction

from games.attempts import logs
from games.attempts.loading import CACHED_FIELDS, record_of, record_progress, snapshot_of
from games.models import MILLISECOND, Attempt, HintLine

_FIELDS = (*CACHED_FIELDS, "status", "ended_at")


def rebuild_attempt(pk: int) -> None:
    """Replays the attempt, and locks and corrects it only if it is wrong, so no move waits."""
    query = Attempt.objects.filter(pk=pk).select_related("round")
    if any(map(_replay, query)):
        with transaction.atomic():
            for attempt in query.select_for_update(of=["self"]):
                _replay(attempt)
                attempt.save(update_fields=_FIELDS)


def drop_hint_line(pk: int) -> None:
    """Deletes the line that an attempt's hints follow. Its next hint searches again."""
    HintLine.objects.filter(pk=pk).delete()


def _replay(attempt: Attempt) -> bool:
    """Sets the cached fields on the instance, and says whether any of them changed."""
    before = [getattr(attempt, name) for name in _FIELDS]
    steps = record_of(attempt).steps()
    play = next(steps)
    attempt.best = list(play.outcome)
    attempt.best_ms = attempt.last_move_ms = attempt.furthest_ms = attempt.longest_streak = 0
    for _, clock_ms in zip(steps, logs.unpack_times(attempt.times), strict=True):
        record_progress(attempt, play, clock_ms)
    if play.won:
        attempt.status = Attempt.Status.WON
        won_at = attempt.started_at + attempt.last_move_ms * MILLISECOND
        # The stored moment has the microseconds that the times leave out.
        if attempt.ended_at is None or abs(attempt.ended_at - won_at) >= MILLISECOND:
            attempt.ended_at = won_at
    elif attempt.has_ended:
        attempt.status = Attempt.Status.FINISHED
    attempt.snapshot = snapshot_of(attempt, play)
    return before != [getattr(attempt, name) for name in _FIELDS]
