from collections import Counter
from typing import Any

from django.db import migrations


def turn_bands_into_milestones(apps: Any, schema_editor: Any) -> None:
    milestone, milestones = apps.get_model("leaderboards", "Milestone"), []
    ranks = Counter[tuple[str, str]]()
    for band in apps.get_model("leaderboards", "Band").objects.order_by("start"):
        scope = {"period": band.period, "game": band.game}
        rank = ranks[band.period, band.game]
        milestones.append(milestone(**scope, rank_key=band.start, rank=rank, size=band.size))
        ranks[band.period, band.game] += band.size
    milestone.objects.bulk_create(milestones)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_milestones_of_standings")]

    operations = [migrations.RunPython(turn_bands_into_milestones), migrations.DeleteModel("Band")]
