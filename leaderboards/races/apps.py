from django.apps import AppConfig

from games.rounds import kinds
from games.signals import attempt_changed


class RacesConfig(AppConfig):
    name = "leaderboards.races"

    def ready(self) -> None:
        from leaderboards.races.lifecycle import on_attempt_changed
        from leaderboards.races.round_kind import RaceKind

        kinds.register(RaceKind())
        attempt_changed.connect(on_attempt_changed)
