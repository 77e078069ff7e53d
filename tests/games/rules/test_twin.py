"""The browser's rules agree with Python's at every step."""

import json
import random
import secrets
import subprocess
from dataclasses import replace

import pytest

from games.rules.catalogue import GAMES
from games.rules.errors import IllegalMoveError
from games.rules.moves import Move, read_move
from games.rules.records import Record, read_record
from tests.support.programs import ROOT, need
from tests.support.vectors import VARIANTS, random_moves, random_play, read_vectors


def refusal(play, move):
    try:
        play.rules.after(play.position, play.deal, read_move(move))
    except IllegalMoveError as error:
        return str(error)
    return None


def python_steps(record, probes):
    play = replace(record, moves=(), hints=frozenset()).replay()
    for move in (None, *record.moves):
        if move:
            play.make(read_move(move))
        if play.moves in record.hints:
            play.take_hint()
        yield {
            "piles": {name: list(pile) for name, pile in play.position.piles.items()},
            "faceUp": sorted(play.rules.face_up(play.position)),
            "figures": list(play.outcome),
            "streak": play.position.streak,
            "seen": play.masked_code,
            "stuck": play.stuck,
            "legal": [str(each) for each in play.legal_moves()],
            "refusals": [refusal(play, probe) for probe in probes],
        }


def assert_agreement(cases):
    sent = [
        {**record.as_json(), "game": record.game.declaration(), "probes": probes}
        for record, probes in cases
    ]
    command = [need("node", package="nodejs"), ROOT / "tests/js/trace.js"]
    traced = subprocess.run(command, input=json.dumps(sent), text=True, capture_output=True)
    assert traced.returncode == 0, traced.stderr
    for (record, probes), steps in zip(cases, json.loads(traced.stdout), strict=True):
        for length, pair in enumerate(zip(python_steps(record, probes), steps, strict=True)):
            assert pair[0] == pair[1], f"After {length} moves of {json.dumps(record.as_json())}"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_on_the_vectors(game):
    """Python is held to the vectors' expectations, so agreeing with it passes them."""
    assert_agreement(
        [
            (read_record(vector), [move for move in vector["expect"]["illegal"] if move != "undo"])
            for vector in read_vectors(f"play-{game}")
        ]
    )


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=lambda each: getattr(each, "id", None))
def test_on_fresh_random_games(game, options):
    """Unseeded on purpose. A failure prints its whole record, which reproduces it."""
    cases = []
    for is_masked in (False, True) * 2:
        seed = secrets.randbits(32)
        dice, play, log = random.Random(seed), random_play(game.rules(options), seed), []
        for move in random_moves(play, seed, 400):
            play.make(move)
            log.append(str(move))
        hints = frozenset(dice.choices(range(len(log) + 1), k=2))
        record = Record(game, options, play.deal, tuple(log), hints)
        if is_masked:
            record = read_record({**record.as_json(), "deal": play.masked_code}, allow_masked=True)
        piles = [*play.position.piles, "c7"]
        probes = [str(Move(*dice.choices(piles, k=2), dice.choice([1, 1, 2]))) for _ in range(12)]
        cases.append((record, probes))
    assert_agreement(cases)
