import datetime

from django.utils import timezone

from leaderboards.ranking import redis_ranks
from leaderboards.ranking.filters import BoardFilter
from leaderboards.ranking.sort_keys import AFTER_ALL
from leaderboards.standings.periods import ALL_TIME
from leaderboards.standings.standings import Standings, tally_all
from solitaire_site.accounts import recovery
from solitaire_site.accounts.models import Player, Session
from solitaire_site.tasks import tidy
from tests.support.accounts import account
from tests.support.ranked import Guest, make_daily


def test_only_guests_who_never_played_and_left_are_forgotten(db, time_machine):
    daily = make_daily()
    idle, looked, gave_up, played, in_league, with_code, came_back = (Guest() for _ in range(7))
    idle.force_login(idle.player)
    looked.start(daily)
    gave_up.start(daily)
    gave_up.finish()
    played.play(daily, ["draw"])
    assert in_league.post("/api/v1/leagues/", {"name": "Friends"}).status_code == 201
    recovery.issue_code(with_code.player)
    member = account()
    time_machine.move_to(timezone.now() + datetime.timedelta(days=29))
    tidy()
    assert Player.objects.count() == 8

    came_back.force_login(came_back.player)
    newcomer = Guest()
    time_machine.shift(datetime.timedelta(days=2))
    tidy()
    kept = (played, in_league, with_code, came_back, member, newcomer)
    assert set(Player.objects.all()) == {each.player for each in kept}


def test_a_forgotten_guest_leaves_the_ranks(db, time_machine, settings, redis_server):
    settings.REDIS_URL = redis_server.url
    daily, gave_up = make_daily(), Guest()
    Guest().play(daily, ["draw"])
    gave_up.start(daily)
    gave_up.finish()
    redis_ranks.catch_up(daily.pk)
    redis_ranks.rebuild(daily.pk)
    assert redis_ranks.count_below(daily.pk, BoardFilter(), [AFTER_ALL]) == [2]
    time_machine.move_to(timezone.now() + datetime.timedelta(days=31))
    tally_all()
    assert Standings(ALL_TIME).count() == 2
    tidy()
    assert Standings(ALL_TIME).count() == 1
    assert Player.objects.count() == 1
    assert redis_ranks.count_below(daily.pk, BoardFilter(), [AFTER_ALL]) == [1]


def test_dead_sessions_go(db, time_machine):
    old, new = account("Old"), account("New")
    old.force_login(old.player)
    time_machine.move_to(timezone.now() + datetime.timedelta(days=367))
    new.force_login(new.player)
    tidy()
    assert [session.player for session in Session.objects.all()] == [new.player]
