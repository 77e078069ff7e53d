"""What the table does for runs, long columns, cells, gaps and pairs."""

import itertools
import random

import pytest
from playwright.sync_api import expect

from games.rules.cards import card_name, deal_code
from games.rules.catalogue import GAMES
from tests.support.axe import assert_accessible
from tests.support.stacked_deals import Stacked, open_at
from tests.support.table import (
    assert_all_in_reach,
    assert_shows,
    centre,
    centre_of,
    delay_network,
    drag,
    flip_switch,
    note,
    play_by_taps,
    read_table,
    resize,
    start_daily,
    tap,
)


def stack(game, names, line=()):
    """A deal with these cards at these places, and the rest anywhere."""
    spare = list(GAMES[game].standard.pack)
    random.Random(1).shuffle(spare)
    chosen = {
        place: spare.pop([*map(card_name, spare)].index(name)) for place, name in names.items()
    }
    cards = [chosen[n] if n in chosen else spare.pop() for n in range(len(chosen) + len(spare))]
    return Stacked(game, deal_code(bytes(cards)), list(line))


def spire():
    """Spider in which three runs from King to 2 pile up on t0, and t1 is left empty."""
    rules = GAMES["spider"].standard
    piles = {name: list(pile) for name, pile in rules.start().piles.items()}
    names, line = {}, []
    for sources in ["11112222333", "44444555556", "11117777778"]:
        if line:
            line.append("draw")
            for column in rules.columns:
                piles[column].append(piles["stock"].pop())
        names[piles["t0"][-1]] = "KS"
        for source, rank in zip(sources, "QJT98765432", strict=True):
            names[piles[f"t{source}"].pop()] = f"{rank}S"
            line.append(f"t{source}>t0")
    return stack("spider", names, line)


SPIRE = spire()
#: A 6 with a choice of partners, and a King.
PAIRS = stack("pyramid", {21: "6C", 22: "KS", 25: "7D", 28: "7H", 29: "KH", 30: "KD"})


