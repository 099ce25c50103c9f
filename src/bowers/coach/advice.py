"""What every legal move is worth, from what one seat knows, and why."""

from collections.abc import Hashable, Mapping, Sequence
from math import isnan, nan
from typing import Any, NamedTuple

from bowers.bots.book import BookBot
from bowers.bots.estimate import Estimate, by_first_move
from bowers.bots.expert import Expert
from bowers.bots.instinct import Instinct
from bowers.bots.planning import plan_from, planned, takes_several_moves
from bowers.coach.figures import in_figures
from bowers.coach.ranking import Verdict, is_barred, ranked, standing, verdicts
from bowers.coach.reasons import reasons
from bowers.core.errors import BadOptions
from bowers.core.moves import Move
from bowers.core.options import whole_number
from bowers.core.view import View, require_turn
from bowers.core.words import quoted

SAMPLES = 2000
FEWEST_SAMPLES, MOST_SAMPLES = 50, 200_000
_BEST_FEW = 3
"""A call against the conventions is never listed among so many."""


class _Valued(NamedTuple):
    """Every figure of a move that was not tried is NaN."""

    move: Move
    value: float
    """Expected points against the other players, weighted by what they do for the game."""
    error: float
    """The standard error of `value`."""
    loss: float
    """How far `value` is below that of the best move which keeps the conventions, if it is."""
    loss_error: float
    """The standard error of `loss`. Every move meets the same sampled deals, so it is usually smaller."""
    points: float
    """Expected points for this deal alone, less the other players'."""
    reason: str
    """The figures, in a sentence."""


class Advice(_Valued):
    """Programs unpack the first seven fields as a tuple, so these others are attributes only."""

    verdict: Verdict
    standing: str
    """The verdict as a player is shown it: "About as good"."""
    listed: bool
    """Whether it belongs in a short list. A repeat of a `plan` above does not, nor does an untried move, nor
    a call against the conventions that would be among the best three."""
    why: str = ""
    """Without figures: why the move is recommended, or why it is not."""
    theme: str = ""
    """The idea behind `why`, as one of THEMES; or nothing."""
    chances: Mapping[str, float] = {}
    """As in `Estimate`: `make` is the chance that the player's own side gets the contract and makes it."""
    errors: Mapping[str, float] = {}
    """The standard errors of `points` and of each of the `chances`."""
    plan: tuple[Move, ...] = ()
    """The move, and the rest of the discard, choice of partners or turn that its figures are for."""
    estimate: Estimate
    """What all this was made from."""

    @property
    def too_close_to_call(self) -> bool:
        """Whether this move is as good as any, for all the samples can tell."""
        return self.verdict.is_good

    def to_json(self) -> dict[str, Any]:
        figures = {
            name: None if isnan(value) else round(value, 4)
            for name, value in self._asdict().items()
            if isinstance(value, float)
        }
        return {
            "move": str(self.move),
            **figures,
            "too_close_to_call": self.too_close_to_call,
            "verdict": self.verdict.value,
            "standing": self.standing,
            "breach": self.estimate.breach and self.estimate.breach.value,
            "listed": self.listed,
            "reason": self.reason,
            "why": self.why,
            "theme": self.theme,
            "chances": {name: round(chance, 4) for name, chance in self.chances.items()},
            "errors": {name: round(error, 4) for name, error in self.errors.items()},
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
    if not takes_several_moves(view):
        return explained(view, assess(view, samples, seed))
    choices = Expert(seed).whole_choices(view, _checked(view, samples))
    return explained(view, by_first_move(ranked(view, choices)))


def at_a_glance(view: View) -> list[Advice]:
    """`instinct`'s advice, which needs no compiler."""
    instinct = Instinct(0)
    first, *rest = estimates = ranked(view, instinct.assess(view))
    if takes_several_moves(view) and first.measured:
        return explained(view, by_first_move(planned(view, estimates, instinct.choose)))
    return explained(view, [first._replace(plan=plan_from(view, first.move, instinct.choose)), *rest])


def assess(view: View, samples: int, seed: int | str, wanted: Move | None = None) -> list[Estimate]:
    """`expert`'s estimates, in the coach's order. The `wanted` move is tried, however many there are."""
    return ranked(view, Expert(seed).assess(view, _checked(view, samples), wanted))


def _checked(view: View, samples: int) -> int:
    require_turn(view)
    if whole_number(samples) not in range(FEWEST_SAMPLES, MOST_SAMPLES + 1):
        raise BadOptions(f"samples must be from {FEWEST_SAMPLES} to {MOST_SAMPLES:,}, not {quoted(samples)}.")
    return int(samples)


def explained(view: View, estimates: Sequence[Estimate]) -> list[Advice]:
    """Any bot's estimates, in the coach's order, as advice. It needs no numba."""
    best, world, judged = estimates[0], view.sample(0), verdicts(view, estimates)
    top = max((each.value for each in estimates if each.measured and not each.breach), default=best.value)
    advice: list[Advice] = []
    listed: set[Hashable] = set()
    for each, (why, theme) in zip(estimates, _reasons(view, estimates), strict=True):
        verdict, loss = judged[each.move], max(top - each.value, 0.0) if each.measured else nan
        figures = in_figures(view, world, each, best, verdict)
        entry = Advice(each.move, each.value, each.error, loss, each.loss_error, each.points, figures)
        entry.estimate, entry.why, entry.theme = each, why or figures, theme
        entry.verdict, entry.standing = verdict, standing(view, best, each, verdict)
        entry.plan, entry.chances = each.plan or (each.move,), dict(each.chances)
        entry.errors = {name: each.errors[name] for name in ("points", *each.chances) if name in each.errors}
        choice = _choice(view, entry)
        is_left_out = not each.measured or choice in listed or (is_barred(each) and len(listed) < _BEST_FEW)
        entry.listed = each is best or not is_left_out
        listed |= {choice} if entry.listed else set()
        advice.append(entry)
    return advice


def _choice(view: View, entry: Advice) -> Hashable:
    """The same for two plans that differ only in order or, in Eureka, by own tiles put to no effect."""
    if view.table.has_tricks:
        return tuple(sorted(entry.plan))
    return entry.value, *sorted(move for move in entry.plan if move.verb not in ("lay", "move"))


def _reasons(view: View, estimates: Sequence[Estimate]) -> list[tuple[str, str]]:
    """A move that has no figures has no reason, unless the bot has gone by the book and chosen it."""
    best = estimates[0]
    if not best.measured and view.table.has_tricks:
        return [(BookBot(0).explain(view).why, ""), *[("", "")] * (len(estimates) - 1)]
    told = [each for each in estimates if each.measured or each is best]
    found = dict(zip((each.move for each in told), reasons(view, told, best.plan), strict=True))
    return [found.get(each.move, ("", "")) for each in estimates]
