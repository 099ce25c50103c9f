"""The standings of an evening. Sums are exact fractions, so that equal means equal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Literal, TypeAlias

from bowers.club.evening import Evening, Round, Settings
from bowers.club.pad import pad_for
from bowers.club.seating import BOT

Presence: TypeAlias = Literal["played", "playing", "out", "absent"]

CREDIT = "Whoever sits out gets the average of that round's scores, and half a win."
MATCHPOINTS = (
    "Every table plays the same deals. On each, a pair gets 2 matchpoints for every pair with the same cards "
    "that it beats, and 1 for each that it equals. Your points for a round are your percentage."
)
_LOSS, _HALF, _WIN = Fraction(0), Fraction(1, 2), Fraction(1)


@dataclass(frozen=True)
class Share:
    """What one round gave one player."""

    presence: Presence
    points: Fraction | None = None
    """None for the absent, and until there is a score."""
    wins: Fraction = Fraction()
    margin: Fraction | int = 0
    lones: int = 0


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    points: Fraction
    wins: Fraction
    """A draw is half."""
    margin: Fraction | int
    """Points scored less points given away. In duplicate, beyond what others made of the same cards."""
    lones: int
    rounds: tuple[Share, ...]


def order_stated(settings: Settings) -> str:
    first, second = ("points", "wins") if settings.ranking == "points" else ("wins", "points")
    margin = "over the other tables on the same deals" if settings.duplicate else "of points for and against"
    lones = ", then most lone hands" * _lones_break_ties(settings)
    return (
        f"Most {first} comes first. Ties go to most {second}, then the best margin {margin}{lones}. "
        "Those still level share the place."
    )


def _lones_break_ties(settings: Settings) -> bool:
    """They would part a fixed pair, and in duplicate they go to whoever was dealt them."""
    rows = (row for contract in pad_for(settings.rules).contracts for row in contract.rows)
    return settings.format != "pairs" and not settings.duplicate and any(row.lone for row in rows)


def standings(evening: Evening) -> list[Standing]:
    """Best first. Someone who left without playing has no place."""
    settings, rounds = evening.settings, [_shares(round) for round in evening.rounds]
    sums, absent = {}, Share("absent")
    for number, player in enumerate(evening.players, 1):
        shares = tuple(round.get(number, absent) for round in rounds)
        if player.here or any(share.presence != "absent" for share in shares):
            points = total(share.points for share in shares if share.points is not None)
            wins = total(share.wins for share in shares)
            sums[number] = points, wins, sum(s.margin for s in shares), sum(s.lones for s in shares), shares

    # Whole numbers sort and hash many times faster, and a hall is ranked again at every score.
    unit = lcm(2, *(points.denominator for points, *_ in sums.values()))

    lones_count = _lones_break_ties(settings)

    def sort_key(number: int) -> tuple[int, int, Fraction | int, int]:
        points, wins = (each.numerator * unit // each.denominator for each in sums[number][:2])
        margin, lones = sums[number][2:4]
        lones *= lones_count
        return (
            (points, wins, margin, lones) if settings.ranking == "points" else (wins, points, margin, lones)
        )

    level = defaultdict(list)
    for number in sums:
        level[sort_key(number)].append(number)
    table, place = [], 1
    for _, players in sorted(level.items(), reverse=True):
        table += [Standing(number, place, *sums[number]) for number in players]
        # A fixed pair takes up one place.
        partners = [partner for number in players if (partner := evening.player(number).partner) in players]
        place += len(players) - len(partners) // 2
    return table


def shown(number: Fraction | int) -> float:
    """To two places, as it is printed."""
    return int(number) if number.denominator == 1 else round(float(number), 2)


def credit(round: Round) -> Fraction | None:
    """For sitting out. It is not the player's own average, so a correction moves only those who played."""
    scored = [
        result.points[seat % 2]
        for four, result in zip(round.seating.tables, round.results, strict=True)
        for seat, player in enumerate(four)
        if result and player != BOT and player not in round.gone
    ]
    return total(scored) / len(scored) if scored else None


def total(numbers: Iterable[Fraction]) -> Fraction:
    """As `sum`, but brought to lowest terms only once."""
    top, bottom = 0, 1
    for number in numbers:
        over, under = number.as_integer_ratio()
        top, bottom = (
            (top + over, bottom) if under == bottom else (top * under + over * bottom, bottom * under)
        )
    return Fraction(top, bottom)


def _shares(round: Round) -> dict[int, Share]:
    shares: dict[int, Share] = {}
    for four, sheet, result in zip(round.seating.tables, round.sheets, round.results, strict=True):
        if sheet.score is None or result is None:
            shares |= dict.fromkeys(four, Share("playing"))
            continue
        win = _WIN if len(result.winners) == 1 else _HALF
        for seat, player in enumerate(four):
            side, lones = seat % 2, sheet.score.lones[seat]
            wins, margin = win if side in result.winners else _LOSS, -result.margin if side else result.margin
            shares[player] = Share("played", result.points[side], wins, margin, lones)
    earned = credit(round) if round.seating.out else None
    shares |= dict.fromkeys(
        round.seating.out, Share("out") if earned is None else Share("out", earned, _HALF)
    )
    for player in (BOT, *round.gone):
        shares.pop(player, None)
    return shares
