"""Merging and parting a club's members. Each evening says who its players are, so each is changed in turn.

A change that stops halfway loses nothing, and can be asked for again.
"""

from collections.abc import Iterable
from contextlib import suppress

from bowers.club.commands import Command, Identify, Rename
from bowers.club.roster import Entry, Roster, Visit
from bowers.core.words import counted
from bowers.server.club.halls import Halls
from bowers.server.club.history import new_member
from bowers.server.club.planning import applied
from bowers.wire.club import Merge, Part, TellApart
from bowers.wire.refusal import Refusal


async def change(halls: Halls, roster: Roster, wish: Merge | Part | TellApart) -> None:
    member = _known(roster, wish.member)
    match wish:
        case Merge():
            await _merge(halls, member, _known(roster, wish.into))
        case Part():
            visits = [visit for visit in member.visits if visit.evening in wish.evenings]
            if not 0 < len(visits) < len(member.visits):
                raise Refusal("conflict", f"Choose some of {member.name}'s evenings, but not all.")
            await _identify(halls, visits, new_member(), member.id)
        case TellApart():
            await _identify(halls, member.visits[:1], member.id, _known(roster, wish.other).id)


async def _merge(halls: Halls, member: Entry, into: Entry) -> None:
    if together := member.evenings & into.evenings:
        evenings = counted(len(together), "evening")
        raise Refusal(
            "conflict", f"{member.name} and {into.name} both played at {evenings}, so they are two."
        )
    fewer, more = sorted((member, into), key=lambda each: len(each.visits))
    await _identify(halls, fewer.visits, more.id)
    # A member goes by his latest name.
    if member.missed < into.missed:
        with suppress(Refusal):  # someone else had that name on the night
            await _do(halls, member.visits[0], Rename(member.visits[0].number, into.name))


async def _identify(halls: Halls, visits: Iterable[Visit], member: str, *others: str) -> None:
    for visit in visits:
        not_members = tuple(dict.fromkeys((*visit.player.not_members, *others)))
        await _do(halls, visit, Identify(visit.number, member, not_members))


async def _do(halls: Halls, visit: Visit, command: Command) -> None:
    hall = await halls.open(visit.evening)
    async with hall.lock:
        await hall.become(applied(hall.evening, command))


def _known(roster: Roster, member: str) -> Entry:
    if member not in roster.members:
        raise Refusal("stale", "The club has no such member now. Look again.")
    return roster.members[member]
