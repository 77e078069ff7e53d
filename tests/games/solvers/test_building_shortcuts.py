"""What a search leaves out changes no verdict, in positions too large for the rules to search.

The yardstick is the same search with no shortcut, which test_building.py holds against the rules.
"""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from games.rules.cards import card_of
from games.solvers.building.deadlocks import is_deadlocked
from games.solvers.building.heuristic import Style
from games.solvers.building.layered_search import search
from games.solvers.building.table import table_of
from tests.games.solvers.positions import BUILDING, dealt, endgame, laid_out, scattered, wander

KLONDIKE, FREECELL, CANFIELD = (BUILDING[name] for name in ("draw one", "freecell", "canfield"))
#: Narrow enough for many positions to be lost, with so many cards left.
NARROW = {
    "draw one": (replace(KLONDIKE, column_sizes=(1,) * 4), 18),
    "draw three": (replace(KLONDIKE, column_sizes=(1,) * 4, draw_size=3), 18),
    "nothing comes back": (
        replace(KLONDIKE, column_sizes=(1,) * 4, foundations_give_back=False),
        22,
    ),
    "any card to a gap": (replace(KLONDIKE, column_sizes=(1,) * 3, gaps_take="anything"), 18),
    "cells": (replace(FREECELL, column_sizes=(1,) * 4, cell_count=2), 26),
    "wrapping": (replace(CANFIELD, column_sizes=(1,) * 2), 13),
    "two decks": (replace(CANFIELD, column_sizes=(1,) * 2, decks=2), 13),
}
BUDGET = 5_000
STYLES = (Style(), Style(draw_cost=0))


def table_for(play, **fields):
    table = table_of(play.rules, play.deal, play.position)
    for name, value in fields.items():
        setattr(table, name, value)
    return table


@cache
def decided(name):
    rules, cards_left = NARROW[name]
    lay_out = endgame if rules.base_card else scattered
    plays = [wander(lay_out(rules, seed, cards_left), seed % 6, seed) for seed in range(400)]
    tables = [table_for(play, runs_slide=False, has_safe_cards=False) for play in plays]
    verdicts = [search(table, Style(), BUDGET).verdict for table in tables]
    return [pair for pair in zip(plays, verdicts, strict=True) if pair[1] != "unknown"]


@pytest.mark.parametrize("name", NARROW)
def test_shortcuts_change_no_verdict(name):
    for play, verdict in decided(name):
        for style in STYLES:
            assert search(table_for(play), style, 10 * BUDGET).verdict == verdict
    tally = Counter(verdict for _, verdict in decided(name))
    assert min(tally["winnable"], tally["lost"]) >= 20


def test_safe_cards_would_not_be_safe_where_columns_wrap():
    assert any(
        search(table_for(play, has_safe_cards=True), Style(), BUDGET).verdict == "lost"
        for play, verdict in decided("wrapping")
        if verdict == "winnable"
    )


@pytest.mark.parametrize("name", ["draw one", "draw three", "nothing comes back"])
def test_only_lost_positions_are_deadlocked(name):
    found = Counter(verdict for play, verdict in decided(name) if is_deadlocked(table_for(play)))
    assert found["winnable"] == 0
    assert found["lost"] >= 20


def test_no_deadlocked_deal_is_won_by_the_search():
    tables = [table_for(dealt(KLONDIKE, seed)) for seed in range(300)]
    deadlocked = list(filter(is_deadlocked, tables))
    assert len(deadlocked) >= 10
    assert "winnable" not in {search(table, STYLES[1], BUDGET).verdict for table in deadlocked}


def test_a_loss_is_proven_again_without_slides_where_a_run_could_go_on_its_own_top():
    rules = replace(CANFIELD, decks=2, column_sizes=(1,), foundations_give_back=False)
    run = [card_of((5 - down) % 13, down % 2) for down in range(26)]
    piles = {name: [] for name in rules.start().piles} | {"t0": run}
    play = laid_out(rules, rules.pack, piles)
    once = search(table_for(play, runs_slide=False), Style(), BUDGET)
    twice = search(table_for(play), Style(), BUDGET)
    assert once.verdict == twice.verdict == "lost"
    assert twice.positions == 2 * once.positions
