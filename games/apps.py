from django.apps import AppConfig

from games.plumbing import url_converters


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        url_converters.register()
