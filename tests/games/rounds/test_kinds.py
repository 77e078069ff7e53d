"""A third kind of round, which only its guests may play, needs no change to ranked play."""

import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from games.attempts import attempts, logs
from games.models import Attempt, Round
from games.refusals import Forbidden, NotFound
from games.rounds import kinds
from games.rules.cards import deal_code
from games.rules.moves import read_move
from leaderboards import tasks
from leaderboards.boards.boards import Board
from leaderboards.models import Milestone, Standing
from leaderboards.ranking.entry_ranks import ranks_of
from tests.support.races import Lobby
from tests.support.ranked import Guest, known_win, make_daily, refusal

HOUR = datetime.timedelta(hours=1)
WIN = known_win("tripeaks")


class Cup(kinds.RoundKind):
    id, name, is_ranked = "cup", "Office cup", True

    def __init__(self):
        self.invited = set()

    def admits(self, round_, player_id):
        return player_id in self.invited


@pytest.fixture
def cup(db, monkeypatch):
    monkeypatch.setattr(kinds, "_REGISTERED", dict(kinds._REGISTERED))
    kinds.register(Cup())
    return Round.objects.create(
        kind_id=Cup.id,
        game_id="tripeaks",
        options=WIN.options,
        deal=deal_code(WIN.deal),
        winning_line=logs.pack_moves(map(read_move, WIN.moves)),
        opens_at=timezone.now(),
        closes_at=timezone.now() + HOUR,
    )


def enter(round_):
    guest = Guest()
    round_.kind.invited.add(guest.player.pk)
    loaded, _ = attempts.start(round_, guest.player.pk)
    guest.url = f"/api/v1/attempts/{loaded.attempt.public_id}/"
    return guest


def test_dailies_and_races_say_what_they_are_and_who_may_play(db, time_machine):
    daily, lobby, stranger = make_daily().round, Lobby().run(time_machine), Guest().player.pk
    race = Round.objects.get(race__isnull=False)
    assert (daily.kind_id, race.kind_id) == ("daily", "race")
    assert (daily.admits(stranger), race.admits(stranger)) == (True, False)
    with pytest.raises(Forbidden):
        attempts.start(race, stranger)
    loaded, is_new = attempts.start(race, lobby.host.player.pk)
    assert (loaded.attempt.public_id, is_new) == (lobby.read()["attempt"], False)


def test_only_the_invited_start_and_only_while_it_is_open(cup, time_machine):
    player = Guest().player.pk
    with pytest.raises(Forbidden):
        attempts.start(cup, player)
    cup.kind.invited.add(player)
    for moment, said in ((cup.opens_at - HOUR, "not opened"), (cup.closes_at, "has closed")):
        time_machine.move_to(moment)
        with pytest.raises(NotFound, match=said):
            attempts.start(cup, player)
    assert not Attempt.objects.exists()
    time_machine.move_to(cup.opens_at)
    assert [attempts.start(cup, player)[1] for _ in range(2)] == [True, False]


def test_its_results_have_their_own_board_and_count_nowhere_else(cup, time_machine):
    daily, winner, loser = make_daily(), enter(cup), enter(cup)
    league = winner.post("/api/v1/leagues/", {"name": "Office"}).json()["id"]
    assert winner.send(0, list(WIN.moves)).json()["status"] == "won"
    loser.send(0, list(WIN.moves[:5]))
    loser.finish()
    rows = Board(cup).page(10).rows
    assert [row.item.player for row in rows] == [winner.player, loser.player]

    time_machine.move_to(cup.closes_at)
    tasks.tally_standings()
    tasks.mark_closed_boards()
    assert Milestone.objects.filter(round=cup).exists()
    assert ranks_of([rows[1].item.pk]) == {rows[1].item.pk: (2, 2)}
    assert not Standing.objects.exists()
    assert winner.get(f"{daily.api}leaderboard/").json()["count"] == 0
    assert winner.get("/api/v1/me/history/").json()["results"] == []
    assert winner.get("/api/v1/me/statistics/").json()["overall"]["played"] == 0
    members = winner.get(f"/api/v1/leagues/{league}/members/?date={cup.opens_at.date()}").json()
    assert members[0]["played"] == []
    export = winner.get(f"/api/v1/leagues/{league}/export/?period=all")
    assert len(b"".join(export.streaming_content).splitlines()) == 1
    [exported] = winner.get("/api/v1/me/export/").json()["attempts"]
    assert (exported["date"], exported["moves"]) == (None, list(WIN.moves))


def test_its_replays_follow_the_spoiler_rules_and_name_the_occasion(cup):
    winner, rival = enter(cup), enter(cup)
    replay = winner.send(0, list(WIN.moves)).json()["replay"]
    assert refusal(rival.get(f"/api/v1/replays/{replay}/")) == (403, "withheld")
    rival.finish()
    shown = rival.get(f"/api/v1/replays/{replay}/").json()
    assert (shown["date"], shown["public"]) == (None, False)
    assert "Office cup" in rival.get(f"/r/{replay}").text


@pytest.mark.parametrize("is_ranked", [True, False])
def test_starts_at_one_moment_make_one_attempt(is_ranked, transactional_db, cup, monkeypatch):
    monkeypatch.setattr(Cup, "is_ranked", is_ranked)
    player = Guest().player.pk
    cup.kind.invited.add(player)

    def start(_):
        try:
            return attempts.start(cup, player)[1]
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(start, range(6))) == 1
    assert Attempt.objects.get().ranked == is_ranked
