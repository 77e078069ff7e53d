from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache

#: A worker that dies holding a job's turn keeps others from that job for no longer than this.
LOCK_SECONDS = 60


@contextmanager
def job_lock(job: str) -> Iterator[bool]:
    """Saves two workers from doing the same job. Nothing depends on it for being right."""
    ours = cache.add(f"turn:{job}", True, LOCK_SECONDS)
    try:
        yield ours
    finally:
        if ours:
            cache.delete(f"turn:{job}")
