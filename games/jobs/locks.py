"""Keeps two workers from doing the same job at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache

#: A worker that dies holding a job's turn keeps others from that job for no longer than this.
LOCK_SECONDS = 60


@contextmanager
def job_lock(job: str) -> Iterator[bool]:
    """Yields whether this worker got the job. It only saves work: doing a job twice is harmless."""
    ours = cache.add(f"turn:{job}", True, LOCK_SECONDS)
    try:
        yield ours
    finally:
        if ours:
            cache.delete(f"turn:{job}")
