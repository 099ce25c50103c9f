"""The score pad, for two pairs with real cards.

It knows no rules. It finds what can be played for by trying the game's own bidding, and asks the game what
each number of tricks then scores, so a new game or house rule needs nothing here.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bowers.club.goal import goal_of
from bowers.core.cards import SUIT_NAMES
from bowers.core.errors import BadOptions, IllegalMove
from bowers.core.game import Game
from bowers.core.options import Options, Value
from bowers.core.setup import Setup
from bowers.core.shuffle import Seed
from bowers.core.state import State, deals_of
from bowers.core.table import Kind
from bowers.core.words import listing, quoted
from bowers.games import GAMES, find_game
from bowers.tricks.table import TrickTable

SEATS = 4
THROWN_IN = "Thrown in"
_CHOICES = (Kind.TRUMPS, Kind.BID, Kind.DECLARE)
"""The decisions that can change what a deal is played for."""


def club_games() -> list[Game]:
    """Those that four play as two pairs."""
    return [
        g
        for g in GAMES.values()
        if issubclass(g.table, TrickTable) and g.table.partnerships and SEATS in g.players
    ]


@dataclass(frozen=True)
class Rules:
    game: str = "euchre"
    preset: str | None = None
    options: Mapping[str, Value] = field(default_factory=dict)

    def read(self) -> tuple[Game, Options]:
        game = find_game(self.game)
        if game not in club_games():
            choices = listing((each.name for each in club_games()), "or")
            raise BadOptions(f"{game.title} is not played by two pairs. Choose from {choices}.")
        usual = next((preset for preset, players in game.presets.items() if players == SEATS), None)
        return game, game.configure(SEATS, self.preset or usual, self.options)

    def deal(self, seed: Seed) -> State:
        return State.opening(Setup(*self.read(), seed))

    def in_full(self) -> "Rules":
        game, options = self.read()
        return Rules(game.name, options.preset, options.chosen())


@dataclass(frozen=True)
class PadEntry:
    """What is tapped after a deal."""

    maker: int | None
    """A seat, or None where nobody undertook anything."""
    contract: str
    tricks: int
    """Taken by the maker's side, or else by seats 0 and 2."""


@dataclass(frozen=True)
class PadLine:
    """A deal on the pad."""

    entry: PadEntry
    points: tuple[int, int]
    """For seats 0 and 2, and for seats 1 and 3."""
    lone: bool
    """Whether the maker went alone and took every trick."""
    headline: str


@dataclass(frozen=True)
class PadRow:
    """What a contract scores with so many tricks."""

    tricks: int
    points: tuple[int, int]
    """For the maker's side, and for the other."""
    lone: bool
    headline: str


@dataclass(frozen=True)
class Undertaking:
    """A contract, with suits that make no difference to the score left unsaid."""

    name: str
    has_maker: bool
    needs: int | None
    """The tricks bid, if there was a bid."""
    trump: str | None
    rows: tuple[PadRow, ...]


class PadResult(NamedTuple):
    """How a pad's game stands."""

    winners: tuple[int, ...]
    """The sides, 0 and 1, that won or shared the game. Empty while it goes on."""
    deals: int
    """How many count. A correction may show that the game was over before the last."""
    totals: tuple[int, int]


