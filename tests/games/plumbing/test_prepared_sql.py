"""The path of a move: its statements do what the ORM's would, and they are few."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Attempt
from games.plumbing.prepared_sql import PreparedSelect
from games.rules.catalogue import GAMES
from tests.support.ranked import Guest, make_daily


def test_a_lookup_gives_what_the_orm_would(db, django_assert_num_queries):
    def query(player, public_id):
        found = Attempt.objects.filter(public_id=public_id, status="playing", player=player)
        return found.select_related("round", "player")

    daily, guest, lookup = make_daily(), Guest(), PreparedSelect(query, int, str)
    which = (guest.player.pk, guest.play(daily, daily.line[:3])["id"])
    with django_assert_num_queries(2):
        both = (lookup.first(*which), query(*which).get())
        ours, theirs = (
            [vars(row) | {"_state": None} for row in (a, a.round, a.player)] for a in both
        )
    assert ours == theirs
    assert bytes(both[0].log) == bytes(both[1].log) != b""
    assert lookup.first(which[0] + 1, which[1]) is None
    assert lookup.first(None, which[1]) is None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("by_cookie", [False, True])
def test_a_move_runs_four_queries_at_most(db, game, by_cookie):
    daily, guest = make_daily(game), Guest()
    if by_cookie:
        guest.credentials()
        guest.force_login(guest.player)
    opening = daily.line[:-40]
    guest.play(daily, opening)
    for seq, move in enumerate(daily.line[-40:], start=len(opening)):
        with CaptureQueriesContext(connection) as queries:
            assert guest.send(seq, [move]).status_code == 200
        # A test's savepoint stands for the real transaction's BEGIN and COMMIT.
        assert len([each for each in queries if "SAVEPOINT" not in each["sql"]]) <= 4
