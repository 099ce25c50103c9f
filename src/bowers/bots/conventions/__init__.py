"""What a call tells partner, and whether a hand is as it promises. See docs/play/conventions.md."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from bowers.bots.conventions import discards, rules
from bowers.core.cards import JOKER, NO_TRUMPS, SAME_COLOUR, SUIT_NAMES, Hand, right_bower
from bowers.core.moves import PASS, Move
from bowers.core.view import View, peek
from bowers.games.auction import AuctionTable
from bowers.games.turn_up import TurnUpTable
from bowers.tricks.bids import Bid
from bowers.tricks.ranking import Ranking
from bowers.tricks.table import TrickTable

_ACTS = ("pass", "bid", "order", "make")
_STUCK = "His best suit, which may be poor: the dealer could not pass."


class Shows(StrEnum):
    """A promise about the cards, which can be checked against a hand."""

    SUIT = "suit"
    SUPPORT = "support"
    JOKER = "joker"


class Call(NamedTuple):
    n: int
    """Its position in the view's log."""
    seat: int
    move: Move
    shows: Shows | None
    says: str
    """What it tells the table, in a sentence or two. It depends on nobody's cards."""


def bears_out(hand: Hand, ranking: Ranking, shows: Shows, hand_size: int) -> bool:
    if shows is Shows.JOKER:
        return JOKER in hand
    shown = rules.SUIT if shows is Shows.SUIT else rules.SUPPORT
    has_ace_or_king = any(card[0] in "AK" for card in hand)
    return rules.bears_out(shown, *_trumps_and_honours(hand, ranking), has_ace_or_king, hand_size)


def is_long_enough(hand: Hand, ranking: Ranking, hand_size: int) -> bool:
    """Whether it has the trumps that a new suit promises, whatever else it holds."""
    return rules.is_long_enough(*_trumps_and_honours(hand, ranking), hand_size)


def _trumps_and_honours(hand: Hand, ranking: Ranking) -> tuple[int, int]:
    trumps = [card for card in hand if ranking.suit_of[card] == ranking.trump]
    return len(trumps), sum(card == JOKER or card in ranking.bowers for card in trumps)


def calls(view: View) -> list[Call]:
    """Every bid, order and pass of this deal's bidding so far, with what each showed."""
    made: list[Call] = []
    for n, event in enumerate(view.log):
        if event.act in _ACTS and event.move:
            # A pass after trumps are made declines something else, such as defending alone.
            if any(call.move.verb in ("order", "make") for call in made):
                break
            made.append(_call(view, made, n, event.seat, event.move))
    return made


def meanings(view: View) -> list[Call | discards.Signal]:
    """Every move of this deal that told partner something: the calls, and then any signals."""
    return [*calls(view), *discards.signals(view)]


def would_show(view: View) -> dict[Move, Call]:
    """For each call that the seat may make now, what it would show."""
    table, made = peek(view), calls(view)
    if view.contract or not table.hands_seen or table.phase.formality:
        return {}
    moves = (move for move in view.legal if move.verb in _ACTS)
    return {move: _call(view, made, view.public_log.length, table.turn, move) for move in moves}


def is_true(view: View, call: Call, hand: Hand) -> bool:
    """Whether a hand, as it was dealt, is what the call showed."""
    table = peek(view)
    if call.shows is None:
        return True
    assert isinstance(table, AuctionTable)
    return bears_out(hand, table.ranking_for(table.bids[call.move].trump), call.shows, table.hand_size)


def honest(view: View) -> tuple[Move, ...]:
    """The legal moves, less any call that would promise what the seat does not hold."""
    shown = would_show(view)
    return tuple(move for move in view.legal if move not in shown or is_true(view, shown[move], view.held))


def joker_signal(view: View) -> Move | None:
    """The bid that would show the joker, if the seat may make one now."""
    return next((move for move, call in would_show(view).items() if call.shows is Shows.JOKER), None)


def should_leave_partners_bid(table: AuctionTable, seat: int) -> bool:
    if not table.suits_promised or table.bidder is None or table.bidder == seat:
        return False
    return rules.bid_is_left_alone(_seat_bits(table.team_of(seat)), table.bidder, _seat_bits(table.bidding))


