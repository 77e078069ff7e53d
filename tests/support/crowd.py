"""Players and watchers who keep going through any fault, and remember what they were told."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy

import httpx
import psycopg

from games.attempts import logs
from tests.support.programs import wait_until
from tests.support.site import TRUST, events

PATIENCE_SECONDS = 180
#: Between requests. It leaves some CPU for whatever is starting up again.
PAUSE_SECONDS = 0.3


class Crowd:
    def __init__(self, site, members):
        self.site = site
        #: By attempt id: the log as last acknowledged, and its player's token.
        self.logs, self.tokens = {}, {}
        self.races = []
        #: Every answer's status, or "no answer".
        self.statuses = Counter()
        self.tiring, self.leaving = threading.Event(), threading.Event()
        self.members = [kind(self, number) for number, kind in enumerate(members)]
        self._threads = ThreadPoolExecutor(len(self.members))

    def __enter__(self):
        self._runs = {each: self._threads.submit(each.run) for each in self.members}
        return self

    def __exit__(self, *_):
        self.tiring.set()
        self.leaving.set()
        self._threads.shutdown(wait=False)

    @property
    def moves(self):
        return sum(map(len, list(self.logs.values())))

    def wait_for(self, condition, what):
        def check():
            for run in self._runs.values():
                assert not run.done() or run.result() is None
            return condition()

        return wait_until(check, what, PATIENCE_SECONDS)

    def plays_on(self, moves=60):
        goal = self.moves + moves
        self.wait_for(lambda: self.moves >= goal, "play to go on")

    def rest(self):
        """Lets each player get an answer to their last request. The watchers stay."""
        self.tiring.set()
        playing = [run for each, run in self._runs.items() if isinstance(each, Player)]
        self.wait_for(lambda: all(run.done() for run in playing), "the players to stop")


class Player:
    """Plays whole games, each as a new guest: mostly the winning line, with detours and repeats."""

    game = "tripeaks"

    def __init__(self, crowd, number):
        self.crowd, self.dice = crowd, random.Random(number)
        self.client = httpx.Client(timeout=60, verify=TRUST)
        self.line = crowd.site.daily(self.game).line

    def run(self):
        while not self.crowd.tiring.is_set():
            token = self.become_guest()
            while not self.crowd.tiring.wait(0.2):
                if attempt := self.enter():
                    self.crowd.tokens[attempt["id"]], self.crowd.logs[attempt["id"]] = token, []
                    self.play(attempt)
                    break

    def become_guest(self):
        self.client.headers.pop("Authorization", None)
        token = self.post("guests/").json()["token"]
        self.client.headers["Authorization"] = f"Bearer {token}"
        return token

    def enter(self):
        """A new attempt that `self.line` wins, or None if there is none to be had just now."""
        answer = self.post(f"dailies/{self.game}/{self.crowd.site.today}/attempt/")
        assert answer.status_code in (200, 201, 404), answer.text
        return answer.json() if answer.is_success else None

    def play(self, attempt):
        route, log = f"attempts/{attempt['id']}/", []
        plan = self.plan()
        while plan and not self.crowd.tiring.wait(PAUSE_SECONDS):
            size = self.dice.randint(1, 3)
            body, plan = {"seq": len(log), "moves": plan[:size]}, plan[size:]
            answer = self.post(f"{route}moves/", body)
            if self.dice.random() < 0.1:
                answer = self.post(f"{route}moves/", body)
            if answer.status_code == 409:
                assert answer.json()["code"] == "attempt_ended", answer.text
                assert answer.json()["attempt"]["log"] == log
                return
            assert answer.status_code == 200, answer.text
            log = self.crowd.logs[attempt["id"]] = log + body["moves"]
            assert answer.json()["log"] == log
        if not plan:
            assert self.post(f"{route}finish/", {"seq": len(log)}).status_code == 200

    def plan(self):
        moves, dice = [], self.dice
        for move in self.line[: dice.choice([len(self.line), dice.randint(1, len(self.line))])]:
            moves += [move, "undo", move] if dice.random() < 0.03 else [move]
        # Nothing follows a win.
        return moves[:-2] if moves[-2:-1] == ["undo"] else moves

    def post(self, route, body=None):
        """Tries any web process until one answers, as a browser's queue does."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and not self.crowd.leaving.is_set():
            url = f"{self.dice.choice(self.crowd.site.urls)}/api/v1/{route}"
            try:
                answer = self.client.post(url, json=body)
            except httpx.TransportError:
                self.crowd.statuses["no answer"] += 1
            else:
                self.crowd.statuses[answer.status_code] += 1
                if answer.status_code < 500:
                    return answer
            time.sleep(0.2)
        raise AssertionError(f"Nobody answered {route}.")


class DemonsPlayer(Player):
    game = "three-demons"


class Racer(Player):
    """Opens a race for each game, against a rival who makes a few moves and gives up."""

    def enter(self):
        rival, race = copy(self), self.post("races/", {"game": self.game})
        rival.client = httpx.Client(timeout=60, verify=TRUST)
        rival_token, route = rival.become_guest(), f"races/{race.json()['id']}/"
        assert rival.post(f"{route}join/").status_code == 200
        assert self.post(f"{route}start/").status_code == 200
        self.crowd.races.append(race.json()["id"])
        theirs, mine = (self.attempt_of(racer, route) for racer in (rival, self))
        self.line = wait_until(lambda: self.winning_line(mine), "Postgres", PATIENCE_SECONDS)
        rival.line = self.line[:4]
        self.crowd.tokens[theirs], self.crowd.logs[theirs] = rival_token, []
        rival.play({"id": theirs})
        return {"id": mine}

    @staticmethod
    def attempt_of(racer, route):
        def seat():
            time.sleep(PAUSE_SECONDS)
            return racer.post(f"{route}join/").json()["attempt"]

        return wait_until(seat, "the race to start", PATIENCE_SECONDS)

    def winning_line(self, attempt):
        with suppress(psycopg.OperationalError):
            [(line,)] = self.crowd.site.query(
                "SELECT winning_line FROM games_round JOIN games_attempt "
                f"ON games_round.id = round_id WHERE public_id = '{attempt}'"
            )
            return [str(move) for move in logs.unpack_moves(line)]
        return None


class Watcher:
    game = "tripeaks"

    def __init__(self, crowd, number):
        self.crowd, self.latest = crowd, None
        site = crowd.site
        url = site.urls[number % len(site.urls)]
        self.url = f"{url}/api/v1/dailies/{self.game}/{site.today}/live/"

    def run(self):
        while not self.crowd.leaving.wait(0.5):
            with suppress(httpx.TransportError, AssertionError), events(self.url) as boards:
                for board in boards:
                    self.latest = board


class DemonsWatcher(Watcher):
    game = "three-demons"
