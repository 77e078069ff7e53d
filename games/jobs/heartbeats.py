"""Records and reads each queue's heartbeat, which shows that the schedule and a worker both run."""

import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from games.plumbing.redis_outages import unless_redis_is_down

#: Four heartbeats missed.
MAX_AGE = datetime.timedelta(minutes=2)


class Heartbeat(NamedTuple):
    name: str
    heard_at: datetime.datetime | None

    @property
    def healthy(self) -> bool:
        return self.heard_at is not None and timezone.now() - self.heard_at < MAX_AGE


def record(queue: str) -> None:
    cache.set(f"heartbeat:{queue}", timezone.now(), timeout=None)


def latest(queue: str) -> Heartbeat:
    return Heartbeat(queue, unless_redis_is_down(lambda: cache.get(f"heartbeat:{queue}")))
