from typing import Any

from django.db import migrations


def name_the_rounds_of_races(apps: Any, schema_editor: Any) -> None:
    """Until now a round was a race's whenever it was not a daily's."""
    apps.get_model("games", "Round").objects.filter(daily=None).update(kind_id="race")


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial"), ("games", "0002_round_kind")]

    operations = [migrations.RunPython(name_the_rounds_of_races, migrations.RunPython.noop)]
