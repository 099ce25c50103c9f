"""A View as numbers, and moves as action numbers. docs/library/learning.md describes each part."""

import numpy as np
from numpy.typing import NDArray

from bowers.core.errors import BadOptions, IllegalMove
from bowers.core.moves import Move
from bowers.core.options import whole_number
from bowers.core.view import View
from bowers.core.words import listing, quoted
from bowers.rl.cards import CardObserver
from bowers.rl.observer import Observer, Vector
from bowers.rl.recall import RecallObserver
from bowers.rl.tiles import TileObserver

VERSION = 1
"""The default."""
VERSIONS = (1, 2)
_LEGAL = np.int8(1)


class Encoding:
    """For one game, number of players and options: those of the view it is made from.

    It remembers the last log it read, to add only what is new, so give each thread its own.
    """

    def __init__(self, view: View, version: int = VERSION) -> None:
        if version not in VERSIONS:
            raise BadOptions(f"version must be {listing(VERSIONS, 'or')}, not {quoted(version)}.")
        self.version = version
        self.actions = view.table.all_moves()
        """The move that each action number stands for."""
        self.numbers: dict[Move, int] = {move: number for number, move in enumerate(self.actions)}
        self._no_moves = np.zeros(len(self.actions), np.int8)
        kind = TileObserver if not view.table.has_tricks else CardObserver if version == 1 else RecallObserver
        self._observer: Observer = kind(view)
        self._turned = [self._observer.seen_from(seat) for seat in range(view.players) if version == 2]
        self.shapes, self.size = self._observer.shapes, self._observer.size

    def observe(self, view: View) -> Vector:
        seen = self._observer.observe(view)
        return seen[self._turned[view.seat]] if self._turned and view.seat else seen

    def parts(self, observation: Vector) -> dict[str, Vector]:
        """The parts of an observation, or of a batch of them, by name and each in its own shape."""
        return self._observer.parts(observation)

    def bounds(self) -> tuple[Vector, Vector]:
        """The least and the most that each number of an observation can be."""
        return self._observer.bounds()

    def mask(self, view: View) -> NDArray[np.int8]:
        mask, numbers = self._no_moves.copy(), self.numbers
        for move in view.legal:
            mask[numbers[move]] = _LEGAL
        return mask

    def move(self, action: object) -> Move:
        number = action if type(action) is int else whole_number(action)
        if number is None or not 0 <= number < len(self.actions):
            raise IllegalMove(f"An action is a number below {len(self.actions)}, not {quoted(action)}.")
        return self.actions[number]
