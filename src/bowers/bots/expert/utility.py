"""What the end of a deal is worth to one seat: its points, and what they do for the game."""

from bowers.bots.expert.match_equity import Judge, chance
from bowers.bots.instinct import chances
from bowers.kernel import scoring
from bowers.kernel.bits import count
from bowers.kernel.jit.decorators import helper, subroutine
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal, contract_of, scoring_now, tricks_of
from bowers.kernel.struct import assign, local

# The rest is for points alone, so that a game all but won or lost is still played properly.
_FOR_THE_GAME = 0.9
_FOR_A_LEARNT_CHANCE = 2 / 3
"""It is a few points out, and people bid otherwise, so a slight edge is no reason to risk a sure score."""
_LEAST_SWING = 0.03
_PARTS, _TRICKS_SPANNED = 3, 6
_A_TRICK = 0.01  # of a usual deal's points: where nothing else is at stake, tricks are better taken than not


@helper
def share_of_the_win(rules: Rules, deal: Deal, seat: int) -> float:
    return (deal.winners >> seat & 1) * count(rules.teams[seat]) / count(deal.winners)


@helper
def game_chance(rules: Rules, judge: Judge, deal: Deal, seat: int) -> float:
    """After a finished deal."""
    if deal.winners:
        return share_of_the_win(rules, deal, seat)
    next_dealer = rules.players - 1 if deal.misdealt else 0
    return chance(rules, judge, deal, seat, next_dealer, deal.before.number - deal.misdealt)


@subroutine
def stakes(rules: Rules, judge: Judge, deal: Deal, seat: int) -> tuple[float, float]:
    """The chance of the game as the deal began, and how much a point moves it; or 0 for points alone."""
    if rules.deals == 1:
        return 0.0, 0.0
    sides, points = rules.sides, round(rules.usual_points - 0.2)
    before, swing = _swing(rules, judge, deal, seat, points)
    if judge.equity.learnt:
        # Where both sides are near the game, more points bring no better chance, and yet the deal may win it.
        # So it is taken to matter as much as the first deal does, for the doubt that is left.
        love_all = local(Deal)
        love_all.before.number = deal.before.number
        even, first_swing = _swing(rules, judge, love_all, seat, points)
        swing = max(swing, first_swing * before * (1 - before) / (even * (1 - even)))
    return before, max(swing, _LEAST_SWING) / (points * sides / (sides - 1))


@subroutine
def _swing(rules: Rules, judge: Judge, deal: Deal, seat: int, points: int) -> tuple[float, float]:
    """The chance as the deal began, and the gap between gaining so many points and a rival's gaining them."""
    trial, sides = local(Deal), rules.sides
    assign(trial, deal)
    trial.first_out, trial.misdealt, trial.maker = 0, False, 0
    before = swing = 0.0
    for winner in range(-1, sides):
        team = rules.teams[winner] if winner >= 0 else 0
        for other in range(rules.players):
            trial.scores[other] = deal.before.scores[other] + points * (team >> other & 1)
        if team:
            trial.winners = scoring.winners(rules, trial, team)
            swing += game_chance(rules, judge, trial, seat) * (1 if team >> seat & 1 else -1 / (sides - 1))
        else:
            before = chance(rules, judge, trial, seat, rules.players - 1, deal.before.number - 1)
    return before, swing


@subroutine
def _monotone_chance(rules: Rules, judge: Judge, deal: Deal, seat: int) -> float:
    """`game_chance`, except that no side is the worse for points, as by a learnt chance it may be.

    That is partly its error, and partly that the bots fight harder against a side that is near the game.
    """
    if deal.winners or not judge.equity.learnt or chances.band(rules) == 1:
        return game_chance(rules, judge, deal, seat)
    trial, stake = local(Deal), _contract_points(rules, deal)
    assign(trial, deal)
    # The contract does no less for a side, or against it, than a part of its points would.
    is_welcome = (stake > 0) == (deal.side >> seat & 1 == 1)
    whole, best = 0.0, 0.0 if is_welcome else 1.0
    for part in range(_PARTS + 1):
        for side in range(rules.sides):
            trial.scores[side] = deal.before.scores[side] + (deal.side >> side & 1) * stake * part // _PARTS
        whole = game_chance(rules, judge, trial, seat)
        best = max(best, whole) if is_welcome else min(best, whole)
    # The points for tricks are within the error, so they are valued by the slope over several.
    span = _TRICKS_SPANNED * chances.band(rules)
    for side in range(rules.sides):
        for_tricks = deal.scores[side] - trial.scores[side]
        if for_tricks:
            trial.scores[side] += span
            slope = (game_chance(rules, judge, trial, seat) - whole) / span
            trial.scores[side] -= span
            best += for_tricks * (max(slope, 0.0) if rules.teams[seat] >> side & 1 else min(slope, 0.0))
    return best


@helper
def _contract_points(rules: Rules, deal: Deal) -> int:
    """What each of the makers has won or lost, apart from anything for extra tricks."""
    if not deal.side:
        return 0
    tricks, contract = tricks_of(deal, deal.side), contract_of(rules, deal)
    return scoring_now(rules, deal).makers[tricks if contract.misere else min(tricks, contract.tricks)]


@helper
def own_tricks(rules: Rules, deal: Deal, seat: int) -> int:
    return tricks_of(deal, scoring.scoring_side(rules, deal, seat))


@helper
def tie_break(rules: Rules, deal: Deal, seat: int) -> float:
    if not deal.tricks or contract_of(rules, deal).misere:
        return 0.0
    return _A_TRICK * rules.usual_points * (own_tricks(rules, deal, seat) - rules.hand_size / 2)


@subroutine
def value(rules: Rules, judge: Judge, deal: Deal, seat: int, before: float, sensitivity: float) -> float:
    """Of a finished deal, in points. `before` and `sensitivity` are its `stakes`."""
    worth = scoring.margin(rules, deal, seat)
    if sensitivity:
        share = _FOR_A_LEARNT_CHANCE if judge.equity.learnt else _FOR_THE_GAME
        worth += share * ((_monotone_chance(rules, judge, deal, seat) - before) / sensitivity - worth)
    return worth + tie_break(rules, deal, seat)
