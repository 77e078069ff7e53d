from typing import Any

from django.db import migrations


def name_the_rounds_of_races(apps: Any, schema_editor: Any) -> None:
    """Marks each round that has no daily as a race's, which is the only other kind."""
    apps.get_model("games", "Round").objects.filter(daily=None).update(kind_id="race")


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial"), ("games", "0002_round_kind")]

    operations = [migrations.RunPython(name_the_rounds_of_races, migrations.RunPython.noop)]
