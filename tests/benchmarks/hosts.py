"""The engine and the web table: ``python -m tests.benchmarks.hosts``. It takes about a minute."""

import asyncio
import gc
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from urllib.parse import urlencode

from nostra.engine import Engine

from ..examples.conftest import Server

PAGES, MOVES = 200, 24
LOOK_SECONDS = 0.7


def message(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def round_trips():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "nostra", "engine"], **pipes) as engine:
        calls = {"new": {}, "version": {}, "view": {"game": 1, "viewer": 0}}
        for method, params in calls.items():
            line, times = f"{message(method, **params)}\n".encode(), []
            for _ in range(3000):
                began = time.perf_counter()
                engine.stdin.write(line)
                engine.stdin.flush()
                assert b"result" in engine.stdout.readline()
                times.append(time.perf_counter() - began)
            print(f"{method:8}{1 / statistics.median(times):7.0f} round trips a second")


def memory():
    engine, sizes = Engine(), []
    tracemalloc.start()
    for game in range(1, 10_001):
        for method in "new", "forfeit", "close":
            params = {"new": {}, "forfeit": {"game": game, "player": 0}, "close": {"game": game}}
            assert "result" in engine.handle(message(method, **params[method]))
        if game in (1000, 10_000):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    print(f"Held after 10,000 closed games, against 1,000: {sizes[1] / sizes[0]:.2f}×")


async def text_of(port, path, form=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    body = urlencode(form or {})
    head = {"Host": "127.0.0.1", "Connection": "close", "Content-Length": len(body)}
    head["Cookie"] = f"nostra-browser={'a' * 32}"
    lines = [
        f"{'POST' if form else 'GET'} {path} HTTP/1.1",
        *(f"{k}: {v}" for k, v in head.items()),
    ]
    writer.write("\r\n".join([*lines, "", body]).encode())
    text = await reader.read()
    writer.close()
    return text.decode()


async def page(port, link, boards):
    """As the script does: ask for news, wait, and ask again."""
    seen = {}
    await asyncio.sleep(random.uniform(0, LOOK_SECONDS))
    while True:
        answer = await text_of(port, f"{link}/board?{urlencode(seen)}")
        if news := re.findall(r' data-(version|told|moved)="(\w+)"', answer):
            seen = dict(news)
            boards.put_nowait(time.perf_counter())
        await asyncio.sleep(LOOK_SECONDS)


async def latency(port, at_one_table):
    async def table():
        seat = re.search(r"location: ([^?]+)", await text_of(port, "/", {"opponent": "easy"}))[1]
        return seat, re.search(r'id="watch".*?(/table/[\w-]+)', await text_of(port, seat))[1]

    (seat, watch), here, elsewhere, times = await table(), asyncio.Queue(), asyncio.Queue(), []
    links = [watch] * at_one_table + [(await table())[0] for _ in range(PAGES - at_one_table)]
    tasks = [
        asyncio.create_task(page(port, link, here if link == watch else elsewhere))
        for link in links
    ]
    for link in links:
        await (here if link == watch else elsewhere).get()
    for _ in range(MOVES):
        board = await text_of(port, f"{seat}/board")
        if not (card := re.search(r'name="card" value="(\w+)"', board)):
            break
        choice = "pass" if 'value="pass"' in board else "older"
        form = {"card": card[1], "choice": choice, "step": re.search(r'data-step="(\d+)', board)[1]}
        while not here.empty():
            here.get_nowait()
        began = time.perf_counter()
        await text_of(port, seat, form)
        times.append(max([await here.get() for _ in range(at_one_table)]) - began)
    for task in tasks:
        task.cancel()
    print(
        f"{PAGES} open pages, {at_one_table} of them at the table: from a move to its last board, "
        f"{statistics.median(times) * 1e3:.0f} ms, and {max(times) * 1e3:.0f} ms at most"
    )


if __name__ == "__main__":
    round_trips()
    memory()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "games.sqlite"))
        server.start()
        try:
            for watching in 2, PAGES:
                asyncio.run(latency(server.port, watching))
        finally:
            server.kill()
