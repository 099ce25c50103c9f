"""Eureka's table: how the game opens and ends, and how it is told."""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from random import Random
from typing import Any, ClassVar

from bowers.core.cards import Hand
from bowers.core.chain import Chain
from bowers.core.events import FACE_UP, STOCK, Event
from bowers.core.holdings import Holdings, Layout
from bowers.core.moves import Move
from bowers.core.shuffle import Cut, Seed, draw_lots
from bowers.core.table import Seen
from bowers.games.eureka.letters import in_a_row, whole_letters, written
from bowers.games.eureka.moves import numbers_in, spell
from bowers.games.eureka.naming import run_named, word_at
from bowers.games.eureka.phases import STARTING
from bowers.games.eureka.row import Row
from bowers.games.eureka.rows import Rows
from bowers.games.eureka.sentence import EurekaOptions, slots_for


class Eureka(Rows):
    hand_size = 6
    # The one point is the game, and a usual turn moves its chance far less than a deal moves a score.
    usual_points = 0.5
    verbs = ("start", "call", "lay", "move", "draw", "done")
    sayings: ClassVar[Mapping[str, str]] = {
        "start": "started with {run}",
        "call": "took “{letter}” from {owner} for {word}",
        "lay": "laid “{letter}” in {word}",
        "move": "moved “{letter}” {way}",
        "draw": "",
        "fit": "drew “{tile}”, which fitted",
        "miss": "drew “{tile}”, a spare",
        "done": "ended the turn",
        "spread": "",
    }

    @classmethod
    def pack(cls, options: EurekaOptions) -> Hand:
        return options.tiles * options.players

    def open(self, cards: Holdings) -> None:
        self.rows = tuple(Row.dealt(self.options.tiles, hand) for hand in cards.hands)
        self.pile = len(cards.stock)
        for seat, hand in enumerate(cards.hands):
            cards.shift(Event(seat, "spread", None, hand, seat, FACE_UP))
        self.ask(self.eldest, STARTING)

    def game_winners(self) -> tuple[int, ...]:
        return (self.turn,)

    @property
    def unseen(self) -> Counter[str]:
        """The tiles in the pile: the whole set, less those on the table."""
        tiles = Counter(self.pack(self.options))
        for row in self.rows:
            tiles.subtract([*row.spares, *map(row.letter, row.laid)])
        return +tiles

    # For those who read the table.

    @classmethod
    def cut(cls, options: EurekaOptions, seed: Seed) -> tuple[int, Cut]:
        return draw_lots(options.players, seed), ()

    @classmethod
    def read_cards(cls, text: str) -> Hand:
        return in_a_row(whole_letters(text))

    def all_moves(self) -> tuple[Move, ...]:
        row, seats = self.rows[0], range(self.players)
        slots, alike = row.slots, slots_for(row.sentence)
        pairs = [(slot, other) for slot in slots for other in alike[row.letter(slot)]]
        moves = [
            *("draw", "done"),
            *(f"{verb} {slot}" for verb in ("draw", "lay") for slot in slots),
            *(f"start {first}-{last}" for first in slots for last in slots[first - 1 :][: self.hand_size]),
            *(f"move {slot} {to}" for slot, to in pairs if slot != to),
            *(f"call {slot} from {seat}" for slot, seat in product(slots, seats)),
            *(f"call {slot} from {seat} at {at}" for (slot, at), seat in product(pairs, seats)),
        ]
        return tuple(map(Move, moves))

    def sizes(self, log: Chain[Event]) -> tuple[int, ...]:
        # Every tile is face up or in the pile, so there is no need to go through a long log.
        return (*(0,) * self.players, self.pile)

    def sample_holdings(self, view: Seen, rng: Random) -> Holdings:
        pile = sorted(self.unseen.elements())
        rng.shuffle(pile)
        hands = tuple(event.cards for event in view.log[: self.players])
        drawn = [event.cards[0] for event in view.log if event.cards and event.source == STOCK]
        holdings = Holdings(Layout(hands, (*drawn, *pile)))
        holdings.places = [*[()] * self.players, (), (*sum(hands, ()), *drawn), tuple(pile)]
        holdings.log = view.public_log
        return holdings

    def spell(self, verb: str, words: list[str], hand: Hand) -> list[Move]:
        return spell(verb, words)

    def in_front_of(self, seat: int) -> str:
        row = self.rows[seat]
        laid = "".join(row.letter(slot) if slot in row.laid else "." for slot in row.slots)
        return f"{laid} + {written(row.spares)}"

    def particulars(self, event: Event) -> dict[str, object]:
        if event.move is None:
            return {"tile": event.cards[0]}
        spelling = self.options.spelling
        slot, other, *_ = (*numbers_in(event.move), 1, 1)
        word = word_at(spelling, slot)
        if event.act == "start":
            return {"run": run_named(spelling, slot, other)}
        told = {"letter": self.options.tiles[slot - 1], "word": word, "owner": f"{{{other}}}"}
        if event.act == "move":
            to = word_at(spelling, other)
            return {**told, "way": f"to another place in {to}" if to == word else f"from {word} to {to}"}
        return {**told}

    def to_json(self) -> dict[str, Any]:
        rows = [
            {
                "spares": list(row.spares),
                "laid": sorted(row.laid),
                "line": [row.line[0], row.line[-1]] if row.line else None,
                "open": row.open,
                "wanted": list(row.wanted),
            }
            for row in self.rows
        ]
        words = ["".join(word) for word in self.options.spelling]
        return {"letters": list(self.rows[0].sentence), "words": words, "rows": rows, "pile": self.pile}
