"""The race as a kind of round."""

import datetime

from games.models import Round
from games.rounds.kinds import RoundKind
from leaderboards.races.models import Seat


class RaceKind(RoundKind):
    """A round for those with a seat. It has no board, as a race keeps its own order."""

    id, name, is_ranked = "race", "Live game", False

    def admits(self, round_: Round, player_id: int) -> bool:
        return Seat.objects.filter(race__round=round_, player=player_id).exists()

    def clock_start(self, round_: Round) -> datetime.datetime:
        """The round's opening, so that all clocks run together whenever a player first looks."""
        return round_.opens_at
