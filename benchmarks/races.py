"""50 races of four at a human pace, on Postgres and Redis with two web processes.

python -m benchmarks.races [RACES]
"""

import asyncio
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from benchmarks.bench import Bench, bench, report
from games.attempts import logs
from tests.support.programs import wait_until

PLAYERS = 4
#: A person takes about this long over a move at Tri Peaks.
PAUSE_SECONDS = (1.0, 5.0)
MOVES = 15
ROUNDS = 5


class Racer:
    """Talks HTTP by hand, since a full client would cost more CPU than the server does."""

    def __init__(self, on: Bench, seat: int) -> None:
        self.url = on.site.urls[seat % 2]
        self.client = on.site.guest(self.url)
        self.attempt = self.race = ""
        self.line: list[str] = []
        #: When this player's stream first showed a player with so many cards cleared.
        self.seen: dict[tuple[int, int], float] = {}

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", urlsplit(self.url).port)

    async def watch(self) -> None:
        reader, writer = await self.connect()
        writer.write(f"GET /api/v1/{self.race}live/ HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        async for line in reader:
            if line.startswith(b"data:"):
                now = time.monotonic()
                for racer in json.loads(line[5:])["players"]:
                    self.seen.setdefault((racer["player"]["id"], racer["cleared"]), now)

    async def play(self) -> list[tuple[int, float, float]]:
        """For each move that cleared a card: the cards cleared, when it left, and its duration."""
        timed = []
        for seq, move in enumerate(self.line[:MOVES]):
            await asyncio.sleep(random.uniform(*PAUSE_SECONDS))
            reader, writer = await self.connect()
            body = json.dumps({"seq": seq, "moves": [move]})
            began = time.monotonic()
            writer.write(
                f"POST /api/v1/attempts/{self.attempt}/moves/?since={seq} HTTP/1.1\r\n"
                f"Host: localhost\r\nAuthorization: {self.client.headers['Authorization']}\r\n"
                f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            answer = await reader.read()
            took = time.monotonic() - began
            writer.close()
            if move != "draw":
                timed.append((json.loads(answer.partition(b"\r\n\r\n")[2])["cleared"], began, took))
        return timed


def start_races(on: Bench, count: int) -> list[list[Racer]]:
    on.site.query(
        "INSERT INTO races_racedeal (variant, difficulty, deal, winning_line) "
        "SELECT 'tripeaks?wrap=True', 3, deal, winning_line "
        "FROM games_round JOIN games_daily ON id = round_id, "
        f"generate_series(1, {count}) WHERE game = 'tripeaks' AND date = '{on.site.today}'"
    )
    races = [[Racer(on, seat) for seat in range(PLAYERS)] for _ in range(count)]
    for racers in races:
        host = racers[0].client
        made = host.post("races/", json={"game": "tripeaks", "time_limit": 3600}).json()
        for racer in racers:
            racer.race = f"races/{made['id']}/"
            racer.client.post(f"{racer.race}join/")
        host.post(f"races/{made['id']}/start/")
        [(line,)] = on.site.query(
            "SELECT winning_line FROM games_round JOIN races_race ON games_round.id = round_id "
            f"WHERE public_id = '{made['id']}'"
        )
        for racer in racers:
            racer.line = [str(move) for move in logs.unpack_moves(line)]
    for racer in (racer for racers in races for racer in racers):
        racer.attempt = wait_until(
            lambda r=racer: r.client.get(r.race).json()["attempt"], "the start"
        )
    return races


async def delays(races: list[list[Racer]]) -> list[tuple[float, float]]:
    """Each move's response time, and its time to the stream of a rival on the other process."""
    everyone = [racer for racers in races for racer in racers]
    streams = [asyncio.create_task(racer.watch()) for racer in everyone]
    await asyncio.sleep(5)
    played = await asyncio.gather(*(racer.play() for racer in everyone))
    await asyncio.sleep(2)
    for stream in streams:
        stream.cancel()
    pairs = []
    for seat, (racer, timed) in enumerate(zip(everyone, played, strict=True)):
        shown, me = everyone[seat ^ 1].seen, racer.client.player["id"]
        for cleared, began, took in timed:
            first = min(at for (who, cards), at in shown.items() if who == me and cards >= cleared)
            pairs.append((took, first - began))
    return pairs


def mover(games: list[tuple[Any, str, list[str]]]) -> Callable[[], None]:
    """Makes, at each call, the next move of one of the games."""
    moves = ((*game, seq) for seq in range(MOVES) for game in games)

    def move() -> None:
        client, attempt, line, seq = next(moves)
        body = {"seq": seq, "moves": [line[seq]]}
        client.post(f"attempts/{attempt}/moves/?since={seq}", json=body).raise_for_status()

    return move


def compare_costs(on: Bench) -> bool:
    racers = [racer for racers in start_races(on, 10) for racer in racers]
    line, start = on.site.daily("tripeaks").line, f"dailies/tripeaks/{on.site.today}/attempt/"
    jobs = {
        "race": mover([(each.client, each.attempt, each.line) for each in racers]),
        "daily": mover(
            [(each.client, each.client.post(start).json()["id"], line) for each in racers]
        ),
    }
    cost = on.cpu_ms(jobs, rounds=ROUNDS, repeats=len(racers) * MOVES // ROUNDS)
    what = (
        f"A race move ({cost['race']:.1f} ms) to a daily move ({cost['daily']:.1f} ms), unwatched"
    )
    return report(what, cost["race"] / cost["daily"], 1.3)


def main() -> None:
    with bench(for_a_crowd=True) as on:
        on.site.serve()
        on.site.serve()
        is_cheap = compare_costs(on)
        pairs = asyncio.run(delays(start_races(on, int(sys.argv[1]) if sys.argv[1:] else 50)))
    for name, times in zip(("Response", "To a rival"), zip(*pairs, strict=True), strict=True):
        cuts = statistics.quantiles(times, n=20)
        print(f"{name}: median {1000 * cuts[9]:.0f} ms, 95th percentile {1000 * cuts[18]:.0f} ms")
    ratio = statistics.quantiles([shown / took for took, shown in pairs], n=20)[18]
    is_quick = report(
        f"Each of {len(pairs):,} moves to its own response, 95th percentile", ratio, 3
    )
    sys.exit(not (is_cheap and is_quick))


if __name__ == "__main__":
    main()
