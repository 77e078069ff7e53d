"""Checks a site against what its crowd was told, going by nothing but the stored logs."""

import datetime
import json
from urllib.parse import urljoin

import httpx

from games.attempts import logs
from games.rules.cards import read_deal_code
from games.rules.catalogue import GAMES
from games.rules.play import Play
from tests.support.crowd import Watcher
from tests.support.site import TRUST

FIGURES = ("won", "clean", "cleared", "assists", "score", "moves", "time_ms")


def audit(crowd):
    site = crowd.site
    stored = dict(site.query("SELECT public_id, log FROM games_attempt"))
    assert {
        each: list(map(str, logs.unpack_moves(stored[each]))) for each in crowd.logs
    } == crowd.logs
    assert 500 not in crowd.statuses

    for race in crowd.races:
        audit_race(site, race)

    for game in {member.game for member in crowd.members}:
        expected = board_from_logs(site, game)
        route = f"{site.url}/api/v1/dailies/{game}/{site.today}/leaderboard/"
        assert figures_of(every_row(route)) == list(expected.values())
        # A player's own rank is counted in another way, in Redis where there is one.
        for attempt in [each for each in expected if each in crowd.tokens][::5]:
            me = get(route, Authorization=f"Bearer {crowd.tokens[attempt]}")["me"]
            assert figures_of([me]) == [expected[attempt]]
        for watcher in crowd.members:
            if isinstance(watcher, Watcher) and watcher.game == game:
                wait_to_catch_up(crowd, watcher, list(expected.values()))


def audit_race(site, race):
    expected, any_playing = [], False
    for player, status, code, log, times in site.query(
        "SELECT seat.player_id, status, deal, log, times FROM races_race race "
        "JOIN races_seat seat ON race_id = race.id "
        "JOIN games_attempt ON games_attempt.id = attempt_id "
        f"JOIN games_round ON games_round.id = race.round_id WHERE race.public_id = '{race}' "
        "ORDER BY seat.id"
    ):
        rules = GAMES["tripeaks"].rules()
        play, most, reached_at = Play.begin(rules, read_deal_code(code, rules.pack)), 0, 0
        for move, clock in zip(logs.unpack_moves(log), logs.unpack_times(times), strict=True):
            play.make(move)
            if play.cleared > most:
                most, reached_at = play.cleared, clock
        expected.append((player, most, play.won, reached_at))
        any_playing |= status == "playing"
    shown = get(f"{site.url}/api/v1/races/{race}/")
    assert shown["status"] == ("running" if any_playing else "ended")
    assert [
        (each["player"]["id"], each["cleared"], each["won"], each["time_ms"])
        for each in shown["players"]
    ] == sorted(expected, key=lambda racer: (-racer[1], racer[3]))


def wait_to_catch_up(crowd, watcher, rows):
    def shown():
        return watcher.latest and (watcher.latest["count"], figures_of(watcher.latest["results"]))

    crowd.wait_for(lambda: shown() == (len(rows), rows[:20]), "a watcher to catch up")


def board_from_logs(site, game_id):
    """By attempt id, the best first: (rank, player, *FIGURES)."""
    rules, results = GAMES[game_id].rules(), []
    deal = read_deal_code(site.daily(game_id).code, rules.pack)
    for number, attempt, player, started, log, times, hints in site.query(
        "SELECT id, public_id, player_id, started_at, log, times, hints FROM games_attempt "
        "JOIN games_daily USING (round_id) "
        f"WHERE game = '{game_id}' AND date = '{site.today}' "
        "AND (length(log) > 0 OR status != 'playing')"
    ):
        play = Play.begin(rules, deal)
        best, best_ms = play.outcome, 0
        for move, clock in zip(logs.unpack_moves(log), logs.unpack_times(times), strict=True):
            if play.moves in json.loads(str(hints)):
                play.take_hint()
            play.make(move)
            if play.outcome.merit > best.merit:
                best, best_ms = play.outcome, clock
        began = datetime.datetime.fromisoformat(str(started))
        order = ([-each for each in best.merit], best_ms, began, number)
        results.append((order, attempt, (player, *best, best_ms)))
    return {attempt: (rank, *row) for rank, (_, attempt, row) in enumerate(sorted(results), 1)}


def figures_of(rows):
    return [(row["rank"], row["player"]["id"], *(row[each] for each in FIGURES)) for row in rows]


def every_row(url):
    while url:
        page = get(url)
        yield from page["results"]
        url = page["next"] and urljoin(url, page["next"])


def get(url, **headers):
    return httpx.get(url, headers=headers, timeout=60, verify=TRUST).raise_for_status().json()
