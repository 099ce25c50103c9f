"""The least that a table could cost on this stack: the same server, sockets and database, and no game.

Each move is stored as one row, and then a fixed position of the usual size goes to every seat.
`table_load.py` runs it beside the real server.
"""

import json
import secrets
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.hosts.server import run
from bowers.hosts.server.gc_tuning import GarbageCollector
from bowers.hosts.server.storage.database import Database, backend_for

POSITION = '{"type":"position","version":%d,"turn":%d,"legal":["pass"],"rest":"' + "x" * 3400 + '"}'
STEP = "INSERT INTO steps VALUES (:code, :version, 0, 'player', :moves, 1)"


def echo(database: Database) -> FastAPI:
    app, seats = FastAPI(), defaultdict(list)

    @app.post("/api/tables")
    async def create() -> dict[str, str]:
        row = {"code": secrets.token_hex(4), "arrangement": "", "version": 0, "standing": "", "updated": 0}
        await database.run(lambda db: db.add("tables", **row))
        return {"code": row["code"]}

    @app.websocket("/api/tables/{code}/socket")
    async def table(socket: WebSocket, code: str) -> None:
        await socket.accept()
        seats[code].append(socket)
        with suppress(WebSocketDisconnect):
            while message := json.loads(await socket.receive_text()):
                version = message.get("version", 0) + 1
                if message["type"] == "move":
                    await database.execute(
                        STEP, code=code, version=version, moves=json.dumps(message["moves"])
                    )
                for seat in seats[code] if message["type"] in ("start", "move") else ():
                    await seat.send_text(POSITION % (version, version % 4))
                await socket.send_text(f'{{"type":"ok","version":{version}}}')

    return app


if __name__ == "__main__":
    folder, *url = sys.argv[1:]
    listener = run._listen("127.0.0.1", 0)
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    GarbageCollector.take_over()
    sys.setswitchinterval(run._SWITCH_SECONDS)
    uvicorn.Server(run._config(echo(Database(backend_for(Path(folder), *url))), DEFAULT_LIMITS)).run(
        [listener]
    )
