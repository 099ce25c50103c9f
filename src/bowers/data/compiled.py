"""A data set's rows from deals played on the kernel, a column at a time. It is the fast copy of `rows`."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bowers.bots.lineup import Player
from bowers.bots.lineup.choosing import lineup_of
from bowers.core.game import Game
from bowers.core.moves import Move
from bowers.core.options import Options
from bowers.core.setup import Setup
from bowers.core.state import deals_of, laid_out
from bowers.data import kernels
from bowers.data.columns import BY_DEAL, by_seat, rules_of
from bowers.data.replaying import CARD_SEPARATOR, MOVE_SEPARATOR
from bowers.data.rows import Row, actions_of, as_seen, contract_columns, phase_name
from bowers.data.shuffles import shuffles
from bowers.kernel import coverage, steps
from bowers.kernel.jit.compile_notice import compiling
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.structs import zeros
from bowers.kernel.rules import PLAIN
from bowers.kernel.state import Deal, Pack
from bowers.kernel.translation import whole_deals
from bowers.system.seeds import derive_seed

Numbers: TypeAlias = NDArray[Any]

_TURNS_A_CARD = 2
"""Room is made for so many at first."""


class _Vocabulary:
    """What the kernel's numbers stand for at one table."""

    def __init__(self, game: Game, options: Options) -> None:
        self.translation = translation = whole_deals(game, options)
        actions, pack = actions_of(game, options), game.table.pack(options)
        self.moves = list(map(Move, actions))
        self.words, self.as_seen = (
            pa.array(map(str, self.moves)),
            pa.array(str(as_seen(m)) for m in self.moves),
        )
        self.spellings = np.zeros((steps.STEPS, kernels.VARIANTS, kernels.NUMBERS), np.int16)
        for step, variant in np.ndindex(*self.spellings.shape[:2]):
            for number, move in translation.moves(step, variant, variant).items():
                self.spellings[step, variant, number] = actions.get(move, 0)
        self.plain_numbers = np.array(translation.numberings[PLAIN].numbers(pack), np.int8)
        self.cards = np.array([actions[card] for card in pack], np.int16)
        """The action of each card of the unshuffled pack."""
        phases = {coverage.step_of(phase): phase_name(phase) for phase in game.phases}
        phases[steps.KEEP] = phases.get(steps.DISCARD, "")
        self.phases = pa.array([phases.get(step) for step in range(steps.STEPS)], pa.string())
        seats = range(options.players)
        sides = ([str(seat) for seat in seats if side >> seat & 1] for side in range(1 << options.players))
        self.sides = pa.array([CARD_SEPARATOR.join(side) or None for side in sides])
        self.endings: dict[int, Row] = {}
        """The rules' words for each way that a deal has ended."""


_vocabulary = lru_cache(maxsize=8)(_Vocabulary)


def _joined(words: pa.Array, tokens: Numbers, starts: Numbers, ends: Numbers, separator: str) -> pa.Array:
    """A text for each slice of the tokens."""
    lengths = ends - starts
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    places = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)
    return pc.binary_join(
        pa.ListArray.from_arrays(offsets.astype(np.int32), words.take(tokens[places])), separator
    )


def _nullable(values: Numbers, present: Numbers) -> pa.Array:
    return pa.array(values, mask=~present)


