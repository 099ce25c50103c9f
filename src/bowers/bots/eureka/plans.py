"""Ways to play on to the draw or the end of the turn, and the choice among them."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowers.bots.book import eureka as book
from bowers.bots.eureka.board import finished, in_a_row, outline, packed, spelt
from bowers.bots.eureka.rollout_policy import WEIGHTS
from bowers.bots.eureka.search import new_workspaces, play_out, suggest
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.games.eureka.moves import numbers_in
from bowers.games.eureka.table import Eureka

_TRIES, _MOST_NOISE = 48, 900
EFFORT = 120_000_000
"""How many slots the playouts for one decision may look at: twice what an ordinary sentence needs."""


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    board: np.void
    """The table once the moves are made."""


def plans_for(board: np.void, rng: Random) -> list[Plan]:
    """Plans that end differently, each by its shortest way: the habitual one, then ever bolder ones."""
    boards, workspaces = in_a_row([board] * _TRIES), new_workspaces(np.tile(WEIGHTS, (_TRIES, 1)))
    workspaces["noise"] = np.linspace(0, _MOST_NOISE, _TRIES)
    workspaces["rng"]["seed"] = [rng.getrandbits(62) for _ in workspaces]
    suggest(boards, workspaces)
    shortest: dict[bytes, int] = {}
    taken, steps = workspaces["taken"], workspaces["steps"]
    for number, key in enumerate(map(outline, boards)):
        if taken[number] < taken[shortest.setdefault(key, number)]:
            shortest[key] = number
    seat = int(board["turn"])
    return [
        Plan(tuple(spelt(code, seat) for code in steps[n, : taken[n]].tolist()), boards[n])
        for n in shortest.values()
    ]


def plan_after(state: State, move: Move, rng: Random) -> Plan:
    """A move and a sound way on from it: a win if there is one, and otherwise by habit."""
    if move.verb in ("draw", "done"):
        board = board_of(state)
        board["naming"] = sum(numbers_in(move))
        return Plan((move,), board)
    state = state.play(move)
    while (view := state.view(state.turn)).phase == "start":
        state = state.play(book.decide(view).move)
    plans = plans_for(board_of(state), rng)
    onward = min(
        (plan for plan in plans if finished(plan.board)), key=lambda plan: len(plan.moves), default=plans[0]
    )
    # After a start, the way on is another player's.
    return Plan((move,) if move.verb == "start" else (move, *onward.moves), onward.board)


def board_of(state: State) -> np.void:
    table = state.view(None).table
    assert isinstance(table, Eureka)
    return packed(table)


def wins(
    plans: list[Plan], seat: int, shuffles: int, rng: Random, looks: int = EFFORT
) -> NDArray[np.float64]:
    """For each plan and each of the same shuffles of the pile, 1 if the seat goes on to win.

    There are fewer shuffles than asked if the playouts have looked at `looks` slots before then.
    """
    winners, _ = _played_out(plans, shuffles, rng, looks)
    return np.where(winners == seat, 1.0, 0.0)


def room_for(plan: Plan, shuffles: int) -> int:
    """How many plans like this one the effort allows. Few, if the sentence has few different letters."""
    _, looks = _played_out([plan], 1, Random(0), EFFORT)
    return EFFORT // (shuffles * looks + 1)


def _played_out(plans: list[Plan], shuffles: int, rng: Random, looks: int) -> tuple[NDArray[np.int8], int]:
    workspaces = new_workspaces(np.tile(WEIGHTS, (plans[0].board["players"], 1)))
    winners = np.empty((len(plans), shuffles), np.int8)
    workspaces["most_looks"][0] = looks
    played = play_out(in_a_row([plan.board for plan in plans]), workspaces, rng.getrandbits(62), winners)
    return winners[:, :played], int(workspaces["looks"].sum())


def best_of(plans: list[Plan], seat: int, playouts: int, margin: float, rng: Random) -> Plan:
    """The best of two or more plans. Each round drops the worse half, but never the first plan.

    The pick of many owes something to luck, so only the
    last round, on fresh shuffles, can unseat the first, and it must do so by `margin` standard errors.
    """
    plans = plans[: max(2, room_for(plans[0], 12))]
    rivals, totals = list(range(1, len(plans))), np.zeros(len(plans))
    rounds = (len(rivals) - 1).bit_length() + 1

    def tried(chosen: list[int]) -> NDArray[np.float64]:
        shuffles = max(4, playouts // rounds // len(chosen))
        return wins([plans[n] for n in chosen], seat, shuffles, rng, EFFORT // rounds)

    while len(rivals) > 1:
        totals[rivals] += tried(rivals).sum(axis=1)
        rivals = sorted(rivals, key=lambda n: -totals[n])[: (len(rivals) + 1) // 2]
    usual, rival = tried([0, *rivals])
    gain = rival - usual
    return plans[rivals[0] if gain.mean() > margin * gain.std() / len(gain) ** 0.5 else 0]
