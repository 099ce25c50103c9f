"""Carrying out a command at an evening, and what follows for the members and the tables on screen."""

from dataclasses import replace

from bowers.app.club import online_tables
from bowers.app.club.applying import applied, changed
from bowers.app.club.evening_session import EveningSession
from bowers.app.club.registry import EveningRegistry
from bowers.club import commands


async def execute(
    evenings: EveningRegistry,
    session: EveningSession,
    command: commands.Command,
    by: int | None,
    once: str,
    address: str,
) -> None:
    """Under the evening's lock."""
    rooms, before = evenings.rooms, session.evening
    present = {player.identity for player in before.players}
    match command:
        case commands.Arrive():
            history = await evenings.histories.of(session.stored.club)
            command = replace(command, members=history.members_named(command.names, present))
        case commands.UseScreen(on=False) if by is None:
            command = await online_tables.off_screen(session, rooms, command)
        case commands.Recall() if command.round == len(before.rounds):
            await online_tables.must_be_unplayed(session, rooms, command.round)

    after = await changed(evenings.workers, before, command, once, by)
    if after is before:
        return
    if isinstance(command, commands.Rename):
        # A slip that is corrected to another member's name makes him that member.
        roster = (await evenings.histories.of(session.stored.club)).roster
        if member := roster.known_as(command.name, present):
            after = applied(after, commands.Identify(command.player, member))
    await evenings.change(session, after, address)

    match command:
        case commands.Exchange():
            await online_tables.substitute(session, rooms, (command.one, command.other))
        case commands.Rename():
            await online_tables.rename(session, rooms, command.player)
