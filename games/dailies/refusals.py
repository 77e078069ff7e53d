"""The refusals about dailies."""

from games.refusals import NotFound


class DailyNotOpen(NotFound):
    """That daily has not opened, or was never dealt."""

    code = "daily_not_open"


class DailyClosed(NotFound):
    """That daily has closed, so no ranked attempt can start."""

    code = "daily_closed"
