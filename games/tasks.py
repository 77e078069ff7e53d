"""Each task makes sure that something exists, going by the database, so repeats are harmless."""

from typing import Any

from celery import shared_task

from games.attempts import attempts
from games.dailies import dealing
from games.jobs import advice
from games.jobs.locks import job_lock
from games.practice import pools
from games.replays import reviews


@shared_task
def deal_dailies() -> None:
    """Does one step and queues the next, so that it never holds a worker for long."""
    with job_lock("dailies") as ours:
        more_to_do = ours and dealing.do_next()
    if ours:
        (deal_dailies if more_to_do else fill_pools).delay()


@shared_task
def fill_pools() -> None:
    """Works in short steps and queues the next, so that it never holds a worker for long."""
    with job_lock("pools") as ours:
        more_to_do = ours and pools.add_one(but_not=dealing.games_not_open())
    if more_to_do:
        fill_pools.delay()


@shared_task
def close_rounds() -> None:
    attempts.finish_overdue()


@shared_task
def advise(key: str, question: dict[str, Any], round_id: int | None) -> None:
    advice.answer(key, question, round_id)


@shared_task
def write_reviews() -> None:
    """One at a time on the whole site, so that reviews never hold the workers that hints need."""
    with job_lock("reviews") as ours:
        if ours:
            reviews.write_next()
    if ours and reviews.waiting().exists():
        write_reviews.delay()
