"""How `expert` and `novice` choose a move in Eureka. The levels between them play by the book."""

import functools
import math
from random import Random

from bowers.bots.base import Choice
from bowers.bots.book import eureka as book
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.core.words import listing
from bowers.games import new
from bowers.games.eureka.moves import DONE, numbers_in
from bowers.games.eureka.table import Eureka
from bowers.kernel.jit.compile_notice import compiling

_WORTH_A_SURPRISE = 0.025
_MOST_PLANS, _MOST_STARTS = 9, 17
_MOST_PLAYOUTS, _WORK = 2000, 3_000_000
"""A playout's work is the tiles in the pile times the letters in the sentence."""
_OVERLOOKS = 0.2
_EARLY = 0.65
"""While more than this share of the tiles is in the pile, luck drowns the differences between plans."""


def worth_a_surprise(chance: float) -> float:
    """The least gain for which a hint departs from the usual move, which has this chance of winning.

    It is less when the game is nearly lost or won: from 5% to 7% is a bigger step than from 50% to 52%.
    """
    return _WORTH_A_SURPRISE * 2 * math.sqrt(chance * (1 - chance))


def expert_move(view: View, rng: Random, effort: float = 1) -> Choice:
    """It plans its turn, and plays the plans out on shuffles of the pile."""
    table = view.table
    assert isinstance(table, Eureka)
    prepare()
    return (_choose_start if view.phase == "start" else _choose_build)(view, table, rng, effort)


@functools.cache
def prepare() -> None:
    """Load the kernels, or compile them if this is the first time."""
    with compiling("the Eureka expert"):
        from bowers.bots.eureka.plans import plan_after, wins

        state, rng = new("eureka", seed=0), Random(0)
        wins([plan_after(state, state.legal[0], rng)], 0, 1, rng)


def novice_move(view: View, rng: Random) -> Choice:
    """It takes from anyone, never guards, and now and then overlooks the tiles laid in other rows."""
    table = view.table
    assert isinstance(table, Eureka)
    if view.phase == "start":
        return book.decide(view)
    fills = [move for move in view.legal if move.verb != "draw" and _filled(move) in table.row.wanted]
    if table.pile and rng.random() < _OVERLOOKS:
        fills = [move for move in fills if " at " not in move]
    if fills:
        return Choice(rng.choice(fills), "It lengthens my line.")
    return Choice(DONE, "Nothing more fits my line.") if DONE in view.legal else _choose_draw(view, table)


def _choose_start(view: View, table: Eureka, rng: Random, effort: float) -> Choice:
    from bowers.bots.eureka.plans import best_of, plan_after

    def rank_start(start: Move) -> tuple[bool, int, int]:
        first, last = numbers_in(start)
        return start != usual.move, first - last, abs(first + last - len(table.row.sentence))

    def whole(start: Move) -> bool:
        first, last = numbers_in(start)
        return legal.isdisjoint((f"start {first - 1}-{last}", f"start {first}-{last + 1}"))

    sampled, usual, legal = view.sample(rng), book.decide(view), set(view.legal)
    starts = sorted((start for start in view.legal if start == usual.move or whole(start)), key=rank_start)
    plans = [plan_after(sampled, start, rng) for start in starts[:_MOST_STARTS]]
    if len(plans) == 1:
        return usual
    best = best_of(plans, table.turn, 6 * _playouts(table, effort), 2, rng)
    return usual if best is plans[0] else Choice(best.moves[0], "This start won most often in my playouts.")


def _choose_build(view: View, table: Eureka, rng: Random, effort: float) -> Choice:
    from bowers.bots.eureka.board import finished, packed
    from bowers.bots.eureka.plans import best_of, plans_for

    plans = plans_for(packed(table), rng)
    if wins := [plan.moves for plan in plans if finished(plan.board)]:
        return Choice(min(wins, key=len)[0], "I can finish the sentence in this turn.")
    best, plans = plans[0], plans[:_MOST_PLANS]
    if len(plans) > 1 and table.pile <= _EARLY * table.players * len(table.row.sentence):
        # What every plan begins with needs no thought.
        for move in best.moves:
            if move in view.legal and all(move in plan.moves for plan in plans):
                return Choice(move, _reason(table, move))
        best = best_of(plans, table.turn, _playouts(table, effort), 1, rng)
    if best.moves:
        return Choice(best.moves[0], _reason(table, best.moves[0]))
    if DONE in view.legal:
        return Choice(DONE, "Nothing more is worth laying or guarding.")
    return _choose_draw(view, table)


def _choose_draw(view: View, table: Eureka) -> Choice:
    unseen, row = table.unseen, table.row

    def sought(draw: Move) -> list[str]:
        return sorted({row.letter(slot) for slot in numbers_in(draw) or row.wanted})

    def fitting(draw: Move) -> int:
        return sum(unseen[letter] for letter in sought(draw))

    draw = max((move for move in view.legal if move.verb == "draw"), key=fitting)
    letters = listing((f"“{letter}”" for letter in sought(draw)), "or")
    return Choice(draw, f"I want {letters}, which is {fitting(draw)} of the {table.pile} in the pile.")


def _playouts(table: Eureka, effort: float = 1) -> int:
    return math.ceil(effort * min(_MOST_PLAYOUTS, _WORK // (max(1, table.pile) * len(table.row.sentence))))


def _filled(move: Move) -> int:
    slots = numbers_in(move) or (0,)
    return slots[-1] if move.verb == "move" else slots[0]


def _reason(table: Eureka, move: Move) -> str:
    if move.verb != "call":
        return "It lengthens my line." if _filled(move) in table.row.wanted else "It helps to guard a tile."
    _, seat, *at = numbers_in(move)
    row = table.rows[seat]
    if not at:
        return "It lengthens my line, and he cannot use that spare to guard."
    if bared := [slot for slot in (at[0] - 1, at[0] + 1) if row.guarded(slot)]:
        return f"It lengthens my line, and leaves his “{row.letter(bared[0])}” open."
    return "It lengthens my line at his expense."
