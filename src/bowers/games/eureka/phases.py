"""Eureka's decisions: where to start, building, and guarding after a draw has missed."""

from collections.abc import Mapping
from typing import ClassVar

from bowers.core.cards import Hand
from bowers.core.holdings import Holdings
from bowers.core.moves import Move
from bowers.core.table import Kind, Phase
from bowers.core.words import listing
from bowers.games.eureka.moves import DONE, numbers_in
from bowers.games.eureka.naming import letter_named
from bowers.games.eureka.reasons import why_not_in_turn, why_not_start
from bowers.games.eureka.rows import Rows


class Starting(Phase[Rows]):
    name = "start"
    kind = Kind.TILES
    doing = "is choosing a start"
    implied = "start"
    guide = (
        "Be the first to spell the whole sentence. Your line starts as any run that your six tiles spell, "
        "and grows from both ends, so the middle is a good place. The choice is for good."
    )

    def prompt(self, table: Rows) -> str:
        return "Choose a run of your tiles to start from."

    def legal(self, table: Rows, hand: Hand) -> tuple[Move, ...]:
        starts, row = [], table.row
        for first in row.slots:
            left = list(row.spares)
            for last in row.slots[first - 1 :]:
                if row.letter(last) not in left:
                    break
                left.remove(row.letter(last))
                starts.append(Move(f"start {first}-{last}"))
        return tuple(starts)

    def play(self, table: Rows, cards: Holdings, move: Move) -> None:
        seat, row = table.turn, table.row
        cards.say(seat, move)
        first, last = numbers_in(move)
        for slot in range(first, last + 1):
            row = row.without_spare(row.letter(slot)).filled(slot)
        table.set_row(seat, row)
        table.ask(table.left_of(seat), BUILDING if seat == table.dealer else STARTING)

    def refusal(self, table: Rows, hand: Hand, move: Move) -> str | None:
        return why_not_start(table.row, move.verb, numbers_in(move))


class Building(Phase[Rows]):
    name = "build"
    kind = Kind.TILES
    doing = "is building"
    guide = (
        "Grow your line at either end until it is the whole sentence: lay a spare, call an open tile from "
        "another player, or draw. A tile with a neighbour on both sides is guarded; any other is open."
    )
    aliases: ClassVar[Mapping[str, str]] = {"d": "draw"}

    def prompt(self, table: Rows) -> str:
        wanted = listing(
            dict.fromkeys(letter_named(table.options.spelling, s) for s in table.row.wanted), "or"
        )
        return f"Call, lay{' or draw' if table.pile else ' or move'} to get {wanted}."

    def legal(self, table: Rows, hand: Hand) -> tuple[Move, ...]:
        return *table.calls(), *table.lays_and_moves(), *table.draws()

    def play(self, table: Rows, cards: Holdings, move: Move) -> None:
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

    def _draw(self, table: Rows, cards: Holdings, sought: tuple[int, ...]) -> None:
        fits = [slot for slot in sought if table.row.letter(slot) == cards.stock[0]]
        tile = cards.turn_up(table.turn, "fit" if fits else "miss")
        table.pile -= 1
        if fits:
            table.place(table.row, fits[-1])
        else:
            table.set_row(table.turn, table.row.with_spare(tile))
            table.phase = GUARDING

    def refusal(self, table: Rows, hand: Hand, move: Move) -> str | None:
        if move == DONE:
            return "Your turn ends only when a draw misses." if table.pile else "The pile is empty: finish!"
        if move.verb == "draw" and not table.pile:
            return "The pile is empty, and the tiles you need are on the table."
        if move.verb == "draw" and table.options.draw == "either":
            return "Just draw: at this table the tile may fit either end."
        return why_not_in_turn(table.rows, table.turn, move.verb, numbers_in(move))


class Guarding(Building):
    name = "guard"
    doing = "is guarding"
    guide = (
        "Your draw missed, so the tile is a spare. Before you end your turn you may lay spares anywhere they "
        "fit, and move tiles that are outside your line: three in a row guard the middle one."
    )
    aliases: ClassVar[Mapping[str, str]] = dict.fromkeys(("d", "pass", "end", "end turn"), "done")

    def prompt(self, table: Rows) -> str:
        return "Lay or move tiles to guard them, then say done."

    def legal(self, table: Rows, hand: Hand) -> tuple[Move, ...]:
        return *table.lays_and_moves(), DONE

    def refusal(self, table: Rows, hand: Hand, move: Move) -> str | None:
        if move.verb in ("call", "draw"):
            return f"Your draw missed, so you may not {move.verb} again in this turn."
        return super().refusal(table, hand, move)


STARTING, BUILDING, GUARDING = Starting(), Building(), Guarding()
