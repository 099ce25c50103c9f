"""Eureka, the Lion Coffee letter game: be first to build the sentence, with your neighbours' tiles."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

from bowers.core.cards import Hand
from bowers.core.errors import BadOptions
from bowers.core.events import FACE_UP, STOCK, Event
from bowers.core.game import Game
from bowers.core.holdings import Holdings, Layout
from bowers.core.moves import Move
from bowers.core.options import Options, option
from bowers.core.shuffle import Cut, Seed, draw_lots
from bowers.core.table import Phase, Table
from bowers.core.view import View
from bowers.core.words import listing, quoted
from bowers.games.eureka_reasons import why_not_in_turn, why_not_start
from bowers.games.eureka_row import Row

DRAW, DONE = Move("draw"), Move("done")
FEWEST_LETTERS, MOST_LETTERS, LONGEST_SENTENCE = 10, 120, 400


def tiles_of(text: str) -> str:
    """The letters of a text, in lower case, one character each however their accents were typed."""
    letters = (c for c in unicodedata.normalize("NFC", text) if c.isalpha())
    return "".join(c.casefold() if len(c.casefold()) == 1 else c.lower()[0] for c in letters)


@dataclass(frozen=True)
class EurekaOptions(Options):
    sentence: str = option(
        "Lion Coffee makes the most refreshing beverage",
        f"The sentence to build, of {FEWEST_LETTERS} to {MOST_LETTERS} letters.",
    )
    draw: str = option(
        "either",
        "A drawn tile may fit either end of the line, or only the end named beforehand.",
        choices=("either", "named"),
    )

    def check(self) -> None:
        if len(self.sentence) > LONGEST_SENTENCE:
            raise BadOptions(f"The sentence may have {LONGEST_SENTENCE} characters at most, spaces and all.")
        for c in self.sentence:
            if c.isdigit():
                raise BadOptions(f"There are no tiles for figures: spell out the {c} in the sentence.")
            if unicodedata.category(c) in ("Cc", "Cs"):
                raise BadOptions(f"The sentence must be one line of text, and has {quoted(c)} in it.")
        if not FEWEST_LETTERS <= (count := len(tiles_of(self.sentence))) <= MOST_LETTERS:
            raise BadOptions(
                f"The sentence needs {FEWEST_LETTERS} to {MOST_LETTERS} letters, and has {count}."
            )


class Eureka(Table):
    hand_size = 6
    verbs = ("start", "call", "lay", "move", "draw", "done")
    sayings: ClassVar[Mapping[str, str]] = {
        "start": "started with “{run}” at {slots}",
        "call": "took “{letter}” from {owner} for slot {slot}",
        "lay": "laid “{letter}” in slot {slot}",
        "move": "moved “{letter}” from slot {slot} to {to}",
        "draw": "",
        "fit": "drew “{tile}”, which fitted",
        "miss": "drew “{tile}”, a spare",
        "done": "ended the turn",
        "spread": "",
    }

    options: EurekaOptions
    rows: tuple[Row, ...]
    pile: int
    touched: frozenset[int] = frozenset()
    """Slots whose tiles were laid or moved in this turn."""

    @classmethod
    def pack(cls, options: EurekaOptions) -> Hand:
        return tuple(tiles_of(options.sentence)) * options.players

    def open(self, cards: Holdings) -> None:
        sentence = tiles_of(self.options.sentence)
        self.rows = tuple(Row(sentence, "".join(hand)) for hand in cards.hands)
        self.pile = len(cards.stock)
        for seat, hand in enumerate(cards.hands):
            cards.shift(Event(seat, "spread", None, hand, seat, FACE_UP))
        self.ask(self.eldest, STARTING)

    @property
    def row(self) -> Row:
        """The row of the player in turn."""
        return self.rows[self.turn]

    def set_row(self, seat: int, row: Row) -> None:
        self.rows = (*self.rows[:seat], row, *self.rows[seat + 1 :])

    def calls(self) -> Iterator[Move]:
        for slot in self.row.wanted:
            letter = self.row.letter(slot)
            for seat in self.round_from(self.turn)[1:]:
                other = self.rows[seat]
                if letter in other.spares:
                    yield Move(f"call {slot} from {seat}")
                for at in slots_for(other.sentence)[letter]:
                    if at in other.laid and not other.guarded(at):
                        yield Move(f"call {slot} from {seat} at {at}")

    def lays_and_moves(self) -> Iterator[Move]:
        row = self.row
        yield from (Move(f"lay {slot}") for slot in row.empty if row.letter(slot) in row.spares)
        wanted, slots = row.wanted, slots_for(row.sentence)
        for slot in row.side:
            for to in slots[row.letter(slot)]:
                if to not in row.laid and (slot not in self.touched or to in wanted):
                    yield Move(f"move {slot} {to}")

    def draws(self) -> tuple[Move, ...]:
        if not self.pile:
            return ()
        return (
            tuple(Move(f"draw {slot}") for slot in self.row.wanted)
            if self.options.draw == "named"
            else (DRAW,)
        )

    def place(self, row: Row, slot: int) -> None:
        """The player in turn, whose tiles are otherwise `row`, fills a slot."""
        self.set_row(self.turn, row.filled(slot))
        self.touched |= {slot}
        if self.row.complete:
            self.award([self.turn], 1, "for building the sentence")
            self.finish(f"{{{self.turn}}} built the sentence first.")

    def game_winners(self) -> tuple[int, ...]:
        return (self.turn,)

    @property
    def unseen(self) -> Counter[str]:
        """The tiles in the pile: the whole set, less those on the table."""
        tiles = Counter(self.rows[0].sentence * self.players)
        for row in self.rows:
            tiles.subtract([*row.spares, *map(row.letter, row.laid)])
        return +tiles

    # For those who read the table.

    @classmethod
    def cut(cls, options: EurekaOptions, seed: Seed) -> tuple[int, Cut]:
        return draw_lots(options.players, seed), ()

    @classmethod
    def read_cards(cls, text: str) -> Hand:
        return tuple(tiles_of(text))

    def imagine(self, view: View, rng: Random) -> Holdings:
        pile = sorted(self.unseen.elements())
        rng.shuffle(pile)
        hands = tuple(event.cards for event in view.log[: self.players])
        drawn = [event.cards[0] for event in view.log if event.cards and event.source == STOCK]
        holdings = Holdings(Layout(hands, (*drawn, *pile)))
        holdings.places = [*[()] * self.players, (), (*sum(hands, ()), *drawn), tuple(pile)]
        holdings.log = view.public_log
        return holdings

    def spell(self, verb: str, words: list[str], hand: Hand) -> list[Move]:
        phrase = " ".join(words)
        if not verb or not re.fullmatch(r"(\d{1,3}\b|from|at|to|seat|slot|[ -])*", phrase):
            return []
        numbers = [int(number) for number in re.findall(r"\d+", phrase)]
        if verb == "start" and len(numbers) == 1:
            numbers *= 2
        links = {"start": ["-"], "call": [" from ", " at "], "move": [" "]}.get(verb, [])
        if len(numbers) > len(links) + 1:
            return []
        return [Move(verb + "".join(f"{link}{n}" for link, n in zip([" ", *links], numbers, strict=False)))]

    def in_front_of(self, seat: int) -> str:
        row = self.rows[seat]
        return (
            "".join(row.letter(slot) if slot in row.laid else "." for slot in row.slots) + f" + {row.spares}"
        )

    def particulars(self, event: Event) -> dict[str, object]:
        if event.move is None:
            return {"tile": event.cards[0]}
        sentence = tiles_of(self.options.sentence)
        slot, other, *_ = (*numbers_in(event.move), 0, 0)
        return {
            "slot": slot,
            "letter": sentence[slot - 1],
            "to": other,
            "owner": f"{{{other}}}",
            "run": sentence[slot - 1 : other],
            "slots": f"slot {slot}" if slot == other else f"slots {slot}-{other}",
        }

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
        words = [letters for word in self.options.sentence.split() if (letters := tiles_of(word))]
        return {"letters": list(self.rows[0].sentence), "words": words, "rows": rows, "pile": self.pile}


@lru_cache(maxsize=1 << 16)
def numbers_in(move: Move) -> tuple[int, ...]:
    """A move's slots and seats, in order."""
    return tuple(int(number) for number in re.findall(r"\d+", move))


