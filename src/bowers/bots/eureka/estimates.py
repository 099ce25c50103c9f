"""The chance of winning after each legal move in Eureka."""

from itertools import takewhile, zip_longest
from math import inf
from random import Random

import numpy as np
from numpy.typing import NDArray

from bowers.bots.book import eureka as book
from bowers.bots.estimate import Estimate, unmeasured
from bowers.bots.eureka.board import EMPTY, finished, in_a_row, outline, packed
from bowers.bots.eureka.plans import EFFORT, Plan, board_of, plan_after, plans_for, room_for, wins
from bowers.bots.eureka.players import prepare, worth_a_surprise
from bowers.bots.sampling_error import allowing_for_luck, standard_error
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.view import View
from bowers.games.eureka.moves import DONE, DRAW, numbers_in
from bowers.games.eureka.table import Eureka

End = tuple[bytes, int]
"""Where the tiles lie after a plan, and the slot named for the draw."""

_ROUNDS, _SURE = 3, 2
_FIGURES = ("points", "made", "game")
_CLOSING = ("start", "draw", "done")
_WORK_A_SAMPLE, _FEWEST = 20_000, 16
_USUAL_SAMPLES = 2000
_FEWEST_MOVES, _MOST_MOVES = 8, 128


def assess(view: View, samples: int, seed: int, wanted: Move | None = None) -> list[Estimate]:
    """Every legal move, with the `plan` for the rest of the turn. Its figures are all the chance of winning.

    The usual move comes first unless another is clearly better, and then the rest by their chances. All meet
    the same shuffles of the pile, and the likeliest meet more: up to `samples`, or fewer where playouts are
    long or moves are many. Moves that lead to the same end of the turn are worth exactly the same. Where
    there are too many to try, the rest come last and are not `measured`, but the `wanted` one is tried.
    """
    if view.seat is None or not view.legal:
        return []
    prepare()
    rng = Random(seed)
    sampled = view.sample(rng)
    usual, likely = _natural(view, rng)
    tried = _worth_trying(view, sampled, [usual, *likely]) | {wanted}
    plans = {move: _tidied(plan_after(sampled, move, rng)) for move in view.legal if move in tried}
    ends = {move: _key(plan.board) for move, plan in plans.items()}
    results, last_round = _raced(
        {ends[move]: plan for move, plan in plans.items()}, ends[usual], view.seat, samples, rng
    )
    won = {move: results[end] for move, end in ends.items()}
    figures = {move: allowing_for_luck(each[:, None], won[usual]) for move, each in won.items()}
    finishing = {move for move, plan in plans.items() if move.verb != "start" and finished(plan.board)}
    # Side tiles can as well be arranged after the draw, so only the playouts' habits can favour it now.
    if draws := [move for move in plans if move.verb == "draw"]:
        draw, line = max(draws, key=figures.__getitem__), _line(board_of(sampled))
        for move in plans.keys() - {usual, *draws}:
            if _line(plans[move].board) == line and figures[move] > figures[draw]:
                won[move], figures[move] = won[draw], figures[draw]

    def rank(move: Move) -> tuple[bool, float, int]:
        steps = sum(each.verb not in _CLOSING for each in plans[move].moves)
        return move not in finishing, -figures[move][0][0], steps

    order = sorted(won, key=rank)

    def gaps(move: Move, other: Move) -> NDArray[np.float64]:
        met = min(len(won[move]), len(won[other]))
        return won[move][:met] - won[other][:met]

    best = next(move for move in order if len(won[move]) == len(won[usual]))
    # The pick of many owes something to luck, so it must also win on the last shuffles by themselves.
    gains = gaps(best, usual), gaps(best, usual)[-last_round:]
    least = worth_a_surprise(figures[usual][0][0])
    is_bettered = all(gain.mean() > max(_SURE * standard_error(gain), least) for gain in gains)
    is_bettered |= best in finishing and usual not in finishing
    first = best if is_bettered else usual
    # Or a harmless move would be blamed for the way that the policy goes on from it.
    for move in plans.keys() - {first}:
        if rejoined := _rejoining(sampled, move, plans[first]):
            plans[move], won[move], figures[move] = rejoined, won[first], figures[first]
            finishing |= {move} if first in finishing else set()
    order.sort(key=rank)

    def estimate(move: Move) -> Estimate:
        (chance,), (error,) = figures[move]
        found = Estimate(move, chance, error, standard_error(gaps(move, first)), chance, chance)
        plan = plans[move].moves + (() if move in finishing else _closing(view, plans[move]))
        return found._replace(chances={"game": chance}, errors=dict.fromkeys(_FIGURES, error), plan=plan)

    untried = [unmeasured(move) for move in view.legal if move not in tried]
    return [*map(estimate, sorted(order, key=lambda move: move != first)), *untried]


