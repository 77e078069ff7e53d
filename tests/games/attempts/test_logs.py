from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from games.attempts import logs
from games.rules.moves import read_move


def test_the_stored_form_never_changes():
    moves = map(read_move, ["draw", "undo", "p27>waste", "t8>t0*12", "reserve>f11", "c3>out"])
    assert logs.pack_moves(moves).hex(" ", 3) == "010000 020000 4a0401 0f070c 052201 2a0601"
    assert logs.pack_pause(300).hex() == "ac02"


@given(st.lists(st.integers(0, 2**31)))
def test_times_come_back(pauses):
    assert logs.unpack_times(b"".join(map(logs.pack_pause, pauses))) == list(accumulate(pauses))
