"""Works a settled race's ranks out again from its attempts."""

from django.db import transaction

from leaderboards.races import lifecycle
from leaderboards.races.models import Race


@transaction.atomic
def rebuild_race(pk: int) -> None:
    """Stores the seats' ranks again, and drops the chart's points until it is next shown."""
    for race in Race.objects.filter(pk=pk, is_settled=True).select_for_update(no_key=True):
        race.seats.update(progress=None)
        if race.round:
            lifecycle.store_ranks(race, race.round)
