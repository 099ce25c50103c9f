"""Grading one decision on what its player could know."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from bowers.bots.estimate import Estimate, gap_error
from bowers.coach.advice import FEWEST_SAMPLES, SAMPLES, Advice, assess, explained
from bowers.coach.ranking import LEAST_FAULT, is_a_fault, is_barred
from bowers.core.errors import IllegalMove
from bowers.core.holdings import Layout
from bowers.core.moves import Move
from bowers.core.state import State, laid_out, unpack
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.games import new
from bowers.kernel.solver import solve, solve_within
from bowers.records.import_gaps import Gaps, as_recorded, gaps_of
from bowers.records.proxies import Proxy, made_by
from bowers.tricks.table import TrickTable

GRADES = {"blunder": 0.3, "mistake": 0.15, "inaccuracy": LEAST_FAULT}
"""The least loss for each grade, as a share of a usual deal's points."""
_BEYOND_DOUBT = 5
"""A loss of fewer standard errors must show again on fresh deals."""
_GLANCES = (16, 4)
"""The samples are divided by these for the first looks."""
_MOST_NODES = 10_000_000
"""The solver gives up after these, which take a second at most."""


class Decision(NamedTuple):
    number: int
    """How many moves of the game came before it."""
    deal: int
    seat: int
    move: Move
    grade: str
    """"best", "sound", one of GRADES, or "unknown" where the file does not show what the player knew."""
    advice: tuple[Advice, ...] = ()
    open_hand: dict[Move, int] | None = None
    """For each card, the tricks that the player's own side would take with all cards face up. None where
    that would take long to find."""
    made_by: Proxy | None = None
    """Who made the move, if the seat's player did not."""

    @property
    def own(self) -> bool:
        return self.made_by is None

    @property
    def chosen(self) -> Advice | None:
        return next((each for each in self.advice if each.move == self.move), None)

    @property
    def best(self) -> Advice | None:
        return self.advice[0] if self.advice else None

    @property
    def flagged(self) -> bool:
        return self.grade in GRADES

    @property
    def loss(self) -> float:
        """The expected points lost, if it is flagged."""
        return _points_lost(self.chosen, self.best) if self.chosen and self.best and self.flagged else 0.0

    @property
    def theme(self) -> str:
        """The idea that was missed, if it is flagged."""
        return (self.chosen.theme or "judgement") if self.chosen and self.flagged else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "deal": self.deal,
            "seat": self.seat,
            "move": str(self.move),
            "made_by": self.made_by,
            "grade": self.grade,
            "loss": round(self.loss, 4),
            "theme": self.theme,
            "best": self.best and str(self.best.move),
            "advice": [each.to_json() for each in self.advice],
            "open_hand": self.open_hand and {str(move): tricks for move, tricks in self.open_hand.items()},
        }


class Moment(NamedTuple):
    """A decision to be graded."""

    number: int
    state: State
    move: Move
    gaps: Gaps
    recorded: bool
    made_by: Proxy | None = None


def moments(state: State, deals: Sequence[int] | None = None) -> Iterator[Moment]:
    """Each move of the game, or of some of its deals, that was not forced."""
    gaps, proxies = gaps_of(state), made_by(state)
    story = zip(state.positions(), state.moves, as_recorded(state), strict=False)
    for number, (before, move, recorded) in enumerate(story):
        if len(before.legal) > 1 and (deals is None or before.deal in deals):
            yield Moment(number, before, move, gaps.get(before.deal, Gaps()), recorded, proxies.get(number))


def grade(moment: Moment, samples: int = SAMPLES) -> Decision:
    def judge(view: View, decision: Decision) -> Decision:
        found = judged(view, decision, _far_enough(view, decision.move, samples))
        # Among many decisions, some look bad by chance.
        if found.flagged and (chosen := found.chosen) and chosen.loss < _BEYOND_DOUBT * chosen.loss_error:
            again = assess(view, max(samples, min(3 * samples, SAMPLES)), "again", decision.move)
            return judged(view, decision, again)
        return found

    decision = graded_by(moment, judge)
    return decision._replace(open_hand=_open_hand(moment)) if decision.advice else decision


