"""Start the server."""

import asyncio
import os
import sqlite3
from argparse import ArgumentParser
from contextlib import suppress
from socket import socket
from threading import Timer

try:
    import uvicorn

    from .app import make_app
except ModuleNotFoundError as error:
    raise SystemExit(f'{error}. Run: pip install ".[examples]"') from None
from .store import Store

PATIENCE = 2  # At shutdown, open requests get this many seconds to finish.
LAST_MOMENT = 6  # After this many seconds, the server exits even if it is still waiting.

parser = ArgumentParser(prog="python -m examples.web_table", description="Nostra in a browser.")
parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--database", default="nostra.sqlite3", help="default: nostra.sqlite3")
flags = parser.parse_args()
try:
    store = Store(flags.database)
except (OSError, sqlite3.Error) as error:
    raise SystemExit(f"Cannot use {flags.database}: {error}") from None
app = make_app(store)


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        # A process pool waits for ever if we end a worker that is just sending its result. Exiting
        # without it loses nothing, because each move is stored before it is answered.
        deadline = Timer(LAST_MOMENT, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        asyncio.get_running_loop().call_later(PATIENCE, self.hang_up)
        await super().shutdown(sockets)
        app.state.thinkers.close()
        store.close()

    def hang_up(self) -> None:
        """Abort every connection that is still open `PATIENCE` seconds after shutdown began.
        Otherwise a client that never finishes its request, or never reads the response, would keep
        the server running."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        app.state.thinkers.close()  # This also ends any request that is waiting for a long review.


config = uvicorn.Config(
    app,
    host=flags.host,
    port=flags.port,
    access_log=False,  # An access log would record the secret links.
    # We accept X-Forwarded-Proto from any proxy. A client could also forge X-Forwarded-For, but we
    # never use that.
    forwarded_allow_ips="*",
)
with suppress(KeyboardInterrupt):
    Server(config).run()
