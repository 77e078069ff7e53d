"""Winnable deals of each difficulty, kept ready for practice."""

import random
from collections import Counter
from collections.abc import Callable, Container, Iterator
from urllib.parse import urlencode

from celery import current_app
from django.core.cache import cache
from django.db import transaction
from django.db.models import Model

from games.jobs import runner, searches
from games.jobs.batches import log_and_skip_errors
from games.models import PooledDeal
from games.plumbing.redis_outages import unless_redis_is_down
from games.practice.refusals import PoolEmpty
from games.rules.cards import deal_code
from games.rules.catalogue import GAMES
from games.rules.game import FIRST_RULES_VERSION, Game, Options
from games.solvers.verdicts import LEVELS

DIFFICULTIES = LEVELS
DEALS_PER_DIFFICULTY = 8
REFILL_SECONDS = 5


def variant_name(game: Game, options: Options) -> str:
    """The stored name of a game with its options. A later version of its rules has its own."""
    version = "" if game.rules_version == FIRST_RULES_VERSION else f"@{game.rules_version}"
    return f"{game.id}{version}?{urlencode(sorted(options.items()))}"


def take(game: Game, options: Options, difficulty: int | None) -> PooledDeal:
    """Removes a deal from the pool and gives it, and asks a worker for more. Raises PoolEmpty."""
    ready = PooledDeal.objects.filter(variant=variant_name(game, options))
    if difficulty is not None:
        ready = ready.filter(difficulty=difficulty)
    with transaction.atomic():
        taken = ready.select_for_update(skip_locked=True).order_by("?").first()
        if taken:
            taken.delete()
    unless_redis_is_down(_ask_for_more)
    if taken is None:
        raise PoolEmpty(retry_after=REFILL_SECONDS)
    return taken


def add_one(but_not: Container[Game] = ()) -> bool:
    return fill_one(PooledDeal, DEALS_PER_DIFFICULTY, _add, but_not)


def _add(game: Game, options: Options, difficulties: set[int]) -> bool:
    found = runner.run(runner.DEALING, searches.fair_deal, game.id, options, difficulties)
    if found:
        PooledDeal.objects.create(
            variant=variant_name(game, options),
            difficulty=found.difficulty,
            deal=deal_code(found.deal),
        )
    return found is not None


def fill_one(
    store: type[Model],
    wanted: int,
    add: Callable[[Game, Options, set[int]], bool],
    but_not: Container[Game],
) -> bool:
    """Adds a deal to some variant that `store` is short of, and says whether it could.

    They are tried in random order, so that none that is slow or failing starves the others.
    """
    counts = Counter(store._default_manager.values_list("variant", "difficulty"))
    candidates = [(game, options) for game, options in variants() if game not in but_not]
    for game, options in random.sample(candidates, len(candidates)):
        name = variant_name(game, options)
        if short := {level for level in DIFFICULTIES if counts[name, level] < wanted}:
            with log_and_skip_errors(f"a deal of {name}"):
                if add(game, options, short):
                    return True
    return False


def variants() -> Iterator[tuple[Game, Options]]:
    return ((game, options) for game in GAMES.values() for options in game.variants)


def _ask_for_more() -> None:
    if cache.add("pools:asked", True, REFILL_SECONDS):
        current_app.send_task("games.tasks.fill_pools", expires=60, ignore_result=True)
