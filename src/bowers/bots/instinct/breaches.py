"""Naming the convention behind each penalty that the bots put on a move."""

from collections.abc import Mapping

from bowers.bots import conventions
from bowers.bots.conventions import Call, Shows
from bowers.bots.estimate import Breach
from bowers.bots.instinct import manners, policy
from bowers.bots.instinct.evaluation import move_numbers, penalty_at
from bowers.bots.instinct.outlook import Outlook, look
from bowers.core.cards import JOKER, NO_TRUMPS
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.kernel import steps
from bowers.kernel.bits import count
from bowers.kernel.cards import CARD
from bowers.kernel.replay import Replay

_FALSE = {Shows.SUIT: Breach.FALSE_SUIT, Shows.SUPPORT: Breach.FALSE_SUPPORT, Shows.JOKER: Breach.FALSE_JOKER}


def breaches(view: View, replayed: Replay, success: Mapping[int, float], chosen: int) -> dict[Move, Breach]:
    """The legal moves that break a convention; or none, if they all do.

    `success` is the chance of making each bid, by its number in `move_numbers`. The bot has found the
    `chosen` move clearly better than the rest, so it breaks no convention that yields to that.
    """
    rules, deal = replayed.rules, replayed.deal
    candidates = policy.candidate_moves(rules, deal)
    frowned = policy.frowned_on(rules, deal, candidates)
    calls = conventions.would_show(view) if deal.step == steps.BID else {}

    def breach(move: Move, number: int) -> Breach | None:
        bit = 1 << (number & CARD)
        if deal.step == steps.BID:
            return (
                _of_a_promise(view, calls, move) if frowned & bit else _of_a_risk(replayed, number, success)
            )
        if deal.step == steps.PLAY and not candidates & bit:
            return Breach.REVOKE
        if not frowned & bit:
            return None
        if steps.is_call(deal.step):
            is_unguarded = NO_TRUMPS in move.words and count(frowned) == 1
            return Breach.UNGUARDED_LONER if is_unguarded else Breach.NEEDLESS_LONER
        return Breach.POOR_CALL if deal.step == steps.CALL_CARD else _of_a_card(replayed, bit, candidates)

    found = {
        move: broken
        for move, number in move_numbers(replayed).items()
        if (broken := breach(move, number)) and not (broken.yields and number == chosen)
    }
    return found if len(found) < len(view.legal) else {}


def _of_a_promise(view: View, calls: Mapping[Move, Call], move: Move) -> Breach:
    call = calls.get(move)
    if call and call.shows and not conventions.is_true(view, call, view.held):
        return _FALSE[call.shows]
    may_show_joker = JOKER in view.held and any(each.shows is Shows.JOKER for each in calls.values())
    return Breach.JOKER_UNSHOWN if may_show_joker else Breach.SHORT_SUIT


def _of_a_risk(replayed: Replay, number: int, success: Mapping[int, float]) -> Breach | None:
    if_certain = penalty_at(replayed, number, 1)
    if penalty_at(replayed, number, success[number]) > if_certain:
        return Breach.UNLIKELY
    if replayed.rules.calls[number].open:
        return Breach.GAMBLE
    return Breach.OVER_PARTNER if if_certain else None


def _of_a_card(replayed: Replay, card: int, candidates: int) -> Breach:
    rules, deal = replayed.rules, replayed.deal
    if deal.step != steps.PLAY or not deal.trick:
        return Breach.WASTE
    look(rules, deal, outlook := Outlook())
    return (
        Breach.FALSE_SIGNAL
        if manners.false_signals(rules, deal, outlook, candidates) & card
        else Breach.WASTE
    )
