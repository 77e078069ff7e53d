from celery import shared_task
from django.conf import settings

from leaderboards.ranking import milestones, redis_ranks
from leaderboards.standings import standings


@shared_task
def index_ranks() -> None:
    if settings.REDIS_URL:
        redis_ranks.catch_up_all()


@shared_task
def rebuild_ranks(round_id: int) -> None:
    redis_ranks.catch_up(round_id)
    redis_ranks.rebuild(round_id)


@shared_task
def mark_closed_boards() -> None:
    milestones.mark_closed_boards()


@shared_task
def tally_standings() -> None:
    standings.tally_all()