def _seat_bits(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def march_wins(table: TurnUpTable, seat: int) -> bool:
    """Whether all five tricks with partner would win the game, so that going alone can gain nothing."""
    return table.wins_with(seat, 2)


def may_give_away_two(table: TurnUpTable, seat: int) -> bool:
    """Whether first seat, a point from game, can afford a euchre but not the adversaries' lone march."""
    if seat != table.eldest or not table.customs.lone_bids:
        return False
    lone_march_wins = table.wins_with(table.dealer, table.lone_march_scores)
    return table.wins_with(seat, 1) and lone_march_wins and not march_wins(table, table.dealer)


def _call(view: View, earlier: Sequence[Call], n: int, seat: int, move: Move) -> Call:
    table = peek(view)
    if isinstance(table, TurnUpTable):
        return Call(
            n, seat, move, None, _meaning_at_turn_up(table, len(earlier) >= table.players, seat, move)
        )
    assert isinstance(table, AuctionTable)
    ours = [(c.seat, table.bids[c.move]) for c in earlier if c.move != PASS and c.seat in table.team_of(seat)]
    stuck = table.dealer_must_bid and seat == table.dealer and all(call.move == PASS for call in earlier)
    if stuck and table.bids[move].rank == min(bid.rank for bid in table.bids.values()):
        return Call(n, seat, move, None, _STUCK)
    if move != PASS:
        return Call(n, seat, move, *_meaning_of_bid(table, seat, table.bids[move], ours))
    again = "" if table.pass_is_final else " He may still bid later."
    return Call(n, seat, move, None, f"Nothing {'more ' * bool(ours)}worth a bid at this height.{again}")


def _meaning_of_bid(
    table: AuctionTable, seat: int, bid: Bid, ours: Sequence[tuple[int, Bid]]
) -> tuple[Shows | None, str]:
    """`ours` is the bids that this seat's side has already made."""
    suit = SUIT_NAMES[bid.trump]
    if not bid.tricks:
        return None, "Low cards in every suit held, unless it is bid only to keep the others from the game."
    if bid.alone:
        is_given_cards = bool(table.sequel(seat, bid).agenda)
        how = "with partner's best cards" if is_given_cards else "by itself"
        return None, f"A hand that expects every trick at {suit} {how}."
    if table.joker_signal and not ours and (bid.tricks, bid.trump) == (6, NO_TRUMPS):
        return Shows.JOKER, "The joker. It says nothing of the other cards, and asks partner for a suit."
    expects = f"Expects {bid.tricks} tricks at {suit}{_with_help(table)}."
    if not table.suits_promised or bid.trump == NO_TRUMPS:
        return None, expects
    named_by = [bidder for bidder, earlier in ours if earlier.trump == bid.trump]
    shows = rules.suit_bid_shows(seat in named_by, bool(named_by))
    if shows == rules.NOTHING:
        return None, f"The same suit again. {expects}"
    if shows == rules.SUPPORT:
        return Shows.SUPPORT, f"Support for partner's {suit}: three trumps, or the joker or a bower."
    length = (
        f"Four or more {suit}, counting the joker and left bower, in a hand with a high card; "
        "or three with two of the top three."
    )
    if ours:
        return Shows.SUIT, length
    invites = bid.tricks == 6 and table.in_teams
    return Shows.SUIT, f"{length} {'It invites partner to raise.' if invites else expects}"


def _meaning_at_turn_up(table: TurnUpTable, turned_down: bool, seat: int, move: Move) -> str:
    place = (seat - table.eldest) % table.players + 1 if table.paired else 0
    proposed = SUIT_NAMES[table.proposed_suit]
    if move == PASS and turned_down:
        return "No suit good enough to name."
    if move == PASS and seat == table.dealer:
        return f"Too weak in {proposed} even with the turn-up, so a bower of that colour is unlikely."
    if move == PASS:
        return f"Not enough in {proposed}, or a better hand in another suit."
    if "alone" in move.words:
        forced = place == 2 and table.customs.canadian_loner and not turned_down
        return "A good hand. The dealer's partner may order only alone." if forced else "Hopes for all five."
    if table.named_blind:
        return "Nothing: the suit was named blind."
    if turned_down:
        return _meaning_in_second_round(table, place, seat, move.words[0])
    if may_give_away_two(table, seat):
        return f"Good {proposed}, or else no trick against a lone hand: at this score a euchre costs less."
    if place == 2 and table.turn_up == right_bower(table.proposed_suit):
        return f"Strong {proposed}, since it takes from partner the chance to go alone with the bower."
    if seat in table.partners_of(table.dealer):
        return f"Help in {proposed} for partner, who gets the turn-up."
    if place == 3:
        return f"Strong {proposed}. It asks partner to lead a trump, the bower if he has one."
    return f"Expects {table.tricks_to_make(alone=False)} tricks at {proposed}{_with_help(table)}."


def _meaning_in_second_round(table: TurnUpTable, place: int, seat: int, suit: str) -> str:
    is_next = suit == SAME_COLOUR[table.proposed_suit]
    if seat == table.dealer and table.customs.stick_the_dealer:
        return _STUCK
    if place == 1 and is_next:
        return "Next. It may be light, since the dealer's side is unlikely to hold a bower of this colour."
    if place == 2 and not is_next and suit != NO_TRUMPS:
        return "The other colour. It may be light, since that is where the dealer's cards are likely to be."
    return f"Expects {table.tricks_to_make(alone=False)} tricks at {SUIT_NAMES[suit]}{_with_help(table)}."


def _with_help(table: TrickTable) -> str:
    return " with average help" if table.in_teams or table.partners_by == "call" else ""