class Pad:
    def __init__(self, game: Game, options: Options) -> None:
        self._tables: dict[str, TrickTable] = {}
        self._names: dict[tuple[str, str], str] = {}
        alike: dict[str, dict[tuple[PadRow, ...], list[TrickTable]]] = {}
        for table in _first_leads(State.opening(Setup(game, options, 0))):
            alike.setdefault(_name(table), {}).setdefault(_rows(table), []).append(table)
        found = []
        for name, scorings in alike.items():
            for rows, tables in scorings.items():
                table, trumps = tables[0], list(dict.fromkeys(each.trump or "" for each in tables))
                full = f"{name}, {listing(map(SUIT_NAMES.get, trumps), 'or')}" if len(scorings) > 1 else name
                self._tables[full] = table
                self._names |= {(name, trump): full for trump in trumps}
                needs, trump = table.bid.tricks if table.bid and table.trump else None, table.trump
                found.append(
                    Undertaking(full, table.maker is not None, needs, None if trumps[1:] else trump, rows)
                )
        self.contracts = tuple(sorted(found, key=lambda each: _rank(self._tables[each.name])))
        points = [points for each in found for row in each.rows for points in row.points]
        self.goal = goal_of(self._tables[found[0].name], points)

    def line(self, entry: PadEntry) -> PadLine:
        contract = next((each for each in self.contracts if each.name == entry.contract), None)
        if contract is None:
            raise IllegalMove(f"These rules have no contract called {quoted(entry.contract)}.")
        if entry.maker not in (range(SEATS) if contract.has_maker else [None]):
            raise IllegalMove("Say who made trumps." if contract.has_maker else "That deal has no maker.")
        row = next((row for row in contract.rows if row.tricks == entry.tricks), None)
        if row is None:
            raise IllegalMove(f"A side cannot take {quoted(entry.tricks)} tricks in that deal.")
        ours, theirs = row.points
        return PadLine(
            entry, (theirs, ours) if (entry.maker or 0) % 2 else (ours, theirs), row.lone, row.headline
        )

    def verdict(self, lines: Sequence[PadLine]) -> PadResult:
        after = (0, 0)
        for number, line in enumerate(lines, 1):
            before, after = after, (after[0] + line.points[0], after[1] + line.points[1])
            if self.goal.may_end(after, number) and (winners := self._winners(line.entry, number, before)):
                return PadResult(winners, number, after)
        return PadResult((), len(lines), after)

    def _winners(self, entry: PadEntry, number: int, before: tuple[int, int]) -> tuple[int, ...]:
        if entry.contract not in self._tables:
            return ()
        table = self._tables[entry.contract].copy()
        # That table's maker may sit on the other side from this one.
        turned = ((table.maker or 0) - (entry.maker or 0)) % 2
        table.number = number
        table.scores = table.scores_before = tuple(before[(seat + turned) % 2] for seat in range(SEATS))
        winners = table.game_winners() if table.finished else _finished(table, entry.tricks).winners
        return sides_of(seat + turned for seat in winners)

    def entries(self, state: State) -> tuple[PadEntry, ...]:
        """The finished deals of a game on screen, as they would have been tapped."""
        tables = (deal.table for deal in deals_of(state) if deal.table.finished and not deal.table.misdealt)
        return tuple(self._entry(table) for table in tables if isinstance(table, TrickTable))

    def _entry(self, table: TrickTable) -> PadEntry:
        if not table.tricks:
            return PadEntry(None, THROWN_IN, 0)
        tricks = table.tricks_of(table.makers or (0, 2))
        contract = self._names[_contract(table), table.trump or ""]
        return PadEntry(table.maker, contract, min(tricks, 1) if table.misere else tricks)


def pad_for(rules: Rules) -> Pad:
    return _pad(*rules.read())


_pad = lru_cache(64)(Pad)


def sides_of(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({seat % 2 for seat in seats}))


def lone_march(table: TrickTable) -> bool:
    return table.alone and table.tricks_of(table.makers) == table.hand_size


def _first_leads(start: State) -> Iterator[TrickTable]:
    """A table at the first lead, or thrown in, for each different contract that the bidding can reach.

    Everyone passes; then each choice is tried in turn. Only what led to something new is varied further.
    """
    seen, lines = set(), [start]
    for state in lines:
        choices = []
        while (view := state.view(None)).kind not in (Kind.PLAY, None) and view.deal == 1:
            legal, passing = state.legal, view.table.phase.passing
            usual = next((move for move in legal if move == passing), legal[0])
            if view.kind in _CHOICES:
                choices += [(state, move) for move in legal if move != usual]
            state = state.play(usual)
        table = (state.closing_view(None) or view).table
        assert isinstance(table, TrickTable)
        if (contract := (_name(table), table.trump)) not in seen:
            seen.add(contract)
            lines += [before.play(move) for before, move in choices]
            yield table


def _name(table: TrickTable) -> str:
    return THROWN_IN if table.finished else _contract(table)


def _contract(table: TrickTable) -> str:
    if table.maker is None:
        return "Nobody bid"
    words = [table.bid.name] if table.bid else []
    if table.alone and not table.bid:
        words.append("alone")
    if set(table.out) & set(table.adversaries):
        words.append("against one")
    name = ", ".join(words) or "with partner"
    return name[0].upper() + name[1:]


def _rank(table: TrickTable) -> tuple[bool, int, int]:
    return table.maker is None, table.bid.rank if table.bid else 0, len(table.out)


def _finished(table: TrickTable, tricks: int) -> TrickTable:
    maker, won = table.maker or 0, [0] * SEATS
    won[maker] = tricks
    won[next(seat for seat in range(1 - maker % 2, SEATS, 2) if seat not in table.out)] = (
        table.hand_size - tricks
    )
    return table.reckon(won)


def _rows(table: TrickTable) -> tuple[PadRow, ...]:
    def row(tricks: int, end: TrickTable) -> PadRow:
        side = (table.maker or 0) % 2
        headline = end.outcome.headline if end.outcome else ""
        return PadRow(tricks, (end.scores[side], end.scores[1 - side]), lone_march(end), headline)

    if table.finished:
        return (row(0, table),)
    # A misère is over at the first trick taken.
    return tuple(row(n, _finished(table, n)) for n in range(2 if table.misere else table.hand_size + 1))