def _line(board: np.void) -> tuple[int, int]:
    """The first and last slots in the line of the player in turn."""
    row = board["rows"][board["turn"]]
    return int(row["first"]), int(row["last"])


def _tidied(plan: Plan) -> Plan:
    """With the side tiles that guard nothing among the spares.

    The rules make no difference between the two. The playouts' players do, by habit, and a hint must not
    reward a move for that.
    """
    board = in_a_row([plan.board])[0]
    row = board["rows"][board["turn"]]
    laid = row["slots"] > EMPTY
    guarding = np.convolve(np.convolve(laid.astype(int), [1, 1, 1], "same") == 3, [1, 1, 1], "same") > 0
    for slot in np.flatnonzero(laid & ~guarding):
        if not row["first"] <= slot <= row["last"]:
            row["slots"][slot] = EMPTY
            row["spares"][board["letter"][slot]] += 1
    return plan._replace(board=board)


def _rejoining(state: State, move: Move, plan: Plan) -> Plan | None:
    """A move and then the rest of a plan, if that is lawful and comes to the same as the plan."""
    if move.verb in _CLOSING:
        return None
    rest = list(plan.moves)
    if move in rest:
        rest.remove(move)
    moves = (move, *rest)
    for each in takewhile(lambda each: each.verb not in _CLOSING, moves):
        if each not in state.legal:
            return None
        state = state.play(each)
    found = _tidied(Plan(moves, board_of(state)))
    return found._replace(board=plan.board) if outline(found.board) == outline(plan.board) else None


def _natural(view: View, rng: Random) -> tuple[Move, list[Move]]:
    """The move that a sound player makes by habit, and the first moves of the expert's other plans."""
    by_the_book = book.decide(view).move
    if view.phase == "start":
        return max(view.legal, key=lambda start: _promise(view, start)), [by_the_book]
    assert isinstance(view.table, Eureka)
    plans = plans_for(packed(view.table), rng)
    plans.sort(key=lambda plan: len(plan.moves) if finished(plan.board) else inf)
    firsts = [(plan.moves or _closing(view, plan))[0] for plan in plans]
    return firsts[0], [by_the_book, *firsts[1:]]


def _promise(view: View, start: Move) -> tuple[int, int]:
    """The lessons teach the longest run, and of two the one nearer the middle."""
    assert isinstance(view.table, Eureka)
    first, last = numbers_in(start)
    return last - first, -abs(first + last - len(view.table.row.sentence) - 1)


def _closing(view: View, plan: Plan) -> tuple[Move, ...]:
    """What ends a plan that does not finish. A named draw is for the end with more in the pile."""
    if plan.moves and plan.moves[-1].verb in _CLOSING:
        return ()
    board = plan.board
    if board["missed"] or not board["named"]:
        return (DONE if board["missed"] else DRAW,)
    first, last = _line(board)
    wanted = [slot for slot in (first - 1, last + 1) if 1 <= slot <= board["length"]]
    return (Move(f"draw {max(wanted, key=lambda slot: board['unseen'][board['letter'][slot]])}"),)


def _raced(
    plans: dict[End, Plan], usual: End, seat: int, samples: int, rng: Random
) -> tuple[dict[End, NDArray[np.float64]], int]:
    """Who wins under each shuffle, and how many were in the last round.

    The usual plan goes on to each next round, with the best third of the others.
    """
    board, live = plans[usual].board, list(plans)
    work = _ROUNDS * max(1, int(board["pile"])) * int(board["length"])
    looks = max(EFFORT, EFFORT * samples // _USUAL_SAMPLES) // 2
    won = {end: np.empty(0) for end in plans}
    for _ in range(_ROUNDS):
        shuffles = max(_FEWEST, min(samples // _ROUNDS, samples * _WORK_A_SAMPLE // (work * len(live))))
        for end, more in zip(
            live, wins([plans[end] for end in live], seat, shuffles, rng, looks), strict=True
        ):
            won[end] = np.concatenate([won[end], more])
        rivals = sorted((end for end in live if end != usual), key=lambda end: -won[end].sum())
        live = [usual, *rivals[: max(2, len(rivals) // 3)]]
    return won, len(more)


def _worth_trying(view: View, sampled: State, likely: list[Move]) -> set[Move]:
    """As many moves as the effort allows: the likely ones, and some of each kind, at random."""
    if len(view.legal) <= _FEWEST_MOVES:
        return set(view.legal)
    rng = Random(0)
    room = room_for(plan_after(sampled, likely[0], rng), 2 * _FEWEST)
    others = rng.sample(view.legal, len(view.legal))
    kinds = [likely, *([move for move in others if move.verb == verb] for verb in Eureka.verbs)]
    in_turn = dict.fromkeys(move for moves in zip_longest(*kinds) for move in moves if move)
    return set(list(in_turn)[: min(max(room, _FEWEST_MOVES), _MOST_MOVES)])


def _key(board: np.void) -> End:
    return outline(board), int(board["naming"])
