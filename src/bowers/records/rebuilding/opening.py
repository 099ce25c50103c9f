"""An account's calls and exchanges as our moves, and which of those the file really holds."""

from collections.abc import Mapping
from typing import NamedTuple

from bowers.core.cards import Card
from bowers.core.errors import IllegalMove
from bowers.core.moves import PASS
from bowers.core.state import State, unpack
from bowers.games.benny import NAMING_BLIND, TAKING_BENNY
from bowers.games.euchre_house import (
    DEFEND_ALONE,
    DEFENDING,
    DISCARDING_AFTER_GIFT,
    GIVING_BEST,
    GOING_UNDER,
    MAKING_ROOM,
)
from bowers.games.misdeal import CALLING_MISDEAL, MISDEAL
from bowers.games.turn_up import DEALER_DISCARDING, MAKING, ORDERING
from bowers.records.rebuilding.account import Account
from bowers.records.rebuilding.placing import DISCARD, GIFT, ROOM, UNDER


class InferredMove(NamedTuple):
    move: str
    told: bool
    """Whether the file has this very move."""
    implied: bool = False
    """Whether it must have been made, if any later one was."""
    pile: int | None = None
    """Where it puts cards that the others do not see."""


def to_first_lead(
    state: State, account: Account, at: Mapping[int, list[Card]]
) -> list[tuple[InferredMove, State]]:
    """Each move before the play, with the state after it. If `at` is empty, any cards will do."""
    calls, steps = list(account.calls), []
    while not state.over and state.deal == 1 and (step := _next_step(state, account, at, calls)):
        state = state.play(step.move)
        steps.append((step, state))
    if any(call != PASS for call in calls):
        raise IllegalMove("A call comes after the bidding has ended.")
    return steps


def _next_step(
    state: State, account: Account, at: Mapping[int, list[Card]], calls: list[str]
) -> InferredMove | None:
    table = unpack(state)[1].table
    phase, seat = table.phase, table.turn
    if phase in (ORDERING, MAKING):
        return InferredMove(calls.pop(0), told=True) if calls else None
    if phase == NAMING_BLIND:
        if account.maker is None:
            return None
        if (account.maker, len(calls)) != (account.dealer, 4):
            raise IllegalMove("The Benny is turned up, so it is the dealer who must make trumps.")
        del calls[:3]
        return InferredMove(f"make {account.joker_suit}", told=True)
    if phase == TAKING_BENNY:
        return InferredMove(calls.pop(), told=True)
    if phase == CALLING_MISDEAL:
        if seat in account.misdeal_by:
            return InferredMove(MISDEAL, told=len(account.misdeal_by) == 1)
        # The file's rule may not be quite ours, so a player who could have called one may have had no choice.
        return InferredMove(PASS, False, implied=len(state.legal) == 1)
    if phase == GOING_UNDER:
        if seat == account.went_under and at:
            return InferredMove(f"go under {' '.join(at[UNDER])}", told=True, pile=UNDER)
        # EGN has an exchange only if it is known, so its silence proves nothing without the hand.
        return InferredMove(
            PASS, False, implied=account.went_under is not None or len(account.hands[seat]) >= 5
        )
    if phase == DEFENDING:
        return (
            InferredMove(DEFEND_ALONE, True)
            if seat == account.lone_defender
            else InferredMove(PASS, False, implied=True)
        )
    exchanges = {
        DEALER_DISCARDING: ("discard", DISCARD, account.discard),
        MAKING_ROOM: ("discard", ROOM, account.made_room),
        DISCARDING_AFTER_GIFT: ("discard", ROOM, account.made_room),
        GIVING_BEST: ("give", GIFT, account.partners_best),
    }
    if phase not in exchanges:
        return None
    verb, pile, told = exchanges[phase]
    return InferredMove(f"{verb} {at[pile][0]}" if at else state.legal[0], bool(told), pile=pile)


def unused(account: Account, steps: list[InferredMove]) -> list[str]:
    """Remarks on what the account tells of and the deal has no place for."""
    piles, moves = {step.pile for step in steps}, {step.move for step in steps}
    dealt = {card for hand in account.hands for card in hand} - {*account.taken_from_under, account.discard}
    twice = " ".join(sorted(dealt.intersection(account.undealt)))
    remarks = {
        f"The discard of {account.discard} is passed over, since the dealer does not take the card up.": (
            account.discard and DISCARD not in piles
        ),
        "The cards passed between partners are passed over, since nobody goes alone.": (
            (account.partners_best or account.made_room) and not account.alone
        ),
        f"Seat {account.lone_defender} is said to defend alone, but has no lone hand against him.": (
            account.lone_defender is not None and DEFEND_ALONE not in moves
        ),
        f"The kitty is said to hold {twice}, and so is a hand. The hand is believed.": twice,
    }
    return [remark for remark, applies in remarks.items() if applies]
