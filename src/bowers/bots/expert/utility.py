"""What the end of a deal is worth to one seat: its points, and what they do for the game."""

from bowers.bots.expert.match_equity import chance
from bowers.bots.instinct import compiled
from bowers.kernel import layout as at
from bowers.kernel import scoring
from bowers.kernel.cards import of_call, team_of, tricks_of
from bowers.kernel.jit.bits import Pointer, count, local_words
from bowers.kernel.jit.decorators import helper, subroutine

# The rest is for points alone, so that a game all but won or lost is still played properly.
_FOR_THE_GAME = 0.9
_LEAST_SWING = 0.03
_A_TRICK = 0.01  # of a usual deal's points: where nothing else is at stake, tricks are better taken than not


@helper
def unit_of(rules: Pointer) -> float:
    """A usual deal's points."""
    return float(rules[at.USUAL_POINTS] / 10)


@helper
def game_chance(rules: Pointer, equity: Pointer, deal: Pointer, seat: int) -> float:
    """After a finished deal."""
    winners, misdealt = deal[at.WINNERS], deal[at.MISDEALT]
    if winners:
        return float((winners >> seat & 1) * count(team_of(rules, seat)) / count(winners))
    return chance(rules, equity, deal, seat, misdealt * (rules[at.PLAYERS] - 1), deal[at.NUMBER] - misdealt)


@subroutine
def stakes(rules: Pointer, equity: Pointer, deal: Pointer, seat: int) -> tuple[float, float]:
    """The chance of the game as the deal began, and how much a point moves it; or 0 for points alone."""
    if rules[at.DEALS] == 1:
        return 0.0, 0.0
    trial, players, points = local_words(), rules[at.PLAYERS], round(unit_of(rules) - 0.2)
    compiled.copy(deal, trial, at.DEAL_SIZE)
    before = swing = 0.0
    trial[at.FIRST_OUT] = trial[at.MISDEALT] = 0
    sides = players >> rules[at.PAIRED]
    for winner in range(-1, sides):
        team = team_of(rules, winner) if winner >= 0 else 0
        for other in range(players):
            trial[at.SCORE + other] = deal[at.BEFORE + other] + points * (team >> other & 1)
        if team:
            trial[at.WINNERS] = scoring.winners(rules, trial, team)
            swing += game_chance(rules, equity, trial, seat) * (1 if team >> seat & 1 else -1 / (sides - 1))
        else:
            before = chance(rules, equity, trial, seat, players - 1, deal[at.NUMBER] - 1)
    return before, max(swing, _LEAST_SWING) / (points * sides / (sides - 1))


@helper
def own_tricks(rules: Pointer, deal: Pointer, seat: int) -> int:
    """Those of the seat's side. Adversaries who score apart are sides of their own."""
    side = deal[at.SIDE]
    if not side >> seat & 1:
        side = team_of(rules, seat) if rules[at.OWN_TRICKS] or not side else deal[at.PLAYING] & ~side
    return tricks_of(deal, side)


@subroutine
def value(
    rules: Pointer, equity: Pointer, deal: Pointer, seat: int, before: float, sensitivity: float
) -> float:
    """Of a finished deal, in points. `before` and `sensitivity` are its `stakes`."""
    worth = scoring.margin(rules, deal, seat)
    if sensitivity:
        worth += _FOR_THE_GAME * ((game_chance(rules, equity, deal, seat) - before) / sensitivity - worth)
    if deal[at.TRICKS] and not of_call(rules, deal[at.LAST_CALL], at.MISERE):
        worth += _A_TRICK * unit_of(rules) * (own_tricks(rules, deal, seat) - rules[at.HAND_SIZE] / 2)
    return worth
