"""A sitting leaves earlier turns packed, and still undoes exactly as a play that is whole."""

import random

import pytest

from games.attempts import attempts
from games.rules.catalogue import GAMES
from tests.support.ranked import Guest, make_daily
from tests.support.vectors import random_moves


@pytest.mark.parametrize("game", GAMES)
def test_any_mix_of_moves_and_undos_in_a_request(db, game):
    daily, guest, dice = make_daily(game), Guest(), random.Random(game)
    attempt, play = guest.start(daily)["id"], daily.round.begin_play()
    for seed in range(30):
        seq, moves = play.moves, []
        for move in random_moves(play, seed, dice.choice([1, 3, 20]), dice.choice([0, 0.5, 0.9])):
            play.make(move)
            moves.append(str(move))
        kept = attempts.send_moves(attempt, guest.player.pk, seq, moves).play
        assert (kept.position, kept.outcome, kept.seen) == (play.position, play.outcome, play.seen)
