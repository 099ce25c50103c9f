"""Throwing in a worthless hand before the bidding: ace no face, and the farmer's hand."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bowers.core.cards import Hand
from bowers.core.contract import MISDEALT
from bowers.core.events import Event
from bowers.core.holdings import Holdings
from bowers.core.moves import PASS, Move
from bowers.core.table import Phase
from bowers.core.words import listing
from bowers.tricks.table import TrickTable

MISDEAL = Move("misdeal")
_FACES = "KQJ"
"""The joker's name begins as a jack's does, so it is one of them."""
_HANDS = {0: "a farmer's hand", 1: "ace, no face"}
_HOLDING = {0: "no ace and no face card", 1: "one ace and no face card"}


def aces_allowed(options: Any) -> tuple[int, ...]:
    """How many aces a hand with no court card may have, and still be thrown in."""
    return tuple(aces for aces, on in enumerate((options.farmers_hand, options.ace_no_face)) if on)


def _aces(hand: Hand) -> int:
    return sum(card[0] == "A" for card in hand)


def _worthless(table: TrickTable) -> str:
    allowed = aces_allowed(table.options)
    return _HOLDING[allowed[0]] if len(allowed) == 1 else "no face card and at most one ace"


class CallingMisdeal(Phase[TrickTable]):
    """Everyone is asked, able or not, since asking only those who can would show their cards."""

    name = "misdeal"
    doing = "may call a misdeal"
    labels: ClassVar[Mapping[str, str]] = {"pass": "Keep my hand", "misdeal": "Call a misdeal"}
    formality = True
    guide = "A worthless hand may be shown and thrown in. Nobody scores, and the same dealer deals again."
    aliases: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("p", "n", "no", "keep", "keep my hand"), "pass"),
        **dict.fromkeys(("m", "y", "yes", "redeal", "throw in", "throw it in", "call a misdeal"), "misdeal"),
        **dict.fromkeys(("call misdeal", "ace no face", "farmer", "farmers", "farmers hand"), "misdeal"),
    }

    def observed(self, options: Any) -> bool:
        return bool(aces_allowed(options))

    def guide_for(self, table: TrickTable, hand: Hand) -> str:
        return (
            f"With {_worthless(table)} you may show your hand and call a misdeal. "
            "Nobody scores, and the same dealer deals again."
        )

    def prompt(self, table: TrickTable) -> str:
        return f"Call a misdeal with {_worthless(table)}, or pass."

    def legal(self, table: TrickTable, hand: Hand) -> tuple[Move, ...]:
        faceless = not any(card[0] in _FACES for card in hand)
        return (PASS, MISDEAL) if faceless and _aces(hand) in aces_allowed(table.options) else (PASS,)

    def play(self, table: TrickTable, cards: Holdings, move: Move) -> None:
        seat = table.turn
        if move == PASS:
            cards.shift(Event(seat, "stay", move))
            table.proceed()
            return
        hand = table.arrange(cards.places[seat])
        cards.shift(Event(seat, "misdeal", move, hand, seat, seat))
        table.finish(f"{{{seat}}} showed {_HANDS[_aces(hand)]} ({' '.join(hand)}): a misdeal.", MISDEALT)

    def refusal(self, table: TrickTable, hand: Hand, move: Move) -> str | None:
        if move != MISDEAL:
            return None
        too_good = [card for card in table.arrange(hand) if card[0] in f"A{_FACES}"]
        return f"A misdeal takes {_worthless(table)}, and you hold {listing(too_good) or 'no ace'}."


CALLING_MISDEAL = CallingMisdeal()
