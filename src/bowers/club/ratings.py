"""Members' ratings, from who beat whom."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from bowers.club.evening import Evening
from bowers.club.seating import BOT

START, _SCALE = 1000, 20
"""openskill's numbers are small, and begin at nothing."""


class Skill(NamedTuple):
    mu: float
    sigma: float


class RatedGame(NamedTuple):
    sides: tuple[tuple[str | None, ...], ...]
    """Their members. None is a bot, who counts as a newcomer would."""
    winners: tuple[int, ...]
    """Of the sides."""


def rated_games(evening: Evening) -> tuple[RatedGame, ...]:
    """In the order played. Those with a bot, or that someone left, do not show who is the better."""
    members = [player.identity for player in evening.players]
    return tuple(
        RatedGame(
            tuple(tuple(members[each - 1] for each in four[side::2]) for side in (0, 1)), result.winners
        )
        for round in evening.rounds
        for four, result in zip(round.seating.tables, round.results, strict=True)
        if result and {BOT, *round.gone}.isdisjoint(four)
    )


def rated(games: Iterable[RatedGame], before: Mapping[str, Skill]) -> dict[str, Skill]:
    """The new skills of those who played."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    after: dict[str, Skill] = {}
    for sides, winners in games:
        teams = [
            [model.rating(*(each and (after.get(each) or before.get(each))) or ()) for each in side]
            for side in sides
        ]
        teams = model.rate(teams, ranks=[float(side not in winners) for side in range(len(sides))])
        for member, rating in zip(chain(*sides), chain(*teams), strict=True):
            if member:
                after[member] = Skill(rating.mu, rating.sigma)
    return after


def shown_rating(skill: Skill) -> int:
    return START + round(_SCALE * (skill.mu - 3 * skill.sigma))
