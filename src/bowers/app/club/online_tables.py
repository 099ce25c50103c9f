"""An evening's tables on screen: ordinary tables, which it opens and whose scores it collects."""

from collections.abc import Callable, Collection

from bowers.app.club.applying import applied
from bowers.app.club.evening_session import EveningSession
from bowers.app.protocol.messages import NewTable
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.settings import RoomSettings, Seat, hash_secret, nobody
from bowers.club.commands import OffScreen, Opened, Played, UseScreen
from bowers.club.duplicate import boards
from bowers.club.evening import Score, leaders
from bowers.club.pad import SEATS, Rules, lone_march, pad_for, sides_of
from bowers.club.seating import BOT, Four
from bowers.core.state import State, deals_of
from bowers.tricks.table import TrickTable

OPPONENT = "instinct"
"""The bot in a game that counts. It answers one position alike every time, and does not search."""


def table_for(rules: Rules, bots: str) -> RoomSettings:
    """A table whose game counts, with every seat still a bot's."""
    return RoomSettings(
        game=rules.game,
        preset=rules.preset or "",
        options=dict(rules.options),
        pace=NewTable.model_fields["pace"].default,
        clock=0,
        hints=False,
        host="",
        secret="",
        seats=(Seat(bot=bots),) * SEATS,
    )


async def enter(session: EveningSession, rooms: RoomRegistry, round: int, player: int, address: str) -> str:
    """The code of a player's table, with his seat in his phone's hands. The first to come has it dealt."""
    table = session.evening.round(round).seating.table_of(player)
    if table is None:
        raise Refusal("conflict", f"You have no table in round {round}.")
    (a, b, c, d), sheet = session.evening.table(round, table)
    if not sheet.on_screen:
        raise Refusal("conflict", "Your table is playing with real cards.")
    four, code = (a, b, c, d), sheet.room
    if code is None or not await rooms.services.store.has(code):
        if sheet.score:
            raise Refusal("conflict", "Your table's score is in already.")
        if session.evening.over:
            raise Refusal("conflict", "The evening is over.")
        code = await rooms.open(_plan(session, round, four), "", address)
        await session.save_and_publish(applied(session.evening, Opened(round, table, four, code)))
    async with rooms.visit(code, address) as room, room.lock:
        seat = four.index(player)
        if room.settings.seat_of(session.devices[player]) not in (None, seat):
            raise Refusal("conflict", "This phone already has another seat at that table.")
        await room.update_settings(
            _seated(room.settings, seat, session.devices[player], session.evening.name(player))
        )
        if room.status == "waiting":
            await room.start()
    return code


def _plan(session: EveningSession, round: int, four: Four) -> RoomSettings:
    evening = session.evening
    settings = table_for(evening.settings.rules, OPPONENT).replace(evening=session.stored.code)
    if evening.settings.duplicate:
        settings = settings.replace(duplicate=hash_secret(f"deals:{evening.seed}:{round}"))
    for seat, player in enumerate(four):
        if player != BOT:
            settings = _seated(settings, seat, session.devices.get(player), evening.name(player))
    return settings


def _seated(settings: RoomSettings, number: int, person: str | None, name: str) -> RoomSettings:
    seat, person = settings.seats[number], person or nobody(number)
    if (seat.holder, seat.name) == (person, name):
        return settings
    return settings.with_seat_changed(number, holder=person, name=name, key=None, resting=False)


async def free(session: EveningSession, rooms: RoomRegistry, player: int) -> None:
    """Take a player's seats from whichever device has them."""
    name = session.evening.name(player)
    await _reseat(session, rooms, player, lambda settings, seat: _seated(settings, seat, None, name))


async def rename(session: EveningSession, rooms: RoomRegistry, player: int) -> None:
    name = session.evening.name(player)
    await _reseat(
        session,
        rooms,
        player,
        lambda settings, seat: settings.with_seat_changed(seat, name=name),
    )