def graded_by(moment: Moment, judge: Callable[[View, Decision], Decision]) -> Decision:
    """What `judge` makes of a decision, unless the file does not show what the player knew."""
    state, seat = moment.state, moment.state.turn
    assert seat is not None
    view = state.view(seat)
    unknown = Decision(moment.number, state.deal, seat, moment.move, "unknown", made_by=moment.made_by)
    if not moment.recorded or not moment.gaps.cards.isdisjoint(view.hand):
        return unknown
    decision = judge(view, unknown)
    # A fault must not rest on a guessed discard.
    for other in _with_other_discards(moment):
        if decision.flagged:
            again = judge(other, unknown)
            decision = again if not again.flagged or again.loss < decision.loss else decision
    return decision


def judged(view: View, decision: Decision, estimates: Sequence[Estimate]) -> Decision:
    """The decision with its advice and grade, from estimates in the coach's order."""
    found = decision._replace(advice=tuple(explained(view, estimates)))
    assert found.chosen is not None
    return found._replace(grade=grade_of(view, found.chosen, found.advice[0]))


def _far_enough(view: View, move: Move, samples: int) -> list[Estimate]:
    """Most moves are plainly sound after a few deals, and only the rest get them all."""
    for fewer in (samples // share for share in _GLANCES if samples // share >= FEWEST_SAMPLES):
        estimates = assess(view, fewer, fewer, move)
        best, chosen = estimates[0], next(each for each in estimates if each.move == move)
        most_lost = best.value - chosen.value + gap_error(best, chosen)
        if chosen is best or (most_lost < LEAST_FAULT * view.table.usual_points and not is_barred(chosen)):
            return estimates
    return assess(view, samples, 0, move)


def _points_lost(chosen: Advice, best: Advice) -> float:
    """A player is not charged for points that the state of the game made it right to give up."""
    if not chosen.estimate.measured:
        return 0.0
    return max(0.0, min(best.points - chosen.points, best.value - chosen.value))


def grade_of(view: View, chosen: Advice, best: Advice) -> str:
    """It follows from the verdict, so a move that is about as good is never marked down."""
    if chosen.verdict.is_good:
        return "best" if chosen is best or abs(best.value - chosen.value) < 1e-9 else "sound"
    if not is_a_fault(view, best.estimate, chosen.estimate):
        return "inaccuracy" if is_wrong_by_rule(chosen) else "sound"
    # A move that loses no points to speak of can still be wrong at this score.
    lost = _points_lost(chosen, best) / view.table.usual_points
    return next((name for name, least in GRADES.items() if lost >= least), "inaccuracy")


def is_wrong_by_rule(chosen: Advice) -> bool:
    """A call that deceives partner is a fault whatever it scores, and so is a revoke that has no figures."""
    breach = chosen.estimate.breach
    return breach is not None and (breach.misleads or not chosen.estimate.measured)


def _with_other_discards(moment: Moment) -> Iterator[View]:
    """The player's view had he laid away another of the unseen cards, where the file does not say which."""
    setup, (table, cards) = unpack(moment.state)
    mine = [e.cards[0] for e in cards.events if e.act == "discard" and e.seat == table.turn]
    for guess in moment.gaps.cards.intersection(mine[:1]):
        for other in sorted(moment.gaps.cards.intersection(cards.stock))[:3]:
            swap = {guess: other, other: guess}
            hands = tuple(tuple(sorted(swap.get(card, card) for card in hand)) for hand in cards.layout.hands)
            layout = Layout(hands, tuple(swap.get(card, card) for card in cards.layout.stock))
            state = laid_out(setup, layout, table.dealer, table.scores_before, table.number, table.misdeals)
            # The guess may have been partner's best, or the one trump that let him make them.
            with suppress(IllegalMove):
                for move in cards.moves:
                    state = state.play(
                        move.replace(guess, other) if move.verb in ("discard", "give") else move
                    )
                yield state.view(table.turn)


def prepare() -> None:
    """Compile the solver, or load it. A review needs it as well as `expert`."""
    solve(new("euchre", seed=7).play("order").play("discard TS"))


def _open_hand(moment: Moment) -> dict[Move, int] | None:
    state = moment.state
    table, hands = state.view(None).table, state.hands
    if not isinstance(table, TrickTable) or table.phase.kind is not Kind.PLAY or table.maker is None:
        return None
    if any(
        card in moment.gaps.cards for seat, hand in enumerate(hands) if seat not in table.out for card in hand
    ):
        return None
    found = solve_within(state, _MOST_NODES)
    # At misère the bidder's tricks are what both sides play for.
    if found is None or table.turn in table.true_makers(hands) or table.misere:
        return found
    return {move: table.hand_size - tricks for move, tricks in found.items()}
