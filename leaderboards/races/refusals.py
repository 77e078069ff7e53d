"""The refusals about races."""

from games.refusals import NotFound, Refusal


class UnknownRace(NotFound):
    """There is no race with that link. It may have been cut short."""

    code = "unknown_race"


class RaceRefusal(Refusal):
    status = 409


class RaceFull(RaceRefusal):
    """This race is full. You can still watch it."""

    code = "race_full"


class RaceStarted(RaceRefusal):
    """This race has already started. You can still watch it."""

    code = "race_started"


class RaceEnded(RaceRefusal):
    """This race has ended."""

    code = "race_ended"


class RaceNotEnded(RaceRefusal):
    """This has to wait until the race has ended."""

    code = "race_not_ended"


class TooFewRacers(RaceRefusal):
    """A race needs at least two players."""

    code = "too_few_racers"
