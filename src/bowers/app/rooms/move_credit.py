"""What a game's moves alone do not say: which were made for a person, and which were taken back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bowers.app.protocol.table import ProxyMove
from bowers.app.rooms import game
from bowers.app.rooms.settings import MoveBatch, RoomSettings, TakenBack
from bowers.bots.temperament import parted
from bowers.core.state import State
from bowers.core.view import LOG_IN_JSON
from bowers.records import loads, proxies

_MOVES_SHOWN = 10


class Proxy(NamedTuple):
    """A step that was made for a person: by his clock or stand-in, a claim, or the bot whose seat he took."""

    deal: int
    event: int
    """Where it begins in the deal's log."""
    step: MoveBatch


def proxy(before: State, step: MoveBatch) -> list[Proxy]:
    # In a game of one deal, a person may yet take a bot's seat in the middle of it.
    if step.agent == "player" or (step.agent == "bot" and "deals" in before.options):
        return []
    return [Proxy(before.deal, before.view(None).public_log.length, step)]


def replay(opening: str, steps: Iterable[MoveBatch]) -> tuple[State, list[Proxy]]:
    state, made = loads(opening), []
    for step in steps:
        made += proxy(state, step)
        state = game.after(state, step.moves)
    return state, made


def for_people(made: Iterable[Proxy], settings: RoomSettings) -> list[Proxy]:
    """A bot's moves are its own for as long as it keeps its seat."""
    return [each for each in made if each.step.agent != "bot" or settings.seats[each.step.seat].since]


def proxies_since(made: Sequence[Proxy], settings: RoomSettings, deal: int) -> list[ProxyMove]:
    """Of the latest only, as a view's log is."""
    return [
        {"deal": each.deal, "n": each.event, "seat": each.step.seat, "agent": each.step.agent}
        for each in for_people(made[-LOG_IN_JSON:], settings)
        if each.deal >= deal
    ]


def with_undo(settings: RoomSettings, before: State, after: State, step: MoveBatch) -> RoomSettings:
    """Notes that `step`, and all since, was taken back."""
    by_deal = {each.deal: each for each in settings.taken_back}
    noted = by_deal.get(after.deal, TakenBack(deal=after.deal))
    by_deal[after.deal] = noted.replace(
        times=noted.times + 1,
        moves=(*noted.moves, *step.moves)[:_MOVES_SHOWN],
        finished=noted.finished or before.deal > after.deal,
    )
    return settings.replace(taken_back=tuple(by_deal[deal] for deal in sorted(by_deal)))


def _made_by(state: State, settings: RoomSettings, steps: Sequence[MoveBatch]) -> dict[int, proxies.Proxy]:
    """Of the finished deals, which are all that a record shows."""
    turns = list(proxies.turns(state))
    step_of = [step for step in steps for _ in step.moves]
    # Where a table goes on from a record, its opening says whose the earlier moves were.
    found = proxies.made_by(state)
    for index, step in enumerate(step_of, len(turns) - len(step_of)):
        seat = settings.seats[turns[index].seat]
        # A bot has a stand-in too, while it is being compiled.
        for_its_bot = step.agent == "stand_in" and turns[index].deal < seat.since and not seat.took_over
        if step.agent == "bot" or for_its_bot:
            if seat.since:
                found[index] = "bot"
        elif step.version <= seat.took_over or turns[index].deal < seat.since:
            found[index] = "predecessor"
        elif step.agent != "player":
            found[index] = step.agent
    return {index: made for index, made in found.items() if state.over or turns[index].deal < state.deal}


def record(state: State, settings: RoomSettings, version: int, steps: Sequence[MoveBatch]) -> str:
    """The table's record, with all this in its notes."""
    noted = proxies.as_notes(_made_by(state, settings, steps))
    if joined := [{"seat": n, "deal": seat.since} for n, seat in enumerate(settings.seats) if seat.since]:
        noted["joined"] = joined
    if programs := [n for n, seat in enumerate(settings.seats) if seat.program]:
        noted["programs"] = programs
    leaning = [(n, seat) for n, seat in enumerate(settings.seats) if parted(seat.bot).temperament]
    if bots := [{"seat": n, "bot": seat.bot} for n, seat in leaning if seat.since or not seat.holder]:
        noted["temperaments"] = bots
    # Every undo skips versions, which shows even in a game stored before the details were recorded.
    if state.over and version > len(steps) + 1:
        noted["taken_back"] = [each.model_dump(mode="json") for each in settings.taken_back]
    return game.record(state, settings, noted)
