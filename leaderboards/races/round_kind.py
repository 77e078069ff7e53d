"""The race as a kind of round."""

import datetime

from games.models import Round
from games.rounds.kinds import RoundKind
from leaderboards.races.models import Seat


class RaceKind(RoundKind):
    """Only those with a seat may play. A race keeps its own order, and has no board."""

    id, name, is_ranked = "race", "Live game", False

    def admits(self, round_: Round, player_id: int) -> bool:
        return Seat.objects.filter(race__round=round_, player=player_id).exists()

    def clock_start(self, round_: Round) -> datetime.datetime:
        """Everyone's clock runs from the opening, whenever they first look."""
        return round_.opens_at
