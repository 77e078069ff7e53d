from typing import Any

from django.core.management.commands import migrate

from games.management.database import using_the_database


class Command(migrate.Command):
    """Django's command, with a database fault named in one line. Under Docker it runs first."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        with using_the_database():
            return super().execute(*args, **options)
