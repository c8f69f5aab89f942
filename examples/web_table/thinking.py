"""Hints and reviews can take seconds, so they are computed in worker processes."""

import asyncio
import os
import signal
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import active_children, get_context, parent_process
from threading import Thread

from nostra import Game, View
from nostra.bots import Advice, Report, hint, report


class Thinkers:
    def __init__(self) -> None:
        # There are two pools, so that a hint never waits for a review. A process starts only when
        # it is needed.
        self._hints, self._reviews = _pool(), _pool()
        self._report_on = lru_cache(32)(self._start_report)

    async def hint(self, view: View) -> Advice:
        return await asyncio.wrap_future(self._hints.submit(hint, view))

    async def report(self, game: Game) -> Report:
        # Several requests may wait for the same report. If one request is cancelled,
        # `asyncio.shield` keeps that from cancelling the computation that the others are waiting
        # for.
        return await asyncio.shield(asyncio.wrap_future(self._report_on(game)))

    def _start_report(self, game: Game) -> Future[Report]:
        return self._reviews.submit(report, game)

    def close(self) -> None:
        for process in active_children():
            process.terminate()
        self._hints.shutdown()
        self._reviews.shutdown()


def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(4, get_context("spawn"), initializer=_live_as_long_as_the_server)


def _live_as_long_as_the_server() -> None:
    def watch() -> None:
        if server := parent_process():
            server.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
