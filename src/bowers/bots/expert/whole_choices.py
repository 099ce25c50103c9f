"""The value of a discard, a gift or a choice of partners as a whole, where it takes several moves."""

from collections.abc import Sequence
from itertools import combinations

from bowers.bots.estimate import Breach, Estimate
from bowers.bots.expert.belief import Belief
from bowers.bots.expert.trials import Trials
from bowers.bots.sampling_error import standard_error
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.kernel import deal as sim
from bowers.kernel.bits import members
from bowers.tricks.table import TrickTable

_FIRST_DEALS = 120
_OUT_OF_IT, _SURE = 0.06, 4
"""A choice is given up once it is behind by this much of a usual deal's points, and so many errors more."""


def assess(view: View, samples: int, seed: int, usual: Sequence[Move], every: bool) -> list[Estimate]:
    """An estimate with a `plan` for each choice, the `usual` one first and then by value.

    Unless `every` one is wanted, a wasteful discard is tried only so that each card is in some choice.
    """
    belief, table = Belief(view, seed=seed), view.table
    assert isinstance(table, TrickTable)
    replayed, order = belief.replayed, {move: n for n, move in enumerate(view.legal)}

    def in_order(moves: Sequence[Move]) -> tuple[Move, ...]:
        return tuple(sorted(moves, key=order.__getitem__))

    sets = combinations(members(sim.legal(replayed.rules, replayed.deal)), table.to_pick)
    numbers = {in_order([replayed.move(number) for number in each]): each for each in sets}
    usual = in_order(usual)
    wasteful = {plan for plan in numbers if plan != usual and _is_wasteful(view, table, plan)}
    plans = [plan for plan in numbers if every or plan not in wasteful]
    plans += [in_order([move, *usual[1:]]) for move in view.legal if not any(move in plan for plan in plans)]

    trials, live, done = Trials(belief), [numbers[plan] for plan in plans], 0
    leader, sound = numbers[usual], {numbers[plan] for plan in plans if plan not in wasteful}
    deals = max(2, samples // 2)
    while done < deals:
        trials.run(live, more := min(max(done, _FIRST_DEALS), deals - done))
        done += more
        leader = min(sound.intersection(live), key=lambda each: (trials.behind(each, leader).mean(), each))
        gaps = {each: trials.behind(each, leader) for each in live}
        far = _OUT_OF_IT * table.usual_points
        live = [each for each in live if gaps[each].mean() <= far + _SURE * standard_error(gaps[each])]

    def estimate(plan: tuple[Move, ...]) -> Estimate:
        found = trials.against(trials.estimate(plan[0], numbers[plan], leader), numbers[plan], leader)
        return found._replace(plan=plan, breach=Breach.WASTE if plan in wasteful else None)

    return sorted(map(estimate, plans), key=lambda each: (each.plan != usual, -each.value))


def _is_wasteful(view: View, table: TrickTable, plan: Sequence[Move]) -> bool:
    """Whether a card is laid away and a poorer one of its suit is kept."""
    if view.kind is not Kind.DISCARD:
        return False
    ranking, kept, sign = table.ranking, list(view.hand), -1 if table.misere else 1
    for move in plan:
        kept.remove(move.card)
    return any(
        ranking.suit_of[card] == ranking.suit_of[move.card]
        and sign * ranking.height[card] < sign * ranking.height[move.card]
        for move in plan
        for card in kept
    )
