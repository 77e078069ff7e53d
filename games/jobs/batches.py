"""Lets a scheduled task go on to its next item when one fails."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery.exceptions import Ignore
from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)


@contextmanager
def log_and_skip_errors(what: object) -> Iterator[None]:
    """Logs and swallows an item's error, so that it does not hold up the rest at every run."""
    try:
        yield
    except (Ignore, InterfaceError, OperationalError):
        # The site is stopping or the database is away, so the rest would fail too.
        raise
    except Exception:
        logger.exception("Going on without %s", what)