async def _reseat(
    session: EveningSession,
    rooms: RoomRegistry,
    player: int,
    change: Callable[[RoomSettings, int], RoomSettings],
) -> None:
    """At each of his tables where there may be cards still to be played."""
    rounds = session.evening.rounds
    for round in rounds:
        for four, sheet in zip(round.seating.tables, round.sheets, strict=True):
            live = player in four and (not sheet.score or round is rounds[-1])
            if live and sheet.room and await rooms.services.store.has(sheet.room):
                async with rooms.visit(sheet.room, "") as room, room.lock:
                    await room.update_settings(change(room.settings, four.index(player)))


async def substitute(session: EveningSession, rooms: RoomRegistry, players: Collection[int]) -> None:
    """These have just taken others' chairs in the present round, and their games go on."""
    round = session.evening.rounds[-1]
    for player in players:
        table = round.seating.table_of(player)
        if table and (code := round.sheets[table - 1].room) and await rooms.services.store.has(code):
            number = round.seating.tables[table - 1].index(player)
            async with rooms.visit(code, "") as room, room.lock:
                settings = _seated(
                    room.settings, number, session.devices.get(player), session.evening.name(player)
                )
                deal = room.state.deal if room.state else 0
                await room.update_settings(
                    settings.with_seat_changed(number, since=deal, took_over=room.version)
                )


async def off_screen(
    session: EveningSession, rooms: RoomRegistry, command: UseScreen
) -> UseScreen | OffScreen:
    """The command by which a table goes over to real cards, with whatever it has played."""
    state = await _state(rooms, session.evening.table(command.round, command.table)[1].room)
    if state is None:
        return command
    entries = pad_for(session.evening.settings.rules).entries(state)
    return OffScreen(command.round, command.table, command.four, entries)


async def must_be_unplayed(session: EveningSession, rooms: RoomRegistry, round: int) -> None:
    for table, sheet in enumerate(session.evening.round(round).sheets, 1):
        if (state := await _state(rooms, sheet.room)) and boards(state):
            raise Refusal("conflict", f"Table {table} has played a deal on phones, so the round stands.")


async def collect_scores(session: EveningSession, rooms: RoomRegistry) -> None:
    """Enter the score of each game that has ended. It is safe at any time, as after a crash."""
    waiting = {
        sheet.room: (round, table)
        for round, played in enumerate(session.evening.rounds, 1)
        for table, sheet in enumerate(played.sheets, 1)
        if sheet.room and not sheet.score and sheet.boards is None
    }
    for code in await session.store.games_over(waiting):
        await _store_score(session, rooms, *waiting[code])


async def stop(session: EveningSession, rooms: RoomRegistry, round: int) -> None:
    """Time is up: each table on screen scores the deals that it has finished."""
    for table, sheet in enumerate(session.evening.round(round).sheets, 1):
        if not sheet.score and sheet.boards is None and (sheet.room or session.evening.settings.duplicate):
            await _store_score(session, rooms, round, table)


async def _store_score(session: EveningSession, rooms: RoomRegistry, round: int, table: int) -> None:
    (a, b, c, d), sheet = session.evening.table(round, table)
    state = await _state(rooms, sheet.room)
    score, played = (_score(state), boards(state)) if state else (Score((0, 0)), ())
    # Once only: a score that the organiser has taken out stays out.
    once = f"played {round} {table} {sheet.room}"
    command = Played(round, table, (a, b, c, d), score, played)
    await session.save_and_publish(applied(session.evening, command, once))


async def _state(rooms: RoomRegistry, code: str | None) -> State | None:
    if code is None or not await rooms.services.store.has(code):
        return None
    async with rooms.visit(code, "") as room:
        return await room.whole_game()


def _score(state: State) -> Score:
    tables = [deal.table for deal in deals_of(state)]
    makers = [table.maker for table in tables if isinstance(table, TrickTable) and lone_march(table)]
    a, b, c, d = map(makers.count, range(SEATS))
    points = state.scores[0], state.scores[1]
    return Score(points, (a, b, c, d), sides_of(state.winners) or leaders(*points))
