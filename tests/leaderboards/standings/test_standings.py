import random
from datetime import date, timedelta

import pytest

from leaderboards import tasks
from leaderboards.boards import results
from leaderboards.models import Milestone, Standing
from leaderboards.ranking import milestones
from leaderboards.ranking.sort_keys import AFTER_ALL
from solitaire_site.accounts.lifecycle import merge_guest
from tests.support.ranked import Guest, make_daily, post_result, refusal

MONDAY = date(2027, 2, 1)


@pytest.fixture(autouse=True)
def _tuesday(db, time_machine):
    time_machine.move_to("2027-02-02 13:00 +0000")


def table(client, query=""):
    tasks.tally_standings()
    rows = client.get(f"/api/v1/standings/?{query}").json()["results"]
    return [(row["player"]["id"], row["points"]) for row in rows]


def test_points_follow_the_rules_and_equal_points_go_by_time(client):
    daily = make_daily()
    expected = [
        (post_result(daily, time_ms=1000).pk, 150),
        (post_result(daily, time_ms=2000, score=466).pk, 150),
        (post_result(daily, cleared=27).pk, 96),
        (post_result(daily, clean=14, assists=3).pk, 60),
        (post_result(daily, cleared=0).pk, 0),
    ]
    assert table(client) == expected


def test_periods_go_by_the_dailies_own_dates_and_games_add_up(client):
    player = post_result(make_daily(date=MONDAY))
    post_result(make_daily(date=MONDAY - timedelta(days=1)), player, cleared=7)
    post_result(make_daily("three-demons"), player, cleared=78)
    for query, points in {
        "period=week": 200,
        "period=2027-W04": 25,
        "period=month": 200,
        "period=2027-01": 25,
        "period=all": 225,
        "period=all&game=tripeaks": 175,
        "game=three-demons": 50,
    }.items():
        assert table(client, query) == [(player.pk, points)], query


def test_a_game_left_unfinished_counts_after_a_rest_and_only_once(client, time_machine):
    daily = make_daily()
    player = post_result(daily, cleared=7, playing=True)
    assert table(client) == []
    time_machine.shift(timedelta(minutes=2))
    assert table(client) == [(player.pk, 25)]
    post_result(daily, player)
    assert table(client) == table(client) == [(player.pk, 150)]


def test_a_removed_result_leaves_the_standings(client):
    player = post_result(make_daily())
    assert table(client)
    player.entries.update(removed=True)
    results.relist(player.entries.all())
    assert table(client) == []


@pytest.mark.parametrize(
    "period", ["year", "2027-13", "2027-W54", "0001-W01", "9999-12", "2027-W٠١"]
)
def test_a_bad_period_is_named(client, period):
    assert refusal(client.get(f"/api/v1/standings/?period={period}")) == (400, "bad_request")
    assert client.get(f"/standings/?period={period}").status_code == 404


def test_the_page_explains_points_and_shows_me_beyond_its_rows():
    daily = make_daily()
    post_result(daily)
    me = Guest(post_result(daily, cleared=1))
    me.force_login(me.player)
    tasks.tally_standings()
    page = me.get("/standings/?limit=1").text
    assert "A win adds 50 points" in page
    assert me.player.name in page


def test_a_result_that_crossed_with_a_ban_or_a_sign_up_is_put_right(client):
    daily = make_daily()
    banned, member = post_result(daily), post_result(daily)
    type(banned).objects.filter(pk=banned.pk).update(is_banned=True)
    type(member).objects.filter(pk=member.pk).update(is_guest=False)
    assert table(client) == [(member.pk, 150)]
    assert client.get(f"{daily.api}leaderboard/?accounts=true").json()["count"] == 1


def test_ranks_by_milestones_are_those_counted_from_the_top(client, monkeypatch):
    monkeypatch.setattr(milestones, "SIZE", 2)
    dice = random.Random(1)
    boards = [make_daily(game) for game in ("tripeaks", "three-demons")]
    heir, *players = [post_result(boards[0], cleared=n % 4) for n in range(20)]

    def check():
        tasks.tally_standings()
        for game in ("", "tripeaks"):
            rows = Standing.objects.filter(period="all", game=game).order_by("rank_key")
            keys = [*rows.values_list("rank_key", flat=True), AFTER_ALL]
            assert [milestones.count_below("all", game, key) for key in keys] == list(
                range(len(keys))
            )
        sizes = Milestone.objects.filter(period="all", game="").values_list("size", flat=True)
        assert max(sizes) <= 4
        assert len(sizes) <= len(players) + 2

    while len(players) > 2:
        check()
        for player in dice.sample(players, 3):
            post_result(dice.choice(boards), player, cleared=dice.randrange(29))
        merge_guest(players.pop(dice.randrange(len(players))), heir)
    check()

    first = client.get("/api/v1/standings/?limit=2").json()
    last = client.get(first["next"]).json()
    assert (last["count"], [row["rank"] for row in last["results"]]) == (3, [3])
