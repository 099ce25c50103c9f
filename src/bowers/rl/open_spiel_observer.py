"""What OpenSpiel may ask to see of a deal: public or private, with or without recall."""

from itertools import accumulate
from math import prod
from typing import Protocol

import numpy as np
import pyspiel

from bowers.core.cards import Card
from bowers.core.errors import BadOptions
from bowers.core.events import Event
from bowers.core.state import State
from bowers.core.view import View
from bowers.rl.encoding import Encoding
from bowers.rl.recall import PRIVATE


class ObservedDeal(Protocol):
    laid: tuple[Card, ...]
    state: State | None

    def view(self, player: int | None) -> View: ...


def require_player(player: int, players: int) -> None:
    if not 0 <= player < players:
        raise BadOptions(f"There is no player {player}: they are 0 to {players - 1}.")


class OpenSpielObserver:
    """Its tensor is `Encoding`'s, or the private parts of that: version 2 with recall, and otherwise 1."""

    def __init__(self, view: View, kind: pyspiel.IIGObservationType) -> None:
        self._public, self._players = bool(kind.public_info), view.players
        self._own: bool = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._all = kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        self._encoding = Encoding(view, 2 if kind.perfect_recall else 1)
        shapes = {
            name: (view.players, *shape) if self._all and name in PRIVATE else shape
            for name, shape in self._encoding.shapes.items()
            if (self._own or self._all if name in PRIVATE else self._public)
        }
        *starts, size = accumulate(map(prod, shapes.values()), initial=0)
        self.tensor = np.zeros(size, np.float32)
        self.dict = {
            name: self.tensor[start:][: prod(shape)].reshape(shape)
            for start, (name, shape) in zip(starts, shapes.items(), strict=True)
        }

    def set_from(self, deal: ObservedDeal, player: int) -> None:
        require_player(player, self._players)
        if deal.state is None:
            self.tensor.fill(0)
            return
        encoding = self._encoding
        seen = encoding.observe(deal.view(player if self._own else None))
        if self._own and self._public:
            self.tensor[:] = seen
            return
        parts = encoding.parts(seen)
        if self._all:
            each = np.array([encoding.observe(deal.view(seat)) for seat in range(self._players)])
            parts |= {name: part for name, part in encoding.parts(each).items() if name in PRIVATE}
        for name, part in self.dict.items():
            part[:] = parts[name]

    def string_from(self, deal: ObservedDeal, player: int) -> str:
        """Strings always have recall."""
        require_player(player, self._players)
        seats = range(self._players) if self._all else [player] * self._own
        if deal.state is None:
            whose = f"seat {player}: " * self._own
            return f"{whose}dealing card {len(deal.laid) + 1}" * self._public
        views = [deal.view(seat) for seat in seats]
        told = [f"seat {view.seat}: {' '.join(view.dealt)}" for view in views]
        if self._own and self._public:
            return f"{told[0]}; {', '.join(map(_told, views[0].log))}"
        told += [_told(event) for view in views for _, event in view.secrets]
        if self._public:
            told.append(", ".join(map(_told, deal.view(None).log)))
        return "; ".join(told)


def _told(event: Event) -> str:
    return f"{event.seat} {event.move or ' '.join([event.act, *sorted(event.cards)])}"
