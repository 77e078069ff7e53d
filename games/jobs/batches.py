"""What the scheduled tasks share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery.exceptions import Ignore
from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)


@contextmanager
def log_and_skip_errors(what: object) -> Iterator[None]:
    """One item that keeps failing must not hold up those behind it, run after run."""
    try:
        yield
    except (Ignore, InterfaceError, OperationalError):
        # The site is stopping or the database is away, so the rest would fail too.
        raise
    except Exception:
        logger.exception("Going on without %s", what)
