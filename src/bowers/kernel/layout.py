"""Where each thing is kept, in the words of a deal and in the words of its rules.

Seats are counted from the eldest, so the dealer is the last. A set of seats, cards or moves is a word with
a bit for each. A card is 13 times its suit, in the order of `SUITS`, plus its height in a plain suit.
"""

from collections.abc import MutableSequence
from typing import TypeAlias

Words: TypeAlias = MutableSequence[int]
"""A list, or in a kernel the address of an array."""

SEATS = 7
NOBODY = -1
NO_TRUMPS = 4
JACK, KING, ACE, JOKER = 9, 11, 12, 54
LANE = (1 << 13) - 1
ACES = sum(1 << 13 * suit + ACE for suit in range(4))
COURTS = 7 * (ACES >> 3) | 1 << JOKER
NINES_AND_TENS = 3 * (ACES >> 5)

# The steps of a deal. Up to BID, a move is the number of a call, and from KEEP it is a card.
(
    ORDER, MAKE, BENNY, BID,
    MISDEAL, BLIND, UNDER, DEFEND, CALL, PARTNER, PROPOSE, ANSWER,
    KEEP, DISCARD, GIVE, EXCHANGE, PLAY,
    DONE,
) = range(18)  # fmt: skip
PASS = 0
"""Also standing, refusing, and playing call-ace alone. Calls and suits are numbered from 1."""
DRAW = NAMING = 55
"""The end of an exchange; and the first of the no-trump joker's four leads."""

# A deal. These have a word for each seat:
(
    BEFORE,  # the scores as the deal began
    SCORE,
    HAND,
    BURIED,  # cards that the seat has laid away
    SAID,  # the calls that it has made
) = range(0, 5 * SEATS, SEATS)
(
    NUMBER,  # of the deal, leaving out misdeals
    STEP,
    TURN,
    AGENDA,  # decisions to come before the lead, a byte each: 32 * seat + step + 1
    DRAWN,  # cards gone from the stock
    TURN_UP,
    PROPOSED,  # its suit
    ROUND,  # ORDER, MAKE or BENNY, in which trumps were made
    BIDDING,  # the seats still to speak
    LAST_CALL,  # the highest so far, and then the contract's
    MAKER,  # who made it
    MAKERS,  # the maker's side, as far as everyone knows it
    SIDE,  # and as it truly is
    PLAYING,
    TRUMP,
    ROW,  # of the score table
    LEADER,
    CALLED,  # the suit whose best card names the maker's partner, or NOBODY
    BELIEVED,  # the maker's side as it looks from the fall of that suit, or 0 while it is a mystery
    TRICK,
    LED,
    BEST,
    WINNER,
    TRICKS,
    TAKEN,  # four bits a seat
    GONE,  # cards that everyone knows are in no hand
    VOIDS,  # for each suit, eight bits: the seats that have shown out of it
    OPENED,  # likewise, the seats that have led it
    SHOWN,  # cards that everyone has seen in a hand
    SHOWER,  # whose hand
    DISCARDED,  # by the seat in turn, and not yet replaced
    CHANGED,  # four bits a seat: how many it drew at the last exchange
    EXCHANGES,
    PLAYS,  # where revokes are allowed: six bits for each card played
    PLAYED_BY,  # and one for its seat
    REVOKED,
    FIRST_OUT,  # the side whose trick first took it to the target
    MISDEALT,
    WINNERS,
    STOCK,  # three words, of ten cards each
) = range(5 * SEATS, 5 * SEATS + 40)
DEAL_SIZE = STOCK + 3

# The rules.
(
    PLAYERS,
    HAND_SIZE,
    PACK,
    PACK_SIZE,
    PAIRED,
    BOWERS,
    MUST_WIN,
    REVOKES,
    TURNS_UP,
    JOKER_SUIT,
    OPENING,  # the agenda that a deal begins with
    JOKER_OPENING,  # the same, when the joker is turned
    MISDEAL_ACES,  # a bit for each number of aces that a hand without a court card may be thrown in with
    MUST_HOLD,
    REPEATED,
    PASS_IS_FINAL,
    STUCK,  # the dealer's calls when nobody has bid
    SUITS_PROMISED,
    JOKER_SIGNAL,  # the call that shows the joker, or 0
    OWN_TRICKS,  # whether each side of the adversaries scores for its own tricks
    CALL_COUNT,
    TARGET,
    DEALS,
    LEAD,
    FLOOR,
    BIDDER_FIRST,
    BY_CONTRACT,
    USUAL_POINTS,  # in tenths
    SCORE_UNIT,
    GAINS,  # where the score table begins: for each row, by tricks, a maker's gain and an adversary's
    CONTRACTS,  # where those begin: one for each round, seat and call
    OPTION_FEATURES,  # from here, numbers that stand for the options in force
) = range(32)
OPTION_FEATURE_COUNT, OPTION_FEATURE_KINDS = 12, 199
OFFERS = OPTION_FEATURES + OPTION_FEATURE_COUNT
"""For each round of a turn-up game and each seat, the calls allowed, whatever the suit."""
SUIT_CARDS = OFFERS + 3 * SEATS
"""For each trump and each suit, its cards."""
TRIPLES = SUIT_CARDS + 25
"""The cards of each way to go under."""
BIDS_IN = TRIPLES + 57
"""The calls in each denomination: the suits, no-trumps, and the misères."""
MISERES = 5
CALLS = BIDS_IN + MISERES + 1

# A call.
NAMES, NEED, VALUE, ALONE, MISERE, JOKER_FORCED, OPEN, SCORES_BY, ANSWERS = range(9)
CALL_SIZE = 9

# A contract.
PLANNED, IN_PLAY, ITS_MAKERS, FIRST_LEAD, TAKES = range(5)
CONTRACT_SIZE = 5
NOTHING, THE_TURN_UP, THE_WIDOW, THROWN_IN = range(4)

# Rows of the score table in a turn-up game. An auction has one for each call.
WITH_PARTNER, LONE, LONE_DEFENCE = range(3)
ROW_SIZE = 28
