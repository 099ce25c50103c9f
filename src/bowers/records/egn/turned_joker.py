"""The suit that a turned joker proposes, which EGN has no place for."""

from collections.abc import Mapping, Sequence
from typing import Any

from bowers.core.cards import SUIT_NAMES, SUITS
from bowers.core.errors import BowersError
from bowers.records.egn.deals import Json, read_deal
from bowers.records.faults import Fault
from bowers.records.rebuilding.deal import rebuild


def joker_suits(deals: Sequence[Json], options: Mapping[str, Any]) -> list[str]:
    """The suits that agree with all these deals, each of which turns the joker up."""
    return [suit for suit in SUITS if all(_agrees(deal, suit, options) for deal in deals)]


def _agrees(deal: Json, suit: str, options: Mapping[str, Any]) -> bool:
    try:
        written = read_deal(deal, suit)
        rebuild(written.account, {**options, "joker_suit": suit}, last=True)
    except (Fault, BowersError):
        return False
    return written.proposed in (None, suit)


def joker_remark(suits: Sequence[str]) -> str:
    name = SUIT_NAMES[suits[0]]
    if len(suits) == 1:
        return f"The play shows that a turned joker proposes {name}."
    return (
        f"The file does not say which suit a turned joker proposes. It is taken to be {name}, "
        "and such deals are not graded."
    )
