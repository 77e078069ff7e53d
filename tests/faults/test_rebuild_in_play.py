"""`rebuild` mends the caches while a crowd plays, and no move or result is lost."""

import pytest

from tests.faults.standings import audit_standings
from tests.support.audit import audit
from tests.support.crowd import Crowd, DemonsPlayer, Player
from tests.support.site import Site


@pytest.mark.parametrize("stores", ["embedded", "postgres and redis"])
def test_a_crowd_plays_through_a_rebuild(stores, tmp_path, request):
    settings = {}
    if stores != "embedded":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        settings["REDIS_URL"] = request.getfixturevalue("redis_server").url
    with Site(tmp_path, **settings) as site:
        site.seed().serve()
        if settings:
            site.worker()
            site.beat()
        with Crowd(site, [*[Player] * 6, DemonsPlayer]) as crowd:
            crowd.wait_for(lambda: site.query("SELECT 1 FROM leaderboards_standing"), "a tally")
            site.query(
                "UPDATE games_attempt SET best_ms = 1, last_move_ms = 1 WHERE status = 'won'"
            )
            site.query("UPDATE leaderboards_entry SET time_ms = 1, points = 1")
            site.query("UPDATE leaderboards_standing SET points = 999")
            before = crowd.moves
            site.manage("rebuild")
            assert crowd.moves > before
            crowd.rest()
            assert crowd.statuses.keys() <= {200, 201}
            audit(crowd)
            audit_standings(crowd)
