"""The refusals of ranked play."""

from typing import TYPE_CHECKING

from games.refusals import Refusal

if TYPE_CHECKING:
    from games.attempts.loading import LoadedAttempt


class NoHints(Refusal):
    """This round is played without hints."""

    status, code = 403, "no_hints"


class AttemptRefusal(Refusal):
    """A refusal that carries the attempt as it now stands, so that the caller can go on."""

    def __init__(self, loaded: "LoadedAttempt", detail: str = "") -> None:
        super().__init__(detail)
        self.loaded = loaded


class LogConflict(AttemptRefusal):
    """The log is not as `seq` and the moves suppose."""

    status, code = 409, "log_conflict"


class AttemptEnded(AttemptRefusal):
    """The attempt has ended."""

    status, code = 409, "attempt_ended"


class MoveRefusal(AttemptRefusal):
    """A refusal of one move. Those before it stand, so its index is the length of the log."""

    status = 422


class IllegalMove(MoveRefusal):
    """The position does not allow the move."""

    code = "illegal_move"


class MalformedMove(MoveRefusal):
    """The move is not in the notation."""

    code = "malformed_move"


class LogFull(MoveRefusal):
    """The log has reached its limit. The result so far stands."""

    code = "log_full"
