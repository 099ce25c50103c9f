"""A hand and a turn-up, as a person gives them."""

from typing import NamedTuple

from bowers.core.cards import Card, Hand
from bowers.core.errors import BadOptions
from bowers.core.spelling import read_cards
from bowers.core.words import counted
from bowers.games import new
from bowers.games.ecarte import Ecarte
from bowers.tricks.ranking import Ranking

_LONGEST_TEXT = 200


class Holding(NamedTuple):
    hand: Hand
    turn_up: Card
    ranking: Ranking


def ranking_for(trump: str, ace_high: bool = False) -> Ranking:
    table = new("ecarte", seed=0, ace_high=ace_high).view(None).table
    assert isinstance(table, Ecarte)
    return table.ranking_for(trump)


def read_holding(hand: str, turn_up: str, ace_high: bool = False) -> Holding:
    cards, (turned,) = read_exactly(5, hand, "The hand"), read_exactly(1, turn_up, "The turn-up")
    ranking = ranking_for(turned[1] if turned in ranking_for("S").pack else "S", ace_high)
    for card in (*cards, turned):
        if card not in ranking.pack:
            raise BadOptions(f"{card} is not in the écarté pack, which has no joker and stops at the sevens.")
        if cards.count(card) > 1:
            raise BadOptions(f"{card} is in the hand twice.")
    if turned in cards:
        raise BadOptions(f"{turned} cannot be both in the hand and turned up.")
    return Holding(ranking.arrange(cards), turned, ranking)


def read_exactly(count: int, text: str, what: str) -> Hand:
    if len(text) > _LONGEST_TEXT:
        raise BadOptions(f"{what} is too long to be {counted(count, 'card')}.")
    cards = read_cards(text)
    if len(cards) != count:
        raise BadOptions(f"{what} must be {counted(count, 'card')}, not {len(cards)}.")
    return cards
