"""Rows from the kernel are those that the reference rules give for the same moves."""

from collections import Counter
from hashlib import shake_256
from random import Random

import pytest

import bowers
from bowers.bots.instinct.evaluation import conventional_move, evaluate_moves, move_numbers, sampled_deal
from bowers.core.shuffle import shuffled
from bowers.data import columns
from bowers.data.playing import Plan, play
from bowers.data.rows import rows_of
from bowers.data.shuffles import shuffles
from bowers.games import GAMES
from tests.kernel.test_deal import some_options
from tests.support import CARD_GAMES, PLAIN_TABLES

pytestmark = pytest.mark.compiles
DEALS = 16


def rows(plan, deals, first=1):
    return [row for part in play(plan, first, deals, 1, None) for row in part.rows.to_pylist()]


def tables():
    for name, players, preset, _ in PLAIN_TABLES:
        if name in CARD_GAMES:
            yield GAMES[name], GAMES[name].configure(players, preset, {})
    rng = Random(27)
    for name in CARD_GAMES:
        for _ in range({"euchre": 12, "five-hundred": 5}.get(name, 2)):
            yield GAMES[name], some_options(GAMES[name], rng)
    yield GAMES["ecarte"], GAMES["ecarte"].configure(2, None, {"revokes": True, "target": 1})


@pytest.mark.parametrize(("game", "options"), list(tables()), ids=lambda each: getattr(each, "name", ""))
def test_every_column_agrees_with_the_reference_rules(game, options):
    bots = ["random", "instinct", "cautious-instinct"][: options.players]
    by_deal, by_decision = (Plan.checked(game, options, bots, "s", by, True) for by in ("deal", "decision"))
    assert by_deal.is_compiled
    expected = {by_deal: [], by_decision: []}
    for row in rows(by_deal, DEALS):
        state = bowers.data.opening(row).replace(names=by_deal.bots)
        assert state.hands == by_deal.opening(row["deal"]).hands
        for move in bowers.data.moves(row):
            state = state.play(move)
        for plan, found in expected.items():
            if plan is by_deal or row["deal"] <= DEALS // 4:
                found += [each | {"deal": row["deal"]} for each in rows_of(state, "seed s", plan.by, deals=1)]
    for plan, deals in ((by_deal, DEALS), (by_decision, DEALS // 4)):
        for ours, theirs in zip(
            rows(plan, deals), columns.table_of(expected[plan], plan.schema).to_pylist(), strict=True
        ):
            assert ours == theirs


def read(*given, **more):
    return bowers.data.played(*given, **more).read_all().to_pylist()


@pytest.mark.parametrize("size", [21, 24, 33, 34, 63])
def test_the_shuffles_are_the_frozen_ones(size):
    for number, pack in enumerate(shuffles(size, "é", range(5, 40)).tolist(), 5):
        assert pack == list(shuffled(range(size), "é", number))


def test_a_shuffle_with_a_word_to_reject_is_the_frozen_one_too(monkeypatch):
    class Unfair:
        def __init__(self, message):
            self.hash = shake_256(message)

        def digest(self, size):
            return b"\xff" * 4 + self.hash.digest(size)[4:]

    monkeypatch.setattr("bowers.data.shuffles.shake_256", Unfair)
    monkeypatch.setattr("hashlib.shake_256", Unfair)
    assert shuffles(24, 1, range(1, 3)).tolist() == [list(shuffled(range(24), 1, n)) for n in (1, 2)]


def test_a_deal_has_the_cards_and_dealer_of_that_deal_in_a_game_whoever_plays_it():
    state, dealt = bowers.new("euchre", seed=9, target=0, deals=5), []
    while not state.over:
        if len(dealt) < state.deal:
            dealt.append((state.view(None).dealer, set(state.hands[2])))
        state = state.play(state.legal[-1])
    for bots in ("instinct", "book"):
        rows = read("euchre", 5, seed=9, bots=bots)
        assert [(row["dealer"], set(row["hand_2"].split())) for row in rows] == dealt


def test_the_rows_depend_on_neither_the_workers_nor_where_a_run_begins():
    more = {"bots": ["random", "instinct"], "by": "decision"}
    whole = bowers.data.played("ecarte", 1100, **more).read_all()
    assert bowers.data.played("ecarte", 1100, workers=2, **more).read_all() == whole
    assert read("ecarte", 3, first=700, **more) == [
        row for row in whole.to_pylist() if 700 <= row["deal"] < 703
    ]


def test_the_kernel_goes_on_when_it_is_given_more_room(monkeypatch):
    roomy = read("five-hundred", 60, by="decision")
    monkeypatch.setattr("bowers.data.compiled._TURNS_A_CARD", 0)
    assert read("five-hundred", 60, by="decision") == roomy


def test_the_random_bot_makes_each_move_alike():
    firsts = Counter(row["bidding"].split(", ")[0] for row in read("euchre", 3000, bots="random"))
    assert set(firsts) == {"pass", "order", "order alone"}
    assert all(900 < count < 1100 for count in firsts.values())


@pytest.mark.parametrize("name", ["instinct", "bold-instinct", "cautious-instinct"])
@pytest.mark.parametrize(("game", "players", "deals"), [("euchre", 4, 12), ("five-hundred", 4, 4)])
def test_a_compiled_bot_makes_its_networks_best_move_from_its_own_view(name, game, players, deals):
    plan = Plan.checked(GAMES[game], GAMES[game].configure(players, "modern", {}), [name], 1, "deal", True)
    player, bot = plan.players()[0], bowers.bot(name)
    assert player.leaning == bot.leaning
    for row in rows(plan, deals):
        state = bowers.data.opening(row)
        for move in bowers.data.moves(row):
            sample = sampled_deal(state.view(state.turn))
            values = evaluate_moves(sample, player.network, player.leaning)
            number = move_numbers(sample)[move]
            assert values[number].preference == pytest.approx(max(values.values()).preference, abs=1e-4)
            assert conventional_move(sample, number) == move
            state = state.play(move)


def test_the_python_bots_fill_the_same_columns_in_any_game():
    (row,) = read("eureka", 1, 2, bots="book")
    assert sorted([row["points_0"], row["points_1"]]) == [0, 1]
    decisions = read("eureka", 1, 2, bots="book", by="decision")
    assert [each["move"] for each in decisions] == bowers.data.moves(row)
    assert all(each["move"] in each["legal"].split(", ") for each in decisions)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"by": "trick"}, "by deal or by decision"),
        ({"bots": ["book"] * 5}, "1 to 4 bots"),
        ({"bots": "nobody"}, "no bot called"),
        ({"first": 0}, "first must be"),
    ],
)
def test_bad_arguments_are_refused_before_a_row_is_read(given, words):
    with pytest.raises(bowers.BadOptions, match=words):
        bowers.data.played("euchre", 1, **given)
