"""The corrected list: a count of the plain suits, and how much it must come to."""

import numpy as np
from numpy.typing import NDArray

from bowers.bots.ecarte.pack import by_suit
from bowers.study.ecarte.hands import HANDS, HOLDS_KING, TRUMP_COUNTS

HONOURS = {"king": 4, "queen": 3, "jack": 2, "ace": 1}
NEEDS = ((11, 5, 2, 1), (10, 5, 1))
"""For the elder and the dealer, the count needed with no trumps, one, and so on. With more, any will do."""
FOR_THE_KING = 1
"""How much more an elder needs who holds the king of trumps."""


def counts() -> NDArray[np.int64]:
    """The plain honours of each hand, less one for each plain suit in it."""
    plain = by_suit(HANDS)[:, 1:]
    honours = sum(worth * (plain >> 7 - depth & 1) for depth, worth in enumerate(HONOURS.values()))
    return np.asarray((honours - (plain > 0)).sum(axis=1))


def plays(seat: int) -> NDArray[np.bool_]:
    needs = np.array([*NEEDS[seat], -9, -9, -9])[TRUMP_COUNTS]
    return np.asarray(counts() >= needs + FOR_THE_KING * HOLDS_KING * (seat == 0))
