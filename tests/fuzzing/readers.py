"""What must hold for any bytes at all. A reader may refuse, with a RulesError that can be shown."""

import json
from contextlib import contextmanager
from functools import cache

from games.attempts import logs
from games.rules.cards import deal_code, read_deal_code
from games.rules.catalogue import GAMES
from games.rules.errors import RulesError
from games.rules.moves import UNDO, read_move
from games.rules.play import Play
from games.rules.records import read_record, read_records
from games.rules.text import decode
from games.rules.typed import read_typed_deals
from tests.support.vectors import read_vectors

LONGEST_REFUSAL = 1000
LONGEST_LINE = 8


@contextmanager
def may_refuse():
    try:
        yield
    except RulesError as error:
        said = str(error)
        assert len(said.encode()) < LONGEST_REFUSAL
        assert len(said.splitlines()) == 1


def games_for(data):
    """A first line that names a game picks it, and is left out. Otherwise all are tried."""
    name, _, rest = data.partition(b"\n")
    game = GAMES.get(name.decode(errors="replace"))
    return ([game], rest) if game else (GAMES.values(), data)


@cache
def samples_of(game):
    """A whole game for each mix of options."""
    found = {str(vector["options"]): vector for vector in reversed(read_vectors(f"play-{game.id}"))}
    return [read_record(vector) for vector in found.values()]


def deal(data):
    games, data = games_for(data)
    code = data.decode(errors="replace")
    for game in games:
        with may_refuse():
            for found in read_typed_deals(data, game, {}):
                assert sorted(found.deal) == sorted(found.game.rules(found.options).pack)
        for pack in {game.rules(options).pack for options in game.variants}:
            with may_refuse():
                assert deal_code(read_deal_code(code, pack, allow_masked=True)) == code


def move(data):
    """The rules take exactly the moves that they list, and a log can hold each."""
    games, data = games_for(data)
    for sample in (sample for game in games for sample in samples_of(game)):
        play = Play.begin(sample.game.rules(sample.options), sample.deal)
        for text in data.decode(errors="replace").split(" ")[:LONGEST_LINE]:
            with may_refuse():
                found = read_move(text)
                assert str(found) == text
                try_move(play, found)


def try_move(play, found):
    is_legal = bool(play.turns) if found == UNDO else found in play.legal_moves()
    length = play.moves
    with may_refuse():
        play.make(found)
        assert logs.unpack_moves(logs.pack_moves([found])) == [found]
    assert play.moves == length + is_legal


def record(data):
    with may_refuse():
        for found in read_records(decode(data), allow_masked=True):
            assert read_record(json.loads(json.dumps(found.as_json())), allow_masked=True) == found
            play = found.replay()
            play.stuck, play.legal_moves(), play.masked_code


READERS = {reader.__name__: reader for reader in (deal, move, record)}
