"""A puzzle, and how one is made from a decision and the values of its moves."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from bowers.bots.estimate import Estimate
from bowers.coach.puzzles import suits
from bowers.coach.reasons.cards import CardReasons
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
    theme: str
    why: str
    tempting: Move
    """The natural wrong move, or the player's own."""
    fault: str
    """Why `tempting` is wrong."""
    rating: int
    """A first guess at its difficulty, on a chess player's scale."""

    @cached_property
    def state(self) -> State:
        return loads(self.record)

    @property
    def view(self) -> View:
        return self.state.view(self.state.turn)

    def solved_by(self, move: Move | str) -> bool:
        """A move that is not legal raises, as in `State.play`."""
        return self.view.read(move) in self.answers

    def resuited(self, seed: int | str) -> Puzzle:
        """The same idea in other suits; or itself, where every change would alter what a bid is worth."""
        _, *others = suits.likenesses(self.state, (*self.answers, self.tempting))
        if not others:
            return self
        change, state = Random(seed).choice(others)
        view = state.view(state.turn)
        *answers, tempting = (view.read(suits.respelt(m, change)) for m in (*self.answers, self.tempting))
        why, fault = (suits.reworded(text, change) for text in (self.why, self.fault))
        return replace(
            self, record=dumps(state), answers=tuple(answers), tempting=tempting, why=why, fault=fault
        )

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "answers": list(map(str, self.answers)), "tempting": str(self.tempting)}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Puzzle:
        given: dict[str, Any] = {name: data[name] for name in Puzzle.__dataclass_fields__}
        given.update(answers=tuple(map(Move, data["answers"])), tempting=Move(data["tempting"]))
        return Puzzle(**given)


def make(
    state: State, estimates: Sequence[Estimate], answers: Sequence[Move], tempting: Move, rating: int
) -> Puzzle | None:
    """`estimates` begin with the best. None if, once equal cards are counted, `tempting` is an answer too."""
    view = state.view(state.turn)
    explainer = CardReasons(view, estimates)
    right = tuple(
        each.move
        for each in estimates
        if any(m == each.move or explainer.equals(m, each.move) for m in answers)
    )
    if tempting in right:
        return None
    gap = (estimates[0].value - explainer.scene.estimates[tempting].value) / view.table.usual_points
    harder = min(2.0, max(-2.0, math.log2(_USUAL_GAP / max(gap, 1e-3))))
    why, theme = explainer.main_point(tempting)
    return Puzzle(
        id=suits.identity(state, (*right, tempting)),
        game=state.game,
        record=dumps(suits.redealt(state)),
        answers=right,
        theme=theme,
        why=why,
        tempting=tempting,
        fault=explainer.why(tempting).text,
        rating=rating + 10 * round(15 * harder),
    )
