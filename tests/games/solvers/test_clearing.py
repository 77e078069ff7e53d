"""Both passes over the boards, against a search that tries every line."""

from collections import Counter

import pytest

from games.rules.cards import UNKNOWN
from games.rules.errors import BadDealError
from games.rules.moves import DRAW
from games.rules.play import Play
from games.solvers.clearing.boards import boards_of
from games.solvers.search import WrongLineError, check_line, solve
from tests.games.solvers.positions import VARIANTS, dealt, moves_from, wander, wins


def unpruned(play):
    """The fewest draws and the best final score over all wins, or None if there is none."""
    rules, known = play.rules, {}

    def best(position):
        if rules.cleared(position) == rules.goal:
            return 0, position.score
        piles = {**position.piles, "waste": position.piles["waste"][-1:]}
        key = (*piles.values(), position.streak)
        if key not in known:
            known[key] = [
                (end[0] + (move == DRAW), end[1] - position.score)
                for move in moves_from(play, position)
                if (end := best(rules.after(position, play.deal, move)))
            ]
        if not known[key]:
            return None
        draws, points = zip(*known[key], strict=True)
        return min(draws), position.score + max(points)

    return best(play.position)


@pytest.mark.quick
@pytest.mark.parametrize("name", ["wrap", "no-wrap"])
def test_verdict_draws_and_par_agree_with_an_unpruned_search(name):
    tally = Counter()
    for seed in range(50):
        play = dealt(VARIANTS[name], seed)
        for move in solve(play).moves[:-15]:
            play.make(move)
        if not play.moves:
            continue
        for _ in range(min(seed % 2 * 9, len(play.position.piles["stock"]))):
            play.make(DRAW)
        wander(play, seed % 5, seed)
        expected, quick, best = unpruned(play), solve(play), solve(play, "par")
        tally[quick.verdict] += 1
        tally["in a streak"] += play.position.streak > 1
        if expected is None:
            assert quick.verdict == best.verdict == "lost"
        else:
            assert (quick.fewest_draws, best.par) == expected
            assert quick.moves.count(DRAW) == quick.fewest_draws
            assert wins(play, quick.moves)
            assert wins(play, best.moves)
    assert min(tally["winnable"], tally["lost"], tally["in a streak"]) >= 5


def test_tri_peaks_has_22_932_boards():
    assert len(boards_of(VARIANTS["wrap"].covered_by).held) == 22_932


@pytest.mark.parametrize("goal", ["win", "par"])
def test_a_spent_budget_is_unknown(goal):
    assert solve(dealt(VARIANTS["wrap"], 1), goal, budget=10).verdict == "unknown"


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("goal", ["win", "par"])
def test_a_won_game_is_winnable_with_no_moves(name, goal):
    play = dealt(VARIANTS[name], 1)
    for move in solve(play).moves:
        play.make(move)
    assert solve(play, goal)[:2] == ("winnable", ())


def test_a_line_that_stops_short_is_refused():
    play = dealt(VARIANTS["wrap"], 1)
    with pytest.raises(WrongLineError):
        check_line(play.rules, play.deal, play.position, solve(play).moves[:-1])


def test_a_masked_deal_is_refused():
    play = dealt(VARIANTS["wrap"], 1)
    with pytest.raises(BadDealError, match="masked"):
        solve(Play.begin(play.rules, play.deal[:-1] + bytes([UNKNOWN])))
