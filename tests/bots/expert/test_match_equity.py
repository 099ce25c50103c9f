"""The table of chances, against whole games that the network plays."""

import numpy as np
import pytest

from bowers.bots.expert import match_equity, utility
from bowers.bots.instinct import compiled, policy
from bowers.bots.instinct.weights import shipped
from bowers.games import GAMES
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel.jit.bits import address, local_words
from bowers.kernel.jit.decorators import kernel
from bowers.kernel.rules import rules_of


@kernel
def _foretold_and_won(rules_, chances, net, work, sums, scores, games):
    """For the eldest."""
    rules, deal, pack, rng_state = address(rules_), local_words(), local_words(), local_words()
    rng_state[0], won, foretold = 5, 0.0, 0.0
    for _ in range(games):
        compiled.copy(address(scores), deal, len(scores))
        deal[at.NUMBER], seat = 1, 0
        foretold = utility.stakes(rules, address(chances), deal, 0)[0]
        while True:
            compiled.shuffle(rules, pack, rng_state)
            sim.begin(rules, deal, pack)
            policy.play_out(rules, deal, address(net), address(work), address(sums))
            if deal[at.WINNERS]:
                break
            seat = (seat - sim.pass_deal(rules, deal)) % len(scores)
        won += utility.game_chance(rules, address(chances), deal, seat)
    return foretold, won / games


GAMES_PLAYED = 1500
NOISE = 3 * 0.5 / GAMES_PLAYED**0.5
"""Three standard errors of the share of games won."""
ROUGH = NOISE + 0.04
"""With more than two sides, or the many scores of five hundred, the table may be out by 0.04 besides."""


@pytest.mark.parametrize(
    ("game", "scores", "options", "within"),
    [
        ("euchre", (9, 9) * 2, {}, NOISE),
        ("euchre", (9, 7) * 2, {}, NOISE),
        ("euchre", (3, 6) * 2, {}, NOISE),
        ("euchre", (12, 11) * 2, {"win_by_two": True}, NOISE),
        ("euchre", (2, 0) * 2, {"target": 0, "deals": 4}, NOISE),
        ("five-hundred", (200, -100) * 2, {}, ROUGH),
        ("five-hundred", (-300, 0) * 2, {}, ROUGH),
        ("five-hundred", (200, 0, -200), {}, ROUGH),
        ("call-ace", (8, 5, 5, 2), {}, ROUGH),
        ("ecarte", (2, 4), {}, NOISE),
    ],
)
def test_the_table_foretells_how_often_a_score_wins(game, scores, options, within):
    found = GAMES[game]
    chosen = found.configure(len(scores), "modern" if "modern" in found.presets else None, options)
    rules, net = compiled.words_of(rules_of(found, chosen)), compiled.rows_of(shipped(game, len(scores)))
    chances = match_equity.equity_table_for(rules, net)
    foretold, won = _foretold_and_won(
        rules, chances, net, *compiled.scratch(), np.array(scores), GAMES_PLAYED
    )
    assert foretold == pytest.approx(won, abs=within)
    assert abs(won - 2 / len(scores) / (2 - rules[at.PAIRED])) > 0.05, "the score matters"
