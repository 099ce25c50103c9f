"""Beginning an evening, and applying a command to it once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bowers.club import commands, organising, people, scoring
from bowers.club.duplicate import duplicate_rules
from bowers.club.evening import Clash, CommandRefused, Evening, Forbidden, LogEntry, Settings

# Each person has his own share of the log, so that nobody can use up another's.
PLAYER_LINES, PLAYER_LINES_A_ROUND, MOST_PLAYER_LINES = 100, 60, 1000
ORGANISER_LINES = 30_000

_HANDLERS: dict[type, Callable[[Evening, Any, int | None, float], tuple[Evening, str]]] = {
    commands.Mark: scoring.mark,
    commands.Rewrite: scoring.rewrite,
    commands.ReportScore: scoring.report,
    commands.UseScreen: scoring.screen,
    commands.Correct: scoring.correct,
    commands.Opened: scoring.opened,
    commands.Played: scoring.played,
    commands.OffScreen: scoring.off_screen,
    commands.Arrive: people.arrive,
    commands.Attend: people.attend,
    commands.Rename: people.rename,
    commands.Partner: people.partner,
    commands.Identify: people.identify,
    commands.Stay: people.stay,
    commands.Exchange: people.exchange,
    commands.CallRound: organising.call,
    commands.Recall: organising.recall,
    commands.SetClock: organising.set_clock,
    commands.Adjust: organising.adjust,
    commands.Finish: organising.finish,
}


def begin(
    settings: Settings,
    names: Sequence[str] | commands.Arrive,
    *,
    seed: int = 0,
    at: float = 0,
    id: str = "begin",
) -> Evening:
    """An evening with its rounds planned, and none called.

    Among fixed pairs names come two by two, unless they are given as an `Arrive` with its `pairs`.
    """
    if settings.duplicate:
        settings = replace(settings, rules=duplicate_rules(settings.rules, settings.duplicate), screens=True)
    evening = Evening(organising.checked(replace(settings, rules=settings.rules.in_full())), seed, at)
    arrival = names if isinstance(names, commands.Arrive) else commands.Arrive(tuple(names))
    return apply(evening, arrival, id=id, at=at)


def apply(
    evening: Evening, command: commands.Command, *, id: str, at: float, by: int | None = None
) -> Evening:
    """The evening after a command from player `by`, or from the organiser. An `id` counts only once."""
    heard = [event.id for event in evening.log if event.by == by]
    if id in heard:
        return evening
    if (
        isinstance(command, commands.AtTable)
        and evening.table(command.round, command.table)[0] != command.four
    ):
        raise Clash(f"Table {command.table} of round {command.round} has other players now.")
    if by is not None:
        if not isinstance(command, commands.ByPlayers):
            raise Forbidden("Only the organiser can do that.")
        if not by or by not in command.four:
            raise Forbidden("You can keep the score only at your own table.")
        if len(heard) >= min(PLAYER_LINES + PLAYER_LINES_A_ROUND * len(evening.rounds), MOST_PLAYER_LINES):
            raise CommandRefused(
                "You have made too many changes. Ask someone else at your table, or the organiser."
            )
    elif len(heard) >= ORGANISER_LINES and not _always_heard(evening, command):
        raise CommandRefused("This evening's log is full. Finish it, and begin another.")
    changed, says = _HANDLERS[type(command)](evening, command, by, at)
    return replace(changed, log=(*evening.log, LogEntry(id, at, by, command.type, says)))


def _always_heard(evening: Evening, command: commands.Command) -> bool:
    return isinstance(command, commands.Played) or (command == commands.Finish() and not evening.over)
