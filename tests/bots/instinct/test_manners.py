"""Which cards are frowned on. The cards that matter are named, and seat 0 is the eldest."""

import pytest

from bowers.bots.instinct import policy
from bowers.bots.instinct.evaluation import sampled_deal
from bowers.kernel.bits import members
from tests.support import dealt

SOLD = "bid 7H, pass, pass, pass, discard 4D, discard 5D, discard 6D"
MISERE = "bid open misere, pass, pass, pass"


def approved(hands, moves, **options):
    state = dealt("five-hundred", hands, "4D 5D 6D", moves, preset="modern", **options)
    replayed = sampled_deal(state.view(state.turn))
    moves = policy.candidate_moves(replayed.rules, replayed.deal)
    kept = moves & ~policy.frowned_on(replayed.rules, replayed.deal, moves)
    return {replayed.move(number).split()[-1] for number in members(kept)}


NO_SPADES = "AH 9H 8H 7H KC 9C 5C AD 9D 7D"


@pytest.mark.parametrize(
    ("hands", "moves", "cards"),
    [
        # Last to play: the cheapest ruff, or the bottom of a suit.
        (["AS", "5S", "6S", NO_SPADES], "AS, 5S, 6S", {"7H", "5C", "7D"}),
        # Partner's ace is left alone.
        (["5S", "AS", "6S", NO_SPADES], "5S, AS, 6S", {"5C", "7D"}),
        # No under-ruff, but an over-ruff may be right.
        (["5S", "6S", "KH JK JH JD QH TH 6H 5H 4H AC", NO_SPADES], "5S, 6S, KH", {"AH", "5C", "7D"}),
        # Second to play, a ruff may have to be high.
        (["5S", NO_SPADES, "", ""], "5S", {"AH", "7H", "5C", "7D"}),
        # Of cards that lose, the lowest; of those that win, each that an unseen card lies under.
        (["TS", "AS QS 8S 5S", "KS", "JS"], "TS", {"AS", "QS", "5S"}),
        (["6S", "7S", "TS", "AS QS 8S 5S"], "6S, 7S, TS", {"QS", "5S"}),
    ],
)
def test_a_higher_card_is_not_played_where_a_lower_does_the_same_job(hands, moves, cards):
    assert approved(hands, f"{SOLD}, {moves}") == cards


def test_cards_are_laid_away_from_the_bottom_and_at_misere_from_the_top():
    hands = ["JK AH 9H KS 9S 5S AC 7C QD TD", "", "", ""]
    assert approved(hands, "bid 7H, pass, pass, pass") == {"5S", "7C", "4D"}, "and no trump"
    assert approved(hands, MISERE) == {"JK", "AH", "KS", "AC", "QD"}


def test_a_first_discard_is_not_from_a_suit_that_is_wanted_where_it_would_be_a_signal():
    hands, moves = ["5S", "AS", "6S", NO_SPADES], f"{SOLD}, 5S, AS, 6S"
    assert approved(hands, moves, signals=True) == {"5C"}
