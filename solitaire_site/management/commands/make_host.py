import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.management.database import prepare_database
from games.refusals import Refusal
from solitaire_site.accounts import credentials, naming
from solitaire_site.accounts.models import Player


class Command(BaseCommand):
    help = "Lets an account into /admin/, and signs it up if it is new. Asks for its password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")
        parser.add_argument("--undo", action="store_true", help="make it an ordinary account again")

    def handle(self, *args: Any, name: str, undo: bool, **options: Any) -> None:
        prepare_database()
        player = naming.find_player(name)
        if undo:
            if not (player and player.is_staff):
                raise CommandError(f"No host is called {name}.")
            news = "is no longer a host."
        else:
            player = self._prove(player) if player else self._sign_up(name)
            news = "is a host. Log in at /admin/."
        Player.objects.filter(pk=player.pk).update(is_staff=not undo)
        self.stdout.write(f"{player.name} {news}")

    def _prove(self, player: Player) -> Player:
        """Asks for the account's password, so that a stranger named "admin" is not made a host."""
        if player.is_guest:
            raise CommandError(f"{player.name} is a guest. Sign up first, or choose another name.")
        if not player.check_password(_ask(f"Password of {player.name}: ")):
            raise CommandError(f"{player.name} has an account, and that is not its password.")
        return player

    def _sign_up(self, name: str) -> Player:
        try:
            player, code = credentials.sign_up(None, name, _ask("Choose a password: "))
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write(f"Keep this recovery code, in case you forget the password: {code}")
        return player


def _ask(prompt: str) -> str:
    return getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
