"""The chance of the game at every score, and where it pays to give away two."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import ceil, gcd, hypot
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from bowers.core.errors import BadOptions
from bowers.core.options import Value
from bowers.core.setup import read_seed
from bowers.kernel import steps
from bowers.kernel.jit.structs import zeros
from bowers.kernel.rules import Rules, in_teams
from bowers.kernel.state import Deal
from bowers.study.answer import aligned
from bowers.study.dealing import dealing_of
from bowers.study.goals import Progress, check_number, quietly
from bowers.study.rollouts import GAME, MISDEALT, OURS, THEIRS, WON, Results
from bowers.study.table import PLAY_ON
from bowers.study.totals import Floats
from bowers.study.venue import HEARTS, Turn, Venue, checked_options
from bowers.system.executor import Mapper, executor
from bowers.system.seeds import derive_seed

PRECISION = 0.003
_LONGEST_PLAYED, _MOST_SCORES, _MOST_SHOWN = 32, 120, 12
_FIRST_DEALS, _BATCH = 1000, 20_000
_FIRST_SEAT = Turn(0, steps.ORDER)
_PLAIN = "KS/QS/JS/xS/KC/QC/JC/xC/KD/QD/xD"
_HELPLESS = f"{_PLAIN} {_PLAIN} {_PLAIN} {_PLAIN} {_PLAIN}/xH"
"""With hearts turned up: no ace, and no trump unless a small one."""
_TURN_UPS = {"jack": "JH", "other": "AH/KH/QH/xH"}

Score: TypeAlias = tuple[int, int]
"""The dealer's side's, and then the other's."""


class Donation(NamedTuple):
    """What the first seat, with a helpless hand, adds to his chance of the game by ordering it up."""

    turn_up: str
    """`jack` or `other`."""
    gain: float
    error: float

    @property
    def is_right(self) -> bool:
        return self.gain > 2 * self.error


@dataclass(frozen=True)
class Chance:
    dealer: int
    other: int
    chance: float
    """The dealer's side's, before the deal."""
    error: float | None
    donations: tuple[Donation, ...] = ()

    def to_json(self) -> dict[str, Any]:
        donations = [
            {"turn_up": d.turn_up, "gain": round(d.gain, 5), "error": round(d.error, 5), "right": d.is_right}
            for d in self.donations
        ]
        return {
            "dealer": self.dealer,
            "other": self.other,
            "chance": round(self.chance, 5),
            "error": self.error and round(self.error, 5),
            "donate": any(each.is_right for each in self.donations),
            "donations": donations,
        }


@dataclass(frozen=True)
class Chances:
    game: str
    sides: int
    deals: int
    """Played to find them; or 0, where they are `expert`'s estimates."""
    scores: tuple[Chance, ...]

    def at(self, dealer: int, other: int) -> Chance:
        for each in self.scores:
            if (each.dealer, each.other) == (dealer, other):
                return each
        raise BadOptions(f"{dealer}-{other} is not among these scores.")

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"scores": [each.to_json() for each in self.scores]}

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        cells = {(each.dealer, each.other): each for each in self.scores}
        every = sorted({dealer for dealer, _ in cells})
        unit = gcd(*every) or 1
        step = next(unit * n for n in (1, 2, 5, 10, 20, 50, 100) if len(every) <= n * _MOST_SHOWN)
        shown = [score for score in every if score % step == 0]
        other = "the other side's" if self.sides == 2 else "each other side's"
        yield f"The dealer's side's chance of the game, in 100. Its score is down, and {other} across."
        yield ""
        rows = [[str(dealer), *(_cell(cells.get((dealer, score))) for score in shown)] for dealer in shown]
        yield from aligned([["", *(f"{score} " for score in shown)], *rows])
        yield ""
        if not self.deals:
            yield "These are the estimates that `expert` and the coach go by."
            return
        worst = max(each.error or 0 for each in self.scores)
        yield f"{self.deals:,} deals, played by `instinct`. No standard error is above {100 * worst:.2f}."
        if any(each.donations for each in self.scores):
            yield "With no ace and at most a small trump, first seat should order it up to give away two:"
            yield "* whatever is turned up, J if it is a jack, + if it is not."


