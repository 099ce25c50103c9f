"""Whether a table could be started and played just now, and if not, why."""

import asyncio

from bowers.app.protocol.lobby import Health
from bowers.app.protocol.refusal import Refusal
from bowers.hosts.server.application import ServerApp


async def report(server: ServerApp) -> Health:
    problem = await server.store.database.problem() or await _table_problem(server)
    health: Health = {
        "ok": problem is None,
        "tables": len(server.rooms.codes),
        "sockets": server.rooms.sockets,
        "fallbacks": server.bots.fallbacks,
        "effort": server.bots.effort,
        "damaged": len(server.store.damaged_codes),
        "queues": {name: queue.load() for name, queue in server.workers.queues.items()},
    }
    if problem:
        health["error"], health["message"] = problem.code, str(problem)
    return health


async def _table_problem(server: ServerApp) -> Refusal | None:
    """Found by going the way that a new table goes."""
    seconds, stage = server.limits.stalled_seconds, "The database"
    try:
        server.rooms.must_have_room()
        async with asyncio.timeout(seconds):
            await server.store.has("")
            stage = "The queue that starts tables"
            await server.workers.tables.run(bool)
    except TimeoutError:
        return Refusal("full", f"{stage} has not answered in {seconds:g} seconds.")
    except Refusal as refusal:
        return refusal
    return None
