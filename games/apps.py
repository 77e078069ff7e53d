from django.apps import AppConfig

from games.plumbing import url_converters
from games.rounds import kinds


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.dailies.round_kind import DailyKind

        kinds.register(DailyKind())
        url_converters.register()
