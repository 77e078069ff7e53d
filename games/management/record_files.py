"""The base of the `verify` and `solve` commands: reads FILE, or refuses it in one line."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.errors import RulesError

MAX_FILE_BYTES = 64 * 1024 * 1024
UNREADABLE = 2


def read_file(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        problem = f"Cannot read {name!r}: {error.strerror}."
        raise CommandError(problem, returncode=UNREADABLE) from error
    if len(data) > MAX_FILE_BYTES:
        problem = f"The input is larger than the limit of {MAX_FILE_BYTES // 2**20} MB."
        raise CommandError(problem, returncode=UNREADABLE)
    return data


class RecordCommand(BaseCommand):
    """A command that takes FILE and --json, needs no database, and exits with 2 on bad input."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print a JSON object per record")

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        except RulesError as error:
            raise CommandError(str(error), returncode=UNREADABLE) from error
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. This keeps the last flush quiet too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
