"""The refusals about replays."""

from games.refusals import Refusal


class Withheld(Refusal):
    """A spoiler rule keeps this back for now."""

    status, code = 403, "withheld"


class IllegalRecord(Refusal):
    """The record's move at `index` cannot be made. Nothing was stored."""

    status, code = 422, "illegal_record"

    def __init__(self, index: int, detail: str = "") -> None:
        super().__init__(detail)
        self.index = index
