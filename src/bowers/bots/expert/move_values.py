"""The value of every legal move in a card game, from what one seat knows."""

from bowers.bots.estimate import Estimate
from bowers.bots.expert.belief import Belief
from bowers.bots.expert.search import Search
from bowers.bots.instinct import unevaluated
from bowers.bots.instinct.breaches import breaches
from bowers.bots.instinct.evaluation import conventional_move, move_numbers
from bowers.core.moves import Move
from bowers.core.view import View, peek


def assess(
    view: View,
    samples: int,
    seed: int,
    read_clues: bool = True,
    usual: Move | None = None,
    every_move: bool = True,
    leaning: float = 0,
) -> list[Estimate]:
    """An estimate for each legal move, beginning with the one that `expert` would make.

    That is the `usual` move, if one is given, unless another is clearly better. Without `every_move`, those
    not worth trying are left out, and if only one is, it has no figures.
    """
    if not peek(view).hands_seen:
        return unevaluated(view, usual or view.legal[0])
    belief = Belief(view, read_clues, seed)
    search, numbers = Search(belief, leaning), move_numbers(belief.replayed)
    search.run(samples, every_move)
    choice = search.choice(numbers[usual] if usual else None)
    chosen = conventional_move(belief.replayed, choice)
    trials = search.trials
    found = {number: trials.estimate(chosen, number, search.leader) for number in search.tried()}
    if not found:
        return unevaluated(view, chosen)[:1]
    success = {number: search.success(number) for number in search.evaluations}
    broken = breaches(view, belief.replayed, success, choice) if every_move else {}
    allowed = [number for move, number in numbers.items() if number in found and move not in broken]
    best = max(allowed, key=lambda number: found[number].value)
    estimates = [
        trials.against(found[number], number, best)._replace(move=move, breach=broken.get(move))
        for move, number in numbers.items()
        if number in found
    ]
    return sorted(estimates, key=lambda each: (each.move != chosen, -round(each.value, 9)))
