from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.dailies import dealing
from games.management.database import prepare_database

#: One nearly always finds a deal, so running out means a fault and not bad luck.
SEARCHES_PER_DAILY = 20


class Command(BaseCommand):
    help = "Deals and solves the dailies that are missing, as the schedule would."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        prepare_database()
        quiet = verbosity == 0
        missing = dealing.missing_dailies()
        for game, date in tqdm(missing, "Dealing", unit="daily", disable=quiet or not missing):
            if not any(dealing.deal_daily(game, date) for _ in range(SEARCHES_PER_DAILY)):
                raise CommandError(f"No deal was found for the {game.name} daily of {date}.")
        unrated = dealing.dailies_without_par()
        for daily in tqdm(unrated, "Finding par", unit="daily", disable=quiet or not unrated):
            dealing.set_par(daily.round)
        if not quiet:
            self.stdout.write(f"Dealt {len(missing)} dailies. The next week is ready.")
