"""Works an upload's result out again from its log, and drops stored reviews."""

from games.attempts import logs
from games.models import Review, Upload
from games.replays.replay import Replay
from games.replays.uploads import best_result


def rebuild_upload(pk: int) -> None:
    for upload in Upload.objects.filter(pk=pk):
        best = best_result(Replay(upload).record)
        # With no move there are no times either way, so only the stored result shows it was timed.
        is_timed = upload.times if upload.log else upload.best_ms is not None
        best_ms = [0, *logs.unpack_times(upload.times)][best.moves] if is_timed else None
        if (upload.best, upload.best_ms) != (list(best), best_ms):
            Upload.objects.filter(pk=pk).update(best=list(best), best_ms=best_ms)


def drop_review(pk: int) -> None:
    """Deletes a written review. A worker writes it again when it is next asked for."""
    Review.objects.filter(pk=pk, findings__isnull=False).delete()
