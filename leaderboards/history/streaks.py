"""Counts streaks by the dailies' own dates, whenever the games were played."""

import datetime
from collections.abc import Set
from typing import NamedTuple

from games.dailies.dailies import DAY


class Streak(NamedTuple):
    current: int
    best: int


NO_STREAK = Streak(0, 0)


def streak_of(
    dates: Set[datetime.date],
    today: datetime.date,
    *,
    missed_today: bool,
    start: tuple[datetime.date, Streak] = (datetime.date.min, NO_STREAK),
) -> Streak:
    """The streak that those dates make. Yesterday's run stands until today is missed.

    `start` is how things stood at the end of a day before all of `dates`.
    """
    day, earlier = start
    runs = {day: earlier.current}
    for date in sorted(dates):
        runs[date] = runs.get(date - DAY, 0) + 1
    current = runs.get(today) or (0 if missed_today else runs.get(today - DAY, 0))
    return Streak(current, max(earlier.best, *runs.values()))
