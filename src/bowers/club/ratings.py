"""Members' ratings, from who beat whom."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bowers.club.evening import Evening
from bowers.club.seating import BOT

START, _SCALE = 1000, 20
"""openskill's numbers are small, and begin at nothing."""


class Skill(NamedTuple):
    mu: float
    sigma: float


class RatedGame(NamedTuple):
    members: tuple[str, ...]
    """By seat."""
    winners: tuple[int, ...]


def rated_games(evening: Evening) -> tuple[RatedGame, ...]:
    """In the order played. Those with a bot, or that someone left, do not show who is the better."""
    members = [player.identity for player in evening.players]
    return tuple(
        RatedGame(tuple(members[player - 1] for player in four), result.winners)
        for round in evening.rounds
        for four, result in zip(round.seating.tables, round.results, strict=True)
        if result and {BOT, *round.gone}.isdisjoint(four)
    )


def rated(games: Iterable[RatedGame], before: Mapping[str, Skill]) -> dict[str, Skill]:
    """The new skills of those who played."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    after: dict[str, Skill] = {}
    for members, winners in games:
        sides = members[::2], members[1::2]
        teams = [
            [model.rating(*after.get(each) or before.get(each) or ()) for each in side] for side in sides
        ]
        teams = model.rate(teams, ranks=[float(side not in winners) for side in (0, 1)])
        for member, rating in zip(sides[0] + sides[1], teams[0] + teams[1], strict=True):
            after[member] = Skill(rating.mu, rating.sigma)
    return after


def shown_rating(skill: Skill) -> int:
    return START + round(_SCALE * (skill.mu - 3 * skill.sigma))
