"""A View as numbers, and moves as action numbers. docs/learning.md describes each part."""

from __future__ import annotations

from array import array
from math import prod

import numpy as np
from numpy.typing import NDArray

from bowers.core.cards import NO_TRUMPS, SUITS
from bowers.core.chain import Chain
from bowers.core.errors import BadOptions
from bowers.core.events import FACE_DOWN, Event
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.core.words import quoted
from bowers.games import GAMES
from bowers.games.eureka.table import Eureka
from bowers.rl.actions import PACKS, TALK, actions_of
from bowers.tricks.table import TrickTable

VERSION = 1
_TRUMPS = {suit: i for i, suit in enumerate((*SUITS, NO_TRUMPS))}
_SCORE_UNITS = {"five-hundred": 500, "seven-hand": 20}


class Encoding:
    """For one game, number of players and (in Eureka) sentence: those of the view it is made from.

    It remembers the last log it read, to add only what is new, so give each thread its own.
    """

    def __init__(self, view: View, version: int = VERSION) -> None:
        if version != VERSION:
            raise BadOptions(f"The only version of the observations is {VERSION}, not {quoted(version)}.")
        table, seats = view.table, view.players
        self.actions = actions_of(view.game, table)
        """The move that each action number stands for."""
        self.numbers: dict[Move, int] = {move: number for number, move in enumerate(self.actions)}
        self._phases = {phase.name: i for i, phase in enumerate(GAMES[view.game].phases)}
        shapes: dict[str, tuple[int, ...]] = {
            "seat": (seats,),
            "turn": (seats,),
            "phase": (len(self._phases),),
        }
        if isinstance(table, Eureka):
            self._cards = {letter: i for i, letter in enumerate(sorted(set(table.rows[0].sentence)))}
            rows, letters = (seats, len(table.rows[0].sentence)), len(self._cards)
            shapes |= {"laid": rows, "line": rows, "wanted": rows, "touched": rows[1:]}
            shapes |= {"spares": (seats, letters), "pile": (letters,)}
        else:
            self._cards = {card: i for i, card in enumerate(PACKS[view.game])}
            self._talk = {move: i for i, move in enumerate(TALK[view.game])}
            self._unit = _SCORE_UNITS.get(view.game, 10)
            cards = len(self._cards)
            shapes |= {
                "dealer": (seats,),
                "scores": (seats,),
                "deal": (1,),
                "hand": (cards,),
                "laid_away": (cards,),
            }
            shapes |= {"turn_up": (cards,), "trump": (5,), "led": (5,), "said": (seats, len(self._talk))}
            shapes |= {"discards": (seats,), "shown": (seats, cards), "won": (seats,)}
            shapes |= {"plays": (table.hand_size, seats, cards)}
        self.shapes = shapes
        self._at, self.size = {}, 0
        for name, shape in shapes.items():
            self._at[name], self.size = self.size, self.size + prod(shape)
        self._blank = array("f", bytes(4 * self.size))
        self._read: Chain[Event] | None = None
        self._public = self._blank
        self._winners: list[int] = []

    def parts(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """An observation's parts by name, each in its own shape."""
        return {
            n: observation[self._at[n] :][: prod(shape)].reshape(shape) for n, shape in self.shapes.items()
        }

    def mask(self, view: View) -> NDArray[np.int8]:
        mask, numbers = bytearray(len(self.actions)), self.numbers
        for move in view.legal:
            mask[numbers[move]] = 1
        return np.frombuffer(mask, np.int8)

    def observe(self, view: View) -> NDArray[np.float32]:
        table, at = view.table, self._at
        out = self._tiles(table) if isinstance(table, Eureka) else self._tricks_and_hand(view)
        if view.seat is not None:
            out[at["seat"] + view.seat] = 1
        if view.turn is not None and view.phase is not None:
            out[at["turn"] + view.turn] = out[at["phase"] + self._phases[view.phase]] = 1
        return np.frombuffer(out, np.float32)

    def _tiles(self, table: Eureka) -> array[float]:
        out, at, letters = self._blank[:], self._at, self._cards
        for seat, row in enumerate(table.rows):
            for name, slots in (("laid", row.laid), ("line", row.line), ("wanted", row.wanted)):
                for slot in slots:
                    out[at[name] + seat * len(row.sentence) + slot - 1] = 1
            for letter in row.spares:
                out[at["spares"] + seat * len(letters) + letters[letter]] += 1
        for slot in table.touched & table.row.laid:
            out[at["touched"] + slot - 1] = 1
        for letter, count in table.unseen.items():
            out[at["pile"] + letters[letter]] = count
        return out

    def _tricks_and_hand(self, view: View) -> array[float]:
        table, at, cards = view.table, self._at, self._cards
        assert isinstance(table, TrickTable)
        self._catch_up(view)
        out, hand = self._public[:], at["hand"]
        for card in view.held:
            out[hand + cards[card]] = 1
        for _, event in view.secrets:
            if event.source == view.seat:
                for card in event.cards:
                    out[at["laid_away"] + cards[card]] = 1
        if table.trump:
            out[at["trump"] + _TRUMPS[table.trump]] = 1
        if table.led:
            out[at["led"] + _TRUMPS[table.led]] = 1
        if table.awards:
            self._score(out, view)
        return out

    def _score(self, out: array[float], view: View) -> None:
        for seat, score in enumerate(view.scores):
            out[self._at["scores"] + seat] = score / self._unit

    def _catch_up(self, view: View) -> None:
        """Bring the public parts up to the end of the view's log."""
        link, news = view.public_log, []
        while link is not self._read and link.length:
            news.append(link.last)
            link = link.before
        at, cards, seats = self._at, self._cards, view.players
        # Every deal starts from one empty log, which so tells nothing of which deal was read.
        if not link.length:
            self._public, self._winners = self._blank[:], []
            self._public[at["dealer"] + view.dealer] = 1
            self._public[at["deal"]] = view.deal / 10
            self._score(self._public, view)
        self._read, out = view.public_log, self._public
        for event in reversed(news):
            seat, act = event.seat, event.act
            if act == "play":
                out[
                    at["plays"] + (len(self._winners) * seats + seat) * len(cards) + cards[event.cards[0]]
                ] = 1
            elif act == "trick":
                self._winners.append(seat)
                out[at["won"] + seat] += 1
            elif event.move in self._talk:
                out[at["said"] + seat * len(self._talk) + self._talk[event.move]] += 1
            elif event.target == FACE_DOWN:
                out[at["discards"] + seat] += len(event.cards)
            elif act == "turn":
                out[at["turn_up"] + cards[event.cards[0]]] = 1
            elif event.target == seat and event.seen_by is None:
                for card in event.cards:
                    out[at["shown"] + seat * len(cards) + cards[card]] = 1
                if act == "take back":
                    self._take_back(event)

    def _take_back(self, event: Event) -> None:
        """Rub out cards returned after a revoke, and the tricks that they won."""
        parts = self.parts(np.frombuffer(self._public, np.float32))
        plays = parts["plays"]
        plays[:, event.seat, [self._cards[card] for card in event.cards]] = 0
        del self._winners[int((plays.sum(axis=(1, 2)) == plays.shape[1]).sum()) :]
        parts["won"][:] = [self._winners.count(seat) for seat in range(plays.shape[1])]
