"""No page or route asks the database about each game, day, player, league or race in turn."""

import pytest

from games.dailies import dailies
from games.rules.catalogue import FIRST_GAMES, GAMES
from leaderboards.leagues import leagues
from leaderboards.standings.standings import tally_all
from solitaire_site.accounts.tokens import create_token
from tests.support.ranked import Guest, make_daily, post_result
from tests.support.route_walk import expected_statuses, walk
from tests.support.world import furnish


@pytest.fixture
def world(db, time_machine):
    time_machine.move_to("2027-03-10 15:00Z", tick=False)
    world = furnish()
    world.make_owner_a_host()
    world.owner.force_login(world.owner.player)
    return world


def counts(world):
    tally_all()
    answers = walk(world.owner, world, expected_statuses("host", ["GET"]))
    return {answer.route: len(answer.statements) for answer in answers}


def test_no_route_runs_more_queries_with_more_rows(world):
    owner, long_ago = world.owner, dailies.today() - dailies.DAY * 3
    for game in FIRST_GAMES:
        post_result(make_daily(game.id, long_ago), owner.player)
    # A first visit may fill a cache that is kept in the process.
    counts(world)
    before = counts(world)
    assert max(before.values()) < len(GAMES) * 3

    for game in GAMES.values():
        for date in (long_ago, dailies.today()) if game not in FIRST_GAMES else ():
            post_result(make_daily(game.id, date), owner.player)
    assert counts(world) == before

    for number in range(1, 5):
        rival, earlier = Guest(), make_daily(world.daily.game, long_ago - dailies.DAY * number)
        for daily, player in ((world.daily, rival), (earlier, rival), (earlier, owner)):
            post_result(daily, player.player)
        leagues.join(world.parameters["invite"], rival.player.pk)
        leagues.create(f"League {number}", owner.player.pk)
        create_token(owner.player, f"Robot {number}")
        assert rival.post(f"/api/v1/races/{world.parameters['race']}/join/").status_code == 200
        assert owner.post("/api/v1/races/", {"game": "tripeaks"}).status_code == 201
    assert counts(world) == before
