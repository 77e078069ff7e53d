"""Keeps pools of winnable deals for races alone. No other route ever serves one."""

from collections.abc import Collection, Container
from functools import partial

from django.db.models import QuerySet

from games.attempts import logs
from games.jobs import runner, searches
from games.practice import pools
from games.rules.cards import deal_code
from games.rules.game import Game, Options
from leaderboards.races.models import Race, RaceDeal

DEALS_PER_DIFFICULTY = 4
#: For a race that is waiting. It is not behind a week of dealing, and no hint is behind it.
QUEUE = runner.REVIEWS


def suitable_for(race: Race) -> QuerySet[RaceDeal]:
    deals = RaceDeal.objects.filter(variant=pools.variant_name(race.game, race.options))
    return deals.filter(difficulty=race.difficulty) if race.difficulty else deals


def take(race: Race) -> RaceDeal | None:
    """Removes a deal for the race from its pool. Call it in the transaction that starts it."""
    taken = suitable_for(race).select_for_update(skip_locked=True).order_by("?").first()
    if taken:
        taken.delete()
    return taken


def add_for(race: Race) -> None:
    if not suitable_for(race).exists():
        wanted = [race.difficulty] if race.difficulty else pools.DIFFICULTIES
        _add(QUEUE, race.game, race.options, wanted)


def add_one(but_not: Container[Game] = ()) -> bool:
    return pools.fill_one(RaceDeal, DEALS_PER_DIFFICULTY, partial(_add, runner.DEALING), but_not)


def _add(queue: str, game: Game, options: Options, difficulties: Collection[int]) -> bool:
    found = runner.run(queue, searches.fair_deal, game.id, options, difficulties)
    if found is None:
        return False
    RaceDeal.objects.create(
        variant=pools.variant_name(game, options),
        difficulty=found.difficulty,
        deal=deal_code(found.deal),
        winning_line=logs.pack_moves(found.line),
    )
    return True
