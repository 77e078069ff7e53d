"""Races for tests that run in this process."""

from games.attempts import logs
from games.practice import pools
from games.rules.cards import deal_code
from games.rules.moves import read_move
from leaderboards.races.models import RaceDeal
from tests.support.ranked import Guest, known_win


def stock_a_deal(game_id="tripeaks"):
    record = known_win(game_id)
    RaceDeal.objects.create(
        variant=pools.variant_name(record.game, record.options),
        difficulty=3,
        deal=deal_code(record.deal),
        winning_line=logs.pack_moves(map(read_move, record.moves)),
    )


class Lobby:
    """A race that its `players` have joined. The first is its host, and `line` wins."""

    def __init__(self, size=2, game="tripeaks", host=None, **terms):
        stock_a_deal(game)
        self.line = list(known_win(game).moves)
        self.players = [host or Guest(), *(Guest() for _ in range(size - 1))]
        self.host = self.players[0]
        self.follow(self.host.post("/api/v1/races/", {"game": game, **terms}).json())
        for player in self.players[1:]:
            self.post(player, "join")

    def follow(self, race):
        self.made, self.api = race, f"/api/v1/races/{race['id']}/"

    def post(self, player, act):
        return player.post(f"{self.api}{act}/")

    def read(self, player=None):
        return (player or self.host).get(self.api).json()

    def run(self, time_machine):
        self.post(self.host, "start")
        time_machine.move_to(self.read()["starts_at"], tick=False)
        for player in self.players:
            player.url = f"/api/v1/attempts/{self.read(player)['attempt']}/"
        return self

    def order(self):
        ids = [player.player.pk for player in self.players]
        return [ids.index(racer["player"]["id"]) for racer in self.read()["players"]]
