"""Merging and parting a club's members. Each evening says who its players are, so each is changed in turn.

A change that stops halfway loses nothing, and can be asked for again.
"""

from collections.abc import Iterable, Iterator

from bowers.app.club.applying import applied
from bowers.app.club.history import new_member
from bowers.app.club.registry import EveningRegistry
from bowers.app.protocol.club import Merge, Part, TellApart
from bowers.app.protocol.refusal import Refusal
from bowers.club.commands import Command, Identify, Rename
from bowers.club.roster import Membership, Roster, Visit
from bowers.core.words import counted

Changes = Iterator[tuple[Visit, Command]]


async def change(
    evenings: EveningRegistry, roster: Roster, requested: Merge | Part | TellApart, address: str
) -> None:
    for visit, command in _changes(roster, requested):
        session = await evenings.open(visit.evening)
        async with session.lock, session.exclusive():
            await evenings.change(session, applied(session.evening, command), address)


def _changes(roster: Roster, requested: Merge | Part | TellApart) -> Changes:
    member = _known(roster, requested.member)
    match requested:
        case Merge():
            yield from _merged(member, _known(roster, requested.into))
        case Part():
            visits = [visit for visit in member.visits if visit.evening in requested.evenings]
            if not 0 < len(visits) < len(member.visits):
                raise Refusal("conflict", f"Choose some of {member.name}'s evenings, but not all.")
            yield from _identified(visits, new_member(), member.id)
        case TellApart():
            yield from _identified(member.visits[:1], member.id, _known(roster, requested.other).id)


def _merged(member: Membership, into: Membership) -> Changes:
    if together := member.evenings & into.evenings:
        evenings = counted(len(together), "evening")
        raise Refusal(
            "conflict", f"{member.name} and {into.name} both played at {evenings}, so they are two."
        )
    # A member goes by his latest name.
    if member.missed < into.missed and member.name != into.name:
        yield member.visits[0], Rename(member.visits[0].number, into.name)
    fewer, more = sorted((member, into), key=lambda each: len(each.visits))
    yield from _identified(fewer.visits, more.id)


def _identified(visits: Iterable[Visit], member: str, *others: str) -> Changes:
    for visit in visits:
        not_members = tuple(dict.fromkeys((*visit.player.not_members, *others)))
        yield visit, Identify(visit.number, member, not_members)


def _known(roster: Roster, member: str) -> Membership:
    if member not in roster.members:
        raise Refusal("stale", "The club has no such member now. Look again.")
    return roster.members[member]
