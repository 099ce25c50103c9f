"""A puzzle, and how one is made from a decision and the values of its moves."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from bowers.bots.estimate import Estimate
from bowers.bots.planning import is_under_way, takes_several_moves
from bowers.coach.puzzles import choices, suits
from bowers.coach.reasons import for_plans
from bowers.coach.reasons.cards import CardReasons
from bowers.coach.reasons.reason import Why
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.view import View
from bowers.records import dumps, loads

_USUAL_GAP = 0.2
"""Of a usual deal's points. A wrong move that costs less is harder to see."""


@dataclass(frozen=True)
class Puzzle:
    id: str
    """The same whatever the suits or the seat."""
    game: str
    record: str
    """One deal, stopping at the decision. It holds every hand, and the player is to be shown only `view`."""
    answers: tuple[Move, ...]
    """Where the decision takes several moves, each answer is the whole of it, as `choices` writes it."""
    theme: str
    why: str
    """Why the first answer is right."""
    tempting: Move
    """The natural wrong move, or the player's own."""
    fault: str
    """Why `tempting` is wrong."""
    rating: int
    """A first guess at its difficulty, on a chess player's scale."""
    reasons: Mapping[Move, str] = field(default_factory=dict, hash=False)
    """Why each other move is right or wrong. Whole choices are too many, and are explained when asked."""
    format: int = 2
    """In 1, the answers to a decision of several moves were single moves."""

    @cached_property
    def state(self) -> State:
        return loads(self.record)

    @property
    def view(self) -> View:
        return self.state.view(self.state.turn)

    @property
    def can_be_judged(self) -> bool:
        """Not if it asks for only a part of a decision, as one that was stored in format 1 may."""
        return not is_under_way(self.view) and (self.format > 1 or not takes_several_moves(self.view))

    def read(self, answer: str | Sequence[str]) -> Move:
        """Typed text or a run of moves, as `answers` are written. What is illegal or incomplete raises."""
        return choices.read(self.view, answer)

    def moves_of(self, answer: str | Sequence[str]) -> tuple[Move, ...]:
        """The moves that make an answer, right or wrong, for `State.play`."""
        return choices.parts(self.view, self.read(answer))

    def solved_by(self, move: str | Sequence[str]) -> bool:
        return self.read(move) in self.answers

    def reason_for(self, answer: str | Sequence[str]) -> str:
        """Why this answer is right, or why it is wrong."""
        choice = self.read(answer)
        known = {**self.reasons, self.answers[0]: self.why, self.tempting: self.fault}
        if choice in known:
            return known[choice]
        if choice in self.answers:
            return for_plans(self.view, self.moves_of(choice), self.moves_of(self.tempting)).praise
        nearest = max(self.answers, key=lambda each: len(set(each.words) & set(choice.words)))
        return for_plans(self.view, self.moves_of(nearest), self.moves_of(choice)).fault

    def resuited(self, seed: int | str) -> Puzzle:
        """The same idea in other suits; or itself, where every change would alter what a bid is worth."""
        _, *others = suits.likenesses(self.state, (*self.answers, self.tempting))
        if not others:
            return self
        change, state = Random(seed).choice(others)
        view, before = state.view(state.turn), self.view

        def changed(choice: Move) -> Move:
            return choices.read(view, suits.respelt(choice, change))

        return replace(
            self,
            record=dumps(state),
            answers=tuple(map(changed, self.answers)),
            tempting=changed(self.tempting),
            why=suits.reworded(self.why, change),
            fault=suits.reworded(self.fault, change),
            reasons={
                changed(move): suits.reworded(reason, change)
                for move, reason in self.reasons.items()
                if suits.bids_stand(before, [move], change)
            },
        )

    def to_json(self) -> dict[str, Any]:
        reasons = {str(move): reason for move, reason in self.reasons.items()}
        plain = {"answers": list(map(str, self.answers)), "tempting": str(self.tempting), "reasons": reasons}
        return asdict(self) | plain

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Puzzle:
        data = {"reasons": {}, "format": 1, **data}
        given: dict[str, Any] = {name: data[name] for name in Puzzle.__dataclass_fields__}
        given.update(answers=tuple(map(Move, data["answers"])), tempting=Move(data["tempting"]))
        given.update(reasons={Move(move): reason for move, reason in data["reasons"].items()})
        return Puzzle(**given)


def main_point(view: View, estimates: Sequence[Estimate], right: Move, wrong: Move) -> Why:
    """Why one choice is better than another. `estimates` are in the coach's order."""
    if takes_several_moves(view):
        compared = for_plans(view, choices.parts(view, right), choices.parts(view, wrong))
        return Why(compared.praise, compared.theme)
    return CardReasons(view, sorted(estimates, key=lambda each: each.move != right)).main_point(wrong)


def make(
    state: State, estimates: Sequence[Estimate], answers: Sequence[Move], tempting: Move, rating: int
) -> Puzzle | None:
    """`estimates` begin with the best. None if, once equal cards are counted, `tempting` is an answer too."""
    view, values = state.view(state.turn), {each.move: each.value for each in estimates}
    best = estimates[0].move
    if takes_several_moves(view):
        right = tuple(move for move in values if move in answers)
        reasons = {tempting: for_plans(view, choices.parts(view, best), choices.parts(view, tempting)).fault}
    else:
        explainer = CardReasons(view, estimates)
        right = tuple(move for move in values if any(m == move or explainer.equals(m, move) for m in answers))
        reasons = {move: explainer.why(move).text for move in values if move not in right}
    if tempting in right:
        return None
    why, theme = main_point(view, estimates, best, tempting)
    if not takes_several_moves(view):
        reasons |= {move: main_point(view, estimates, move, tempting).text for move in right[1:]}
    gap = (values[best] - values[tempting]) / view.table.usual_points
    harder = min(2.0, max(-2.0, math.log2(_USUAL_GAP / max(1e-3, gap))))
    return Puzzle(
        id=suits.identity(state, (*right, tempting)),
        game=state.game,
        record=dumps(suits.redealt(state)),
        answers=right,
        theme=theme,
        why=why,
        tempting=tempting,
        fault=reasons.pop(tempting),
        rating=rating + 10 * round(15 * harder),
        reasons=reasons,
    )
