"""Rates a deal by how well a simulated player who sees only face-up cards does with it."""

from collections.abc import Sequence
from typing import Final

from games.rules.cards import Deal
from games.rules.family import Rules
from games.rules.play import Play
from games.solvers.families import solver_for
from games.solvers.measured_figures import figures_for
from games.solvers.verdicts import FairPlayer, Measure, Rating

RATING_SEED: Final = 1
#: Progress tells more than a win or a loss does, so few games are enough.
PROGRESS_GAMES: Final = 24


def rate(rules: Rules, deal: Deal) -> Rating:
    """Rates a deal, the same every time.

    Each level holds about a fifth of the deals with an ease above 0.
    """
    figures, player = figures_for(rules), solver_for(rules, deal).rating_player
    ease = ease_of(rules, deal, figures["rated_by"], player, RATING_SEED)
    return Rating(ease, level_of(ease, figures["thresholds"]))


def ease_of(rules: Rules, deal: Deal, measure: Measure, player: FairPlayer, seed: int) -> float:
    solver = solver_for(rules, deal)
    if measure == "wins":
        return solver.fair_wins(player, solver.rating_games, seed) / solver.rating_games
    reached = 0
    for game in range(seed * PROGRESS_GAMES, (seed + 1) * PROGRESS_GAMES):
        play = Play.begin(rules, deal)
        for move in solver.fair_game(player, game):
            play.make(move)
        reached += len(play.seen) + play.cleared
    return reached / (PROGRESS_GAMES * (len(deal) + rules.goal))


def level_of(ease: float, thresholds: Sequence[float]) -> int:
    return 1 + sum(ease < threshold for threshold in thresholds)
