"""Reading a game's rules into tables, by asking the reference what each call leads to and what it scores."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from bowers.core.cards import JOKER, NO_TRUMPS, SUITS, Card
from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.holdings import Holdings, Layout
from bowers.core.moves import PASS, Move
from bowers.core.options import Options
from bowers.core.table import Phase
from bowers.games import turn_up
from bowers.games.benny import TAKING_BENNY
from bowers.games.euchre_house import NINES_AND_TENS
from bowers.kernel import layout as at
from bowers.kernel.cards import of_call
from bowers.kernel.jit.portable_bits import index
from bowers.tricks.table import TrickTable

TRUMPS = (*SUITS, NO_TRUMPS)
_STEPS = {
    "order": at.ORDER, "make": at.MAKE, "benny": at.BENNY, "bid": at.BID,
    "misdeal": at.MISDEAL, "blind": at.BLIND, "under": at.UNDER, "defend": at.DEFEND, "call": at.CALL,
    "partner": at.PARTNER, "propose": at.PROPOSE, "answer": at.ANSWER, "exchange": at.EXCHANGE,
    "discard": at.DISCARD, "room": at.DISCARD, "spare": at.DISCARD, "give": at.GIVE, "play": at.PLAY,
}  # fmt: skip
_TRIPLES = tuple(combinations(sorted(NINES_AND_TENS), 3))


class RuleTables:
    """One table's rules. Made by `rules_of` or `rules_for_play`."""

    def __init__(self, game: Game, options: Options, contract: TrickTable | None = None) -> None:
        self.game, self.options, self.players = game, options, options.players
        self.whole = contract is None
        """Whether deals are played from the start. Otherwise they begin at the first lead of one contract."""
        table = self._opened()[0]
        self._pack = table.pack(options)
        ranks = table.ranks(options)
        self.number = {
            card: at.JOKER if card == JOKER else 13 * SUITS.index(card[1]) + at.ACE - ranks.index(card[0])
            for card in self._pack
        }
        """Of each card."""
        self.card = {number: card for card, number in self.number.items()}
        self.words = [0] * at.CALLS
        self._gains: list[int] = []
        self._contracts: list[int] = []
        self._bids: tuple[Move, ...] = ()
        self._read_table(table)
        if contract is not None:
            self._read_fixed(contract)
        elif table.trump:
            self._read_exchange()
        elif table.turns_up:
            self._read_turn_up()
        else:
            self._read_auction()
        words = self.words
        words[at.CALL_COUNT] = (len(words) - at.CALLS) // at.CALL_SIZE
        words[at.GAINS], words[at.CONTRACTS] = len(words), len(words) + len(self._gains)
        for call in range(1, words[at.CALL_COUNT]):
            words[at.BIDS_IN + of_call(words, call, at.NAMES) + of_call(words, call, at.MISERE)] |= 1 << call
        words += self._gains + self._contracts
        self.moves = self._spell()
        """For each step, the move that each number stands for. Partners are counted from the eldest."""
        self._numbers: dict[tuple[int, Move], int] = {}
        for step, moves in self.moves.items():
            for number, move in moves.items():
                self._numbers[step, move] = self._numbers.get((step, move), 0) | 1 << number

    def cards(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.number[card] for card in cards)

    def move(self, step: int, number: int, dealer: int) -> Move:
        return self.moves[step][(number + dealer + 1) % self.players if step == at.PARTNER else number]

    def numbers(self, step: int, move: Move, dealer: int) -> int:
        """The set of numbers that may stand for a move. An order has one for each suit."""
        numbers = self._numbers[step, move]
        return 1 << (index(numbers) - dealer - 1) % self.players if step == at.PARTNER else numbers

    def _opened(self, turning: Card | None = None) -> tuple[Any, Holdings]:
        """A first deal by the last seat, with a low card or the one given on top of the stock."""
        kind, players = self.game.table, self.players
        pack = list(kind.pack(self.options))
        turning = turning or next(card for card in reversed(pack) if card != JOKER)
        pack.remove(turning)
        pack.insert(players * kind.hand_size, turning)
        table = kind(self.options, 1, players - 1, (0,) * players)
        cards = Holdings(Layout.of(tuple(pack), players, kind.hand_size))
        table.open(cards)
        return table, cards

    def _read_table(self, table: TrickTable) -> None:
        words, win_rule, options = self.words, table.win_rule, table.options
        ranking = table.ranking_for(SUITS[0])
        for word, value in {
            at.PLAYERS: self.players,
            at.HAND_SIZE: table.hand_size,
            at.PACK: self.cards(self._pack),
            at.PACK_SIZE: len(self._pack),
            at.PAIRED: table.paired,
            at.BOWERS: bool(ranking.bowers),
            at.MUST_WIN: ranking.must_win,
            at.REVOKES: table.may_revoke(0),
            at.TURNS_UP: table.turns_up and self.whole,
            at.OWN_TRICKS: table.every_trick_scores,
            at.TARGET: options.target,
            at.DEALS: options.deals,
            at.LEAD: win_rule.lead,
            at.FLOOR: win_rule.floor,
            at.BIDDER_FIRST: win_rule.bidder_first,
            at.BY_CONTRACT: win_rule.by_contract,
            at.USUAL_POINTS: round(10 * table.usual_points),
            at.SCORE_UNIT: table.score_unit,
        }.items():
            words[word] = int(value)
        for row, trump in enumerate(TRUMPS):
            for suit, cards in table.ranking_for(trump).suits.items():
                words[at.SUIT_CARDS + 5 * row + TRUMPS.index(suit)] = self.cards(cards)
        usual = self.game.configure(None, "modern" if "modern" in self.game.presets else None, {}).chosen()
        unusual = [
            f"{name}={value}"
            for name, value in options.chosen().items()
            if value != usual[name] and name not in ("target", "deals", "joker_suit")
        ]
        for place, feature in enumerate(unusual[: at.OPTION_FEATURE_COUNT]):
            words[at.OPTION_FEATURES + place] = 1 + zlib.crc32(feature.encode()) % (
                at.OPTION_FEATURE_KINDS - 1
            )

    def _read_turn_up(self) -> None:
        table, words = self._opened()[0], self.words
        words[at.OPENING], words[at.MUST_HOLD] = _agenda(table), table.customs.must_hold_trump
        words[at.JOKER_SUIT] = SUITS.index(table.options.joker_suit)
        if JOKER in self._pack:
            words[at.JOKER_OPENING] = _agenda(self._opened(JOKER)[0])
        for aces in range(2):
            hand = ("AS", "9S", "9H", "9D", "9C", "TS")[1 - aces :][:5]
            misdeals = (
                phase.legal(table, hand)[1:] for phase in self.game.phases if _step(phase) == at.MISDEAL
            )
            words[at.MISDEAL_ACES] |= any(misdeals) << aces
        for number, three in enumerate(_TRIPLES, 1):
            words[at.TRIPLES + number] = self.cards(three)

        def settled(round_: int, seat: int, trump: str, alone: bool) -> Any:
            made, cards = self._opened()
            made.agenda, made.turn, made.turned_down = (), seat, round_ == at.MAKE
            made.settle(cards, trump, alone)
            return made

        lone = table.customs.lone_bids
        self._add_call(table, 0)
        for trump in TRUMPS:
            for alone in (False, True):
                self._add_call(settled(at.MAKE, 0, trump, alone and lone), at.LONE * alone)
        for round_, phase in enumerate((turn_up.ORDERING, turn_up.MAKING, TAKING_BENNY)):
            for seat in range(self.players):
                table.turn = seat
                for move in phase.legal(table, self._pack):
                    suits = 1 << 2 * at.NO_TRUMPS if NO_TRUMPS in move.words else 0b01010101
                    offered = 1 if move == PASS else suits << 1 + ("alone" in move.words)
                    words[at.OFFERS + round_ * at.SEATS + seat] |= offered
                self._contracts += [0, 0, 0, 0, at.THROWN_IN]
                ways = [_contract(settled(round_, seat, SUITS[0], alone)) for alone in (False, lone)]
                self._contracts += (ways[0] + ways[1]) * len(TRUMPS)
        together, alone, defended = (
            settled(at.MAKE, 0, SUITS[0], row and lone) for row in (False, True, True)
        )
        together.makers = (0, 2) if table.partners_by else together.makers
        defended.out += (3,) * lone
        for row in (together, alone, defended):
            self._add_gains(row)

    def _read_auction(self) -> None:
        table, words = self._opened()[0], self.words
        self._bids = (PASS, *table.bids)
        words[at.OPENING], words[at.REPEATED] = _agenda(table), table.repeated_bidding
        words[at.PASS_IS_FINAL], words[at.SUITS_PROMISED] = table.pass_is_final, table.suits_promised
        words[at.JOKER_SIGNAL] = self._bids.index(Move("bid 6NT")) if table.joker_signal else 0

        def answers(seat: int, move: Move) -> int:
            table.turn, table.bid = seat, table.bids.get(move)
            return sum(1 << self._bids.index(each) for each in table.phase.legal(table, ()))

        words[at.STUCK] = answers(table.dealer, PASS)
        for seat in range(self.players):
            for call, move in enumerate(self._bids):
                sold, cards = self._opened()
                sold.bid, sold.bidder = table.bids.get(move), seat if call else None
                stock = cards.stock
                sold.close_auction(cards)
                self._contracts += _contract(sold, widow=cards.stock != stock)
                if seat == 0:
                    self._add_call(sold, call, answers(0, move))
                    sold.makers += tuple(range(1, 1 + _agenda_steps(sold).count(at.PARTNER)))
                    self._add_gains(sold)

    def _read_exchange(self) -> None:
        table = self._opened()[0]
        self._add_call(table, 0)
        for suit in SUITS:
            table.make_trumps(0, suit)
            self._add_call(table, 0)
        self._contracts += _contract(table) * (1 + len(SUITS))
        for table.liable in (None, 0, 1):
            for table.revoked in ((), (0,), (1,), (0, 1)):
                self._add_gains(table)

    def _read_fixed(self, table: TrickTable) -> None:
        def seats(absolute: Iterable[int]) -> int:
            return sum(1 << (seat - table.eldest) % self.players for seat in absolute)

        for _ in range(2):
            self._add_call(table, 0)
            playing = seats(set(range(self.players)) - set(table.out))
            leader = (table.first_leader() - table.eldest) % self.players
            self._contracts += [0, playing, seats(table.makers), leader, at.NOTHING]
        self._add_gains(table)

    def _add_call(self, table: TrickTable, row: int, answers: int = 0) -> None:
        bid, trump = table.bid, table.trump or (table.bid and table.bid.trump)
        forced = table.trump is not None and table.ranking.must_play_joker
        self.words += map(int, (
            TRUMPS.index(trump or NO_TRUMPS), table.tricks_needed, bid.value if bid else 0, table.alone,
            table.misere, forced, table.played_open, row, answers,
        ))  # fmt: skip

    def _add_gains(self, table: TrickTable) -> None:
        """For each number of tricks, what a maker who takes so many gains, and what an adversary does."""
        row, size = [0] * at.ROW_SIZE, table.hand_size
        if table.trump and not table.finished:
            ours, theirs = table.makers[0] if table.makers else 1, table.adversaries[0]
            for tricks in range(size + 1):
                won = [
                    tricks * (seat == ours) + (size - tricks) * (seat == theirs)
                    for seat in range(self.players)
                ]
                after = table.reckon(won).scores
                row[2 * tricks] = after[ours] - table.scores[ours]
                row[2 * (size - tricks) + 1] = after[theirs] - table.scores[theirs]
        self._gains += row

    def _spell(self) -> dict[int, dict[int, Move]]:
        def listed(*moves: str) -> dict[int, Move]:
            return dict(enumerate(map(Move, moves)))

        def by_card(verb: str) -> dict[int, Move]:
            return {number: Move(verb + card) for number, card in self.card.items()}

        orders = listed(PASS, *("order", "order alone") * len(SUITS))
        return {
            at.ORDER: orders,
            at.MAKE: listed(PASS, *(f"make {suit}{how}" for suit in TRUMPS for how in ("", " alone"))),
            at.BENNY: orders,
            at.BID: listed(*self._bids),
            at.MISDEAL: listed(PASS, "misdeal"),
            at.BLIND: listed(PASS, *(f"make {suit}" for suit in SUITS)),
            at.UNDER: listed(PASS, *(f"go under {' '.join(three)}" for three in _TRIPLES)),
            at.DEFEND: listed(PASS, "defend alone"),
            at.CALL: listed("alone", *(f"call {suit}" for suit in SUITS)),
            at.PARTNER: listed(*(f"partner {seat}" for seat in range(self.players))),
            at.PROPOSE: listed("stand", "propose"),
            at.ANSWER: listed("refuse", "accept"),
            at.KEEP: by_card("discard "),
            at.DISCARD: by_card("discard "),
            at.GIVE: by_card("give "),
            at.EXCHANGE: by_card("discard ") | {at.DRAW: Move("draw")},
            at.PLAY: by_card("") | {at.NAMING + n: Move(f"{JOKER} {suit}") for n, suit in enumerate(SUITS)},
        }


