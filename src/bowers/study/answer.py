"""What a study finds."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import combinations
from typing import Any

from bowers.core.errors import BadOptions
from bowers.core.words import quoted, suggestion

Z_95 = 1.96


@dataclass(frozen=True)
class MoveValue:
    move: str
    """Or a plan."""
    points: float
    """Expected for the deal: the player's side's, less the other sides' average."""
    error: float
    """The standard error of `points`."""
    game: float
    """The chance of winning the game."""
    game_error: float
    carried_out: float
    """The share of the deals in which it could be made, or all of a plan. In the rest, `instinct` chose."""
    make: float
    """The chance that the player's side gets the contract and makes it."""
    euchred: float
    euchre: float
    """That it defeats the other side's contract."""
    march: float


@dataclass(frozen=True)
class Difference:
    """By how much one move beats another in the same deals. `low` and `high` bound a 95% interval."""

    move: str
    against: str
    points: float
    error: float
    low: float
    high: float
    game: float
    game_error: float
    game_low: float
    game_high: float

    @staticmethod
    def of(move: MoveValue, against: MoveValue, error: float, game_error: float) -> "Difference":
        points, game = move.points - against.points, move.game - against.game
        return Difference(move.move, against.move, *_interval(points, error), *_interval(game, game_error))


def _interval(mean: float, error: float) -> tuple[float, float, float, float]:
    return mean, error, mean - Z_95 * error, mean + Z_95 * error


@dataclass(frozen=True)
class Answer:
    game: str
    hand: str
    """The pattern, as it was understood."""
    turn_up: str | None
    seat: int
    """From the dealer's left, who is 0."""
    holds: tuple[tuple[int, str], ...]
    bots: tuple[str, ...]
    """Who plays each seat."""
    prompt: str
    frequency: float
    """The exact share of hands that fit the pattern, given the turn-up."""
    conditions: float
    """The exact share of their deals in which the other patterns fit too."""
    kept: float
    """The share of those, as sampled, that went as the moves say and met the predicates."""
    deals: int
    complete: bool
    """False if the time ran out first. The errors are right either way."""
    ranked_by: str
    """`game` if a score was given, and otherwise `points`."""
    moves: tuple[MoveValue, ...]
    """The best first."""
    notes: tuple[str, ...]
    paired_errors: dict[tuple[str, str], tuple[float, float]] = field(repr=False)

    def __getitem__(self, move: str) -> MoveValue:
        by_name = {each.move: each for each in self.moves}
        if move not in by_name:
            raise BadOptions(f"{quoted(move)} was not compared. {suggestion(str(move), by_name)}")
        return by_name[move]

    def difference(self, move: str, against: str) -> Difference:
        return Difference.of(self[move], self[against], *self.paired_errors[move, against])

    @property
    def differences(self) -> tuple[Difference, ...]:
        """Of each move against each that is below it."""
        return tuple(self.difference(one.move, other.move) for one, other in combinations(self.moves, 2))

    def to_json(self) -> dict[str, Any]:
        about = {name: value for name, value in vars(self).items() if name != "paired_errors"}
        return about | {
            "holds": [{"seat": seat, "pattern": pattern} for seat, pattern in self.holds],
            "bots": list(self.bots),
            "notes": list(self.notes),
            "moves": [_rounded(each) for each in self.moves],
            "differences": [_rounded(each) for each in self.differences],
        }

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        turned = f", with {self.turn_up} turned up" if self.turn_up else ""
        yield f"{self.hand}{turned}: {share(self.frequency, 'hands')}."
        if self.holds:
            yield f"The other hands fit in {share(self.conditions, 'deals')}."
        if self.kept < 1:
            yield f"{share(self.kept, 'deals')} with such cards went this way."
        yield ""
        best, places = self.moves[0], _places(max(each.error for each in self.moves))
        partly = any(each.carried_out < 1 for each in self.moves)
        rows = [["", "points", "game", f"{self.ranked_by} behind the first (95%)", "carried out" * partly]]
        for each in self.moves:
            gap = self.difference(best.move, each.move)
            if self.ranked_by == "game":
                behind = f"{gap.game:.1%} ({gap.game_low:z.1%} to {gap.game_high:.1%})"
            else:
                behind = f"{gap.points:.{places}f} ({gap.low:z.{places}f} to {gap.high:.{places}f})"
            points = f"{each.points:+.{places}f} ± {each.error:.{places}f}"
            carried_out = f"{each.carried_out:.0%}" * partly
            rows.append([each.move, points, f"{each.game:.1%}", behind * (each is not best), carried_out])
        yield from aligned(rows)
        yield ""
        yield f"{self.deals:,} deals. ± is one standard error."
        yield from self.notes


def _rounded(figures: MoveValue | Difference) -> dict[str, Any]:
    return {
        name: round(value, 5) if isinstance(value, float) else value
        for name, value in asdict(figures).items()
    }


def _places(error: float) -> int:
    return 3 if error < 0.03 else 2 if error < 0.3 else 1


def share(part: float, things: str) -> str:
    return f"{100 * part:.3g}% of {things}" if part >= 0.001 else f"1 in {1 / part:,.0f} {things}"


def aligned(rows: list[list[str]]) -> Iterator[str]:
    """The first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
