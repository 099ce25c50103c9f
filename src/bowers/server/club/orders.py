"""Carrying out a command at an evening, and what follows for the members and the tables on screen."""

from dataclasses import replace

from bowers.club import commands
from bowers.server.club import screens
from bowers.server.club.hall import Hall
from bowers.server.club.halls import Halls
from bowers.server.club.planning import applied, changed


async def carry_out(
    halls: Halls, hall: Hall, command: commands.Command, by: int | None, once: str, address: str
) -> None:
    """Under the hall's lock."""
    parlor, before = halls.parlor, hall.evening
    present = {player.identity for player in before.players}
    match command:
        case commands.Arrive():
            history = await halls.histories.of(hall.kept.club)
            command = replace(command, members=history.members_named(command.names, present))
        case commands.UseScreen(on=False) if by is None:
            command = await screens.off_screen(hall, parlor, command)
        case commands.Recall() if command.round == len(before.rounds):
            await screens.must_be_unplayed(hall, parlor, command.round)

    after = await changed(halls.workers, before, command, once, by)
    if after is before:
        return
    if isinstance(command, commands.Rename):
        # A slip that is corrected to another member's name makes him that member.
        roster = (await halls.histories.of(hall.kept.club)).roster
        if member := roster.known_as(command.name, present):
            after = applied(after, commands.Identify(command.player, member))
    await halls.change(hall, after, address)

    match command:
        case commands.Exchange():
            await screens.substitute(hall, parlor, (command.one, command.other))
        case commands.Rename():
            await screens.rename(hall, parlor, command.player)
