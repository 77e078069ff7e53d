from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="round",
            name="kind_id",
            field=models.CharField(default="daily", max_length=16),
        ),
    ]
