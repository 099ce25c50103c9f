"""The commands that change one table's sheet. Each returns the evening, and a sentence for the log."""

from dataclasses import replace

from bowers.club.commands import (
    AtTable,
    Correct,
    Mark,
    OffScreen,
    Opened,
    Played,
    ReportScore,
    Rewrite,
    UseScreen,
)
from bowers.club.evening import Clash, CommandRefused, Evening, Report, Score, Sheet, leaders
from bowers.club.organising import require_ending
from bowers.club.pad import PadEntry, PadLine, pad_for
from bowers.club.seating import BOT
from bowers.club.winners import with_winners
from bowers.core.words import counted, listing

MOST_DEALS = 100
MOST_POINTS = 99_999


def mark(evening: Evening, command: Mark, by: int | None, at: float) -> tuple[Evening, str]:
    sheet, deal, entry = _sheet(evening, command), command.deal, command.entry
    _require_cards(sheet)
    _require_room(deal)
    lines, pad = sheet.lines, pad_for(evening.settings.rules)
    if command.after not in (None, _entries(lines[: deal - 1])):
        raise Clash(f"The deals before deal {deal} are different on another phone.")
    there = lines[deal - 1].entry if deal <= len(lines) else None
    if there == entry:
        return _put(evening, command, sheet, f"deal {deal} was entered again, alike.")
    if there is not None:
        _require_unsettled(sheet, by)
    if there != command.was:
        raise Clash(f"Deal {deal} was entered differently on another phone.")
    if entry is None:
        if deal < len(lines):
            raise Clash(f"Deal {deal} is no longer the last.")
        return _put(evening, command, replace(sheet, lines=lines[:-1]), f"deal {deal} was rubbed out.")
    if deal > len(lines) + 1:
        raise Clash(f"Deal {deal - 1} was rubbed out on another phone.")
    if there is None and (verdict := pad.verdict(lines)).winners:
        raise CommandRefused(f"The game was over after deal {verdict.deals}.")
    line = pad.line(entry)
    sheet = replace(sheet, lines=(*lines[: deal - 1], line, *lines[deal:]))
    return _put(evening, command, sheet, f"deal {deal} scored {Score(line.points)}.")


def rewrite(evening: Evening, command: Rewrite, by: int | None, at: float) -> tuple[Evening, str]:
    sheet, pad = _sheet(evening, command), pad_for(evening.settings.rules)
    _require_cards(sheet)
    _require_unsettled(sheet, by)
    _require_room(max(len(command.entries), 1))
    if _entries(sheet.lines) not in (command.was, command.entries):
        raise Clash("The table's pad has changed again.")
    lines = tuple(map(pad.line, command.entries))
    old, new = (Score(pad.verdict(each).totals) for each in (sheet.lines, lines))
    says = f"the pad, at {old}, was replaced by one phone's, at {new} after {counted(len(lines), 'deal')}."
    return _put(evening, command, replace(sheet, lines=lines), says)


def report(evening: Evening, command: ReportScore, by: int | None, at: float) -> tuple[Evening, str]:
    if by is None:
        raise CommandRefused("The organiser's word is final, so it is sent as a correction.")
    sheet, side = _sheet(evening, command), command.four.index(by) % 2
    if sheet.score is None:
        _require_cards(sheet)
    score = _checked(evening, command, command.score)
    other, told = sheet.claims[1 - side], _told(evening, command, score)
    agreed = sheet.score is None and other is not None and score.agrees(other.score)
    if agreed and not evening.over:
        settled = replace(sheet, score=score, claims=(None, None))
        return _put(evening, command, settled, f"{told} was confirmed.")
    if score.agrees(sheet.score):
        claim, says = None, f"{told} was reported again."
    elif agreed:
        claim, says = Report(by, score), f"{told} was confirmed after the end, and waits for the organiser."
    else:
        claim, says = Report(by, score), f"{told} was reported{', in dispute' * bool(other or sheet.score)}."
    return _put(evening, command, replace(sheet, claims=(other, claim) if side else (claim, other)), says)


def correct(evening: Evening, command: Correct, by: int | None, at: float) -> tuple[Evening, str]:
    if evening.settings.duplicate:
        raise CommandRefused("In duplicate the scores come from the deals as they were played.")
    sheet, score = _sheet(evening, command), command.score and _checked(evening, command, command.score)
    old = sheet.score
    if not (_describes(command.was, old) or _describes(score, old)):
        raise Clash(f"That score has just been {f'settled at {old}' if old else 'taken out'}. Look again.")
    if score is None:
        says = f"the score{f' of {old}' * bool(old)} was taken out."
    elif old is None or old.agrees(score):
        says = f"{_told(evening, command, score)} was entered."
    else:
        says = f"{_told(evening, command, old)} was corrected to {score}{_notes(evening, command, score)}."
    return _put(evening, command, replace(sheet, score=score, claims=(None, None), held=None), says)


