"""The refusals about practice."""

from games.refusals import Refusal


class PoolEmpty(Refusal):
    """No checked deal of that kind is ready. More are on their way."""

    status, code = 503, "pool_empty"
