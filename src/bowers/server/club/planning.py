"""Where a command is applied. One that draws a chart may take seconds, so it goes to another process."""

import secrets
import time
from dataclasses import replace

from bowers.club import commands
from bowers.club.changes import apply, begin
from bowers.club.evening import Evening, Settings
from bowers.rooms import stationery
from bowers.server.work.workers import Workers

_REDRAWING = (
    commands.Arrive,
    commands.Attend,
    commands.Partner,
    commands.Stay,
    commands.Exchange,
    commands.Recall,
    commands.Adjust,
)


def applied(
    evening: Evening, command: commands.Command, once: str | None = None, by: int | None = None
) -> Evening:
    with stationery.refusing():
        return apply(evening, command, id=once or secrets.token_hex(8), at=time.time(), by=by)


def _begun(settings: Settings, arrival: commands.Arrive, id: str) -> Evening:
    with stationery.refusing():
        return begin(settings, arrival, seed=secrets.randbits(128), at=time.time(), id=id)


async def planned(workers: Workers, settings: Settings, arrival: commands.Arrive, id: str) -> Evening:
    return await workers.planning.run(_begun, settings, arrival, id)


async def changed(
    workers: Workers, evening: Evening, command: commands.Command, once: str, by: int | None
) -> Evening:
    if isinstance(command, commands.CallRound):
        return await workers.evenings.run(applied, evening, command, once, by)
    if not isinstance(command, _REDRAWING):
        return applied(evening, command, once, by)
    # Only the sender's own lines bear on his command.
    own = tuple(event for event in evening.log if event.by == by)
    new = await workers.planning.run(applied, replace(evening, log=own), command, once, by)
    return replace(new, log=(*evening.log, new.log[-1])) if len(new.log) > len(own) else evening
