from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.management.database import prepare_database, using_the_database
from solitaire_site.operating import caches


class Command(BaseCommand):
    help = "Works out every stored cache again from the deals and logs. Safe while the site runs."
    requires_system_checks = []

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        prepare_database()
        failures = 0
        with using_the_database():
            for cache in caches.CACHES:
                items = cache.items()
                steps = caches.rebuild_each(cache, items)
                # None leaves the bar out where standard error is not a terminal.
                no_bar = None if verbosity else True
                rebuilt = sum(tqdm(steps, cache.name, len(items), leave=False, disable=no_bar))
                failures += len(items) - rebuilt
                if verbosity:
                    self.stdout.write(f"{cache.name}: {rebuilt:,} of {len(items):,}")
        if failures:
            raise CommandError(f"{failures:,} could not be rebuilt. The log above names each.")
