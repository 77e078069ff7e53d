"""Sends feeds to one process's watchers. Each feed is read once, however many watch it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Final

from django.db import close_old_connections

from leaderboards.live import changes
from leaderboards.live.feeds import Feed

#: A quiet feed is read again this often, which mends lost word and keeps proxies from hanging up.
REFRESH_SECONDS: Final = 15.0
KEEP_ALIVE: Final = b":\n"

logger = logging.getLogger(__name__)


class Watcher:
    """One open stream. It holds only the latest event, so a slow client builds no queue."""

    __slots__ = ("_latest", "_sending", "_unsent", "_write")

    def __init__(self, write: Callable[[bytes | None], Awaitable[None]]) -> None:
        """Takes the function that writes to the stream, and ends it when given None."""
        self._write = write
        self._latest: bytes | None = b""
        self._unsent = False
        self._sending: asyncio.Task[None] | None = None

    def offer(self, event: bytes | None, *, keep_alive: bool = False) -> None:
        if self._latest is None:
            return
        if event != self._latest:
            self._latest, self._unsent = event, True
        if (self._unsent or keep_alive) and self._sending is None:
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        if not self._unsent:
            await self._write(KEEP_ALIVE)
        while self._unsent:
            self._unsent = False
            await self._write(self._latest)
        self._sending = None


class Audience:
    """The watchers of one feed."""

    def __init__(self, feed: Feed, readers: ThreadPoolExecutor) -> None:
        self.watchers: set[Watcher] = set()
        self.outdated = asyncio.Event()
        self.task = asyncio.create_task(self._keep_up(feed, readers))

    async def _keep_up(self, feed: Feed, readers: ThreadPoolExecutor) -> None:
        loop = asyncio.get_running_loop()
        keep_alive_at = loop.time() + REFRESH_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(keep_alive_at):
                    await self.outdated.wait()
            self.outdated.clear()
            if keep_alive := loop.time() >= keep_alive_at - feed.gap:
                keep_alive_at = loop.time() + REFRESH_SECONDS
            # Whoever joins during the read waits for the next, so no first event is out of date.
            present = tuple(self.watchers)
            try:
                event = await loop.run_in_executor(readers, _read, feed)
            except Exception:
                logger.exception("Could not read the feed of %s", feed.subject)
                self.outdated.set()
                await asyncio.sleep(changes.POLL_SECONDS)
            else:
                for watcher in present:
                    watcher.offer(event, keep_alive=keep_alive)
            await asyncio.sleep(feed.gap)


class Hub:
    def __init__(self) -> None:
        self._audiences: defaultdict[str, dict[Feed, Audience]] = defaultdict(dict)
        self._readers = ThreadPoolExecutor(2, "feeds")
        self._listening: asyncio.Task[None] | None = None
        self._closed = False

    @contextmanager
    def watching(self, feed: Feed, watcher: Watcher) -> Iterator[None]:
        if self._listening is None:
            self._listening = asyncio.create_task(changes.listen(self._changed))
        audiences = self._audiences[feed.subject]
        if feed not in audiences:
            audiences[feed] = Audience(feed, self._readers)
        audience = audiences[feed]
        audience.watchers.add(watcher)
        audience.outdated.set()
        if self._closed:
            watcher.offer(None)
        try:
            yield
        finally:
            audience.watchers.remove(watcher)
            if not audience.watchers:
                audiences.pop(feed).task.cancel()
            if not audiences:
                del self._audiences[feed.subject]

    def close(self) -> None:
        """Ends every stream. Safe to call from a signal handler."""
        self._closed = True
        if self._listening:
            self._listening.get_loop().call_soon_threadsafe(self._end_streams)

    def _end_streams(self) -> None:
        for audience in self._concerned(None):
            for watcher in audience.watchers:
                watcher.offer(None)

    def _changed(self, subject: str | None) -> None:
        for audience in self._concerned(subject):
            audience.outdated.set()

    def _concerned(self, subject: str | None) -> Iterator[Audience]:
        for each in self._audiences if subject is None else [subject]:
            yield from self._audiences.get(each, {}).values()


def _read(feed: Feed) -> bytes | None:
    try:
        return feed.read_event()
    finally:
        close_old_connections()