@lru_cache(maxsize=256)
def slots_for(sentence: str) -> Mapping[str, tuple[int, ...]]:
    """The slots that take each letter."""
    return {letter: tuple(i for i, c in enumerate(sentence, 1) if c == letter) for letter in set(sentence)}


class Starting(Phase[Eureka]):
    name = "start"
    implied = "start"
    guide = (
        "Choose where your line begins: any run of the sentence that you can spell from your six tiles. It "
        "grows from both ends, so the middle is better than an end, and the choice is for good."
    )

    def prompt(self, table: Eureka) -> str:
        return "Choose a run of your tiles to start from."

    def legal(self, table: Eureka, hand: Hand) -> tuple[Move, ...]:
        starts = []
        for first in table.row.slots:
            row = table.row
            for last in row.slots[first - 1 :]:
                if row.letter(last) not in row.spares:
                    break
                row = row.without_spare(row.letter(last))
                starts.append(Move(f"start {first}-{last}"))
        return tuple(starts)

    def play(self, table: Eureka, cards: Holdings, move: Move) -> None:
        seat, row = table.turn, table.row
        cards.say(seat, move)
        first, last = numbers_in(move)
        for slot in range(first, last + 1):
            row = row.without_spare(row.letter(slot)).filled(slot)
        table.set_row(seat, row)
        table.ask(table.left_of(seat), BUILDING if seat == table.dealer else STARTING)

    def refusal(self, table: Eureka, hand: Hand, move: Move) -> str | None:
        return why_not_start(table.row, move.verb, numbers_in(move))


