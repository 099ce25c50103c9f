"""The organiser's commands for the rounds. Each returns the evening, and a sentence for the log."""

from dataclasses import replace
from random import Random

from bowers.club.commands import Adjust, CallRound, Finish, Recall, SetClock
from bowers.club.evening import Clash, CommandRefused, Evening, Round, Settings, Sheet
from bowers.club.names import read_name
from bowers.club.partnerships import sat_down
from bowers.club.progression import progress
from bowers.club.redraw import filled, redrawn
from bowers.club.seating import BOT, Seating
from bowers.core.errors import BadOptions
from bowers.core.words import counted, quoted

MOST_ROUNDS = 40
MOST_MINUTES = 240


def checked(settings: Settings) -> Settings:
    if not 1 <= settings.rounds <= MOST_ROUNDS:
        raise BadOptions(f"An evening has 1 to {MOST_ROUNDS} rounds, not {quoted(settings.rounds)}.")
    if not 0 <= settings.minutes <= MOST_MINUTES:
        raise BadOptions(f"A round's clock runs for up to {MOST_MINUTES} minutes.")
    if settings.screens or settings.leftover == "bots":
        require_ending(settings)
    return replace(settings, title=read_name(settings.title))


def require_ending(settings: Settings) -> None:
    if not (settings.rules.options.get("target") or settings.rules.options.get("deals")):
        raise BadOptions("A game on screen has to end: give it points to win, or a number of deals.")


def call(evening: Evening, command: CallRound, by: int | None, at: float) -> tuple[Evening, str]:
    number, settings = command.round, evening.settings
    if 1 <= number <= len(evening.rounds):
        return evening, f"Round {number} was called again."
    if number != len(evening.rounds) + 1:
        raise Clash(f"Round {len(evening.rounds) + 1} comes next.")
    if evening.over or number > settings.rounds:
        raise CommandRefused("The evening has no more rounds. Add one first.")
    _require_compared(evening)
    seating = evening.plan[0] if evening.plan else _progressed(evening)
    if not seating.tables:
        raise CommandRefused("It takes four people to fill a table.")
    if settings.duplicate and len(seating.tables) < 2:
        raise CommandRefused(
            "Duplicate takes two tables. Wait for more people, or let those left over play with bots."
        )
    sheets = tuple(Sheet(on_screen=settings.screens or BOT in four) for four in seating.tables)
    round = Round(seating, sheets, at + 60 * settings.minutes if settings.minutes else None)
    called = replace(evening, rounds=(*evening.rounds, round), plan=evening.plan[1:])
    return sat_down(called, seating.present), f"Round {number} was called."


def recall(evening: Evening, command: Recall, by: int | None, at: float) -> tuple[Evening, str]:
    round = present_round(evening, command.round)
    begun = [table for table, sheet in enumerate(round.sheets, 1) if sheet.begun]
    if begun:
        raise CommandRefused(
            f"Table {begun[0]} has begun to score, so the round stands. People can still change places."
        )
    if evening.settings.duplicate and any(sheet.room or sheet.boards is not None for sheet in round.sheets):
        raise CommandRefused("The deals of this round have been seen, so it stands.")
    back = replace(evening, rounds=evening.rounds[:-1])
    return redrawn(evening, back), f"Round {command.round} was taken back."


def set_clock(evening: Evening, command: SetClock, by: int | None, at: float) -> tuple[Evening, str]:
    round, seconds = present_round(evening, command.round), command.seconds
    if seconds is not None and not 0 <= seconds <= 60 * MOST_MINUTES:
        raise CommandRefused(f"A round's clock runs for up to {MOST_MINUTES} minutes.")
    says = "taken away" if seconds is None else f"set to {seconds // 60}:{seconds % 60:02}"
    round = replace(round, ends=None if seconds is None else at + seconds)
    return evening.with_round(command.round, round), f"Round {command.round}: the clock was {says}."


def adjust(evening: Evening, command: Adjust, by: int | None, at: float) -> tuple[Evening, str]:
    old = evening.settings
    if command.rounds < len(evening.rounds):
        raise CommandRefused(
            f"{counted(len(evening.rounds), 'round')} cannot be made fewer: they have been called."
        )
    new = checked(
        replace(
            old,
            title=command.title,
            rounds=command.rounds,
            minutes=command.minutes,
            leftover=command.leftover,
        )
    )
    evening = redrawn(evening, replace(evening, settings=new))
    clock = f"of {counted(new.minutes, 'minute')}" if new.minutes else "with no clock"
    leftover = "play with bots" if new.leftover == "bots" else "sit out"
    return evening, f"{new.title} has {counted(new.rounds, 'round')} {clock}, and those left over {leftover}."


def finish(evening: Evening, command: Finish, by: int | None, at: float) -> tuple[Evening, str]:
    _require_compared(evening)
    if command.over:
        return replace(evening, over=True), "The evening ended."
    rounds = tuple(replace(each, sheets=tuple(map(_reopened, each.sheets))) for each in evening.rounds)
    return replace(evening, over=False, rounds=rounds), "The evening went on."


def _reopened(sheet: Sheet) -> Sheet:
    """What came in after the end now counts."""
    ours, theirs = sheet.claims
    late = ours.score if ours and theirs and ours.score.agrees(theirs.score) else sheet.held
    return replace(sheet, score=late, claims=(None, None), held=None) if late and not sheet.score else sheet


def _require_compared(evening: Evening) -> None:
    if evening.settings.duplicate and evening.rounds and not evening.rounds[-1].compared:
        raise CommandRefused(
            f"Some tables are still playing round {len(evening.rounds)}. Wait, or stop them first."
        )


def present_round(evening: Evening, number: int) -> Round:
    if number != len(evening.rounds):
        raise Clash(f"Round {quoted(number)} is not the one being played.")
    return evening.round(number)


def _progressed(evening: Evening) -> Seating:
    last, lot, winners = evening.rounds[-1], Random(f"{evening.seed}:{len(evening.rounds)}"), []
    for table, result in enumerate(last.results, 1):
        if result is None:
            raise CommandRefused(f"The winners move up, so table {table}'s score is needed first.")
        winners.append(lot.randrange(2) if len(result.winners) > 1 else result.winners[0])
    return filled(evening, progress(evening.here, evening.seatings, winners, evening.fixed), evening.seatings)
