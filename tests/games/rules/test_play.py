from dataclasses import replace

import pytest

from games.rules.cards import DECK, card_of, deal_code, read_deal_code
from games.rules.catalogue import GAMES
from games.rules.catalogue.three_demons import THREE_DEMONS
from games.rules.catalogue.tripeaks import TRIPEAKS
from games.rules.errors import BadDealError, MalformedMoveError
from games.rules.moves import DRAW, UNDO, Move, read_move
from games.rules.play import Play
from tests.support.ranked import known_win
from tests.support.vectors import random_play


@pytest.mark.parametrize(
    "text",
    ["", "Draw", "draw\n", "t0", "t0>", "t0>t1*1", "t0>t1*0", "t00>t1", "t0>t1*1000", "t٣>t1"],
)
def test_malformed_moves_are_named(text):
    with pytest.raises(MalformedMoveError, match="is not a move"):
        read_move(text)


def test_a_card_that_the_pack_lacks_is_named():
    pack = GAMES["spider"].rules().pack
    with pytest.raises(BadDealError, match="Card 104 is 5H, which this game does not use"):
        read_deal_code(deal_code(pack)[:-1] + "e", pack)


def test_a_perfect_game_of_tripeaks_scores_466():
    # Places are cleared from the last to the first, each a rank above the one before.
    run = [card_of(step % 13, step // 13) for step in range(29)]
    play = Play.begin(TRIPEAKS.rules(), bytes(run[::-1][:28] + run[:1]) + DECK[29:])
    for place in reversed(range(28)):
        play.make(Move(f"p{place}", "waste"))
    assert (play.won, play.score) == (True, 466)


@pytest.mark.parametrize("left", [3, 2, 1, 0])
def test_a_draw_repeats_exactly_after_undo_however_few_cards_are_left(left):
    play = random_play(THREE_DEMONS.rules(), seed=1)
    cards = play.position.piles["stock"]
    play.position = play.position._replace(
        piles={**play.position.piles, "stock": cards[:left], "waste": cards[left:]}
    )
    before = play.position
    play.make(DRAW)
    drawn = play.position
    assert len(drawn.piles["stock"]) == (0 if left else len(cards))
    play.make(UNDO)
    assert play.position == before
    play.make(DRAW)
    assert (play.position, play.assists) == (drawn, 0)


def test_only_the_first_look_at_a_card_makes_an_undo_an_assist():
    play = random_play(TRIPEAKS.rules(), seed=1)
    for move in (DRAW, UNDO, DRAW, UNDO):
        play.make(move)
    assert play.assists == 1


def test_a_hint_counts_once_until_the_log_grows_and_ends_the_clean_run():
    record = known_win("tripeaks")
    before = replace(record, moves=record.moves[:10]).replay()
    before.take_hint()
    before.take_hint()
    assert before.assists == 1
    after = replace(record, hints=frozenset({10, 11})).replay()
    assert (after.won, after.assists, after.clean) == (True, 2, before.cleared)


def test_tripeaks_is_stuck_only_once_the_stock_is_out_and_nothing_fits():
    play = random_play(TRIPEAKS.rules(), seed=3)
    while play.rules.can_draw(play.position):
        assert not play.stuck
        play.make(DRAW)
    while moves := play.legal_moves():
        assert not play.stuck
        play.make(moves[0])
    assert play.stuck


def test_a_redealing_game_is_stuck_only_once_the_whole_stock_was_seen():
    rules = THREE_DEMONS.rules()
    # Nothing goes on the Ace of clubs or on black sevens but twos of clubs and red sixes.
    play = Play.begin(rules, bytes([card_of(0, 0)] + [card_of(6, 3)] * 155))
    while play.position.piles["stock"]:
        assert not play.stuck
        play.make(DRAW)
    assert play.stuck


@pytest.mark.parametrize("game", GAMES)
def test_no_position_on_a_winning_line_is_stuck(game):
    record = known_win(game)
    play = replace(record, moves=()).replay()
    for move in record.moves:
        assert not play.stuck
        play.make(read_move(move))
    assert play.won