@pytest.mark.parametrize("game", GAMES)
def test_every_pile_is_in_reach_in_mid_game_for_either_hand(new_page, site, game):
    stacked = Stacked(game, *site.daily(game))
    moves = stacked.line[: len(stacked.line) // 2]
    page = open_at(new_page(320, 568, reduced_motion="reduce"), stacked, moves)
    assert_accessible(page)
    for _ in range(2):
        for screen in [(667, 375), (1280, 800), (320, 568)]:
            resize(page, *screen)
            assert_all_in_reach(page)
        flip_switch(page, "Left-handed")
    assert_shows(page, stacked.after(moves))


@pytest.mark.parametrize("screen", [(320, 568), (667, 375)])
def test_any_part_of_the_run_on_a_column_of_41_is_dragged_straight_across(new_page, screen):
    page = open_at(new_page(*screen), SPIRE, SPIRE.line)
    assert_all_in_reach(page)
    boxes = [card["box"] for card in read_table(page)["t0"]["cards"]]
    assert len(boxes) == 41
    assert min(b["y"] - a["y"] for a, b in itertools.pairwise(boxes[-13:])) >= 13
    expect(page.locator("[data-pile=t0][data-suit]:visible:not(.shaded)")).to_have_count(12)

    for size in (12, 5):
        y = boxes[-size]["y"] + 6
        page.mouse.move(centre(boxes[0])[0], y)
        page.mouse.down()
        page.mouse.move(centre_of(page, "t1")[0], y, steps=3)
        expect(page.locator(".card.carried")).to_have_count(size)
        page.mouse.up()
        assert_shows(page, SPIRE.after([*SPIRE.line, f"t0>t1*{size}"]))
        play_by_taps(page, ["undo"])


def test_a_finger_just_above_a_run_takes_the_run(new_page):
    page = open_at(new_page(320, 568, has_touch=True), SPIRE, SPIRE.line)
    head = read_table(page)["t0"]["cards"][-12]["box"]
    page.touchscreen.tap(centre(head)[0], head["y"] - 11)
    expect(note(page)).to_have_text("Only a run of one suit moves together.")
    page.wait_for_timeout(350)
    page.touchscreen.tap(centre(head)[0], head["y"] - 3)
    assert_shows(page, SPIRE.after([*SPIRE.line, "t0>t1*12"]))


def test_the_stock_counts_its_deals_stays_put_and_says_why_it_refuses(new_page):
    opening = centre_of(open_at(new_page(), SPIRE), "stock")
    page = open_at(new_page(), SPIRE, SPIRE.line)
    expect(page.locator(".pile[name=stock]")).to_have_accessible_name("Stock: 3 deals")
    page.mouse.click(*opening)
    expect(note(page)).to_have_text("Fill every empty column before you draw.")
    play_by_taps(page, ["t0>t1"])
    page.mouse.click(*opening)
    expect(page.locator(".tag", has_text="deal")).to_have_text("2 deals")
    assert_shows(page, SPIRE.after([*SPIRE.line, "t0>t1", "draw"]))


def test_a_run_too_long_for_the_free_cells_is_explained(new_page):
    stacked = stack("freecell", {16: "8S", 24: "7H", 32: "6S", 40: "5H", 48: "4S", 49: "9H"})
    page = open_at(new_page(), stacked, ["t7>c0"])
    table = read_table(page)
    head, nine = table["t0"]["cards"][2]["box"], table["t1"]["box"]
    drag(page, (centre(head)[0], head["y"] + 5), centre(nine))
    expect(note(page)).to_contain_text("room to move 4 cards at once, not 5")
    drag(page, centre_of(page, "t6"), centre_of(page, "c0"))
    assert_shows(page, stacked.after(["t7>c0", "t6>c1"]))


def test_a_gap_for_kings_says_so(new_page):
    page = open_at(new_page(), stack("klondike", {0: "AS", 7: "5H"}), ["t0>f0"])
    gap = page.locator("[data-pile=t0]")
    expect(gap).to_have_accessible_name("Column 1: empty, starts with King")
    expect(gap.locator(".rank")).to_be_visible()
    drag(page, centre_of(page, "t1"), centre_of(page, "t0"))
    expect(note(page)).to_have_text("Only a King fills an empty column.")


def test_a_pair_is_chosen_by_two_taps_or_by_a_drag(new_page):
    page = open_at(new_page(320, 568), PAIRS)
    page.mouse.dblclick(*centre_of(page, "p21"))
    expect(page.locator(".card.selected")).to_have_attribute("data-pile", "p21")
    expect(page.locator(".card.target")).to_have_count(
        sum(move.source == "p21" for move in PAIRS.after([]).legal_moves())
    )
    expect(note(page)).to_contain_text("makes 13")
    assert_accessible(page)
    tap(page, "p25")
    assert_shows(page, PAIRS.after(["p21>p25"]))
    play_by_taps(page, ["undo"])
    drag(page, centre_of(page, "stock"), centre_of(page, "p21"))
    assert_shows(page, PAIRS.after(["stock>p21"]))


def test_a_double_tap_takes_one_king_and_every_tap_on_the_deck_draws(new_page):
    page = open_at(new_page(320, 568), PAIRS, ["draw"])
    page.mouse.dblclick(*centre_of(page, "stock"))
    assert_shows(page, PAIRS.after(["draw", "stock>out"]))
    deck = read_table(page)["draw"]["box"]
    assert deck["width"] >= 48
    page.mouse.click(*centre(deck), click_count=23)
    assert_shows(page, PAIRS.after(["draw", "stock>out", *["draw"] * 23]))
    expect(page.locator(".pile[name=draw]")).to_have_accessible_name(
        "Draw from the stock: 23 cards, 1 redeal left"
    )


def first_run_dealt(stacked):
    """Moves that end in a draw, and the move of a run that it made."""
    ends = (n + 1 for n, move in enumerate(stacked.line) if move == "draw")
    starts = [["draw"] * n for n in range(1, 6)] + [stacked.line[:end] for end in ends]
    return next(
        (moves, str(move))
        for moves in starts
        for move in stacked.after(moves).legal_moves()
        if move.size > 1
    )


def assert_made_before_the_last_row_is_named(page, site, stacked, moves, move):
    """Plays `moves`, which end in a draw, and makes `move` while that draw's answer is delayed."""
    page.goto(f"/spider/daily/{site.today}/")
    start_daily(page)
    play_by_taps(page, moves[:-1])
    assert_shows(page, stacked.after(moves[:-1]))
    delay_network(page, 1500)
    play_by_taps(page, ["draw"])
    expect(page.locator(".card.awaited")).to_have_count(10)
    play_by_taps(page, [move])
    assert_shows(page, stacked.after([*moves, move]))


def test_a_run_is_dragged_before_the_server_has_named_its_last_card(new_page, site):
    stacked = Stacked("spider", *site.daily("spider"))
    moves, run = first_run_dealt(stacked)
    page = new_page(reduced_motion="reduce")
    assert_made_before_the_last_row_is_named(page, site, stacked, moves, run)


def test_a_card_is_dragged_while_no_move_is_known_to_be_legal(new_page, site):
    """With the stock out and the last row not yet named, every legal move is still to come."""
    stacked, draws = Stacked("spider", *site.daily("spider")), ["draw"] * 5
    move = next(str(each) for each in stacked.after(draws).legal_moves() if each.size == 1)
    page = new_page(reduced_motion="reduce")
    assert_made_before_the_last_row_is_named(page, site, stacked, draws, move)
