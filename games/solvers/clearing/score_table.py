"""The exact best scores of a clearing deal, which a review reads for each of its positions."""

from collections.abc import Container
from typing import Final

import numpy as np

from games.rules.cards import SUIT_LENGTH, Deal, rank_of
from games.rules.clearing import Clearing
from games.rules.family import Position
from games.rules.moves import DRAW, STOCK, WASTE, Move
from games.solvers.clearing.boards import Boards, board_number, boards_of
from games.solvers.clearing.draws import ANY_RANK, NEVER, count_draws
from games.solvers.clearing.players import play_games
from games.solvers.clearing.scores import NO_WIN, Scores, Walk, fill_scores, walk_streaks
from games.solvers.clearing.table import MAX_PLACES, MAX_TURNS, Table, fits, table_of
from games.solvers.compiled import Array, as_int64, kernel, new_struct
from games.solvers.random_numbers import RandomState, random_below, seeded_state

_SEED: Final = 1


class ClearingScoreTable:
    """Gives the best score from any position that can be reached from the start of the deal."""

    def __init__(self, rules: Clearing, deal: Deal) -> None:
        self.rules, self.deal = rules, deal
        self._boards = boards = boards_of(rules.covered_by)
        self._table = table = table_of(rules, deal, rules.start())
        count, edges = len(boards.held), len(boards.edge_board)
        draws = np.full((count, ANY_RANK + 1), NEVER, np.uint8)
        next_fit = np.empty((MAX_TURNS, SUIT_LENGTH), np.uint8)
        count_draws(table, boards, board_number(boards, table.held), count, draws, next_fit)
        self._walk = new_struct(Walk)
        self._scores = Scores(
            by_drawing=np.full((count, MAX_TURNS), NO_WIN, np.int16),
            follow_ups=np.zeros(edges, np.uint16),
            walked=np.zeros(edges, np.int32),
        )
        fill_scores(table, boards, draws, self._scores, self._walk)

    def best_score(self, position: Position) -> int | None:
        """The highest score that a win from here ends with, or None if there is no win."""
        rules, piles = self.rules, position.piles
        held = sum(1 << place for place, name in enumerate(rules.places) if piles[name])
        to_come = _most_to_come(
            self._table,
            self._boards,
            self._scores,
            self._walk,
            int(board_number(self._boards, held)),
            int(self._table.stock_size) - len(piles[STOCK]),
            rank_of(self.deal[piles[WASTE][-1]]),
            position.streak,
        )
        if to_come < NO_WIN // 2:
            return None
        bonuses = rules.scoring.tip_bonuses
        tips_gone = sum(not piles[tip] for tip in rules.places[: len(bonuses)])
        return position.score + to_come + sum(bonuses[tips_gone:])

    def winning_moves(self, position: Position) -> dict[Move, int]:
        """Each move that keeps a win in reach, with the best score after it."""
        rules, deal = self.rules, self.deal
        moves = [*rules.transfers(position, deal), *[DRAW] * rules.can_draw(position)]
        scores = {move: self.best_score(rules.after(position, deal, move)) for move in moves}
        return {move: score for move, score in scores.items() if score is not None}

    def fair_chance(self, position: Position, seen: Container[int], games: int) -> float:
        """How often the careful player wins from here, with the unseen cards shuffled anew."""
        rules, piles = self.rules, position.piles
        turned = piles[WASTE][-1:] + piles[STOCK][::-1]
        places = [place for place in range(rules.goal) if place not in seen]
        turns = [turn for turn, index in enumerate(turned) if index not in seen]
        # Sorted, so that the answer cannot depend on where an unseen card really lies.
        ranks = sorted(rank_of(card) for index, card in enumerate(self.deal) if index not in seen)
        wins = _play_reshuffled(
            table_of(rules, self.deal, position),
            np.array(places, np.int64),
            np.array(turns, np.int64),
            np.array(ranks, np.uint8),
            games,
            seeded_state(_SEED),
            np.empty(MAX_PLACES + MAX_TURNS, np.int8),
        )
        return wins / games


@kernel
def _most_to_come(
    table: Table,
    boards: Boards,
    scores: Scores,
    walk: Walk,
    board: int,
    drawn: int,
    top: int,
    streak: int,
) -> int:
    best = as_int64(scores.by_drawing[board, drawn])
    for edge in range(boards.first_edge[board], boards.first_edge[board + 1]):
        if fits(table, as_int64(table.ranks[boards.edge_place[edge]]), top):
            walk_streaks(boards, scores, walk, edge, streak)
            best = max(best, as_int64(walk.best[drawn]))
    return best


@kernel
def _play_reshuffled(
    table: Table,
    places: Array,
    turns: Array,
    ranks: Array,
    games: int,
    dice: RandomState,
    line: Array,
) -> int:
    wins = 0
    for _ in range(games):
        for last in range(len(ranks) - 1, 0, -1):
            other = random_below(dice, last + 1)
            ranks[last], ranks[other] = ranks[other], ranks[last]
        for n in range(len(places)):
            table.ranks[places[n]] = ranks[n]
        for n in range(len(turns)):
            table.turned[turns[n]] = ranks[len(places) + n]
        wins += play_games(table, True, 1, dice, line)[0]
    return wins
