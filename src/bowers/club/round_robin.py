"""Fixed pairs, each of which meets every other."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import inf
from random import Random

from bowers.club.seating import Fixed, Pair, Seating, at_fixed_tables, count_opponents, count_played

_EFFORT = 6_000
"""In matches drawn. It is counted, never timed, so that a seed gives the same rounds on any machine."""


def round_robin(
    pairs: Sequence[Pair],
    singles: Sequence[int],
    count: int,
    before: Sequence[Seating],
    fixed: Fixed,
    rng: Random,
) -> list[Seating]:
    """`count` rounds to follow those played `before`. `singles` have no partner, and wait."""
    circle = list(islice(cycle(_circle(pairs)), len(before) + count))
    if all(_same(played, planned) for played, planned in zip(before, circle, strict=False)):
        rounds = circle[len(before) :]
    else:
        rounds = _search(pairs, count, before, rng)
    return [at_fixed_tables(Seating(each.tables, (*each.out, *singles)), fixed) for each in rounds]


def mended(seating: Seating, pairs: Sequence[Pair], singles: Sequence[int]) -> Seating:
    """A round that was drawn for other pairs, with as few tables changed as can be.

    A pair takes the place of either of its players. Those left over take empty places, and then meet.
    """
    pair_of = {player: pair for pair in pairs for player in pair}
    waiting = list(pairs)

    def successor(side: Sequence[int]) -> Pair | None:
        pair = next((pair_of[player] for player in side if pair_of.get(player) in waiting), None)
        if pair:
            waiting.remove(pair)
        return pair

    places = [(successor(four[::2]), successor(four[1::2])) for four in seating.tables]
    # Newcomers play before those whose turn it was to sit out.
    waiting.sort(key=lambda pair: any(player in seating.out for player in pair))
    matches: list[tuple[Pair, Pair] | None] = []
    for one, other in places:
        met = [pair for pair in (one, other) if pair]
        while len(met) < 2 and waiting:
            met.append(waiting.pop(0))
        matches.append((met[0], met[1]) if len(met) == 2 else None)
        waiting += met if len(met) < 2 else []
    while len(waiting) > 1:
        matches.append((waiting.pop(0), waiting.pop(0)))
    # The last table moves into a gap, so that the rest keep their numbers.
    while None in matches:
        if last := matches.pop():
            matches[matches.index(None)] = last
    bye = [player for pair in waiting for player in pair]
    return _seated([match for match in matches if match], (*bye, *singles))


def _same(one: Seating, other: Seating) -> bool:
    return set(one.tables) == set(other.tables)


def _seated(matches: Sequence[tuple[Pair, Pair]], bye: Sequence[int]) -> Seating:
    return Seating(tuple((a[0], b[0], a[1], b[1]) for a, b in matches), tuple(bye))


def _circle(pairs: Sequence[Pair]) -> list[Seating]:
    """The circle method: one pair stays put, or else the bye does, and the others move round it."""
    ring = list(pairs if len(pairs) % 2 else pairs[1:])
    rounds = []
    for _ in ring:
        across = [(ring[step], ring[-step]) for step in range(1, len(ring) // 2 + 1)]
        rounds.append(
            _seated(across, ring[0]) if len(pairs) % 2 else _seated([(pairs[0], ring[0]), *across], ())
        )
        ring = ring[1:] + ring[:1]
    return rounds or [Seating(())]


Meetings = list[list[int]]
"""How often each two pairs have met. Pairs are numbered from 0."""


def _search(pairs: Sequence[Pair], count: int, before: Sequence[Seating], rng: Random) -> list[Seating]:
    """The best of many evenings, each drawn a round at a time. A pair has met whomever either player has."""
    opposed, games = count_opponents(before), count_played(before)
    met = [
        [max(opposed[min(a, b), max(a, b)] for a in one for b in other) for other in pairs] for one in pairs
    ]
    played = [max(games[player] for player in pair) for pair in pairs]
    best: tuple[int, list[Seating]] | None = None
    for _ in range(1 + _EFFORT // (1 + count * len(pairs))):
        drawn = _evening(pairs, count, [row[:] for row in met], played[:], rng)
        if best is None or drawn[0] < best[0]:
            best = drawn
        if not best[0]:
            break
    return best[1] if best else []


def _evening(
    pairs: Sequence[Pair], count: int, met: Meetings, played: list[int], rng: Random
) -> tuple[int, list[Seating]]:
    """The rounds, after the cost of their rematches."""
    cost, rounds = 0, []
    for left in range(count, 0, -1):
        waiting = rng.sample(range(len(pairs)), len(pairs))
        bye: Sequence[int] = ()
        if len(waiting) % 2:
            # Of those who have played most, one that has too few new opponents to fill its rounds.
            resting = max(waiting, key=lambda pair: (played[pair], met[pair].count(0) <= left))
            waiting.remove(resting)
            bye = pairs[resting]
        matches = _matching(waiting, met)
        for one, other in matches:
            cost += met[one][other]
            met[one][other] = met[other][one] = met[one][other] + 1
            played[one], played[other] = played[one] + 1, played[other] + 1
        rounds.append(_seated([(pairs[one], pairs[other]) for one, other in matches], bye))
    return cost, rounds


def _matching(pairs: list[int], met: Meetings) -> list[tuple[int, int]]:
    """One round with the fewest rematches that a short branch and bound finds."""
    fewest = min((met[one][other] for one in pairs for other in pairs if one != other), default=0)
    fresh = {one: {other for other in pairs if other != one and met[one][other] == fewest} for one in pairs}
    best: list[tuple[int, int]] = []
    least, steps = inf, 20 + 2 * len(pairs)

    def extend(waiting: list[int], matches: list[tuple[int, int]], cost: int) -> None:
        nonlocal best, least, steps
        steps -= 1
        if not waiting:
            best, least = matches, cost
            return
        free = set(waiting)
        one = min(waiting, key=lambda pair: len(fresh[pair] & free))
        for other in sorted((pair for pair in waiting if pair != one), key=met[one].__getitem__):
            dearer = cost + met[one][other] - fewest
            if dearer >= least or steps < 0:
                return
            extend([pair for pair in waiting if pair not in (one, other)], [*matches, (one, other)], dearer)

    extend(pairs, [], 0)
    return best