def _cell(found: Chance | None) -> str:
    if not found:
        return ""
    right = tuple(each.turn_up for each in found.donations if each.is_right)
    return f"{100 * found.chance:.0f}" + {(): " ", ("jack",): "J", ("other",): "+"}.get(right, "*")


def chances(
    game: str,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, Value] | None = None,
    precision: float = PRECISION,
    seed: int | str = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quietly,
) -> Chances:
    """The dealer's side's chance of the game at every score, with a standard error of about `precision`."""
    venue = Venue(game, players, preset, checked_options(game, options))
    rules, seed = venue.rules, read_seed(seed)
    check_number("precision", precision, 0.0002)
    if not rules.target or rules.deals:
        raise BadOptions("This game is not a race to a target, so its score alone gives no chance.")
    if rules.sides > 2 or rules.auction or rules.target > _LONGEST_PLAYED:
        return Chances(venue.game.name, rules.sides, 0, tuple(_estimated(venue)))
    with executor(workers, scheduler, doing="studying") as pool:
        return _played(venue, precision, seed, pool.map, progress)


def _estimated(venue: Venue) -> Iterator[Chance]:
    rules = venue.rules
    unit = gcd(*(points for each in rules.scorings for points in (*each.makers, *each.adversaries)))
    lowest = -rules.floor + 1 if rules.floor else 0
    unit *= ceil((rules.target - lowest) / unit / _MOST_SCORES)
    scores = list(product(range(ceil(lowest / unit) * unit, rules.target, unit), repeat=2))
    # These deals are over, and so seat 0 is the next to deal.
    deals = zeros(Deal, len(scores))
    deals["step"], deals["before"]["number"] = steps.DONE, 1
    deals["scores"][:, : rules.players] = np.array(scores)[
        :, [int(seat % rules.sides > 0) for seat in range(rules.players)]
    ]
    (results,) = venue.table.try_plans(0, deals, [PLAY_ON])
    return (
        Chance(dealer, other, chance, None)
        for (dealer, other), chance in zip(scores, results[:, GAME].tolist(), strict=True)
    )


class _Race:
    """The scores of a game as a Markov chain. After the scores come the dealer's side's win, and its loss."""

    def __init__(self, rules: Rules) -> None:
        self._last = last = rules.target - 1
        beyond = [(last + ahead, last) for ahead in range(1, rules.lead)]
        within = product(range(rules.target), range(rules.target))
        self.scores = [*within, *beyond, *(score[::-1] for score in beyond)]
        self._numbers = np.zeros((rules.target + rules.lead,) * 2, np.int64)
        self._numbers[tuple(zip(*self.scores, strict=True))] = range(len(self.scores))

    def outcomes(self, results: Results, deals_next: bool) -> np.ndarray:
        """For a player's results, where each leaves him in `worths`. A misdeal changes who deals next."""
        size, goes_on = len(self.scores), results[:, WON] < 0
        ours, theirs = (np.where(goes_on, results[:, column], 0).astype(int) for column in (OURS, THEIRS))
        # In a game to be won by two, only the gap matters once both are near.
        over = np.maximum(np.minimum(ours, theirs) - self._last, 0)
        dealing, waiting = (
            self._numbers[ours - over, theirs - over],
            size + self._numbers[theirs - over, ours - over],
        )
        going_on = np.where((results[:, MISDEALT] == 0) == deals_next, dealing, waiting)
        return np.asarray(np.where(goes_on, going_on, 2 * size + (2 * results[:, WON]).astype(int)))

    @staticmethod
    def worths(chances: Floats) -> Floats:
        """Of dealing at each score, of the other side's dealing at it, and of a loss, a draw and a win."""
        return np.concatenate([chances, 1 - chances, [0, 0.5, 1]])

    def solve(self, counts: Floats) -> tuple[Floats, Floats, Floats]:
        """From how often each score had each outcome: the chances, their spread, and one deal's variance.

        The spread has, by score, how far one standard error in each score's deals would move its chance.
        """
        size, deals = len(self.scores), counts.sum(1)
        shares = counts / deals[:, None]
        carried = np.linalg.inv(np.eye(size) - shares[:, :size] + shares[:, size : 2 * size])
        chances = carried @ shares @ self.worths(np.zeros(size))
        variances = np.maximum(shares @ self.worths(chances) ** 2 - chances**2, 0)
        return chances, carried * np.sqrt(variances / deals), variances