class Building(Phase[Eureka]):
    name = "build"
    guide = (
        "Grow your line at either end. Call any open tile you need from another player, lay your own spares, "
        "and when you can do no more, draw. A tile with a neighbour on both sides is guarded; any other may "
        "be taken from you."
    )
    aliases: ClassVar[Mapping[str, str]] = {"d": "draw"}

    def prompt(self, table: Eureka) -> str:
        wanted = listing((f"“{table.row.letter(slot)}” for slot {slot}" for slot in table.row.wanted), "or")
        return f"Call, lay{' or draw' if table.pile else ' or move'} to get {wanted}."

    def legal(self, table: Eureka, hand: Hand) -> tuple[Move, ...]:
        return *table.calls(), *table.lays_and_moves(), *table.draws()

    def play(self, table: Eureka, cards: Holdings, move: Move) -> None:
        cards.say(table.turn, move)
        row = table.row
        match move.verb, numbers_in(move):
            case "call", (slot, seat):
                table.set_row(seat, table.rows[seat].without_spare(row.letter(slot)))
                table.place(row, slot)
            case "call", (slot, seat, at):
                table.set_row(seat, table.rows[seat].emptied(at))
                table.place(row, slot)
            case "lay", (slot,):
                table.place(row.without_spare(row.letter(slot)), slot)
            case "move", (slot, to):
                table.place(row.emptied(slot), to)
            case "draw", named:
                self._draw(table, cards, named or row.wanted)
            case _:
                table.touched = frozenset()
                table.ask(table.left_of(table.turn), BUILDING)

    def _draw(self, table: Eureka, cards: Holdings, sought: tuple[int, ...]) -> None:
        fits = [slot for slot in sought if table.row.letter(slot) == cards.stock[0]]
        tile = cards.turn_up(table.turn, "fit" if fits else "miss")
        table.pile -= 1
        if fits:
            table.place(table.row, fits[-1])
        else:
            table.set_row(table.turn, table.row.with_spare(tile))
            table.phase = GUARDING

    def refusal(self, table: Eureka, hand: Hand, move: Move) -> str | None:
        if move == DONE:
            return "Your turn ends only when a draw misses." if table.pile else "The pile is empty: finish!"
        if move.verb == "draw" and not table.pile:
            return "The pile is empty, and the tiles you need are on the table."
        if move.verb == "draw" and table.options.draw == "either":
            return "Just draw: at this table the tile may fit either end."
        return why_not_in_turn(table.rows, table.turn, move.verb, numbers_in(move))


class Guarding(Building):
    name = "guard"
    guide = (
        "Your draw missed, and the tile is a spare. Before you end the turn you may lay spares anywhere they "
        "fit, and move side tiles: three in a row guard the middle one."
    )
    aliases: ClassVar[Mapping[str, str]] = dict.fromkeys(("d", "pass", "end", "end turn"), "done")

    def prompt(self, table: Eureka) -> str:
        return "Lay or move tiles to guard them, then say done."

    def legal(self, table: Eureka, hand: Hand) -> tuple[Move, ...]:
        return *table.lays_and_moves(), DONE

    def refusal(self, table: Eureka, hand: Hand, move: Move) -> str | None:
        if move.verb in ("call", "draw"):
            return f"Your draw missed, so you may not {move.verb} again in this turn."
        return super().refusal(table, hand, move)


STARTING, BUILDING, GUARDING = Starting(), Building(), Guarding()

GAME = Game(
    name="eureka",
    title="Eureka",
    blurb="A race to spell a sentence from letter tiles, most of them taken from your neighbours.",
    players=(2, 3, 4, 5),
    presets={"classic": 3},
    rules=EurekaOptions,
    table=Eureka,
    phases=(STARTING, BUILDING, GUARDING),
)