class Dealing:
    """Some deals, played. The kernel counts seats from the eldest, and the columns by their own numbers."""

    def __init__(self, setup: Setup, players: Sequence[Player], source: str, numbers: range) -> None:
        self._setup, self._players, self._source, self._numbers = setup, players, source, numbers
        self._words = _vocabulary(setup.game, setup.options)
        self._rules, self._seats = self._words.translation.rules, setup.options.players
        first_dealer, _ = setup.game.table.cut(setup.options, setup.seed)
        self._deal_numbers = np.arange(numbers.start, numbers.stop)
        self._eldests = (first_dealer + self._deal_numbers) % self._seats
        self._shuffles = shuffles(self._rules.pack_size, setup.seed, numbers)

    def table(self, by: str, schema: pa.Schema) -> pa.Table:
        self._play(with_lists=by != BY_DEAL)
        found = self._by_deal() if by == BY_DEAL else self._by_decision()
        length = len(found["deal"])
        constants = {"source": self._source, **rules_of(self._setup.game, self._setup.options)}
        arrays = []
        for field in schema:
            value = (constants | found)[field.name]
            is_column = isinstance(value, np.ndarray | pa.Array)
            array = pa.array(value) if is_column else pa.repeat(pa.scalar(value, field.type), length)
            arrays.append(array.cast(field.type))
        return pa.Table.from_arrays(arrays, schema=schema)

    def _play(self, with_lists: bool) -> None:
        count, rules = len(self._numbers), self._rules
        dealt, size = self._seats * rules.hand_size, rules.pack_size
        places = np.arange(size)
        from_eldest = np.where(
            places < dealt, (places + self._eldests[:, None] * rules.hand_size) % dealt, places
        )
        packs = zeros(Pack, count)
        packs["cards"][:, :size] = self._words.plain_numbers[
            np.take_along_axis(self._shuffles, from_eldest, 1)
        ]
        seeds = derive_seed(self._setup.seed, "bots") + self._deal_numbers
        room = count * _TURNS_A_CARD * dealt + kernels.MOST_MOVES
        lists = np.empty(
            with_lists * (room * rules.hand_size + 2 * kernels.MOST_IN_A_LIST * kernels.MOST_MOVES), np.int16
        )
        notes = kernels.Notes(zeros(Deal, count), np.zeros(count, np.int64), zeros(kernels.Turn, room), lists)
        given = packed_rules(self._words.translation), *lineup_of(self._players), self._words.spellings
        done = 0
        with compiling("the dealer"):
            while (done := kernels.play_deals(*given, packs, self._eldests, seeds, notes, done)) < count:
                notes = notes._replace(turns=np.tile(notes.turns, 2), lists=np.tile(notes.lists, 2))
        self._deals, self._ends, self._lists = notes.deals, notes.ends, notes.lists
        self._turns, self._starts = notes.turns[: notes.ends[-1]], np.concatenate([[0], notes.ends[:-1]])
        self._actions = np.ascontiguousarray(self._turns["action"])

    def _in_seat_order(self, values: Numbers) -> Numbers:
        places = (np.arange(self._seats) - self._eldests[:, None]) % self._seats
        return np.take_along_axis(values, places, 1)

    @cached_property
    def _makers_tricks(self) -> Numbers:
        on_side = self._deals["side"][:, None] >> np.arange(self._seats) & 1
        tricks: Numbers = (self._deals["won"][:, : self._seats] * on_side).sum(1)
        return tricks

    def _endings(self) -> dict[str, pa.Array]:
        """The reference rules put the contract and the outcome into words, once for each that is new."""
        deals, keys = self._deals, self._makers_tricks.astype(np.int64)
        for field in ("call", "denomination", "terms", "tricks", "settled", "misdealt"):
            keys = keys << 8 | deals[field]
        distinct, examples, which = np.unique(keys, return_index=True, return_inverse=True)
        known = self._words.endings
        for key, example in zip(distinct.tolist(), examples.tolist(), strict=True):
            if key not in known:
                known[key] = self._replayed(example)
        kinds = {"trump": pa.string(), "contract": pa.string(), "alone": pa.bool_(), "outcome": pa.string()}
        return {
            name: pa.array([known[key].get(name) for key in distinct.tolist()], kind).take(which)
            for name, kind in kinds.items()
        }

    def _replayed(self, row: int) -> Row:
        setup, dealer = self._setup, (int(self._eldests[row]) - 1) % self._seats
        state = laid_out(setup, setup.layout(self._numbers[row]), dealer, (0,) * self._seats)
        for action in self._actions[self._starts[row] : self._ends[row]].tolist():
            state = state.play(self._words.moves[action])
        table = deals_of(state)[0].table
        assert table.outcome
        return contract_columns(table) | {"outcome": table.outcome.kind}

    def _of_each_deal(self) -> Row:
        deals, dealt = self._deals, self._seats * self._rules.hand_size
        turn_up = (
            self._words.words.take(self._words.cards[self._shuffles[:, dealt]])
            if self._rules.turns_up
            else None
        )
        return {
            "deal": self._deal_numbers,
            "dealer": (self._eldests - 1) % self._seats,
            "turn_up": turn_up,
            "maker": _nullable(
                (deals["maker"] + self._eldests) % self._seats, deals["settled"] & (deals["maker"] >= 0)
            ),
            **self._endings(),
        }

    def _cards(self, matrix: Numbers) -> pa.Array:
        starts = np.arange(len(matrix)) * matrix.shape[1]
        return _joined(self._words.words, matrix.ravel(), starts, starts + matrix.shape[1], CARD_SEPARATOR)

    def _by_deal(self) -> Row:
        deals, seats, size, words = self._deals, self._seats, self._rules.hand_size, self._words
        cards = words.cards[self._shuffles]
        hands = np.sort(cards[:, : seats * size].reshape(len(cards), seats, size))
        before_lead = np.concatenate([[0], np.cumsum(self._turns["step"] != steps.PLAY)])
        leads = self._starts + before_lead[self._ends] - before_lead[self._starts]
        lead_turns = _nullable(leads, leads < self._ends)
        side = np.where(deals["side"], deals["side"], deals["makers"]).astype(np.int64)
        makers = (side << self._eldests | side >> seats - self._eldests) & (1 << seats) - 1
        return {
            **self._of_each_deal(),
            **by_seat("player", self._setup.names or ()),
            **by_seat("score", [0] * seats),
            **by_seat("hand", (self._cards(hands[:, seat]) for seat in range(seats))),
            "stock": self._cards(cards[:, seats * size + self._rules.turns_up :]),
            "bidding": _joined(words.words, self._actions, self._starts, leads, MOVE_SEPARATOR),
            "play": _joined(words.words, self._actions, leads, self._ends, MOVE_SEPARATOR),
            "makers": words.sides.take(makers),
            "leader": pa.array(self._turns["seat"]).take(lead_turns),
            "lead": words.words.take(pa.array(self._actions).take(lead_turns)),
            "makers_tricks": _nullable(self._makers_tricks, side != 0),
            **by_seat("tricks", self._in_seat_order(deals["won"]).T),
            **by_seat("points", self._in_seat_order(deals["scores"]).T),
            "guessed": False,
        }

    def _by_decision(self) -> Row:
        turns, words, sides = self._turns, self._words, self._rules.sides
        deal = np.repeat(np.arange(len(self._deals)), self._ends - self._starts)
        place, seat = np.arange(len(turns)), turns["seat"]
        once_settled = _nullable(deal, turns["settled"])
        found = {
            name: pa.array(values).take(once_settled if name in ("trump", "maker", "contract") else deal)
            for name, values in self._of_each_deal().items()
            if values is not None
        }
        hand_ends, trick_ends, legal_ends = turns["ends"].T
        gains = self._in_seat_order(self._deals["scores"])
        points, total = gains[deal, seat], gains[:, :sides].sum(1)[deal]
        return {
            "turn_up": None,
            **found,
            "number": place - self._starts[deal] + 1,
            "seat": seat,
            "player": pa.array(self._setup.names).take(seat),
            "made_by": None,
            "score": 0,
            "rival_score": 0,
            "phase": words.phases.take(turns["step"]),
            "hand": _joined(
                words.words, self._lists, np.append(0, legal_ends)[:-1], hand_ends, CARD_SEPARATOR
            ),
            "history": _joined(words.as_seen, self._actions, self._starts[deal], place, MOVE_SEPARATOR),
            "trick": _joined(words.words, self._lists, hand_ends, trick_ends, CARD_SEPARATOR),
            "legal": _joined(words.words, self._lists, trick_ends, legal_ends, MOVE_SEPARATOR),
            "move": words.words.take(self._actions),
            "action": self._actions,
            "points": points,
            "margin": points - (total - points) / (sides - 1),
        }
