"""What every bot is: something that picks a move from a View."""

import secrets
from random import Random
from typing import NamedTuple

from bowers.core.moves import Move
from bowers.core.view import View, require_turn


class Choice(NamedTuple):
    move: Move
    why: str
    """One sentence. It may name the bot's cards, so it is not for its opponents to read."""


class Bot:
    """Subclasses write `decide`. The same view and seed always give the same move."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.seed = secrets.randbits(63) if seed is None else seed

    def decide(self, view: View) -> Choice:
        """Pick among two or more legal moves."""
        raise NotImplementedError

    def choose(self, view: View) -> Move:
        return self.explain(view).move

    def explain(self, view: View) -> Choice:
        """The move, and why."""
        require_turn(view)
        if len(view.legal) == 1:
            return Choice(view.legal[0], "It is the only move.")
        return self.decide(view)

    def rng(self, view: View) -> Random:
        """Randomness that depends on the seed and the view, and not on what was asked before."""
        seen = (view.deal, view.seat, view.public_log.length, *view.dealt, *view.legal)
        return Random(f"bot:{self.seed}:{':'.join(map(str, seen))}")


class RandomBot(Bot):
    def decide(self, view: View) -> Choice:
        return Choice(self.rng(view).choice(view.legal), "It is picked at random.")
