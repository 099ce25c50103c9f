"""What a study says, against exact answers; and whether its errors are true."""

import json
from dataclasses import replace
from statistics import fmean, stdev

import pytest

import bowers
from bowers.study import ask, chances, chart, rollouts
from bowers.study.goals import Goal, quietly
from bowers.study.sampling import Sampler, plans_of, sample
from bowers.study.situation import Question
from tests.study.exact import SmallNetwork, after_story, every_deal, mean_points, points
from tests.support import dealt, peer, play

NETWORKS = [SmallNetwork()] * 4
# The first seat holds the nine of clubs, and four of the seven cards that are left: JH AH QH 9H JD AD KD.
HANDS = ["9C", "AS KS QS TC TD", "JS TS AC QC 9D", "TH 9S KC JC QD"]
HOLDS = {0: HANDS[0], 1: HANDS[1], 3: HANDS[3]}
OPEN = {"hand": "JH xH AS ? ?", "turn_up": "KH"}


def quick(game="euchre", **question):
    return ask(game, **{"deals": 2000, "workers": 1} | question)


def assert_near(found, exact):
    assert abs(found.points - exact) <= 4 * found.error + 1e-9


def test_passes_are_evidence_and_the_values_are_those_of_every_deal():
    deals = list(every_deal(HANDS, "KH"))
    kept = [state for deal in deals if (state := after_story(deal, ["pass", "pass"], 2, NETWORKS))]
    assert 0 < len(kept) < len(deals) == 35
    answer = quick(hand=HANDS[2], turn_up="KH", seat="third", holds=HOLDS, deals=20_000)
    assert answer.kept == pytest.approx(len(kept) / 35, rel=0.03)
    for move in ("pass", "order"):
        assert_near(answer[move], mean_points(kept, 2, NETWORKS, [move]))
    blind = quick(hand=HANDS[2], turn_up="KH", seat="third", holds=HOLDS, clues=False)
    assert blind.kept == 1
    assert_near(
        blind["order"], mean_points([play(deal, "pass, pass") for deal in deals], 2, NETWORKS, ["order"])
    )


def test_a_bot_that_is_not_compiled_gives_its_own_evidence_and_plays_its_own_cards():
    book = bowers.bot("book", 0)
    bots = [book, book, SmallNetwork(), book]
    kept = [s for deal in every_deal(HANDS, "KH") if (s := after_story(deal, ["pass", "pass"], 2, bots))]
    answer = quick(
        hand=HANDS[2], turn_up="KH", seat=2, holds=HOLDS, others="book", plans=["pass", "order"], deals=60
    )
    assert answer.bots == ("book", "book", "instinct", "book")
    assert answer.kept == pytest.approx(len(kept) / 35, rel=0.5)
    for move in ("pass", "order"):
        assert_near(answer[move], mean_points(kept, 2, bots, [move]))


@pytest.mark.parametrize(
    ("game", "facts", "plan", "own"),
    [
        (
            "euchre",
            {"hand": "JD AD 9D ? ?", "turn_up": "9H"},
            "pass, and call next if it comes back",
            ["pass", "make D"],
        ),
        (
            "euchre",
            {"hand": "JH AH AS ? ?", "turn_up": "?H", "score": "9-6"},
            "alone, lead AS",
            ["order alone", "AS"],
        ),
        (
            "euchre",
            {"hand": "9S ? ? ? ?", "turn_up": "KH", "seat": 3},
            "pick it up, discard 9S",
            ["order", "discard 9S"],
        ),
        ("ecarte", {"hand": "7C 8C ?H ? ?", "turn_up": "9H"}, "stand, lead 7C", ["stand", "7C"]),
        ("five-hundred", {"hand": "JK" + " ?" * 9, "preset": "modern"}, "7 hearts", ["bid 7H"]),
    ],
)
def test_each_deal_ends_as_it_does_under_the_reference_rules(game, facts, plan, own):
    question = Question(game, **facts)
    sampler = Sampler(question, ())
    situation, drawn = sampler.situation, sampler.draw(1, 3 if game == "five-hundred" else 10, 1000)
    (results,) = sampler.table.try_plans(situation.seat, drawn.deals, plans_of(question, (plan,)))
    players, expected = situation.rules.players, []
    for cards in situation.cards_of(drawn.packs):
        stock = " ".join([cards.turn_up or "", *cards.stock])
        scores = situation.before.scores[:players]
        state = dealt(
            game, list(map(" ".join, cards.hands)), stock, scores=scores, preset=facts.get("preset")
        )
        expected.append(
            points(
                after_story(state, ["pass"] * situation.seat, situation.seat, NETWORKS),
                situation.seat,
                NETWORKS,
                own,
            )
        )
    assert results[:, rollouts.POINTS].tolist() == expected


