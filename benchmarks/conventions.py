"""What five hundred's conventions cost `instinct`: `python -m benchmarks.conventions [DEALS]`.

It is compared with the same network let off every promise, on the same deals against two `book`s.
That network was trained under the conventions, so it has had no chance to invent a code of its own.
"""

import statistics
import sys

import bowers
from bowers.arena.match import margin
from bowers.bots.base import Choice
from bowers.bots.instinct import Instinct
from bowers.bots.instinct.evaluation import evaluate_moves, move_numbers, sampled_deal
from bowers.core.table import Kind


class Unbound(Instinct):
    def decide(self, view: bowers.View) -> Choice:
        if view.kind is not Kind.BID:
            return super().decide(view)
        deal = sampled_deal(view)
        numbers, values = move_numbers(deal), evaluate_moves(deal, self.weights_for(view))
        return Choice(max(numbers, key=lambda move: values[numbers[move]].advantage), "")


def after_auction(state: bowers.State, seats: list) -> bowers.State:
    while not state.over and (view := state.view(state.turn)).kind is Kind.BID:
        state = state.play(seats[state.turn].choose(view))
    return state


def points(state: bowers.State, seats: list) -> float:
    while not state.over:
        state = state.play(seats[state.turn].choose(state.view(state.turn)))
    return float(margin(state.scores, {0, 2}))


def gain(seed: str, beside_itself: bool) -> float:
    start, book = bowers.new("five-hundred", 4, "modern", seed, deals=1), bowers.bot("book", seed)
    tables = [[bot, book, bot if beside_itself else book, book] for bot in (Instinct(seed), Unbound(seed))]
    bound, unbound = (after_auction(start, seats) for seats in tables)
    return 0 if bound.moves == unbound.moves else points(bound, tables[0]) - points(unbound, tables[1])


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    for partner in ("book", "itself"):
        gains = [gain(f"5203/{number}", partner == "itself") for number in range(deals)]
        mean, reach = statistics.fmean(gains), 1.96 * statistics.stdev(gains) / deals**0.5
        print(f"Beside {partner} they gain {mean:+.1f} a deal ({mean - reach:+.1f} to {mean + reach:+.1f}).")
