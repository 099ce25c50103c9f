"""Whether a table could be started and played just now, and if not, why."""

import asyncio

from bowers.app.protocol.lobby import Health
from bowers.app.protocol.refusal import Refusal
from bowers.hosts.server.application import ServerApp
from bowers.hosts.server.work.occupancy import Occupancy
from bowers.hosts.server.work.threads import ThreadQueue


async def report(server: ServerApp) -> Health:
    problem = await server.store.database.problem() or await _table_problem(server) or _stall(server)
    health = figures(server)
    if problem:
        health["ok"], health["error"], health["message"] = False, problem.code, str(problem)
    return health


def figures(server: ServerApp) -> Health:
    """What can be told at once, with nothing checked."""
    return {
        "ok": True,
        "tables": len(server.rooms.codes),
        "sockets": server.rooms.sockets,
        "fallbacks": server.bots.fallbacks,
        "effort": server.bots.effort,
        "damaged": len(server.store.damaged_codes),
        "queues": {name: queue.load() for name, queue in server.workers.queues.items()},
    }


def threads(server: ServerApp) -> dict[str, Occupancy]:
    """Processes are left out, since one that overruns is ended and replaced."""
    queues = server.workers.queues.items()
    return {
        **{f"the {name} queue": each.occupancy for name, each in queues if isinstance(each, ThreadQueue)},
        **{f"the {level} bot": each for level, each in server.bots.occupancies.items()},
    }


def _stall(server: ServerApp) -> Refusal | None:
    if seconds := server.watchdog.recent_stall:
        return Refusal("full", f"The event loop has just been stalled for {seconds:.1f} seconds.")
    seconds = server.limits.stuck_seconds
    for name, occupancy in threads(server).items():
        if occupancy.is_stalled(seconds):
            return Refusal("full", f"Every thread of {name} has been stuck for {seconds:g} seconds.")
    return None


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
