"""Where a command is applied. One that draws a chart may take seconds, so it goes to another process."""

import secrets
import time
from dataclasses import replace
from typing import NamedTuple

from bowers.app.club import pad_and_chart
from bowers.app.rooms.services import Offload
from bowers.club import commands
from bowers.club.changes import apply, begin
from bowers.club.evening import Evening, Settings

_REDRAWING = (
    commands.Arrive,
    commands.Attend,
    commands.Partner,
    commands.Stay,
    commands.Exchange,
    commands.Recall,
    commands.Adjust,
)


class ClubWorkers(NamedTuple):
    """Where each kind of slow work is done."""

    planning: Offload
    """It may be another process, so the work and its result must pickle."""
    evenings: Offload
    seasons: Offload


def applied(
    evening: Evening, command: commands.Command, once: str | None = None, by: int | None = None
) -> Evening:
    with pad_and_chart.as_refusals():
        return apply(evening, command, id=once or secrets.token_hex(8), at=time.time(), by=by)


def _begun(settings: Settings, arrival: commands.Arrive, id: str) -> Evening:
    with pad_and_chart.as_refusals():
        return begin(settings, arrival, seed=secrets.randbits(128), at=time.time(), id=id)


async def planned(workers: ClubWorkers, settings: Settings, arrival: commands.Arrive, id: str) -> Evening:
    return await workers.planning(_begun, settings, arrival, id)


async def changed(
    workers: ClubWorkers, evening: Evening, command: commands.Command, once: str, by: int | None
) -> Evening:
    if isinstance(command, commands.CallRound):
        return await workers.evenings(applied, evening, command, once, by)
    if not isinstance(command, _REDRAWING):
        return applied(evening, command, once, by)
    # Only the sender's own lines bear on his command.
    own = tuple(event for event in evening.log if event.by == by)
    new = await workers.planning(applied, replace(evening, log=own), command, once, by)
    return replace(new, log=(*evening.log, new.log[-1])) if len(new.log) > len(own) else evening
