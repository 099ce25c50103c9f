"""What every legal move is worth, from what one seat knows, and why."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bowers.bots.book import BookBot
from bowers.bots.estimate import Estimate
from bowers.bots.expert import Expert
from bowers.bots.instinct import Instinct
from bowers.coach.figures import in_figures
from bowers.coach.planning import plan_from
from bowers.coach.ranking import ranked
from bowers.coach.reasons import reasons
from bowers.core.errors import BadOptions
from bowers.core.moves import Move
from bowers.core.options import whole_number
from bowers.core.table import Kind
from bowers.core.view import View, require_turn
from bowers.core.words import quoted

SAMPLES = 2000
FEWEST_SAMPLES, MOST_SAMPLES = 50, 200_000


class _Valued(NamedTuple):
    move: Move
    value: float
    """Expected points against the other players, weighted by what they do for the game."""
    error: float
    """The standard error of `value`."""
    loss: float
    """How far `value` is below the best move's."""
    loss_error: float
    """The standard error of `loss`. Every move meets the same sampled deals, so it is usually smaller."""
    points: float
    """Expected points for this deal alone, less the other players'."""
    reason: str
    """The figures, in a sentence."""


class Advice(_Valued):
    """Programs unpack the first seven fields as a tuple, so these others are attributes only."""

    why: str = ""
    """Without figures: why the move is recommended, or why it is not."""
    theme: str = ""
    """The idea behind `why`, as one of THEMES; or nothing."""
    chances: Mapping[str, float] = {}
    """As in `Estimate`: `make` is the chance that the player's own side gets the contract and makes it."""
    plan: tuple[Move, ...] = ()
    """For the recommended move: itself, and the rest of the discard, choice of partners or turn."""
    estimate: Estimate
    """What all this was made from."""

    @property
    def too_close_to_call(self) -> bool:
        """Whether this move may be the best, for all the samples can tell."""
        return self.loss <= 2 * self.loss_error + 1e-9

    def to_json(self) -> dict[str, Any]:
        figures = {
            name: round(value, 4) for name, value in self._asdict().items() if isinstance(value, float)
        }
        return {
            "move": str(self.move),
            **figures,
            "too_close_to_call": self.too_close_to_call,
            "reason": self.reason,
            "why": self.why,
            "theme": self.theme,
            "chances": {name: round(chance, 4) for name, chance in self.chances.items()},
            "plan": list(map(str, self.plan)),
        }


def advise(view: View, *, samples: int = SAMPLES, seed: int | str = 0) -> list[Advice]:
    """Every legal move with its expected value, error and reasons, the recommended one first.

    That is the best, or among moves too close to call, the one that a partner would expect.

    >>> import bowers
    >>> state = bowers.new("euchre", seed=7)
    >>> bowers.advise(state.view(0))[0].move
    Move('pass')
    """
    estimates, expert = assess(view, samples, seed), Expert(seed)

    def next_move(now: View) -> Move:
        if now.kind is Kind.TILES or len(now.legal) == 1:
            return expert.choose(now)
        return expert.assess(now, max(FEWEST_SAMPLES, int(samples) // 10))[0].move

    return explained(view, estimates, plan_from(view, estimates[0].move, next_move))


def at_a_glance(view: View) -> list[Advice]:
    """`instinct`'s advice, which needs no compiler."""
    instinct = Instinct(0)
    estimates = ranked(view, instinct.assess(view))
    return explained(view, estimates, plan_from(view, estimates[0].move, instinct.choose))


def assess(view: View, samples: int, seed: int | str) -> list[Estimate]:
    require_turn(view)
    if whole_number(samples) not in range(FEWEST_SAMPLES, MOST_SAMPLES + 1):
        raise BadOptions(f"samples must be from {FEWEST_SAMPLES} to {MOST_SAMPLES:,}, not {quoted(samples)}.")
    return ranked(view, Expert(seed).assess(view, int(samples)))


def explained(view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> list[Advice]:
    """Any bot's estimates as advice, without numba. `plan` is what `plan_from` gives for the first."""
    if not any(each.value or each.points or each.made or each.error or each.chances for each in estimates):
        return _unweighed(view, estimates, plan)
    if view.table.has_tricks and not any(each.error or "game" in each.chances for each in estimates):
        # The network alone gives no weight to the score, and its value is its better guess at the points.
        estimates = [each._replace(points=each.value) for each in estimates]
    best, world, advice = max(each.value for each in estimates), view.sample(0), []
    for each, why in zip(estimates, reasons(view, estimates, plan), strict=True):
        figures = in_figures(view, world, each, estimates[0])
        entry = Advice(
            each.move, each.value, each.error, best - each.value, each.loss_error, each.points, figures
        )
        entry.estimate, (entry.why, entry.theme) = each, why
        entry.chances = dict(each.chances) if view.table.has_tricks else {"game": each.made}
        advice.append(entry)
    advice[0].plan = tuple(plan) or (advice[0].move,)
    return advice


def _unweighed(view: View, estimates: Sequence[Estimate], plan: Sequence[Move]) -> list[Advice]:
    """The bot has no figures, and has gone by the book."""
    advice = [
        Advice(each.move, 0.0, 0.0, 0.0, 0.0, 0.0, "There are no figures for this.") for each in estimates
    ]
    for entry, each in zip(advice, estimates, strict=True):
        entry.estimate, entry.why = each, entry.reason
    advice[0].why, advice[0].plan = BookBot(0).explain(view).why, tuple(plan) or (advice[0].move,)
    return advice
