import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0001_initial")]

    operations = [
        # The old ones counted differently. The schedule marks each closed board again.
        migrations.DeleteModel("Milestone"),
        migrations.CreateModel(
            name="Milestone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="games.round",
                    ),
                ),
                ("period", models.CharField(default="", max_length=8)),
                ("game", models.CharField(default="", max_length=32)),
                ("rank_key", models.BinaryField()),
                ("rank", models.PositiveIntegerField(default=0)),
                ("size", models.PositiveIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(round__isnull=False),
                        fields=("round", "rank_key"),
                        name="milestones_of_boards",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(round__isnull=True),
                        fields=("period", "game", "rank_key"),
                        name="milestones_of_standings",
                    ),
                ]
            },
        ),
    ]
