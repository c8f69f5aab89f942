"""Telling open pages that their table has changed, with server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from weakref import WeakValueDictionary

HEARTBEAT = 15  # Seconds. It keeps proxies from closing a stream, and lets a page see a dead one.


class Changes:
    """Use it on the event loop only."""

    def __init__(self) -> None:
        self._bells: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._closed = False

    def ring(self, table: str) -> None:
        if bell := self._bells.pop(table, None):
            bell.set()

    def close(self) -> None:
        """End all streams, or the server would wait for them."""
        self._closed = True
        for table in list(self._bells):
            self.ring(table)

    async def stream(self, table: str) -> AsyncIterator[str]:
        """An event says only "look again", so it can tell no secret."""
        while not self._closed:
            bell = self._bells.setdefault(table, asyncio.Event())
            yield "retry: 1000\ndata: look\n\n"
            with suppress(TimeoutError):
                await asyncio.wait_for(bell.wait(), HEARTBEAT)