def _outcomes(venue: Venue, score: Score, deals: int, seed: int) -> np.ndarray:
    rules, table, race = venue.rules, venue.table, _Race(venue.rules)
    dealing = dealing_of(venue.translation).at_score(_by_seat(rules, score))
    (results,) = table.try_plans(rules.players - 1, table.draw(dealing, seed, deals).deals, [PLAY_ON])
    return np.bincount(race.outcomes(results, deals_next=False), minlength=2 * len(race.scores) + 3)


def _by_seat(rules: Rules, score: Score) -> list[int]:
    return [score[1 - seat % 2] for seat in range(rules.players)]


def _played(venue: Venue, precision: float, seed: int | str, each: Mapper, progress: Progress) -> Chances:
    rules, race = venue.rules, _Race(venue.rules)
    may_donate = in_teams(rules) and any(call.alone for call in rules.calls)
    counts, stages = np.zeros((len(race.scores), 2 * len(race.scores) + 3)), 1 + may_donate

    def play(wanted: Sequence[int], name: str, tell: Progress) -> None:
        tasks = [
            (n, min(_BATCH, left)) for n, deals in enumerate(wanted) for left in range(deals, 0, -_BATCH)
        ]
        scores, sizes = [race.scores[n] for n, _ in tasks], [size for _, size in tasks]
        seeds = [derive_seed(name, seed, task) for task in range(len(tasks))]
        for task, found in enumerate(each(partial(_outcomes, venue), scores, sizes, seeds)):
            counts[tasks[task][0]] += found
            tell(task + 1, len(tasks))

    # A deal matters more near the end of the game, so a first look says how many each score needs.
    play([_FIRST_DEALS] * len(race.scores), "first look", quietly)
    wanted = [max(ceil(variance / precision**2 * 1.5), _FIRST_DEALS) for variance in race.solve(counts)[2]]
    counts[:] = 0
    play(wanted, "chances", lambda done, total: progress(100 * done // total // stages, 100))
    found, spread, _ = race.solve(counts)
    errors = np.linalg.norm(spread, axis=1)
    cells = [Chance(*score, float(found[n]), float(errors[n])) for n, score in enumerate(race.scores)]
    if may_donate:
        donating = partial(_donations, venue, race.worths(found), spread, seed, precision)
        for number, donations in enumerate(each(donating, race.scores)):
            cells[number] = replace(cells[number], donations=donations)
            progress(50 + 50 * (number + 1) // len(cells), 100)
    return Chances(venue.game.name, rules.sides, sum(wanted), tuple(cells))


def _donations(
    venue: Venue, worths: Floats, spread: Floats, seed: int | str, precision: float, score: Score
) -> tuple[Donation, ...]:
    table, race, found = venue.table, _Race(venue.rules), []
    plans = [venue.calling(steps.ORDER, call) for call in (1 + 2 * HEARTS, steps.PASS)]
    for name, turn_up in _TURN_UPS.items():
        dealing = venue.dealing(_FIRST_SEAT, _HELPLESS, turn_up).at_score(_by_seat(venue.rules, score))
        for deals in (_FIRST_DEALS // 2, max(round(0.05 / precision**2), _FIRST_DEALS)):
            drawn = table.draw(dealing, derive_seed("donation", seed, score, name, deals), deals)
            ordered, passed = (race.outcomes(each, True) for each in table.try_plans(0, drawn.deals, plans))
            gains = worths[ordered] - worths[passed]
            # The chances are themselves estimates, and with a long lead their errors outweigh the deals'.
            shifts = np.bincount(ordered, minlength=len(worths)) - np.bincount(passed, minlength=len(worths))
            dealing_next, waiting = shifts[: 2 * len(spread)].reshape(2, -1) / deals
            inherited = np.linalg.norm((dealing_next - waiting) @ spread)
            gain, error = float(gains.mean()), hypot(gains.std(ddof=1) / deals**0.5, inherited)
            if abs(gain) > 4 * error:
                break
        found.append(Donation(name, gain, error))
    return tuple(found)
