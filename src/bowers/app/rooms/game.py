"""The game at a table, as the engine plays it. Nothing here decides what is legal."""

import tomllib
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple, cast

import tomli_w

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Shortcuts
from bowers.app.rooms import fairness
from bowers.app.rooms.settings import MoveBatch, RoomSettings
from bowers.bots.book import eureka
from bowers.core.errors import BowersError, IllegalMove
from bowers.core.events import STOCK
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.core.words import quoted
from bowers.games import new
from bowers.records import dumps, loads

_SAMPLES = 40
_PUBLIC_KEYS = ("format", "game", "players", "preset", "names", "scores", "first_deal", "misdeals", "options")


def begin(settings: RoomSettings) -> tuple[State, str]:
    """The first state, and its record, which spells out every option so that no default is relied on."""
    seed = settings.duplicate or fairness.seed(settings.secret, settings.entropy)
    if settings.origin:
        # The origin holds one deal's cards, and the later deals come from this table's own seed.
        record = tomli_w.dumps({**tomllib.loads(settings.origin), "seed": seed, "names": settings.names})
        return loads(record), record
    state = new(
        settings.game, len(settings.seats), settings.preset, seed, names=settings.names, **settings.options
    )
    return state, dumps(state)


def replay(opening: str, steps: Iterable[MoveBatch]) -> State:
    state = loads(opening)
    for step in steps:
        state = after(state, step.moves)
    return state


def after(state: State, moves: Iterable[str]) -> State:
    for move in moves:
        state = state.play(move)
    return state


def named(state: State, settings: RoomSettings) -> State:
    """The opening has the names of the first deal, and a person may since have taken a bot's seat."""
    return state.replace(names=settings.names) if any(seat.since for seat in settings.seats) else state


def is_endless(state: State, most_deals: int) -> bool:
    return state.deal > most_deals and not state.over and has_record(state)


def ending_after(opening: str, deals: int) -> str:
    """The same opening, of a game that ends by its own rules after so many deals."""
    record = tomllib.loads(opening)
    return tomli_w.dumps({**record, "options": {**record["options"], "deals": deals}})


def play(state: State, moves: list[str]) -> tuple[State, tuple[str, ...]]:
    """The state after all the moves of the seat in turn, and the moves as records spell them."""
    view = state.view(state.turn)
    try:
        # Refusing ["bid 6S", "discard AS"] by the real cards would tell what the widow holds, for free.
        # So several moves must first be good on sampled cards, however those lie.
        for _ in range(_SAMPLES if len(moves) > 1 else 0):
            run = _run(view.sample(), moves)
            moves = list(run.played)
            if not run.blind:
                break
        run = _run(state, moves)
    except BowersError as error:
        raise Refusal("illegal", str(error)) from None
    return run.state, run.played


class _Run(NamedTuple):
    state: State
    played: tuple[str, ...]
    blind: bool
    """Something came to light between two of the moves."""


def _run(state: State, moves: list[str]) -> _Run:
    first = state.view(state.turn)
    played, blind, read = [], False, first.public_log.length
    for text in moves:
        view = state.view(first.seat)
        events = islice(reversed(view.public_log), max(0, view.public_log.length - read))
        blind |= any(event.seat != view.seat or (event.cards and event.source == STOCK) for event in events)
        # With no hand to play from, as in Eureka, all that follows a draw depends on it.
        if view.legal and (view.deal != first.deal or (blind and not first.held)):
            raise IllegalMove(f"{quoted(text)} depends on what you have yet to see, so send it afterwards.")
        move, read = view.read(text), view.public_log.length
        state = state.play(move)
        played.append(str(move))
    return _Run(state, tuple(played), blind)


def shortcuts(view: View) -> Shortcuts | None:
    return cast(Shortcuts, eureka.shortcuts(view)) if view.kind is Kind.TILES and view.legal else None


def has_record(state: State) -> bool:
    return state.closing_view(None) is not None


def record(state: State, settings: RoomSettings, notes: dict[str, Any]) -> str:
    """All of a finished game, with its proof. Of one in play, the finished deals and no seed."""
    if state.over:
        proof = fairness.proof(settings.secret, settings.entropy) if settings.provable else {}
        return dumps(state.replace(notes=proof | notes))
    whole = tomllib.loads(dumps(state))
    public = {key: whole[key] for key in _PUBLIC_KEYS if key in whole}
    public |= {"notes": notes} if notes else {}
    return tomli_w.dumps({**public, "deal": whole["deal"][:-1]})


def standing(state: State | None) -> dict[str, Any]:
    """Enough to list a game without replaying it. It is stored, so its keys are fixed."""
    return {
        "status": "waiting" if state is None else "over" if state.over else "playing",
        "scores": state.scores if state else [],
        "turn": state.turn if state else None,
        "winners": state.winners if state else [],
        "record": state is not None and has_record(state),
    }