def test_cards_played_drawn_and_shown_out_of_are_where_the_story_puts_them():
    led = Sampler(Question("euchre", "AS 9S 9H ? ?", "KH", moves="pass, pass, order, AS, TD, KS, QS"), ())
    for cards in led.situation.cards_of(led.draw(1, 200, 10**6).packs):
        assert ("TD" in cards.hands[1], "KS" in cards.hands[2], "QS" in cards.hands[3]) == (True,) * 3
        assert not any(card[1] == "S" for card in cards.hands[1])
    told = "propose, accept, discard 7C, discard 8C, draw, draw 2"
    changed = Sampler(Question("ecarte", "7C 8C ? ? ?", "9H", moves=told, drawn="QH 7H"), ())
    drawn = changed.draw(1, 200, 10**6)
    assert {cards.stock[:2] for cards in changed.situation.cards_of(drawn.packs)} == {("QH", "7H")}
    assert set(drawn.deals["changed"][:, 1].tolist()) == {2}


def test_a_king_that_was_not_marked_is_not_in_the_dealers_hand():
    def holders(moves):
        sampler = Sampler(Question("ecarte", "7C 8C 9C TC JC", "9H", moves=moves), ())
        return {
            "KH" in cards.hands[1] for cards in sampler.situation.cards_of(sampler.draw(1, 100, 10**5).packs)
        }

    assert (holders("stand"), holders("stand, king")) == ({False}, {True})


def test_the_same_question_under_many_seeds_spreads_as_its_errors_say():
    answers = [quick(**OPEN, seat="second", deals=None, precision=0.04, seed=seed) for seed in range(60)]
    gaps = [answer.difference("order", "pass") for answer in answers]
    for figures in (gaps, *([answer[move] for answer in answers] for move in ("pass", "order alone"))):
        for value, error in (("points", "error"), ("game", "game_error")):
            spread = stdev(getattr(each, value) for each in figures)
            assert 0.7 < spread / fmean(getattr(each, error) for each in figures) < 1.3
    assert max(move.error for answer in answers for move in answer.moves) <= 0.04


def test_families_of_deals_have_the_right_mean_and_true_errors():
    question = Question("euchre", "?D ?D ? ? ?", "?H", "second", moves="pass, pass, pass, pass, make S, AS")
    alone = Sampler(question, (), plans=("low",))
    exact, _ = sample(alone, Goal(0, 6000, None), 0, map, quietly)
    runs = [sample(replace(alone, family=8), Goal(0, 400, None), seed, map, quietly)[0] for seed in range(40)]
    means = [run.means(rollouts.POINTS)[0] for run in runs]
    assert 0.65 < stdev(means) / fmean(run.errors(rollouts.POINTS)[0] for run in runs) < 1.35
    error = (stdev(means) ** 2 / 40 + exact.errors(rollouts.POINTS)[0] ** 2) ** 0.5
    assert abs(fmean(means) - exact.means(rollouts.POINTS)[0]) < 4 * error


