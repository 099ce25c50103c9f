"""A decision in a card game: who is who, what each move settles, and what it would do to the score."""

from collections.abc import Sequence
from functools import cached_property

from bowers.bots import conventions
from bowers.bots.estimate import Estimate
from bowers.coach.ranking import Verdict, verdicts
from bowers.coach.reasons.counting import Counting
from bowers.coach.reasons.words import Subject, pronouns
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.tricks.table import TrickTable


class Scene:
    def __init__(self, view: View, estimates: Sequence[Estimate] = ()) -> None:
        assert isinstance(view.table, TrickTable)
        assert view.seat is not None
        self.view, self.table, self.seat, self.hand = view, view.table, view.seat, view.hand
        self.estimates = {each.move: each for each in estimates}
        table = self.table
        self.undertaken = table.maker is not None and bool(table.aims.fails)
        """Whether somebody has a contract to make, which in écarté nobody has."""
        self.side = view.sides[self.seat] if self.undertaken else None
        self.others = [seat for seat in table.round_from(self.seat)[1:] if seat not in table.out]
        if self.undertaken:
            sides = {seat: view.sides[seat] if self.side else None for seat in self.others}
            self.friends = [seat for seat, side in sides.items() if side and side == self.side]
            self.strangers = [seat for seat, side in sides.items() if not side]
        else:
            self.friends = [seat for seat in self.others if seat in table.partners_of(self.seat)]
            self.strangers = self.others if table.partners_by else []
        self.foes = [seat for seat in self.others if seat not in self.friends]
        """Those who may be against the player: his opponents, and the `strangers` whose side is unknown."""
        self.pronouns = pronouns(len(self.foes))
        self.pronouns["others"] = Subject("he" if len(self.others) == 1 else "the others")
        """The words that a frame may use of the `foes`, and of all the other players."""
        self.has_help = bool(self.friends or (self.strangers and not (table.alone and self.side == "maker")))
        """Whether the player may have a side."""
        self._period = view.preset == "classic"
        self.opponent = "adversary" if self._period else "opponent"
        self.opponents = "adversaries" if self._period else "opponents"
        self.euchres = table.aims.fails == "euchred"
        """Whether this game's players call a failure a euchre."""
        self.fails = "are euchred" if self.euchres else "go down"
        self._after: dict[Move, View] = {}

    @cached_property
    def count(self) -> Counting:
        """Only once trumps are made."""
        return Counting(self.view, self.friends)

    @cached_property
    def verdicts(self) -> dict[Move, Verdict]:
        return verdicts(self.view, list(self.estimates.values()))

    def chance(self, move: Move, *names: str) -> float | None:
        """Of any of these things after a move; or None if the bot has not measured it."""
        estimate = self.estimates.get(move)
        chances = estimate.chances if estimate and estimate.measured else {}
        return sum(chances[name] for name in names) if all(name in chances for name in names) else None

    def success(self, move: Move) -> float | None:
        """How often the player's side makes its contract, of the times that it has one."""
        made, undertaken = self.chance(move, "make"), self.chance(move, "make", "euchred")
        return made / undertaken if made is not None and undertaken else None

    @cached_property
    def calls(self) -> list[conventions.Call]:
        return conventions.calls(self.view)

    @cached_property
    def would_show(self) -> dict[Move, conventions.Call]:
        return conventions.would_show(self.view) if self.view.kind is Kind.BID else {}

    @cached_property
    def _world(self) -> State:
        return self.view.sample(0)

    def after(self, move: Move) -> View:
        """One way that the deal may stand after a move. Read only what the move itself settles."""
        if move not in self._after:
            state = self._world.play(move)
            self._after[move] = state.closing_view(self.seat, self.view.deal) or state.view(self.seat)
        return self._after[move]

    def table_after(self, move: Move) -> TrickTable:
        table = self.after(move).table
        assert isinstance(table, TrickTable)
        return table

    def who(self, seat: int) -> str:
        table = self.table
        if seat in self.friends:
            return self._friend(seat)
        if self.undertaken and seat == table.maker:
            return f"the {table.maker_title}"
        if table.players == 2:
            return f"your {self.opponent}"
        noun = "player" if seat in self.strangers else self.opponent
        if seat == table.left_of(self.seat):
            return f"the {noun} on your left"
        if table.left_of(seat) == self.seat:
            return f"the {noun} on your right"
        return "another player" if seat in self.strangers else f"an {noun}"

    def _friend(self, seat: int) -> str:
        partners, is_defending = self.table.partners_of(self.seat), self.side == "defender"
        if seat in partners:
            return "partner" if len(partners) == 1 else "one of your partners"
        if len(self.friends) == 1:
            return "your fellow defender" if is_defending else "partner"
        # Defenders who each score their own tricks are no side.
        return "a fellow defender" if self.table.every_trick_scores else "one of your side"

    @property
    def foes_are(self) -> str:
        """As in "both opponents are"."""
        if len(self.foes) == 1:
            return f"{self.who(self.foes[0])} is"
        if self.strangers:
            return "everyone who may be against you is"
        return f"{'both' if len(self.foes) == 2 else 'all the'} {self.opponents} are"


def finished(table: TrickTable, tricks: int) -> list[TrickTable]:
    """The ways that a contract may end if its makers take so many tricks, and one rival takes the rest."""
    assert table.maker is not None
    ends = []
    for rival in table.adversaries:
        won = [0] * table.players
        won[table.maker], won[rival] = tricks, table.hand_size - tricks
        ends.append(table.reckon(won))
    return ends


def wins_game(table: TrickTable, tricks: Sequence[int], seat: int) -> bool:
    """Whether the seat surely wins the game if the makers take any of these numbers of tricks."""
    if table.partners_by:  # The sides are not known yet.
        return False
    return all(seat in end.winners for count in tricks for end in finished(table, count))


def enough(table: TrickTable) -> list[int]:
    """The numbers of tricks that make the contract."""
    return [tricks for tricks in range(table.hand_size + 1) if table.makes(tricks)]
