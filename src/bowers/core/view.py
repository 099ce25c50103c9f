"""A game at one moment, as one seat knows it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, Any

from bowers.core.cards import Hand
from bowers.core.chain import Chain
from bowers.core.contract import Contract, Outcome
from bowers.core.errors import IllegalMove
from bowers.core.events import FACE_DOWN, STOCK, UNSEEN, Event, Secrets, merged
from bowers.core.game import Game
from bowers.core.holdings import Holdings
from bowers.core.move_parser import read_move
from bowers.core.moves import Move
from bowers.core.options import Options, Value
from bowers.core.render import Outline, as_html, as_text
from bowers.core.setup import Deal, Setup
from bowers.core.table import Kind, Result, Table
from bowers.core.words import printable

if TYPE_CHECKING:
    from bowers.core.state import State

_RECENT = 4
LOG_IN_JSON = 200
"""More than any card deal's events. Only Eureka's log is ever cut short."""


@lru_cache(maxsize=32)
def _teller(game: Game, options: Options) -> Callable[[Event], str]:
    # A server tells the whole log to every seat after every move.
    return lru_cache(maxsize=2048)(game.table(options, 1, 0, ()).tell)


class View:
    """The public table, the public log, and the seat's own cards. Nothing else is kept.

    >>> import bowers
    >>> state = bowers.new("euchre", seed=7)
    >>> state.view(0).hand, state.view(0).table.turn_up
    (('JS', 'AH', 'QH', 'JH', 'TD'), 'JC')
    >>> state.view(None).hand
    ()
    """

    def __init__(
        self,
        setup: Setup,
        table: Table,
        cards: Holdings,
        earlier: Chain[Result],
        seat: int | None,
        legal: tuple[Move, ...] = (),
    ) -> None:
        # A learner makes a View at every step, so whatever can wait is a property.
        self._game, self._table, self._earlier = setup.game, table, earlier
        self.seat, self.names, self.legal = seat, setup.names, legal
        self.public_log = cards.log
        self.held: Hand = ()
        self.dealt: Hand = ()
        if seat is not None and table.hands_seen:
            self.held, self.dealt = cards.places[seat], cards.layout.hands[seat]
        self.secrets: Secrets = () if seat is None else cards.secrets[seat]

    @cached_property
    def table(self) -> Table:
        """A copy, so that nothing done to a View reaches the State."""
        return self._table.copy()

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def players(self) -> int:
        return self._table.players

    @property
    def deal(self) -> int:
        return self._table.number

    @property
    def dealer(self) -> int:
        return self._table.dealer

    @property
    def scores(self) -> tuple[int, ...]:
        return self._table.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self._table.winners

    @property
    def over(self) -> bool:
        return bool(self._table.winners)

    @property
    def ending(self) -> str:
        """Why the game ended and who won, with {2} for seat 2's name. Empty until it is over."""
        return self._table.ending() if self.over else ""

    @property
    def turn(self) -> int | None:
        return None if self._table.finished else self._table.turn

    @property
    def phase(self) -> str | None:
        return None if self._table.finished else self._table.phase.name

    @property
    def kind(self) -> Kind | None:
        """What the player in turn is asked for."""
        return None if self._table.finished else self._table.phase.kind

    @property
    def contract(self) -> Contract | None:
        """None until trumps are made, and in a game without tricks."""
        return self._table.contract

    @property
    def outcome(self) -> Outcome | None:
        """None until the deal is finished, which `State.closing_view` shows."""
        return self._table.outcome

    @cached_property
    def _sizes(self) -> tuple[int, ...]:
        return self._table.sizes(self.public_log)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self._sizes[:STOCK]

    @property
    def stock_size(self) -> int:
        return self._sizes[STOCK]

    @property
    def preset(self) -> str:
        return self._table.options.preset

    @property
    def options(self) -> dict[str, Value]:
        return self._table.options.chosen()

    @cached_property
    def hand(self) -> Hand:
        """The seat's cards as a player would hold them: trumps first, bowers among them."""
        return self._table.arrange(self.held)

    @property
    def prompt(self) -> str:
        return "" if self._table.finished else self._table.phase.prompt(self._table)

    @property
    def guide(self) -> str:
        """A few lines on this turn for a beginner. Empty unless the seat is to move."""
        return self._table.phase.guide_for(self._table, self.held) if self.legal else ""

    @cached_property
    def log(self) -> tuple[Event, ...]:
        """This deal's events, with UNSEEN for the cards that the seat did not see."""
        return merged(self.public_log, self.secrets)

    @cached_property
    def open_log(self) -> tuple[Event, ...]:
        """The log as a person may be shown it: without any card that the rules forbid a second look at."""
        return merged(self.public_log, self._open_secrets())

    def _open_secrets(self) -> Secrets:
        if self._table.may_see_discards:
            return self.secrets
        gone = {card for _, event in self.secrets if event.target == FACE_DOWN for card in event.cards}
        return tuple((n, event) for n, event in self.secrets if gone.isdisjoint(event.cards))

    @cached_property
    def sides(self) -> tuple[str | None, ...]:
        """For each seat "maker" or "defender", or None while this seat cannot tell."""
        return self._table.sides(self)

    @property
    def sheet(self) -> tuple[Result, ...]:
        return tuple(self._last_results(None))

    def read(self, text: str) -> Move:
        """The legal move that typed text means. Raises just as `State.play` would.

        >>> import bowers
        >>> state = bowers.new("euchre", seed=7)
        >>> state.view(0).read("alone")
        Move('order alone')
        """
        if self.turn is not None and self.turn != self.seat:
            raise IllegalMove("It is not your turn.")
        return read_move(text, self._table, self.held, self.legal)

    def sample(self, rng: Random | int | None = None) -> State:
        """A whole state that gives this view, with the unseen cards placed at random.

        Its record begins at the present deal, and its later deals come from a new seed.

        >>> import bowers
        >>> state = bowers.new("euchre", seed=7)
        >>> guess = state.view(0).sample(1)
        >>> guess.view(0).hand == state.view(0).hand, guess.view(1).hand == state.view(1).hand
        (True, False)
        """
        from bowers.core.state import State  # A State makes Views, so it imports this module.

        rng = rng if isinstance(rng, Random) else Random(rng)
        setup = Setup(self._game, self._table.options, rng.getrandbits(63), self.names)
        return State(
            setup, Deal(self._table.copy(), self._table.sample_holdings(self, rng)), sheet=self._earlier
        )

    def story(self, since: int = 0) -> list[dict[str, Any]]:
        """The events worth telling from position `since` in the open log, as plain data."""
        return self._with_secrets(self._public_story(since), since)

    def _public_story(self, since: int) -> list[dict[str, Any]]:
        last = self.public_log.length - 1
        latest = islice(reversed(self.public_log), max(0, last + 1 - since))
        return self._told(zip(range(last, -1, -1), latest, strict=False))[::-1]

    def _with_secrets(self, story: list[dict[str, Any]], since: int) -> list[dict[str, Any]]:
        if not self.secrets:
            return story
        secrets = {number: event for number, event in self._open_secrets() if number >= since}
        if not secrets:
            return story
        others = [entry for entry in story if entry["n"] not in secrets]
        return sorted([*others, *self._told(secrets.items())], key=itemgetter("n"))

    def _told(self, events: Iterable[tuple[int, Event]]) -> list[dict[str, Any]]:
        tell = _teller(self._game, self._table.options)
        return [
            {
                "n": number,
                "seat": event.seat,
                "act": event.act,
                "move": event.move and str(event.move),
                "cards": [None if card == UNSEEN else card for card in event.cards],
                "says": says,
            }
            for number, event in events
            if (says := tell(event))
        ]

    def _last_results(self, count: int | None) -> list[Result]:
        sheet = self._earlier.then(self._table.result) if self._table.finished else self._earlier
        return list(islice(reversed(sheet), count))[::-1]

    def to_json(self, *, results: int | None = None) -> dict[str, Any]:
        """The view as plain data, described in the manual. `results` cuts `sheet` to its last lines."""
        public = self.public_json(results)
        return public | self.own_json(public["log"])

    def own_json(self, public_log: list[dict[str, Any]]) -> dict[str, Any]:
        """What takes the place of parts of `public_json`. Its log is the public one, if it has no secrets."""
        return {
            "seat": self.seat,
            "guide": self.guide,
            "legal": [str(move) for move in self.legal],
            "hand": list(self.hand),
            "sides": list(self.sides),
            "log": self._with_secrets(public_log, self._first_in_json),
        }

    @property
    def _first_in_json(self) -> int:
        return max(0, self.public_log.length - LOG_IN_JSON)

    def public_json(self, results: int | None = None) -> dict[str, Any]:
        """What is the same for every seat, which a server need work out only once."""
        table, contract = self._table, self.contract
        return {
            "game": self.game,
            "players": self.players,
            "preset": self.preset,
            "options": self.options,
            "names": self.names and list(self.names),
            "seat": None,
            "deal": self.deal,
            "dealer": self.dealer,
            "turn": self.turn,
            "phase": self.phase,
            "decision": None if table.finished else table.phase.to_json(table),
            "contract": contract and contract.to_json(),
            "outcome": table.outcome and table.outcome.to_json(),
            "prompt": self.prompt,
            "guide": "",
            "legal": [],
            "hand": [],
            "hand_sizes": list(self.hand_sizes),
            "stock_size": self.stock_size,
            "teams": [list(team) for team in table.teams],
            "sides": [],
            "table": table.to_json(),
            "log": self._public_story(self._first_in_json),
            "awards": [award.to_json() for award in table.awards],
            "scores": list(self.scores),
            "sheet": [result.to_json() for result in self._last_results(results)],
            "over": self.over,
            "winners": list(self.winners),
            "ending": self.ending,
        }

    @staticmethod
    def from_json(data: Mapping[str, Any], earlier: View | None = None) -> View:
        """The View that `to_json` or a server describes, to give to a bot.

        At écarté the JSON leaves out a seat's own discards. They are taken from an `earlier` view of the
        deal, so pass the last one each time; otherwise they are guessed.

        >>> import bowers
        >>> view = bowers.new("euchre", seed=7).play("order").view(3)
        >>> bowers.View.from_json(view.to_json()) == view
        True
        """
        from bowers.records.views import read_view  # It needs the games, which need this module.

        return read_view(data, earlier)

    def _knowledge(self) -> tuple[object, ...]:
        return (self.seat, self.names, self.dealt, self.held, vars(self._table), self.log, self.sheet)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._knowledge() == other._knowledge()

    def __hash__(self) -> int:
        return hash((self.seat, self.deal, self.dealt, self.public_log.length))

    def _outline(self, hands: tuple[Hand, ...] | None) -> Outline:
        names = [printable(name) for name in self.names or [f"Seat {seat}" for seat in range(self.players)]]
        rows = []
        for seat, name in enumerate(names):
            hand = (
                hands[seat] if hands else (seat == self.seat and self.hand) or ("??",) * self.hand_sizes[seat]
            )
            roles = ["dealer"] * (seat == self.dealer) + ["to move"] * (seat == self.turn)
            label = f"{name} ({', '.join(roles)})" if roles else name
            rows.append((label, str(self.scores[seat]), " ".join(hand), self.table.in_front_of(seat)))
        story = self.story(max(0, self.public_log.length - 20 * _RECENT))
        # The bidding stays in sight all deal, since it says what trumps are.
        told = [
            e
            for e in story[:-_RECENT]
            if e["act"] in ("turn", "order", "make", "name", "bid", "call") and any(self.hand_sizes)
        ]
        news = [event["says"].format(*names) for event in told + story[-_RECENT:]]
        ending = self.ending.format(*names) or self.prompt
        return f"{self.game}, deal {self.deal}", rows, [*news, ending]

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.game} for {who}, deal {self.deal}, hand {' '.join(self.hand) or 'empty'}>"


def require_turn(view: View) -> None:
    if not view.legal:
        raise IllegalMove("The game is over." if view.over else "It is not this seat's turn.")


def peek(view: View) -> Table:
    """The table without the copy that `View.table` makes. It must not be changed."""
    return view._table