def test_a_walk_keeps_to_the_patterns_and_the_story():
    sampler = Sampler(
        Question("euchre", "?D ?D ? ? ? no ?D", "?H", 1, holds=(("dealer", "A? A?"),)), (), family=20
    )
    deals = list(sampler.situation.cards_of(sampler.draw(1, 5, 1000).packs))
    assert len(set(deals)) == 100
    for hands, turn_up, _ in deals:
        assert (sum(card[1] == "D" for card in hands[1]), turn_up[1]) == (2, "H")
        assert sum(card[0] == "A" for card in hands[3]) >= 2
        assert after_story(dealt("euchre", list(map(" ".join, hands)), turn_up), ["pass"], 1, NETWORKS)


def test_one_deal_in_millions_is_drawn_exactly():
    holds = ["second=JH JD AH KH QH", "dealer=AS KS QS JS TH"]
    answer = quick(hand="9S TS 9C TC 9D", turn_up="9H", holds=holds)
    assert answer.conditions == pytest.approx(1 / (8568 * 1287))
    assert (answer["order"].points, answer["order"].error, answer["order"].euchred) == (-2, 0, 1)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (
            {"seat": "third", "hand": "9S TS 9C TC 9D", "holds": "second=JH JD AH QH TH"},
            "None of 500,000 deals went",
        ),
        ({"where": lambda cards: False}, "None of .* met the predicate"),
        ({"plans": ["order, lead a fish"]}, '"lead a fish" is not a move'),
        ({"plans": ["pass, bid 7H"]}, "not a move of this game"),
        ({"plans": ["lead KS"], "hand": "JH xH AS 9C TC", "moves": "order"}, "cannot be begun"),
        ({"plans": [" , "]}, "A plan has from 1"),
        ({"holds": "third"}, "a seat and a pattern"),
        ({"others": "nobody"}, "no bot called"),
        ({"precision": 0.1}, "not both"),
        ({"deals": None, "precision": 0}, "precision must be"),
        ({"deals": None, "precision": float("nan")}, "precision must be"),
        ({"deals": 1}, "deals must be"),
    ],
)
def test_what_cannot_be_answered_is_refused(question, cause):
    with pytest.raises(bowers.BadOptions, match=cause):
        quick(**OPEN | question)


def test_the_time_runs_out_with_an_answer_that_says_so():
    answer = quick(**OPEN, deals=10**9, seconds=0.1)
    assert not answer.complete
    assert "time ran out" in str(answer)


def test_a_predicate_gives_what_the_same_pattern_does():
    by_pattern = quick(**OPEN, holds={"third": "A? A?"}, deals=8000)
    by_predicate = quick(
        **OPEN, holds={"third": lambda hand: sum(card[0] == "A" for card in hand) >= 2}, seed=1
    )
    assert by_predicate.kept == pytest.approx(by_pattern.conditions, rel=0.1)
    for move in by_pattern.moves:
        other = by_predicate[move.move]
        assert abs(move.points - other.points) < 4 * (move.error**2 + other.error**2) ** 0.5


def test_the_left_bower_is_not_of_the_suit_named_and_the_answer_says_so():
    answer = quick(hand="?H ?H ?H ?H ?H", turn_up="KH")
    assert answer.frequency == pytest.approx(1 / 33_649)
    assert "does not count the left bower, JD" in str(answer)
    assert "left bower" in answer.to_json()["notes"][0]
    assert quick(hand="?H/JD " * 5, turn_up="KH").frequency == pytest.approx(6 / 33_649)


def test_once_trumps_are_made_only_their_left_bower_is_spoken_of():
    def notes(hand, moves="pass, order", **more):
        return quick(hand=hand, turn_up="KH", moves=moves, deals=100, **more).notes

    counted = "?D counts JD, which is the left bower here and so a trump."
    assert notes("AS KS QS ?C ?D") == notes("AS KS QS ?C ?D", seat="dealer") == (counted,)
    assert notes("AS KS QS ?C ?D no JD") == ()
    assert "does not count the left bower, JS" in notes("AS KS QS ?C ?D", "pass, " * 5 + "make C")[0]


