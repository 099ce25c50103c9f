"""A game under some rules, as plain data that can be sent to a worker; and its auctions in which all pass."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.moves import PASS
from bowers.core.options import Options, Value
from bowers.games import find_game
from bowers.kernel import deal as sim
from bowers.kernel import steps
from bowers.kernel.coverage import blank_table
from bowers.kernel.rules import PLAIN, Rules
from bowers.kernel.state import Deal, Pack, Standing
from bowers.kernel.translation import Translation, whole_deals
from bowers.study.dealing import Dealing, dealing_of
from bowers.study.following import Intent
from bowers.study.patterns import PatternReader
from bowers.study.plans import Plan, intent_of
from bowers.study.table import StudyTable

HEARTS = 1
"""Where a card is turned up it is taken to be of this suit, since the suits are all alike."""


def checked_options(game: str, given: Mapping[str, object] | None) -> tuple[tuple[str, Value], ...]:
    """In a form that can be a cache's key."""
    options = ((find_game(game).find_option(name), value) for name, value in (given or {}).items())
    return tuple((option.name, option.read(value)) for option, value in options)


class Turn(NamedTuple):
    """A seat's turn to call, when nobody has yet."""

    seat: int
    stage: int


class Venue(NamedTuple):
    name: str
    players: int | None
    preset: str | None
    given: tuple[tuple[str, Value], ...]

    @property
    def game(self) -> Game:
        found = find_game(self.name)
        if not found.table.has_tricks:
            raise BadOptions(f"{found.title} has no hidden hands, so there is nothing to study.")
        return found

    @property
    def options(self) -> Options:
        return self.game.configure(self.players, self.preset, dict(self.given))

    @property
    def translation(self) -> Translation:
        return whole_deals(self.game, self.options)

    @property
    def rules(self) -> Rules:
        return self.translation.rules

    @property
    def table(self) -> StudyTable:
        return StudyTable(self.game, self.options)

    def turns(self) -> list[Turn]:
        """Every turn to call, in order, if all pass."""
        return [turn for turn in _passing(self.translation) if steps.is_call(turn.stage)]

    def dealing(self, turn: Turn, hand: str = "?", turn_up: str = "?H") -> Dealing:
        """The deals in which all the others would pass until this turn."""
        return _dealing(self, turn, hand, turn_up)

    def calling(self, stage: int, call: int) -> Plan:
        return _calling(self.translation, stage, call)


@lru_cache(maxsize=256)
def _calling(translation: Translation, stage: int, call: int) -> Plan:
    move = translation.moves(stage, PLAIN, 0)[call]
    return Plan(move, (intent_of(translation, [stage], [move]),))


def _passing(translation: Translation) -> list[Turn]:
    rules, pack, deal, turns = translation.rules, Pack(), Deal(), []
    joker = translation.numberings[PLAIN].layout.joker
    pack.cards[: rules.pack_size] = sorted(range(rules.pack_size), key=lambda card: not joker >> card & 1)
    sim.begin(rules, deal, pack, Standing())
    while steps.is_call(deal.step) or deal.step in (steps.MISDEAL, steps.UNDER):
        turns.append(Turn(deal.turn, deal.step))
        if not sim.legal(rules, deal) >> steps.PASS & 1:
            break
        sim.step(rules, deal, steps.PASS)
    return turns


@lru_cache(maxsize=32)
def _dealing(venue: Venue, turn: Turn, hand: str, turn_up: str) -> Dealing:
    translation, rules = venue.translation, venue.rules
    reader, turns = PatternReader(blank_table(venue.game, venue.options)), _passing(translation)
    story: list[Intent] = []
    for seat, stage in turns[: turns.index(turn)]:
        story.append(intent_of(translation, [stage], [PASS]))
        story[-1].seat = seat
    held = reader.pattern(hand, rules.hand_size, "A hand", whole=False)
    turned = reader.pattern(turn_up, 1, "The turn-up") if rules.turns_up else None
    return dealing_of(translation, [(turn.seat, held)], turned).reaching(story, *turn)
