"""Patterns, how many hands fit them, and drawing those hands fairly."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import comb, sqrt

import pytest

import bowers
from bowers.kernel.jit.structs import zeros
from bowers.kernel.state import Pack
from bowers.study import rollouts
from bowers.study.situation import Question, Situation

PACK = [rank + suit for rank in "AKQJT9" for suit in "SHDC"]


def situation(hand, turn_up="KH", game="euchre", **facts):
    return Situation(Question(game, hand, turn_up, **facts))


def matches(card, slot):
    return any(
        kind == "?"
        or (card[0] in {"?": card[0], "x": "T9"}.get(kind[0], kind[0]) and kind[1] in ("?", card[1]))
        for kind in slot.split("/")
    )


@cache
def may_fill(card, slot, *barred):
    """A barred card fills only a slot that asks for nothing else."""
    bars = [bar for bar in barred if matches(card, bar)]
    return any(
        matches(card, kind)
        and all(matches(each, bar) for bar in bars for each in PACK if matches(each, kind))
        for kind in slot.split("/")
    )


def fits(hand, pattern):
    """By trying every way."""
    held, *barred = pattern.split(" no ")
    slots = [slot for slot in held.split() if slot != "?"]
    if not all(any(matches(card, slot) for card in hand) for slot in slots):
        return False
    return any(
        all(may_fill(card, slot, *barred) for card, slot in zip(cards, slots, strict=True))
        and not any(matches(card, b) for card in {*hand} - {*cards} for b in barred)
        for cards in permutations(hand, len(slots))
    )


def drawn(asked, count):
    packs = zeros(Pack, count)
    rollouts.draw_packs(asked.dealing.setting, asked.dealing.forks, 1, packs)
    return list(asked.cards_of(packs))


def assert_drawn_evenly(draws, expected):
    """`expected` has a weight for each thing that may be drawn. It is a chi-square test, at five sigma."""
    seen, scale = Counter(draws), len(draws) / sum(expected.values())
    assert set(seen) <= set(expected)
    misfit = sum((seen[each] - weight * scale) ** 2 / (weight * scale) for each, weight in expected.items())
    assert abs(misfit - len(expected)) < 5 * sqrt(2 * len(expected))


def test_a_hand_that_fits_in_two_ways_counts_once():
    two_or_more = sum(comb(5, hearts) * comb(18, 5 - hearts) for hearts in range(2, 6))
    assert situation("?H ?H ? ? ?").frequency == Fraction(two_or_more, comb(23, 5))


def test_what_is_ruled_out_is_not_let_in_by_a_wildcard():
    hands = {cards.hands[0] for cards in drawn(situation("AS ?C ?D ? ? no A? no JD"), 2000)}
    assert {card for hand in hands for card in hand} == set(PACK) - {"KH", "AH", "AD", "AC", "JD"}
    with pytest.raises(bowers.BadOptions, match="No hand fits"):
        situation("xH ? ? ? ? no 9? no T?")


@pytest.mark.parametrize(
    "pattern",
    ["JH xH AS ? ?", "J? ?H A? x? ?S", "?H/JD ?H/JD AS ? ? no ?H/JD", "JH/JD J? ?D ?D/?S ? no A? no xC"],
)
def test_frequency_and_draws_agree_with_a_list_of_every_hand(pattern):
    hands = [frozenset(hand) for hand in combinations(set(PACK) - {"KH"}, 5) if fits(hand, pattern)]
    asked = situation(pattern)
    assert asked.frequency == Fraction(len(hands), comb(23, 5))
    assert_drawn_evenly(
        [frozenset(c.hands[0]) for c in drawn(asked, 8 * len(hands))], dict.fromkeys(hands, 1)
    )


def test_conditions_that_compete_for_cards_are_drawn_together():
    """The more hearts I hold, the fewer deals give partner two, or turn one up."""
    asked = situation("?H AS KS ? ?", "?H", holds=(("third", "?H ?H"),))

    def deals(mine, his):
        hearts = 6 * comb(5, mine) * comb(5 - mine, his)
        return hearts * comb(16, 3 - mine) * comb(13 + mine, 5 - his)

    weights = {(mine, his): deals(mine, his) for mine in (1, 2, 3) for his in range(2, 6 - mine)}
    held = [
        tuple(sum(card[1] == "H" for card in c.hands[seat]) for seat in (0, 2)) for c in drawn(asked, 20_000)
    ]
    assert_drawn_evenly(held, weights)
    without = sum(6 * comb(5, mine) * comb(16, 3 - mine) * comb(18, 5) for mine in (1, 2, 3))
    assert asked.conditions_met == Fraction(sum(weights.values()), without)


def test_two_conditions_on_one_seat_may_be_met_by_one_card():
    asked = situation("9S TS QS KS AS", holds=(("partner", "?H"), (2, "A?")))
    rest = [card for card in PACK if card not in ("9S", "TS", "QS", "KS", "AS", "KH")]
    both = sum(fits(hand, "?H") and fits(hand, "A?") for hand in combinations(rest, 5))
    assert asked.conditions_met == Fraction(both, comb(18, 5))


def test_two_packs_and_the_joker():
    double = situation("JH" + " ?" * 11, "", "bid-euchre", preset="double")
    assert double.frequency == 1 - Fraction(comb(46, 12), comb(48, 12))
    assert situation("JK ? ? ? ?", preset="british").frequency == Fraction(5, 24)
    assert situation("J? J? J? J? ?", preset="british").frequency == Fraction(20, comb(24, 5))


@pytest.mark.parametrize(
    "typed",
    [
        "jh xh as ? ?",
        "J♥, x♥, A♠, ?, ?",
        "jack of hearts xH ace of spades ?? ??",
        " JHxHAS ? ? ",
        "HJ Hx SA ？ ?",
    ],
)
def test_a_pattern_as_people_type_it(typed):
    assert str(situation(typed).hand) == "JH xH AS ? ?"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("JH AH ???", "JH AH ? ? ?"),
        ("JH, AH, xxx", "JH AH x? x? x?"),
        ("JH ???? no aces", "JH ? ? ? ? no A?"),
        ("JH ???? no ace, and no other hearts", "JH ? ? ? ? no A? no ?H"),
        ("JH ???? no A no ♥️", "JH ? ? ? ? no A? no ?H"),
        ("JH ???? no ace of hearts no A S no 10", "JH ? ? ? ? no AH no AS no T?"),
    ],
)
def test_runs_of_wildcards_and_kinds_in_words(typed, read):
    assert str(situation(typed).hand) == read


def test_a_seat_and_a_score_as_people_say_them():
    asked = situation("? ? ? ? ?", seat="2nd", score="9 to 6")
    assert (asked.seat, asked.before.scores[:4]) == (1, [6, 9, 6, 9])


def test_a_turn_up_or_a_condition_may_be_only_a_suit_or_a_rank():
    asked = situation("? ? ? ? ?", "Hearts", holds=(("partner", "an ace"), ("second", "a spades")))
    assert [str(asked.turn_up), *(held.slots[0].text for _, held in asked.holds)] == ["?H", "A?", "AS"]


@pytest.mark.parametrize(
    ("hand", "facts", "cause"),
    [
        ("JH xH AS", {}, r"has 5 cards.*has 3\. Write \?"),
        ("JH xH AS ? ? ?", {}, "has 6"),
        ("JH JH ? ? ?", {}, "JH is named twice"),
        ("7H ? ? ? ?", {}, "7H is not in this pack"),
        ("?Z ? ? ? ?", {}, '"\\?Z" is not a card'),
        ("JH aces ? ? ?", {}, r'"aces" is not a card.*A\? for any ace'),
        ("right left ? ? ?", {}, "is not a card. Write JH for a card"),
        (" ", {}, "needs a pattern"),
        ("JH/ ? ? ? ? /", {}, "A stroke stands between"),
        ("JH ? ? ? ? no", {}, "lacks a card"),
        ("? " * 200, {}, "up to 300 characters"),
        ("KH ? ? ? ?", {}, "No hand fits KH . . . ., with KH turned up"),
        ("xH xH xH ? ?", {}, "No hand fits"),
        ("? ? ? ? ?", {"turn_up": ""}, "turns up one card"),
        ("?H ?H ?H ? ?", {"holds": (("third", "?H ?H ?H"),)}, "No deal meets"),
        ("? ? ? ? ?", {"holds": (("fifth", "?H"),)}, "The seat is"),
        ("? ? ? ? ?", {"moves": "pass"}, "not your turn"),
        ("? ? ? ? ?", {"score": "10-0"}, "The game is over"),
        ("AS ? ? ? ?", {"seat": 1, "moves": "order, AS"}, "cannot hold AS"),
        ("?", {"game": "eureka"}, "no hidden hands"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(hand, facts, cause):
    with pytest.raises(bowers.BowersError, match=cause):
        situation(hand, **facts)
