"""Prometheus metrics: this process's own, and the whole site's, which are read when asked for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import ChannelError
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from games.jobs import runner
from games.plumbing.redis_outages import unless_redis_is_down
from solitaire_site.moderation import status


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    given, token = request.META.get("HTTP_AUTHORIZATION", ""), settings.METRICS_TOKEN
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return HttpResponseNotFound()
    text = generate_latest(REGISTRY) + generate_latest(WholeSite())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


class WholeSite(Collector):
    """Collects the metrics of the whole site, leaving out any whose store is down."""

    def collect(self) -> Iterator[Metric]:
        depths = unless_redis_is_down(_queue_depths) or {}
        yield _gauge("solitaire_queue_depth", "Tasks that wait for a worker.", "queue", depths)
        heard = {queue.name: int(queue.healthy) for queue in status.queues()}
        yield _gauge("solitaire_queue_healthy", "Whether its heartbeat is recent.", "queue", heard)

        searches = SummaryMetricFamily(
            "solitaire_solver_seconds", "Time spent in searches.", labels=["queue"]
        )
        for queue, (count, seconds) in (unless_redis_is_down(runner.time_spent) or {}).items():
            searches.add_metric([queue], count, seconds)
        yield searches

        with suppress(DatabaseError):
            days = {dealt.game.id: dealt.days_in_hand for dealt in status.days_dealt()}
            yield _gauge("solitaire_days_in_hand", "Dates dealt with no gap.", "game", days)


def _gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for which, value in values.items():
        gauge.add_metric([which], value)
    return gauge


def _queue_depths() -> dict[str, int]:
    depths = dict.fromkeys(settings.CELERY_TASK_QUEUES, 0)
    with current_app.connection_for_read() as broker:
        broker.ensure_connection(max_retries=0)
        for queue in depths:
            # In Redis an empty queue does not exist.
            with suppress(ChannelError):
                channel: Any = broker.default_channel
                found = channel.queue_declare(queue, passive=True)
                depths[queue] = found.message_count
    return depths