def screen(evening: Evening, command: UseScreen, by: int | None, at: float) -> tuple[Evening, str]:
    sheet = _sheet(evening, command)
    if command.on != sheet.on_screen:
        if evening.over:
            raise CommandRefused("The evening is over.")
        if sheet.score or (command.on and sheet.begun):
            raise CommandRefused("This table has begun to score, so it goes on as it is.")
        if command.on:
            require_ending(evening.settings)
        elif evening.settings.duplicate:
            raise CommandRefused("Duplicate is played only on screen.")
        elif BOT in command.four:
            raise CommandRefused("Bots can play only on screen.")
        elif by is not None:
            # Or the side that is losing could walk away from the game.
            raise CommandRefused("Only the organiser can take a table off the screen.")
        sheet = replace(sheet, on_screen=command.on, room=None)
    return _put(evening, command, sheet, f"play is {'on screen' if command.on else 'with real cards'}.")


def off_screen(evening: Evening, command: OffScreen, by: int | None, at: float) -> tuple[Evening, str]:
    evening, _ = screen(evening, UseScreen(command.round, command.table, command.four, on=False), by, at)
    lines = tuple(map(pad_for(evening.settings.rules).line, command.entries))
    says = f"play is with real cards, after {counted(len(lines), 'deal')} on screen."
    return _put(evening, command, replace(_sheet(evening, command), lines=lines), says)


def opened(evening: Evening, command: Opened, by: int | None, at: float) -> tuple[Evening, str]:
    sheet = replace(_sheet(evening, command), room=command.room)
    return _put(evening, command, sheet, "the table was opened on screen.")


def played(evening: Evening, command: Played, by: int | None, at: float) -> tuple[Evening, str]:
    sheet = _sheet(evening, command)
    if evening.settings.duplicate:
        sheet = replace(sheet, boards=command.boards, held=command.score)
        evening, says = _put(evening, command, sheet, f"{counted(len(command.boards), 'deal')} played.")
        if (round := evening.round(command.round)).compared:
            sheets = tuple(replace(each, score=each.held, held=None) for each in round.sheets)
            evening = evening.with_round(command.round, replace(round, sheets=sheets))
        return evening, says
    says = f"{_told(evening, command, command.score)} on screen"
    if sheet.score:
        return _put(evening, command, sheet, f"{says}, but the score entered stands.")
    if evening.over:
        held = replace(sheet, held=command.score)
        return _put(evening, command, held, f"{says} came after the end, and waits for the organiser.")
    return _put(evening, command, replace(sheet, score=command.score), f"{says}.")


def _sheet(evening: Evening, place: AtTable) -> Sheet:
    return evening.table(place.round, place.table)[1]


def _put(evening: Evening, place: AtTable, sheet: Sheet, says: str) -> tuple[Evening, str]:
    return evening.with_sheet(
        place.round, place.table, sheet
    ), f"Round {place.round}, table {place.table}: {says}"


def _require_cards(sheet: Sheet) -> None:
    if sheet.on_screen:
        raise CommandRefused("This table plays on screen, and scores itself.")


def _require_unsettled(sheet: Sheet, by: int | None) -> None:
    """The pad behind an agreed score is the record of it."""
    if sheet.score and by is not None:
        raise Clash("The table's score is in, so its pad stands.")


def _require_room(deal: int) -> None:
    if not 1 <= deal <= MOST_DEALS:
        raise CommandRefused(f"A pad holds deals 1 to {MOST_DEALS}.")


def _entries(lines: tuple[PadLine, ...]) -> tuple[PadEntry, ...]:
    return tuple(line.entry for line in lines)


def _describes(given: Score | None, score: Score | None) -> bool:
    """Whether the sender means this score, though he may not have said who won."""
    if given is None or score is None:
        return given is score
    return score.agrees(replace(given, winners=given.winners or score.won))


def _checked(evening: Evening, place: AtTable, score: Score) -> Score:
    if max(map(abs, score.points)) > MOST_POINTS:
        raise CommandRefused(f"A score cannot be over {MOST_POINTS:,}.")
    if min(score.lones) < 0 or sum(score.lones) > MOST_DEALS:
        raise CommandRefused(f"A table can have from 0 to {MOST_DEALS} lone hands.")
    pad, ahead = pad_for(evening.settings.rules), leaders(*score.points)
    if not pad.goal.hides_winner(score.points):
        if score.won != ahead:
            raise CommandRefused(f"At {score} the winners are the side with more points, if either has.")
        return replace(score, winners=())
    score = with_winners(score, _sheet(evening, place).lines, pad)
    if score.winners not in ((0,), (1,), ahead):
        raise CommandRefused(f"Both sides have reached {pad.goal.target}, so say which of them won.")
    return score


def _told(evening: Evening, place: AtTable, score: Score) -> str:
    return f"{score} for {evening.side(place.four, 0)}{_notes(evening, place, score)}"


def _notes(evening: Evening, place: AtTable, score: Score) -> str:
    made = zip(place.four, score.lones, strict=True)
    notes = [f"{counted(count, 'lone hand')} by {evening.name(player)}" for player, count in made if count]
    if score.won != leaders(*score.points):
        notes.append(f"won by {evening.side(place.four, score.won[0])}")
    return f" ({listing(notes)})" if notes else ""
