"""The refusals about the archive."""

from games import refusals


class DailyStillOpen(refusals.Forbidden):
    """That daily has not closed, so its cards are still secret."""

    code = "daily_still_open"
