"""The conventions of the auction, declared once. See docs/play/conventions.md.

They are plain arithmetic on counts and sets of seats, so that a View and a compiled deal can both be judged
by them. `instinct.bid_constraints` holds the bots to them, and in a few cases to more.
"""

NOTHING, SUIT, SUPPORT = range(3)


def suit_bid_shows(repeats_own: bool, raises_partner: bool) -> int:
    return NOTHING if repeats_own else SUPPORT if raises_partner else SUIT


def _suit_length(hand_size: int) -> int:
    return (hand_size + 1) * 2 // 5


def is_long_enough(trumps: int, honours: int, hand_size: int) -> bool:
    return trumps + (honours >= 2) >= _suit_length(hand_size)


def is_the_lesser_suit(trumps: int, of_the_same_colour: int, hand_size: int) -> bool:
    """It could be bid only for its honours, which serve as well in a far longer suit of its colour."""
    return trumps < _suit_length(hand_size) and of_the_same_colour >= trumps + 2


def bears_out(shows: int, trumps: int, honours: int, has_ace_or_king: bool, hand_size: int) -> bool:
    """Whether a hand is as shown. Its honours are the joker and the bowers.

    Of ten cards, a suit is four trumps with an honour or any ace or king, or three trumps with two honours.
    Support is three trumps, or an honour.
    """
    if shows == SUPPORT:
        return trumps >= _suit_length(hand_size) - 1 or honours >= 1
    has_high_card = honours > 0 or has_ace_or_king
    return shows == NOTHING or (has_high_card and is_long_enough(trumps, honours, hand_size))


def bid_is_left_alone(team: int, bidder: int, still_bidding: int) -> bool:
    """Whether the standing bid is the team's, and no adversary can speak. Sets have a bit for each seat."""
    return team >> bidder & 1 == 1 and still_bidding & ~team == 0
