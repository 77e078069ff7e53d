from django.apps import AppConfig

from games.signals import attempt_changed


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.boards.results import record_result

        attempt_changed.connect(record_result)
