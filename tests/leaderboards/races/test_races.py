from datetime import datetime, timedelta

import pytest
from celery import current_app
from django.utils import timezone

from games.jobs import heartbeats, searches
from games.models import Attempt, PooledDeal
from games.plumbing.rate_limits import RateLimit
from games.practice import pools
from games.rules.catalogue import GAMES
from leaderboards.leagues import leagues
from leaderboards.models import Entry
from leaderboards.races import api, lifecycle, lobbies, race_pools, tasks
from leaderboards.races.models import Race, RaceDeal
from tests.support.queries import captured_sql
from tests.support.races import Lobby, stock_a_deal
from tests.support.ranked import Guest, make_daily, refusal

SECOND = timedelta(seconds=1)


@pytest.fixture(autouse=True)
def queued(db, time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    names = []
    app = current_app._get_current_object()
    monkeypatch.setattr(app, "send_task", lambda name, *_, **__: names.append(name))
    return names


def hosts(lobby, reader):
    return [racer["player"]["id"] for racer in lobby.read(reader)["players"] if racer["host"]]


def test_no_card_exists_for_anyone_until_the_countdown_ends(time_machine):
    lobby = Lobby()
    started = lobby.post(lobby.host, "start").json()
    wait = datetime.fromisoformat(started["starts_at"]) - timezone.now()
    assert (started["status"], SECOND < wait <= 5 * SECOND) == ("countdown", True)
    time_machine.shift(wait - timedelta(milliseconds=1))
    assert lobby.read()["attempt"] is None
    assert not Attempt.objects.exists()
    time_machine.shift(3 * SECOND)
    attempt = lobby.host.get(f"/api/v1/attempts/{lobby.read()['attempt']}/").json()
    assert (lobby.read()["status"], attempt["time_ms"]) == ("running", 2999)
    assert not RaceDeal.objects.exists()


def test_winners_rank_by_time_and_the_rest_by_cards_and_who_got_there_first(time_machine):
    lobby = Lobby(6).run(time_machine)
    fewest, later, sooner, slow_winner, quick_winner, _ = lobby.players
    line = lobby.line
    for player, moves in [
        (fewest, line[:1]),
        (sooner, ["draw", "undo", *line[:2], "draw"]),
        (later, line[:2]),
        (quick_winner, ["draw", "undo", *line]),
        (slow_winner, line),
    ]:
        time_machine.shift(SECOND)
        assert player.send(0, moves).status_code == 200
    assert lobby.order() == [4, 3, 2, 1, 0, 5]
    assert not Entry.objects.exists()


def test_it_ends_when_all_have_ended_and_only_then_shows_replays(time_machine, client):
    lobby = Lobby().run(time_machine)
    time_machine.shift(5 * SECOND)
    lobby.host.send(0, lobby.line)
    assert refusal(lobby.players[1].post(f"{lobby.players[1].url}hint/")) == (403, "no_hints")
    assert refusal(client.get(f"{lobby.api}progress/")) == (409, "race_not_ended")
    watched = client.get(lobby.api).json()
    assert (watched["status"], watched["attempt"]) == ("running", None)
    assert [(each["won"], each["replay"]) for each in watched["players"]] == [
        (True, None),
        (False, None),
    ]

    time_machine.shift(SECOND)
    lobby.players[1].finish()
    ended = lobby.read()
    assert (ended["status"], all(each["replay"] for each in ended["players"])) == ("ended", True)
    winner, quitter = (each["steps"] for each in client.get(f"{lobby.api}progress/").json())
    assert (winner[:2], winner[-1], quitter) == (
        [[0, 0], [5000, 1]],
        [5000, 28],
        [[0, 0], [6000, 0]],
    )


@pytest.mark.parametrize("noticed_by", ["a reader", "the schedule"])
def test_it_ends_on_time_with_every_browser_gone(time_machine, noticed_by):
    lobby = Lobby(time_limit=60)
    lobby.post(lobby.host, "start")
    time_machine.shift(timedelta(hours=5))
    tasks.advance_races() if noticed_by == "the schedule" else lobby.read()
    race = Race.objects.get()
    assert race.is_settled
    assert [each.clock_ms(timezone.now()) for each in Attempt.objects.all()] == [60_000] * 2
    assert [each["wins"] for each in lobby.read()["players"]] == [0, 0]


def test_a_move_after_the_time_limit_does_not_count(time_machine):
    lobby = Lobby(time_limit=60).run(time_machine)
    time_machine.shift(60 * SECOND)
    assert refusal(lobby.host.send(0, lobby.line)) == (409, "attempt_ended")


def test_a_race_that_cannot_be_joined_or_started_says_why(time_machine, monkeypatch):
    lobby, stranger = Lobby(1), Guest()
    assert refusal(lobby.post(lobby.host, "start")) == (409, "too_few_racers")
    lobby.players.append(Guest())
    assert [lobby.post(lobby.players[1], "join").status_code for _ in range(2)] == [200, 200]
    assert refusal(lobby.post(lobby.players[1], "start")) == (403, "forbidden")
    monkeypatch.setattr(lobbies, "MAX_PLAYERS", 2)
    assert refusal(lobby.post(stranger, "join")) == (409, "race_full")
    lobby.run(time_machine)
    assert lobby.post(lobby.host, "start").json() == lobby.post(lobby.host, "join").json()
    assert refusal(lobby.post(stranger, "join")) == (409, "race_started")
    assert refusal(lobby.post(lobby.host, "leave")) == (409, "race_started")
    assert refusal(lobby.post(lobby.host, "rematch")) == (409, "race_not_ended")
    time_machine.shift(timedelta(hours=1))
    assert refusal(lobby.post(stranger, "join")) == (409, "race_ended")
    assert refusal(lobby.post(stranger, "rematch")) == (403, "forbidden")
    assert refusal(stranger.get(f"{lobby.api[:-2]}/")) == (404, "unknown_race")
    assert "cut short" in stranger.get(lobby.made["url"][:-1]).text
    assert stranger.get(lobby.made["url"] + ").").status_code == 200


@pytest.mark.parametrize(
    "terms", [{"game": "poker"}, {"options": {"wrap": 2}}, {"difficulty": 6}, {"time_limit": 3601}]
)
def test_bad_terms_are_refused(terms):
    assert Guest().post("/api/v1/races/", {"game": "tripeaks", **terms}).status_code == 400
    assert not Race.objects.exists()


def test_the_host_passes_on_by_leaving_and_while_their_page_is_away(time_machine):
    lobby = Lobby(3)
    first, second, third = lobby.players
    second.credentials()
    second.force_login(second.player)
    lobby.post(second, "join")
    lobby.post(first, "leave")
    assert hosts(lobby, third) == [second.player.pk]
    time_machine.shift(50 * SECOND)
    assert hosts(lobby, third) == [third.player.pk]
    assert [each["away"] for each in lobby.read(third)["players"]] == [True, False]
    lobby.post(second, "join")
    assert hosts(lobby, third) == [second.player.pk]
    time_machine.shift(200 * SECOND)
    assert len(lobby.read(third)["players"]) == 1


def test_a_program_stays_host_however_long_it_waits(time_machine):
    lobby = Lobby(1)
    time_machine.shift(timedelta(minutes=20))
    lobby.post(Guest(), "join")
    assert lobby.post(lobby.host, "start").json()["status"] == "countdown"


def test_logging_in_erases_no_place(time_machine):
    lobby = Lobby().run(time_machine)
    account, guest = lobby.players
    guest.send(0, lobby.line)
    account.finish()
    lobby.read()
    lobbies.merge_seats(guest.player.pk, account.player.pk)
    assert [each["won"] for each in lobby.read()["players"]] == [True, False]


def test_a_winning_move_is_answered_even_if_settling_fails(
    time_machine, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    lobby = Lobby().run(time_machine)
    monkeypatch.setattr(lifecycle, "find", lambda _: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        assert lobby.host.send(0, lobby.line).json()["status"] == "won"
    assert "division by zero" in caplog.text


def test_a_host_alone_keeps_the_lobby_until_it_expires(time_machine, client):
    lobby = Lobby(1)
    time_machine.shift(timedelta(minutes=29))
    assert len(client.get(lobby.api).json()["players"]) == 1
    time_machine.shift(timedelta(minutes=1))
    answer = lobby.post(Guest(), "join")
    assert (refusal(answer), "expired" in answer.json()["detail"]) == ((409, "race_ended"), True)
    assert (lobby.read()["status"], lobby.read()["expired"]) == ("ended", True)


def test_with_no_deal_in_stock_it_waits_and_then_starts(queued, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        lobby = Lobby(difficulty=5, options={"wrap": False})
        assert refusal(lobby.post(lobby.host, "start")) == (503, "no_worker")
        heartbeats.record(race_pools.QUEUE)
        waiting = lobby.post(lobby.host, "start").json()
    assert (waiting["status"], waiting["awaiting_deal"]) == ("lobby", True)
    assert "leaderboards.races.tasks.deal_for_race" in queued
    tasks.deal_for_race(waiting["id"])
    round_ = Race.objects.get().round
    assert (lobby.read()["status"], round_.difficulty, round_.options) == (
        "countdown",
        5,
        {"wrap": False},
    )


def test_a_race_whose_search_confirms_no_deal_goes_on_waiting(monkeypatch):
    monkeypatch.setattr(searches, "fair_deal", lambda *_: None)
    heartbeats.record(race_pools.QUEUE)
    lobby = Lobby(game="spider", options={"suits": 4})
    tasks.deal_for_race(lobby.post(lobby.host, "start").json()["id"])
    assert not race_pools.add_one()
    assert (lobby.read()["status"], lobby.read()["awaiting_deal"]) == ("lobby", True)


def test_the_stock_is_kept_apart_from_practice(monkeypatch, client):
    monkeypatch.setattr(race_pools, "DEALS_PER_DIFFICULTY", 1)
    monkeypatch.setattr(pools, "GAMES", {"tripeaks": GAMES["tripeaks"]})
    assert race_pools.add_one()
    assert RaceDeal.objects.exists()
    assert not PooledDeal.objects.exists()
    assert (
        client.post("/api/v1/deals/", {"game": "tripeaks"}, "application/json").status_code == 503
    )


def test_a_rematch_starts_when_all_are_back_and_keeps_a_tally(time_machine):
    lobby = Lobby().run(time_machine)
    for winner in (0, 1, 0):
        time_machine.shift(SECOND)
        lobby.players[winner].send(0, lobby.line)
        lobby.players[1 - winner].finish()
        stock_a_deal()
        first = lobby.post(lobby.host, "rematch").json()
        assert (first["status"], lobby.read()["rematch"]) == ("lobby", first["id"])
        second = lobby.post(lobby.players[1], "rematch").json()
        assert (second["id"], second["status"]) == (first["id"], "countdown")
        lobby.follow(second)
        lobby.run(time_machine)
    assert [each["wins"] for each in lobby.read()["players"]] == [2, 1]

    listed = lobby.host.get("/api/v1/races/").json()
    assert [(each["place"], each["players"]) for each in listed] == [
        (None, 2),
        (1, 2),
        (None, 2),
        (1, 2),
    ]
    assert lobby.host.get(f"/api/v1/races/?before={listed[1]['id']}").json() == listed[2:]
    lobby.host.force_login(lobby.host.player)
    assert listed[1]["url"] in lobby.host.get("/you/").text


def test_only_a_league_sees_its_calls():
    member, outsider = Guest(), Guest()
    league = leagues.create("Ours", member.player.pk).public_id
    wish, calls = {"game": "tripeaks", "league": league}, f"/api/v1/leagues/{league}/races/"
    assert (
        outsider.post("/api/v1/races/", wish).status_code == outsider.get(calls).status_code == 404
    )
    race = member.post("/api/v1/races/", wish).json()
    outsider.post("/api/v1/races/", {"game": "tripeaks"})
    assert [call["url"] for call in member.get(calls).json()] == [race["url"]]


def test_opening_races_is_limited(monkeypatch):
    monkeypatch.setattr(api, "NEW_RACES", RateLimit("new races", 1, seconds=60))
    assert refusal(Lobby(1).host.post("/api/v1/races/", {"game": "tripeaks"})) == (
        429,
        "rate_limited",
    )


def test_a_race_move_takes_no_more_queries_than_a_daily_move_however_many_race(time_machine):
    small, large, guest = Lobby().run(time_machine), Lobby(8).run(time_machine), Guest()
    guest.start(make_daily())

    def count(player):
        with captured_sql() as statements:
            assert player.send(0, small.line[:1]).status_code == 200
        return len(statements)

    assert count(large.host) == count(small.host) <= count(guest) <= 99
