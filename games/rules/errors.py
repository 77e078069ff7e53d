"""The errors that the rules raise. Every message names its cause and is fit to show a player."""


class RulesError(ValueError):
    """Input that the rules cannot accept."""


class UnknownGameError(RulesError):
    """A game or an option that the catalogue does not have."""


class BadDealError(RulesError):
    """Text that is not a deal of the game."""


class BadRecordError(RulesError):
    """Data that is not a record."""


class MoveError(RulesError):
    """A move that was not made."""


class MalformedMoveError(MoveError):
    """Text that is not in move notation."""


class IllegalMoveError(MoveError):
    """A well-formed move that the position does not allow."""


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, made short and printable for use in a message."""
    text = repr(value)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
