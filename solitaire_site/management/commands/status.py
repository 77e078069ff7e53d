import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games.management.database import prepare_database
from solitaire_site.moderation import status


class Command(BaseCommand):
    help = "Says whether the workers are heard and the dailies are dealt. Exits with 1 if not."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        findings = {
            f"{dealt.game.name}: {dealt.days_in_hand} days in hand": dealt.healthy
            for dealt in status.days_dealt()
        }
        # With no Redis the heartbeats are inside `serve`, which shows them at /admin/.
        for queue in status.queues() if settings.REDIS_URL else ():
            heard = f"heard at {queue.heard_at:%F %T} UTC" if queue.heard_at else "never heard"
            findings[f"Queue {queue.name}: {heard}"] = queue.healthy
        for finding, healthy in findings.items():
            self.stdout.write(f"{'ok ' if healthy else 'BAD'} {finding}")
        if not all(findings.values()):
            sys.exit(1)
