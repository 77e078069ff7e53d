"""Dailies and players for tests that run in this process."""

from dataclasses import replace
from functools import cache

from django.utils import timezone
from rest_framework.test import APIClient

from games.dailies import dailies, dealing
from games.jobs.searches import FairDeal
from games.models import Attempt, Daily
from games.rules.catalogue import GAMES
from games.rules.moves import UNDO, read_move
from games.rules.play import Outcome
from games.rules.records import read_record
from games.signals import attempt_changed
from solitaire_site.accounts.guests import create_guest
from solitaire_site.accounts.tokens import issue_token
from tests.support.vectors import read_vectors


@cache
def known_win(game_id):
    """A record with default options that wins with no undo."""
    for vector in read_vectors(f"play-{game_id}"):
        if vector["expect"]["won"] and vector["options"] == GAMES[game_id].default_options:
            line = []
            for move in vector["moves"]:
                line.pop() if move == str(UNDO) else line.append(move)
            return replace(read_record(vector), moves=tuple(line), hints=frozenset())
    raise LookupError(game_id)


def make_daily(game_id="tripeaks", date=None):
    """Stores `known_win`'s deal as a daily. Its `line` wins, and `api` is its route."""
    record, date = known_win(game_id), date or dailies.today()
    found = FairDeal(record.deal, tuple(map(read_move, record.moves)), difficulty=3)
    dealing.store_daily(record.game, date, found)
    daily = Daily.objects.select_related("round").get(game=game_id, date=date)
    daily.line, daily.api = list(record.moves), f"/api/v1/dailies/{game_id}/{date}/"
    return daily


class Guest(APIClient):
    """A program that plays with a token."""

    def __init__(self, player=None):
        super().__init__()
        self.player = player or create_guest()
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(self.player)}")
        self.default_format = "json"

    def start(self, daily):
        attempt = self.post(f"{daily.api}attempt/").json()
        self.url = f"/api/v1/attempts/{attempt['id']}/"
        return attempt

    def send(self, seq, moves, query=""):
        return self.post(f"{self.url}moves/{query}", {"seq": seq, "moves": moves})

    def play(self, daily, moves):
        """Adds the moves to the log, and gives the attempt."""
        attempt = self.start(daily)
        for first in range(0, len(moves), 200):
            answer = self.send(attempt["moves"], moves[first : first + 200])
            assert answer.status_code == 200, answer.json()
            attempt = answer.json()
        return attempt

    def finish(self, **body):
        return self.post(f"{self.url}finish/", body)


def refusal(response):
    body = response.json()
    assert body["detail"]
    return response.status_code, body["code"]


def post_result(daily, player=None, *, time_ms=60_000, playing=False, **figures):
    """Puts a result on the board without playing for it. Posting again improves it."""
    player, goal = player or create_guest(), daily.round.rules.goal
    cleared = figures.setdefault("cleared", goal)
    score = 100 if daily.round.rules.keeps_score else None
    usual = {"won": cleared == goal, "clean": cleared, "assists": 0, "score": score, "moves": 40}
    attempt, _ = Attempt.objects.update_or_create(
        round=daily.round,
        player=player,
        defaults={
            "started_at": figures.pop("started_at", timezone.now()),
            "best": list(Outcome(**usual | figures)),
            "best_ms": time_ms,
            "status": "playing" if playing else "finished",
        },
    )
    attempt_changed.send(Attempt, attempt=attempt)
    return player
