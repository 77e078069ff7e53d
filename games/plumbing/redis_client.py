"""The shared connection to Redis."""

from functools import cache

from django.conf import settings
from redis import Redis


def redis_client() -> Redis:
    return _client_for(settings.REDIS_URL)


@cache
def _client_for(url: str) -> Redis:
    # One try only: every caller has a way on without Redis.
    return Redis.from_url(url, retry=None, **settings.REDIS_TIMEOUTS)
