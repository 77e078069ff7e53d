"""Skips calls to Redis while it is down.

Nothing that must last is kept in Redis, so the caller can go on without it rather than wait.
"""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from kombu.exceptions import OperationalError
from redis import RedisError

#: After a failure, this long passes before Redis is tried again.
RETRY_SECONDS = 2.0

logger = logging.getLogger(__name__)
_resting_until = 0.0

T = TypeVar("T")


def unless_redis_is_down(action: Callable[[], T]) -> T | None:
    """The action's answer, or None if Redis is out of reach. The cache and the queue are Redis."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return action()
    except (RedisError, OperationalError) as error:
        _resting_until = time.monotonic() + RETRY_SECONDS
        logger.warning("Going on without Redis: %s", error)
        return None
