"""Bots, hints and reviews can think for seconds, so they do that in worker processes.

A thread would not do, because only one of a process's threads can run Python at a time. The
requests of all other tables would have to wait for their turn.
"""

import asyncio
import os
import signal
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import active_children, get_context, parent_process
from threading import Thread

from nostra import Action, Game, View
from nostra.bots import Advice, Report, hint, report

from .table import bot_action

# The two stronger bots think for long only when they have at most this many brothers left.
FEW_BROTHERS = 4


class Thinkers:
    def __init__(self) -> None:
        # Each kind of work has its own pool, so that it never waits for the other kinds. A process
        # starts only when it is needed.
        self._moves, self._hints, self._reviews = _pool(), _pool(), _pool()
        self._report_on = lru_cache(32)(self._start_report)

    def action(self, level: str, view: View) -> Action:
        """Return the bot's action. A quick one is worked out right here, so that it does not queue
        up behind the slow ones."""
        brothers = min(seat.hand_size + seat.draw_pile_size for seat in view.seats)
        if level in ("hard", "master") and brothers <= FEW_BROTHERS:
            return self._moves.submit(bot_action, level, view).result()
        return bot_action(level, view)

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
        for pool in self._moves, self._hints, self._reviews:
            pool.shutdown()


def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(4, get_context("spawn"), initializer=_live_as_long_as_the_server)


def _live_as_long_as_the_server() -> None:
    def watch() -> None:
        if server := parent_process():
            server.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
