"""The path of a move: its statements do what the ORM's would, and they are few."""

import pytest
from django.db import transaction

from games.models import Attempt
from games.plumbing.prepared_sql import PreparedSelect
from games.rules.catalogue import GAMES
from tests.support.queries import captured_sql
from tests.support.ranked import Guest, make_daily, post_result
from tests.support.tiers import quick_for


def test_a_lookup_gives_what_the_orm_would(db):
    def query(player, public_id):
        found = Attempt.objects.filter(public_id=public_id, status="playing", player=player)
        return found.select_related("round", "player")

    daily, guest, lookup = make_daily(), Guest(), PreparedSelect(query, int, str)
    which = (guest.player.pk, guest.play(daily, daily.line[:3])["id"])
    with captured_sql() as statements:
        both = (lookup.first(*which), query(*which).get())
        ours, theirs = (
            [vars(row) | {"_state": None} for row in (a, a.round, a.player)] for a in both
        )
    assert len(statements) == 2
    assert ours == theirs
    assert bytes(both[0].log) == bytes(both[1].log) != b""
    assert lookup.first(which[0] + 1, which[1]) is None
    assert lookup.first(None, which[1]) is None


@pytest.mark.parametrize("game", quick_for(GAMES, "tripeaks"))
@pytest.mark.parametrize("by_cookie", [False, True])
def test_a_move_runs_four_queries_at_most_however_many_play(db, game, by_cookie):
    daily, guest = make_daily(game), Guest()
    if by_cookie:
        guest.credentials()
        guest.force_login(guest.player)
    opening = daily.line[:-40]
    guest.play(daily, opening)

    def counts():
        with transaction.atomic():
            for seq, move in enumerate(daily.line[-40:], start=len(opening)):
                with captured_sql() as statements:
                    assert guest.send(seq, [move]).status_code == 200
                yield len(statements)
            transaction.set_rollback(True)

    alone = list(counts())
    assert max(alone) <= 4
    for _ in range(8):
        post_result(daily)
    assert list(counts()) == alone
