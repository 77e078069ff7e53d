"""The Celery app: `celery -A solitaire_site worker` and `celery -A solitaire_site beat`."""

from celery import Celery
from celery.signals import beat_init, setup_logging

from solitaire_site.cli import read_settings

read_settings()


def make_app() -> Celery:
    made = Celery("solitaire_site", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_current()
# Otherwise a thread that queues a task gets Celery's default app, and its AMQP broker.
app.set_default()


@setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Stops Celery from replacing the settings' logging, merely by being connected."""


@beat_init.connect
def catch_up(**_: object) -> None:
    """Runs the whole schedule at once, so that a first start or downtime costs no interval."""
    for entry in app.conf.beat_schedule.values():
        app.tasks[entry["task"]].apply_async(entry.get("args"), queue=entry["options"].get("queue"))
