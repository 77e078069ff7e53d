"""Ranks in the standings, without counting them from the top.

Each period's standings in a game are cut into bands of neighbours, which know their own sizes. A
rank is the sizes of the bands above plus a short count. They change in the same transaction as the
standings, so it is exact.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Final, TypeAlias

from django.db.models import Count, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from leaderboards.models import Band, Standing

#: A band of more than twice this is split. Neighbours that would fit in this are joined.
SIZE: Final = 500

#: A period and a game.
Scope: TypeAlias = tuple[str, str]


def count_below(period: str, game: str, key: bytes) -> int:
    bands = Band.objects.filter(period=period, game=game)
    above = bands.filter(start__lt=OuterRef("start")).values("game").annotate(sum=Sum("size"))
    inside = Standing.objects.filter(
        period=period, game=game, rank_key__gte=OuterRef("start"), rank_key__lt=key
    )
    count = inside.values("game").annotate(count=Count("*")).values("count")
    below = Coalesce(Subquery(above.values("sum")), 0) + Coalesce(Subquery(count), 0)
    its_band = bands.filter(start__lte=key).order_by("-start")
    return int(its_band.values_list(below, flat=True).first() or 0)


def follow(*, gone: Iterable[Standing] = (), come: Iterable[Standing] = ()) -> None:
    """Call it once, at the end of the transaction that deleted and stored those standings."""
    shifts: defaultdict[Scope, Counter[bytes]] = defaultdict(Counter)
    for shift, rows in ((-1, gone), (1, come)):
        for row in rows:
            shifts[row.period, row.game][bytes(row.rank_key)] += shift
    old = _locked(shifts)
    sizes = {band.pk: band.size for bands in old.values() for band in bands}
    new: list[Band] = []
    for scope, bands in old.items():
        starts = [bytes(band.start) for band in bands]
        for key, shift in shifts[scope].items():
            bands[bisect_right(starts, key) - 1].size += shift
        new += (part for band in _joined(bands) for part in _split(band))
    Band.objects.filter(pk__in=sizes.keys() - {band.pk for band in new}).delete()
    Band.objects.bulk_update([b for b in new if b.pk and b.size != sizes[b.pk]], ["size"])
    Band.objects.bulk_create(band for band in new if not band.pk)


def _locked(scopes: Collection[Scope]) -> dict[Scope, list[Band]]:
    """Each scope's bands, in order. Its first band is never deleted, and is the lock on all."""
    firsts = [Band(period=period, game=game, start=b"", size=0) for period, game in sorted(scopes)]
    Band.objects.bulk_create(firsts, ignore_conflicts=True)
    nearby = Band.objects.filter(
        period__in={period for period, _ in scopes}, game__in={game for _, game in scopes}
    ).order_by("period", "game", "start")
    list(nearby.filter(start=b"").select_for_update().values_list("pk"))
    found: dict[Scope, list[Band]] = {scope: [] for scope in scopes}
    for band in nearby:
        if (scope := (band.period, band.game)) in found:
            found[scope].append(band)
    return found


def _joined(bands: list[Band]) -> list[Band]:
    kept = bands[:1]
    for band in bands[1:]:
        if kept[-1].size + band.size <= SIZE:
            kept[-1].size += band.size
        else:
            kept.append(band)
    return kept


def _split(band: Band) -> Iterator[Band]:
    yield band
    if band.size <= 2 * SIZE:
        return
    rows = Standing.objects.filter(period=band.period, game=band.game, rank_key__gte=band.start)
    keys = rows.order_by("rank_key").values_list("rank_key", flat=True)[: band.size]
    rest, band.size = band.size, SIZE
    for start in islice(keys, SIZE, None, SIZE):
        rest -= SIZE
        yield Band(period=band.period, game=band.game, start=start, size=min(rest, SIZE))
