"""The reasons in Eureka: what the recommended turn does, and how another falls short of it."""

from collections.abc import Sequence

from bowers.bots.book import eureka as book
from bowers.bots.estimate import Estimate
from bowers.coach.ranking import Verdict, verdicts
from bowers.coach.reasons.facts import tiles as facts
from bowers.coach.reasons.facts.tiles import Turn, difference, quoted
from bowers.coach.reasons.reason import Why
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.core.words import listing
from bowers.games.eureka.moves import numbers_in

STARTING, CALLING, GUARDING = "where to start", "calling tiles", "guarding tiles"
_OF_GUARDS = (facts.Denies, facts.GuardsMore, facts.GuardsRarer, facts.Unguards)


def _length(start: Move) -> int:
    first, last = numbers_in(start)
    return last - first + 1


class TileReasons:
    """Each estimate's `plan` is the turn that its move begins. `plan` is the first's, if it has none."""

    def __init__(self, view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> None:
        self.view, self.verdicts, self.best = view, verdicts(view, estimates), estimates[0].move
        self.turns = {each.move: Turn(view, each.plan or (each.move,)) for each in estimates}
        self.turn = self.turns[self.best] = Turn(view, tuple(plan) or self.turns[self.best].moves)
        self.measured = estimates[0].measured
        """If not, the turn is `book`'s, and nothing may be said of how often it wins."""
        self.table, self.row = self.turn.before, self.turn.before.row
        self.theme = {"start": STARTING, "build": CALLING}.get(view.phase or "", GUARDING)

    def why(self, move: Move) -> Why:
        if move == self.best:
            return Why(self._praise(), self.theme)
        if self.verdicts[move] is Verdict.UNTRIED:
            return Why("The coach has not tried it.")
        other = self.turns[move]
        if self.verdicts[move].is_good:
            return Why(self._as_good(other))
        if (fact := difference(self.turn, other)) is None:
            return Why("No rule of thumb settles it, but that way you win the game less often.", self.theme)
        is_of_guards = isinstance(fact, _OF_GUARDS) and self.theme != STARTING
        return Why(f"That {fact.fault(self.turn, other)}.", GUARDING if is_of_guards else self.theme)

    def _as_good(self, other: Turn) -> str:
        if (other.after.rows, other.moves[-1]) == (self.turn.after.rows, self.turn.moves[-1]):
            return "It comes to the same by the end of the turn."
        if facts.is_idle(self.turn, other):
            return "It makes no difference: a tile laid by itself is no safer than a spare."
        fact = facts.Unguards.between(self.turn, other)
        return f"About as good, but it {fact.fault(self.turn, other)}." if fact else "About as good."

    def _praise(self) -> str:
        if self.turn.after.finished:
            return "You can finish the sentence in this turn, with no need to draw."
        match self.best.verb:
            case "start":
                return self._for_a_start()
            case "draw":
                return self._for_a_draw()
            case "done":
                return self._for_ending()
        return " ".join(filter(None, (self._does(), self._against_the_foil() or self._harms())))

    def _is_worse(self, move: Move) -> bool:
        return self.verdicts.get(move) is Verdict.WORSE

    def _compared(self, others: Sequence[Move]) -> str:
        if not self.measured:
            return "is the rule of thumb"
        return "wins more often" if all(map(self._is_worse, others)) else "does at least as well"

    def _does(self) -> str:
        turn, this = self.turn, "This turn" if len(self.turn.moves) > 2 else "This"
        gains = [fact.told(turn) for fact in (facts.Grows.of(turn), facts.Guards.of(turn)) if fact]
        if not gains:
            does = "wins most often" if self.measured else "is the usual way"
            return f"No rule of thumb settles it, but this {does}."
        cost = facts.GivesUp.of(turn)
        return f"{this} {', and '.join(gains)}.{f' It {cost.told(turn)}.' if cost else ''}"

    def _harms(self) -> str:
        fact = facts.Shortens.of(self.turn) or facts.Bares.of(self.turn)
        return f"It also {fact.told(self.turn)}." if fact else ""

    def _against_the_foil(self) -> str:
        """How the move that comes most naturally falls short, where what the turn does has not shown that."""
        own_tiles = book.shortcuts(self.view)["lay"][:1]
        closing = [move for move in self.view.legal if move.verb == "done"]
        own = set(map(self._doing, self.turn.moves[:-1]))
        for foil in filter(self._is_worse, [*own_tiles, book.decide(self.view).move, *closing]):
            fact = difference(self.turn, self.turns[foil])
            # Two calls of one letter from one player have the same name.
            if self._doing(foil) in own:
                continue
            if isinstance(fact, facts.Keeps):
                return f"Calling the “{self.row.letter(fact.slot)}” keeps your own for later."
            if fact is not None and (foil.verb != "done" or isinstance(fact, facts.Denies)):
                return f"{self._doing(foil)} {fact.fault(self.turn, self.turns[foil])}."
        return ""

    def _doing(self, move: Move) -> str:
        """The subject of a sentence."""
        if move.verb in ("draw", "done"):
            return "Drawing at once" if move.verb == "draw" else "Ending the turn now"
        slot, *rest = numbers_in(move)
        if move.verb == "call":
            tile = f"{'laid' if rest[1:] else 'spare'} “{self.row.letter(slot)}”"
            return f"Calling {self.turn.whose(rest[0])} {tile} first"
        return f"{'Laying' if move.verb == 'lay' else 'Moving'} your “{self.row.letter(slot)}” first"

    def _for_a_start(self) -> str:
        turn, most = self.turn, max(map(_length, self.view.legal))
        longest = [move for move in self.view.legal if _length(move) == most]
        room = "has room to grow at both ends" if len(turn.row.wanted) == 2 else "can grow only one way"
        if most > _length(self.best):
            worse = list(filter(self._is_worse, longest))
            usual = "Your longest run is the usual start"
            said = f"here {turn.run} {self._compared(worse or longest)}."
            for other in (Turn(self.view, (move,)) for move in worse or longest):
                if (fact := difference(turn, other)) is not None:
                    return f"{usual}, but {said} {other.run} {fact.fault(turn, other)}."
            return f"{usual}, but {said}{' No rule of thumb says why.' * self.measured}"
        if most == 1:
            return f"No two of your tiles go together, so start with one: {turn.run} {room}."
        rank = "your longest run" if len(longest) == 1 else "as long as any run of yours"
        return f"{turn.run} is {rank}, {'and' if len(turn.row.wanted) == 2 else 'though'} it {room}."

    def _for_a_draw(self) -> str:
        row, turn = self.row, self.turn
        fills = [move for move in self.view.legal if move.verb != "draw" and self._fills(move)]
        if fills:
            does = self._compared(fills)
            said = f"You could lengthen your line first, but drawing at once {does}."
            for move in filter(self._is_worse, fills):
                other = self.turns[move]
                if fact := facts.Exposes.between(turn, other) or facts.Raided.between(turn, other):
                    return f"{said} {self._doing(move)} {fact.fault(turn, other)}."
            return said
        said = (
            f"You have no spare {quoted(map(row.letter, row.wanted), 'or')} and nobody has one open, so draw."
        )
        draws = [Turn(self.view, (move,)) for move in self.view.legal if move.verb == "draw"]
        if better := next((other for other in draws if facts.DrawsBetter.between(turn, other)), None):
            return f"{said} The pile holds more of {quoted(turn.sought)} than of {quoted(better.sought)}."
        if not any(self.table.unseen[row.letter(slot)] for slot in row.wanted):
            return f"{said} None is left in the pile, but the tile that you draw may help you to guard."
        return said

    def _fills(self, move: Move) -> bool:
        return numbers_in(move)[-1 if move.verb == "move" else 0] in self.row.wanted

    def _for_ending(self) -> str:
        others = [move for move in self.view.legal if move.verb != "done"]
        if any(map(self._fills, others)) or facts.can_guard(self.row):
            return f"You could lay more, but ending the turn {self._compared(others)}."
        held = {"spare": len(self.row.spares), "loose tile": len(facts.loose_tiles(self.row))}
        tiles = listing([noun + "s" * (count > 1) for noun, count in held.items() if count])
        if not tiles:
            return "You have no spares or loose tiles left, so end the turn."
        alone = "a tile laid by itself is no safer than a spare"
        return f"Your {tiles} cannot guard anything, and {alone}."
