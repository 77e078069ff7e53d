"""Checks a site's standings against its logs, once its crowd has come to rest."""

from collections import defaultdict

from games.rules.catalogue import GAMES
from games.rules.play import Outcome
from leaderboards.boards.results import points_for
from tests.support.audit import board_from_logs, every_row, get


def audit_standings(crowd):
    site, totals = crowd.site, defaultdict(lambda: (0, 0))
    # Spares the minute that a game in play must rest for.
    site.query("UPDATE leaderboards_entry SET changed_at = '2000-01-01 00:00:00' WHERE playing")
    untallied = "SELECT 1 FROM leaderboards_entry WHERE needs_tally"
    crowd.wait_for(lambda: not site.query(untallied), "the tally")
    for game in {member.game for member in crowd.members}:
        for _, player, *result, time_ms in board_from_logs(site, game).values():
            points, so_far = totals[player]
            points += points_for(Outcome(*result), GAMES[game].standard.goal)
            totals[player] = (points, so_far + time_ms)
    expected = sorted((-points, time_ms, player) for player, (points, time_ms) in totals.items())

    # In small pages, because each after the first has its ranks counted.
    route = f"{site.url}/api/v1/standings/?period=all&limit=5"
    assert get(route)["count"] == len(expected)
    assert [
        (row["rank"], (-row["points"], row["time_ms"], row["player"]["id"]))
        for row in every_row(route)
    ] == list(enumerate(expected, start=1))