def _step(phase: Phase[Any]) -> int | None:
    return _STEPS.get(phase.name)


def steps_of(phase: Phase[Any]) -> tuple[int, ...]:
    """The steps that stand for a phase of a game that `plays_whole_deals`."""
    step = _STEPS[phase.name]
    return (step, at.KEEP) if step == at.DISCARD else (step,)


def _planned(table: TrickTable) -> Iterator[tuple[int, int]]:
    for seat, phase in () if table.finished else ((table.turn, table.phase), *table.agenda):
        step = _STEPS[phase.name]
        if step == at.DISCARD and phase.must_keep(table):  # type: ignore[attr-defined]
            step = at.KEEP
        if step != at.PLAY:
            yield seat, step


def _agenda_steps(table: TrickTable) -> list[int]:
    return [step for _, step in _planned(table)]


def _agenda(table: TrickTable) -> int:
    return sum(32 * seat + step + 1 << 8 * place for place, (seat, step) in enumerate(_planned(table)))


def _contract(table: TrickTable, widow: bool = False) -> list[int]:
    if table.finished:
        return [0, 0, 0, 0, at.THROWN_IN]
    playing = sum(1 << seat for seat in range(table.players) if seat not in table.out)
    takes = at.THE_WIDOW if widow else at.THE_TURN_UP if table.taken_up else at.NOTHING
    return [_agenda(table), playing, sum(1 << seat for seat in table.makers), table.first_leader(), takes]


def plays_whole_deals(game: Game) -> bool:
    """Whether the game's trumps are made in a way that is compiled. Any game's tricks can be played."""
    steps = set(map(_step, game.phases))
    return (
        game.table.has_tricks and None not in steps and not steps.isdisjoint((at.ORDER, at.BID, at.PROPOSE))
    )


@lru_cache(maxsize=256)
def rules_of(game: Game, options: Options) -> RuleTables:
    if not plays_whole_deals(game):
        raise BadOptions(f"{game.title} has no compiled deal.")
    return RuleTables(game, options)


def rules_for_play(game: Game, table: TrickTable) -> RuleTables:
    """For the tricks of this one contract, in a game whose opening is not compiled."""
    return RuleTables(game, table.options, table)
