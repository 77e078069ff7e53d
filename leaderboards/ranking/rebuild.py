"""Counts milestones again, and loads the ranks in Redis again, from the rows that they rank."""

from django.conf import settings
from django.utils import timezone

from games.models import Round
from games.plumbing.redis_outages import unless_redis_is_down
from leaderboards.models import Milestone, Standing
from leaderboards.ranking import milestones, redis_ranks
from leaderboards.ranking.milestones import Scope


def rebuild_board(round_id: int) -> None:
    """Rebuilds a round's milestones and its ranks in Redis."""
    if milestones.closed_boards().filter(pk=round_id).exists():
        milestones.mark(Scope(round_id=round_id))
    else:
        Milestone.objects.filter(round=round_id).delete()
    redis_ranks.distrust(round_id)
    # Any other board is loaded when it is next read.
    if (
        settings.REDIS_URL
        and Round.objects.filter(pk=round_id, closes_at__gt=timezone.now()).exists()
    ):
        unless_redis_is_down(lambda: redis_ranks.rebuild(round_id))


def scopes_of_standings() -> list[Scope]:
    """Each period and game that has standings or milestones."""
    marked = Milestone.objects.filter(round=None).values_list("period", "game")
    return [Scope(*each) for each in Standing.objects.values_list("period", "game").union(marked)]
