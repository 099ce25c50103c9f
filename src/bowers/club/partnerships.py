"""Who partners whom among fixed pairs, as people come and go."""

from collections.abc import Collection
from dataclasses import replace

from bowers.club.evening import Evening
from bowers.club.seating import Pair, partners


def partnered(evening: Evening, one: int, other: int) -> Evening:
    """With these two as partners, and their former partners single."""

    def partner_of(number: int, old: int | None) -> int | None:
        if number in (one, other):
            return other if number == one else one
        return None if old in (one, other) else old

    players = (
        replace(each, partner=partner_of(n, each.partner)) for n, each in enumerate(evening.players, 1)
    )
    return replace(evening, players=tuple(players))


def singles(evening: Evening) -> list[int]:
    """Among fixed pairs, those who are here without a partner of their own."""
    if evening.settings.format != "pairs":
        return []
    paired = {player for couple in evening.couples for player in couple}
    return [player for player in evening.here if player not in paired]


def sat_down(evening: Evening, players: Collection[int]) -> Evening:
    """These have just been seated. A single among them who sits opposite another becomes his partner."""
    alone = set(singles(evening))
    for four in evening.seatings[-1].tables:
        for one, other in partners(four):
            if {one, other} <= alone and (one in players or other in players):
                evening = partnered(evening, one, other)
    return paired_up(evening)


def paired_up(evening: Evening) -> Evening:
    return replace(evening, stopgaps=_stopgaps(evening))


def _stopgaps(evening: Evening) -> tuple[Pair, ...]:
    """A substitute goes to someone whose partner has left. Failing that, any two singles go together."""
    # Those who have nobody come first, so that no stopgap is broken up without need.
    waiting = sorted(singles(evening), key=lambda player: any(player in pair for pair in evening.stopgaps))
    pairs = []
    bereft = {player for player in waiting if evening.player(player).partner}

    def take(one: int, other: int) -> None:
        if one in waiting and other in waiting:
            waiting.remove(one)
            waiting.remove(other)
            pairs.append((min(one, other), max(one, other)))

    for one, other in evening.stopgaps:
        if (one in bereft) != (other in bereft):
            take(one, other)
    substitutes = [player for player in waiting if player not in bereft]
    for pair in zip([player for player in waiting if player in bereft], substitutes, strict=False):
        take(*pair)
    for pair in evening.stopgaps:
        take(*pair)
    for pair in zip(waiting[::2], waiting[1::2], strict=False):
        take(*pair)
    return tuple(sorted(pairs))
