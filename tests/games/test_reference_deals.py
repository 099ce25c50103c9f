"""Deals played out by a separate implementation of the same rules."""

import pytest

from bowers.games import GAMES
from tests.support import case_lines, from_case


def test_the_whole_set_is_there():
    cases = case_lines("deals.jsonl.gz")
    assert len(cases) == 912
    assert {case["game"] for case in cases} == set(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_same_turns_legal_moves_and_scores(game):
    for line, case in enumerate(case_lines("deals.jsonl.gz"), 1):
        if case["game"] != game:
            continue
        state = from_case(case)
        for n, (move, turn, legal) in enumerate(
            zip(case["moves"], case["turns"], case["legal"], strict=True)
        ):
            assert (state.turn, sorted(map(str, state.legal))) == (turn, sorted(legal)), (line, n)
            state = state.play(move)
        assert state.over, line
        assert list(state.scores) == case["scores"], line
