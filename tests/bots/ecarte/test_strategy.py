import dataclasses

import numpy as np
import pytest

import bowers
from bowers.bots.ecarte.kinds import kinds_of
from bowers.bots.ecarte.lookahead import SeenDeal, Trials
from bowers.bots.ecarte.move_values import assess, equity_of
from bowers.bots.ecarte.pack import Pack, closed_up
from bowers.bots.ecarte.playout import CHANGE, PLAY
from bowers.bots.ecarte.strategy import CHANGES, PLAYS, SHIPPED, load
from bowers.bots.ecarte.utility import FOR_POINTS, POINTS, utility_at
from bowers.study.ecarte.holding import read_holding
from bowers.study.ecarte.odds import odds
from bowers.study.ecarte.verdict import verdict
from tests.support import dealt, finish_deal, random_states

PHASES = ("propose", "answer", "exchange")


def trials(hand, seat=0):
    holding = read_holding(hand, "QH")
    pack = Pack(holding.ranking, "QH")
    bits = pack.bits(holding.hand)
    position = SeenDeal(pack.turned, bits, pack.dealt ^ bits, (0,) * seat, FOR_POINTS)
    return Trials(load(), position, [PLAY, CHANGE], 20_000, 1), kinds_of(
        np.array([closed_up(bits, pack.turned)])
    )[0]


def test_the_shipped_table_is_small():
    assert SHIPPED.stat().st_size < 5_000_000


@pytest.mark.parametrize("hand", ["7H JC QC KC 7S", "7H 8H KS 7S 7D", "7H 8H JC JD JS", "KC 7C KD QS KS"])
def test_the_card_play_is_about_as_good_as_the_best_blind_line(hand):
    # The exact figure is against a simpler dealer, so it may be a little higher.
    exact = odds(read_holding(hand, "QH"))
    made, _ = trials(hand)[0].mean(np.arange(12) >> 1 & 1, PLAY)
    assert exact["open_hand_wins"] / 65_780 - 0.02 < made < exact["blind_wins"] / 65_780 + 0.02


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("hand", ["7H JC QC KC 7S", "KH 8H 9S 7S 7D", "9H QS QD AC TC"])
def test_the_census_is_what_fresh_deals_give(hand, seat):
    tried, kind = trials(hand, seat)
    row = load().census[seat, 0, kind].tolist()
    for choice, column in ((PLAY, PLAYS), (CHANGE, CHANGES)):
        points, error = tried.points(choice)
        assert points == pytest.approx(row[column], abs=4 * (error + row[column + 2]))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ace_high": True},
        {"revokes": True},
        {"target": 1},
        {"target": 21},
        {"target": 0, "deals": 4},
        {"deals": 1},
    ],
)
def test_every_legal_move_is_valued_under_any_rules(options):
    asked = 0
    for seed in range(6):
        for state in random_states(bowers.new("ecarte", seed=seed, **options), seed, 150):
            if not state.over and (view := state.view(state.turn)).phase in PHASES:
                worths, asked = assess(view, 20, seed), asked + 1
                assert sorted(worth.move for worth in worths) == sorted(view.legal)
                figures = [[*each[1:7], *each.chances.values(), *each.errors.values()] for each in worths]
                assert np.isfinite(figures).all()
    assert asked > 5


def test_it_plays_on_when_the_stock_runs_out():
    state = bowers.new("ecarte", seed=3)
    while (view := state.view(state.turn)).phase in PHASES:
        assert {worth.move for worth in assess(view, 20)} == set(view.legal)
        state = state.play(next(move for move in view.legal if move not in ("stand", "refuse")))
    assert view.table.stock == 0


def test_unseen_cards_change_nothing():
    first, second = (
        dealt("ecarte", ["KS 9H 7C 8C 7D", his], "QH", "propose, accept") for his in ("KH JH AH", "QS QC QD")
    )
    assert assess(first.view(0), 200, 5) == assess(second.view(0), 200, 5)


def test_a_discard_is_seen_through_card_by_card():
    state = dealt("ecarte", ["KS 9H 7C 8D 9S", ""], "QH", "propose, accept")
    while (move := assess(state.view(0))[0].move) != "draw":
        state = state.play(move)
    assert set(state.hands[0]) == {"KS", "9H"}


def test_an_elder_who_takes_few_cards_is_feared():
    def worth(discards):
        moves = f"propose, accept, {', '.join(f'discard {card}' for card in discards.split())}, draw"
        return assess(dealt("ecarte", ["7S 8S 7C 8C 7D", "9H QS QC JD 9D"], "QH", moves).view(1))[0].points

    assert worth("7S 8S") < worth("7S 8S 7C 8C 7D") - 0.5


def test_a_king_that_wins_the_game_ends_the_deal():
    # Either way he marks it, so the game is certain and the cards are never played.
    best, _ = assess(dealt("ecarte", ["KH", ""], "QH", scores=[4, 4]).view(0))
    assert (best.value, best.error, best.points) == pytest.approx((1, 0, 1))


def test_the_score_changes_the_verdict():
    # At four all, any loss is the game, so the penalty for standing costs nothing.
    holding = read_holding("7H 8H 7C 8C 9C", "QH")
    verdicts = [verdict(load(), holding, score=score)["verdict"] for score in (None, (0, 0), (4, 4))]
    assert verdicts == ["propose", "propose", "stand"]


@pytest.mark.quick
def test_chances_of_the_game_rise_with_the_score():
    equity = equity_of(load())
    chances = np.array(
        [[equity.before_the_deal(elder, dealer) for dealer in range(1, 12)] for elder in range(1, 12)]
    )
    assert (np.diff(chances, axis=0) < 0).all()
    assert (np.diff(chances, axis=1) > 0).all()
    assert chances[4, 4] == pytest.approx(0.5, abs=0.03)


@pytest.mark.quick
def test_a_game_of_so_many_deals_is_played_for_points_until_the_last():
    def stakes(state):
        return utility_at(state.view(None).table, equity_of(load()))

    assert stakes(bowers.new("ecarte", seed=1, deals=1)) is FOR_POINTS
    state = bowers.new("ecarte", seed=1, deals=2, target=0)
    assert stakes(state) is FOR_POINTS
    state = finish_deal(state)
    table = state.view(None).table
    lead = state.scores[table.eldest] - state.scores[table.dealer]
    assert lead
    assert ((stakes(state).chance == 1) == (lead + POINTS > 0)).all()


@pytest.mark.quick
def test_a_table_that_would_lead_a_suit_not_held_is_refused(tmp_path):
    path = tmp_path / "table.npz"
    path.write_bytes(dataclasses.replace(load(), suits=np.full_like(load().suits, 3)).to_bytes())
    with pytest.raises(bowers.BadOptions, match="is not a table"):
        load(path)


def test_expert_plays_the_strategy():
    # The jeux de règle stand on the first hand and propose on the second.
    for hand, move in (("KH 8H 7H 7S 7D", "propose"), ("JH QS JS AS TS", "stand")):
        view = dealt("ecarte", [hand, ""], "QH", deals=1).view(0)
        assert bowers.bot("expert", 1).choose(view) == move != bowers.bot("book").choose(view)
