"""Summing a player's closed dailies ahead of time changes none of their figures."""

import datetime
import random

import pytest
from django.db import transaction

from games.dailies.dailies import DAY
from leaderboards import tasks
from leaderboards.history import statistics
from leaderboards.models import Career
from solitaire_site.accounts.lifecycle import merge_guest
from tests.support.ranked import Guest, make_daily, post_result

pytestmark = pytest.mark.django_db
FIRST_DAY = datetime.date(2027, 3, 1)


def statistics_of(client):
    return client.get("/api/v1/me/statistics/").json()


def from_every_result(client):
    with transaction.atomic():
        Career.objects.all().delete()
        found = statistics_of(client)
        transaction.set_rollback(True)
    return found


def test_figures_are_the_same_each_day_however_much_is_summed(time_machine):
    me, dice = Guest(), random.Random(3)
    results = [{}, {}, {}, {"assists": 1}, {"cleared": 5}, {"cleared": 3, "playing": True}]
    for number in range(25):
        date = FIRST_DAY + DAY * number
        time_machine.move_to(f"{date} 11:00Z")
        for game in dice.sample(["tripeaks", "pyramid"], dice.choice([0, 1, 1, 2, 2, 2])):
            time_ms = dice.randrange(10_000, 99_000)
            post_result(make_daily(game, date), me.player, time_ms=time_ms, **dice.choice(results))
        if dice.random() < 0.7:
            tasks.tally_standings()
        assert statistics_of(me) == from_every_result(me)
    assert statistics_of(me)["overall"]["clean_streak"]["best"] > 2
    assert len(statistics.summary_of(me.player.pk).since) < 10


@pytest.fixture
def veteran(time_machine):
    """Won on the first and third days, which are summed."""
    time_machine.move_to("2027-03-10 15:00Z")
    me = Guest()
    for date in (FIRST_DAY, FIRST_DAY + DAY * 2):
        post_result(make_daily(date=date), me.player)
    tasks.tally_standings()
    assert not statistics.summary_of(me.player.pk).since
    return me


def test_a_result_that_comes_late_is_summed_in_its_place(veteran):
    post_result(make_daily(date=FIRST_DAY + DAY), veteran.player)
    tasks.tally_standings()
    assert statistics_of(veteran)["overall"]["clean_streak"] == {"current": 0, "best": 3}


def test_a_guests_past_counts_as_soon_as_they_log_in(veteran):
    merge_guest(post_result(make_daily(date=FIRST_DAY + DAY)), veteran.player)
    assert statistics_of(veteran)["overall"]["clean_streak"] == {"current": 0, "best": 3}
