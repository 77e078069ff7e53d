import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.management.database import using_the_database
from solitaire_site.operating import backups


class Command(BaseCommand):
    help = "Writes the whole site to one file, while it runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="- is standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with using_the_database():
                if file == "-":
                    backups.write(sys.stdout.buffer)
                else:
                    self.stdout.write(f"Wrote {_write_whole(Path(file)):,} rows to {file}.")
        except backups.BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error


def _write_whole(file: Path) -> int:
    """Writes a backup that only its owner can read, and only then replaces an older one."""
    with NamedTemporaryFile(dir=file.parent, prefix=file.name, delete=False) as part:
        try:
            count = backups.write(part)
            part.flush()
            os.fsync(part.fileno())
            part.close()
            Path(part.name).replace(file)
        finally:
            Path(part.name).unlink(missing_ok=True)
    return count