def test_a_seat_typed_as_a_number_and_a_move_that_is_any_card_are_explained():
    numbered = quick(hand="AS KS QS ? ?", turn_up="KH", seat="1", holds=["3=AC"], deals=100)
    assert [note.split(",")[0] for note in numbered.notes] == [
        "Seat 1 is the second player",
        "Seat 3 is the dealer",
    ]
    leading = quick(hand="AS KS QS ? ?", turn_up="KH", moves="order", deals=100)
    assert [note.split(" is ")[0] for note in leading.notes] == ["As a move, ?"]


def test_leads_are_the_cards_named_and_one_of_each_wildcard():
    def leads(hand):
        return {move.move for move in quick(hand=hand, turn_up="KH", moves="pass, order", deals=100).moves}

    assert leads("AS xS xH ? ?") == {"AS", "xS", "xH", "?"}
    assert leads("AS 9S 9H KD QC") == {"AS", "9S", "9H", "KD", "QC"}


@pytest.mark.parametrize(
    ("kind", "card"),
    [
        ("a low trump", "9H"),
        ("high trump", "JD"),
        ("the left bower", "JD"),
        ("an off-suit ace", "AS"),
        ("singleton", "QC"),
        ("my lowest spade", "TS"),
        ("low plain", "TS"),
        ("xS", "TS"),
        ("queen of clubs", "QC"),
    ],
)
def test_a_kind_of_card_is_the_card_meant(kind, card):
    answer = quick(
        hand="JD 9H AS ?S QC",
        holds={0: "TS"},
        turn_up="KH",
        moves="order",
        plans=[f"lead {kind}", card],
        deals=200,
    )
    assert answer.difference(f"lead {kind}", card).error == pytest.approx(0, abs=1e-6)
    assert answer[f"lead {kind}"].carried_out == 1


def test_a_plan_is_carried_out_only_when_its_turn_comes():
    answer = quick(
        hand="JD AD 9D ? ?", turn_up="9H", plans=["pass, make next", "pass, make D", "pass, make H"]
    )
    assert 0 < answer["pass, make next"].carried_out < 1
    assert answer["pass, make next"].points == answer["pass, make D"].points
    assert 'The plan "pass, make H" was never carried out.' in answer.notes


def test_a_timid_table_passes_more_often_and_a_bold_one_less():
    passed = [
        quick(hand="? ? ? ? ?", turn_up="?H", seat="dealer", others=name).kept
        for name in ("timid", "instinct", "bold")
    ]
    assert passed[0] > passed[1] + 0.05 > passed[2] + 0.1
    assert quick(**OPEN, others="bold", partner="timid").bots == (
        "instinct",
        "bold-instinct",
        "cautious-instinct",
        "bold-instinct",
    )


def test_at_a_score_the_moves_are_ranked_by_the_game():
    answer = quick(hand="JH JD AH AS ?", turn_up="9H", score="9-8")
    assert answer["order alone"].points > answer["order"].points
    assert answer["order"].game >= answer["order alone"].game
    assert [move.game for move in answer.moves] == sorted((move.game for move in answer.moves), reverse=True)


def test_the_seed_alone_decides_the_answer():
    one, two = (ask("euchre", **OPEN, precision=0.03, workers=workers).to_json() for workers in (1, 2))
    assert (
        json.dumps(one)
        == json.dumps(two)
        != json.dumps(ask("euchre", **OPEN, precision=0.03, seed=1).to_json())
    )


@pytest.mark.cluster
def test_a_cluster_gives_the_same_answer():
    question = OPEN | {"deals": 6000, "where": lambda cards: "JD" not in cards.stock}
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with peer("distributed").LocalCluster(1, 2, processes=False, **loopback) as cluster:
        for study, asked in (
            (ask, question),
            (chances, {"options": {"target": 2}, "precision": 0.05}),
            (chart, {"players": 2, "effort": 0.001}),
        ):
            assert study("euchre", **asked, scheduler=cluster.scheduler_address) == study("euchre", **asked)
