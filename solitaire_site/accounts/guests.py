"""Makes guests, who are players that have not signed up."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from leaderboards.names import likeness
from solitaire_site.accounts.guest_names import guest_name
from solitaire_site.accounts.models import FormerName, Player

#: Names grow a number only as the plain ones get taken.
_DIGITS_TO_TRY = (0, 0, 2, 3, 4, 5, 6, 9, 12)
_SAME_MOMENT = timedelta(seconds=30)


def made_up_names() -> Iterator[str]:
    """Names to try in turn. Another player may have any of them just now."""
    for digits in _DIGITS_TO_TRY:
        name = guest_name(digits)
        if not FormerName.objects.filter(likeness=likeness(name)).exists():
            yield name


def create_guest(browser_secret: str | None = None) -> Player:
    """A new guest, or the one that a browser with the same secret was given a moment ago."""
    first_visit = browser_secret and salted_hmac("guest", browser_secret).hexdigest()
    for name in made_up_names():
        guest = Player(name=name, likeness=likeness(name), first_visit=first_visit)
        guest.set_unusable_password()
        try:
            with transaction.atomic():
                guest.save()
        except IntegrityError:
            twin = Player.objects.filter(first_visit=first_visit).first() if first_visit else None
            if twin and twin.is_guest and timezone.now() - twin.joined_at < _SAME_MOMENT:
                return twin
            if twin:
                first_visit = None
        else:
            return guest
    raise RuntimeError("Every guest name that was tried is taken.")
