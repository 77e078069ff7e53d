"""The picture that a chat app shows for a replay's link.

It is made from the summary and the count of cards cleared, so it cannot show a card of any deal.
"""

import hashlib
import io
from collections.abc import Callable, Sequence
from typing import Final

from django.conf import settings
from django.core.cache import cache
from PIL import Image, ImageDraw

from games.plumbing.redis_outages import unless_redis_is_down
from games.replays import text_drawing
from games.replays.replay import Replay
from games.replays.summary import NAMELESS, Summary

WIDTH: Final = 1200
HEIGHT: Final = 630
KEEP_SECONDS: Final = 3600

_FELT: Final = "#1b4d3e"
_DEEP: Final = "#0f3129"
_HILL: Final = "#2a6552"
_PAPER: Final = "#f6f0e4"
_SOFT: Final = "#c4d1c2"
_GOLD: Final = "#f2cb6b"
_EMBER: Final = "#ffa372"
_MARGIN: Final = 72
#: Pillow does not smooth the edges of shapes, so they are drawn this much larger and reduced.
_FINER: Final = 2
_RIDGE_POINTS: Final = 60


def fingerprint(replay: Replay) -> str:
    """A digest of all that the picture shows, so it changes when a player's name does."""
    shown = repr((replay.id, Summary.of(replay), settings.STATIC_VERSION))
    return hashlib.sha256(shown.encode()).hexdigest()[:16]


def picture(replay: Replay, before_drawing: Callable[[], None]) -> bytes:
    """The replay's PNG, from the cache if it is there. If not, `before_drawing` may refuse."""
    key = f"preview:{fingerprint(replay)}"
    png: bytes | None = unless_redis_is_down(lambda: cache.get(key))
    if png is None:
        before_drawing()
        climb = [play.cleared / play.rules.goal for play in replay.record.steps()]
        png = draw(Summary.of(replay), climb)
        unless_redis_is_down(lambda: cache.set(key, png, KEEP_SECONDS))
    return png


def draw(summary: Summary, climb: Sequence[float]) -> bytes:
    """Draws the PNG. `climb` is the share of the cards cleared at each length of the log."""
    accent = _GOLD if summary.won else _EMBER
    image = _draw_background(climb, accent)
    pen, room = ImageDraw.Draw(image), WIDTH - 2 * _MARGIN
    name = summary.name if text_drawing.can_write(summary.name) else NAMELESS
    lines = (
        (92, f"{summary.game} · {summary.occasion}", 36, _SOFT, 500, room),
        (194, name, 80, _PAPER, 700, 760),
        (286, summary.deed, 58, accent, 700, 700),
        (350, " · ".join(summary.figures), 34, _PAPER, 500, 640),
        (HEIGHT - 34, "Peaks & Demons", 34, _PAPER, 700, room),
    )
    for y, text, size, colour, weight, width in lines:
        text_drawing.write(pen, (_MARGIN, y), text, size, colour, width=width, weight=weight)
    text_drawing.write(pen, (790, HEIGHT - 34), summary.invitation, 34, accent, weight=600)
    png = io.BytesIO()
    image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(png, "PNG")
    return png.getvalue()


def _draw_background(climb: Sequence[float], accent: str) -> Image.Image:
    """Draws the game as a mountain: it rises as cards are cleared, and a win reaches the sun."""
    image = Image.new("RGB", (_FINER * WIDTH, _FINER * HEIGHT), _FELT)
    pen, foot, summit, rise = ImageDraw.Draw(image), HEIGHT - 92, WIDTH - 150, 350

    def finer(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(_FINER * x, _FINER * y) for x, y in points]

    count = min(len(climb), _RIDGE_POINTS)
    along = [n / max(1, count - 1) for n in range(count)]
    # The slope steepens to the right, which keeps it clear of the words.
    ridge = [
        (summit * (share**0.55 if count > 1 else 1), foot - rise * climb[at] ** 1.5)
        for share in along
        for at in [round(share * (len(climb) - 1))]
    ]
    top = ridge[-1][1]
    pen.ellipse(finer((summit - 70, foot - rise - 80), (summit + 70, foot - rise + 60)), accent)
    pen.polygon(finer((0, foot), *ridge, (WIDTH, min(foot, top + 170)), (WIDTH, foot)), _HILL)
    pen.line(finer(*ridge), _PAPER, 5 * _FINER, joint="curve")
    pen.ellipse(finer((summit - 11, top - 11), (summit + 11, top + 11)), _PAPER)
    pen.rectangle(finer((0, foot), (WIDTH, HEIGHT)), _DEEP)
    return image.reduce(_FINER)
