"""Whether a table could be started and played just now, and if not, why."""

import asyncio

from bowers.app.protocol.lobby import Health
from bowers.app.protocol.refusal import Refusal
from bowers.hosts.server.coach.reviews import Coach
from bowers.hosts.server.dependencies import AppState


async def report(server: AppState, coach: Coach) -> Health:
    trouble = await server.store.trouble() or await _hindrance(server)
    queues = {**server.workers.queues, "advice": coach.adviser, "grading": coach.grader}
    health: Health = {
        "ok": trouble is None,
        "tables": len(server.room_registry.codes),
        "sockets": server.room_registry.sockets,
        "fallbacks": server.bots.fallbacks,
        "effort": server.bots.effort,
        "damaged": len(server.store.spoilt),
        "queues": {name: queue.load() for name, queue in queues.items()},
    }
    if trouble:
        health["error"], health["message"] = trouble.code, str(trouble)
    return health


async def _hindrance(server: AppState) -> Refusal | None:
    """Found by going the way that a new table goes."""
    seconds, stage = server.limits.stalled_seconds, "The database"
    try:
        server.room_registry.must_have_room()
        async with asyncio.timeout(seconds):
            await server.store.has("")
            stage = "The queue that starts tables"
            await server.workers.tables.run(bool)
    except TimeoutError:
        return Refusal("full", f"{stage} has not answered in {seconds:g} seconds.")
    except Refusal as refusal:
        return refusal
    return None
