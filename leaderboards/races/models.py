import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Attempt, Round, unguessable_id
from games.rules.catalogue import GAMES
from games.rules.game import Game
from leaderboards.models import League

#: A lobby that none of its players has looked at for this long has expired.
IDLE_LOBBY = datetime.timedelta(minutes=30)


class Race(models.Model):
    """A race and its terms. Its status follows from the clock, so it needs no worker to end."""

    class Status(models.TextChoices):
        LOBBY = "lobby"
        COUNTDOWN = "countdown"
        RUNNING = "running"
        ENDED = "ended"

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    game_id = models.CharField(max_length=32)
    options = models.JSONField()
    #: Null for any.
    difficulty = models.PositiveSmallIntegerField(null=True)
    time_limit = models.PositiveIntegerField(help_text="In seconds.")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="races")
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    #: Shared by a race and its rematches.
    series = models.CharField(max_length=16, default=unguessable_id, db_index=True)

    attended_at = models.DateTimeField(default=timezone.now)
    #: The host has asked for the start, which comes as soon as there is a deal.
    is_called = models.BooleanField(default=False)
    round = models.OneToOneField(Round, models.PROTECT, null=True, related_name="race")
    #: Nothing about it can change any more.
    is_settled = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(is_settled=False), name="races_under_way")
        ]

    def __str__(self) -> str:
        return f"{self.game.name} race {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.public_id])

    @property
    def game(self) -> Game:
        """The game under its latest rules, until the race has been dealt under some version."""
        return self.round.game if self.round else GAMES[self.game_id]

    @property
    def has_expired(self) -> bool:
        is_idle = timezone.now() >= self.attended_at + IDLE_LOBBY
        return self.round_id is None and (is_idle or self.is_settled)

    @property
    def status(self) -> Status:
        if self.round is None:
            return self.Status.ENDED if self.has_expired else self.Status.LOBBY
        if timezone.now() < self.round.opens_at:
            return self.Status.COUNTDOWN
        return self.Status.ENDED if self.round.has_closed else self.Status.RUNNING


class Seat(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="seats")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    is_host = models.BooleanField(default=False)
    #: Null for a program, which need not keep saying that it is there.
    seen_at = models.DateTimeField(null=True)
    #: Made only once the countdown has ended, so before that there is no card to ask for.
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="seat")
    #: The final rank, from 1, once the race is settled. Null if no card was cleared.
    place = models.PositiveSmallIntegerField(null=True)
    #: Pairs of the clock and the cards cleared, worked out from the log when first asked for.
    progress = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race", "player"], condition=Q(attempt=None), name="one_race_seat_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.race}"


class RaceDeal(models.Model):
    """A winnable deal that nobody has been shown. It leaves the pool when a race takes it."""

    #: As games.practice.pools.variant_name writes it.
    variant = models.CharField(max_length=100)
    difficulty = models.PositiveSmallIntegerField()
    deal = models.CharField(max_length=256)
    winning_line = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["variant", "difficulty"], name="race_deals_by_difficulty")]

    def __str__(self) -> str:
        return f"{self.variant}, difficulty {self.difficulty}"
