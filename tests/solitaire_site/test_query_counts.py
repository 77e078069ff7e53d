"""No page or route asks the database about each game in turn."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.dailies import dailies
from games.rules.catalogue import FIRST_GAMES, GAMES
from leaderboards.standings.standings import tally_all
from solitaire_site.accounts.models import Player
from tests.support.ranked import make_daily, post_result
from tests.support.world import furnish, routes


def test_no_route_runs_more_queries_with_more_games(db, settings, time_machine):
    time_machine.move_to("2027-03-10 15:00Z", tick=False)
    settings.RATE_LIMITS = False
    world = furnish()
    Player.objects.filter(pk=world.owner.player.pk).update(is_staff=True)
    long_ago = dailies.today() - dailies.DAY * 3

    def count(route):
        world.owner.force_login(world.owner.player)
        with CaptureQueriesContext(connection) as queries:
            world.owner.get(world.address(route)).getvalue()
        return len(queries)

    def counts():
        tally_all()
        readable = [route for route in routes() if not route.endswith("/live/")]
        # The least of two, since a first visit may fill a cache.
        return {route: min(count(route), count(route)) for route in readable}

    for game in FIRST_GAMES:
        post_result(make_daily(game.id, long_ago), world.owner.player)
    before = counts()
    for game in GAMES.values():
        for date in (long_ago, dailies.today()) if game not in FIRST_GAMES else ():
            post_result(make_daily(game.id, date), world.owner.player)
    assert counts() == before
    assert max(before.values()) < len(GAMES) * 3
