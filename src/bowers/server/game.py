"""The game at a table, as the engine plays it. Nothing here decides what is legal."""

import tomllib
from collections.abc import Iterable
from typing import Any

import tomli_w

import bowers
from bowers import BowersError, State, View
from bowers.bots.book import eureka
from bowers.server import fairness
from bowers.server.arrangement import Arrangement, Step
from bowers.server.refusal import Refusal

_PUBLIC_KEYS = ("format", "game", "players", "preset", "names", "scores", "first_deal", "options")


def begin(table: Arrangement) -> tuple[State, str]:
    """The first state, and its record, which spells out every option so that no default is relied on."""
    seed = fairness.seed(table.secret, table.entropy)
    if table.origin:
        # The origin holds one deal's cards, and the later deals come from this table's own seed.
        record = tomli_w.dumps({**tomllib.loads(table.origin), "seed": seed, "names": table.names})
        return bowers.loads(record), record
    state = bowers.new(table.game, len(table.seats), table.preset, seed, names=table.names, **table.options)
    return state, bowers.dumps(state)


def replay(opening: str, steps: Iterable[Step]) -> State:
    state = bowers.loads(opening)
    for step in steps:
        for move in step.moves:
            state = state.play(move)
    return state


def play(state: State, moves: list[str]) -> tuple[State, tuple[str, ...]]:
    """The state after the moves of the seat in turn, and the moves as records spell them."""
    seat = state.turn
    if len(moves) > 1:
        # Refusing ["bid 6S", "discard AS"] by the real cards would tell what the widow holds, for free.
        # So several moves are tried on imagined cards first, and whatever is played on the real ones stands.
        _, _, refusal = _play_while_legal(state.view(seat).sample(), moves)
        if refusal:
            raise refusal
    after, played, refusal = _play_while_legal(state, moves)
    if refusal and not played:
        raise refusal
    return after, played


def _play_while_legal(state: State, moves: list[str]) -> tuple[State, tuple[str, ...], Refusal | None]:
    seat, played = state.turn, []
    try:
        for text in moves:
            move = state.view(seat).read(text)
            state = state.play(move)
            played.append(str(move))
    except BowersError as error:
        return state, tuple(played), Refusal("illegal", str(error))
    return state, tuple(played), None


def shortcuts(view: View) -> dict[str, Any] | None:
    return dict(eureka.shortcuts(view)) if view.game == "eureka" and view.legal else None


def has_record(state: State) -> bool:
    return state.closing_view(None) is not None


def record(state: State, table: Arrangement) -> str:
    """All of a finished game, with its proof. Of one in play, the finished deals and no seed."""
    if state.over:
        proof = {} if table.origin else fairness.proof(table.secret, table.entropy)
        return bowers.dumps(state.replace(notes=proof))
    whole = tomllib.loads(bowers.dumps(state))
    public = {key: whole[key] for key in _PUBLIC_KEYS if key in whole}
    return tomli_w.dumps({**public, "deal": whole["deal"][:-1]})
