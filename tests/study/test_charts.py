"""Bidding charts: that the printed words are the rule that was measured, and that the loss is a real one."""

import re
from itertools import combinations_with_replacement

import numpy as np
import pytest

import bowers
from bowers.hosts.bundle import WEB
from bowers.kernel import steps
from bowers.kernel.rules import PLAIN
from bowers.study import chart
from bowers.study.charting import pages, wording
from bowers.study.charting.counts import NEVER, SUIT, Layout
from bowers.study.charting.fitting import _best_cuts, fit
from bowers.study.charting.trials import TurnTrials
from bowers.study.venue import Turn, Venue
from tests.support import peer

EUCHRE = Venue("euchre", None, None, ())
NEXT = {"H": "D", "D": "H", "S": "C", "C": "S"}


def fitted(venue, turn, hands=4000):
    layout, trials = Layout(venue, turn), TurnTrials(venue, turn, ())
    sample = trials.sample(1, hands)
    return layout, trials, sample, fit(layout, sample, 1)


def cards_of(venue, bits):
    return [card for n, card in enumerate(venue.translation.numberings[PLAIN].cards) if bits >> n & 1]


def as_a_player_counts(count, hand, suit, turned):
    trumps = [card for card in hand if card[1] == suit or card == "J" + NEXT[suit]]
    plain = [card for card in hand if card not in trumps]
    suits = [[card for card in plain if card[1] == each] for each in "SHDC" if each != suit]
    seen = {
        "the right bower": "J" + suit in hand,
        "the left bower": "J" + NEXT[suit] in hand,
        "the ace of trumps": "A" + suit in hand,
        "the king of trumps": "K" + suit in hand,
        "each lower trump": sum(card[0] in "QT9" for card in trumps),
        "3 trumps or more": len(trumps) >= 3,
        "each plain ace": sum(card[0] == "A" for card in plain),
        "each plain king": sum(card[0] == "K" for card in plain),
        "each plain suit that you lack": suits.count([]),
        "a singleton to discard, not an ace": any(len(each) == 1 and each[0][0] != "A" for each in suits),
        "the turn-up is the jack": turned[0] == "J",
        "the turn-up is the ace": turned[0] == "A",
        "the turn-up is the king or queen": turned[0] in "KQ",
        "each jack of the other colour": sum(card[0] == "J" for card in plain),
        "each plain card of the next suit": sum(card[1] == NEXT[suit] for card in plain),
        "the suit is next": suit == NEXT[turned[1]],
        "the suit is next, and a jack was turned down": suit == NEXT[turned[1]] and turned[0] == "J",
    }
    return sum(points * seen[line] for line, points in count.points.items())


@pytest.mark.parametrize("turn", [Turn(1, steps.ORDER), Turn(3, steps.ORDER), Turn(0, steps.MAKE)])
def test_a_player_who_follows_the_printed_words_makes_the_calls_that_were_measured(turn):
    layout, _, sample, rule = fitted(EUCHRE, turn)
    count, lone = wording.counts_of(layout, rule, sample)
    moves, made = EUCHRE.translation.moves(turn.stage, PLAIN, 0), set()
    for held, turned, call in zip(
        *sample.hands, layout.calls(rule, sample.hands, sample.allowed), strict=True
    ):
        (turned,) = cards_of(EUCHRE, turned)
        hand = cards_of(EUCHRE, held) + [turned] * (turn == (3, steps.ORDER))
        totals = {
            suit: as_a_player_counts(count, hand, suit, turned)
            for suit in ("H" if turn.stage == steps.ORDER else "SDC")
        }
        suit = max(totals, key=totals.get)
        expected = "order" if turn.stage == steps.ORDER else f"make {suit}"
        expected += " alone" * (as_a_player_counts(lone, hand, suit, turned) >= lone.calls[0].least)
        assert moves[call] == (expected if totals[suit] >= count.calls[0].least else "pass")
        made.add(moves[call])
    assert len(made) >= 3


def test_a_bad_rule_is_found_to_lose_far_more():
    _, trials, _, rule = fitted(EUCHRE, Turn(3, steps.ORDER))
    good, always, never = (
        trials.measure(each, 2, 60)[1].mean()
        for each in (rule, *(rule._replace(thresholds={SUIT: [least]}) for least in (-NEVER, NEVER)))
    )
    assert good < 0.05
    assert min(always, never) > good + 0.05


def test_a_count_for_openings_is_in_a_sensible_order_and_keeps_the_conventions():
    venue = Venue("five-hundred", None, "modern", ())
    layout, _, sample, rule = fitted(venue, Turn(2, steps.BID), 1500)
    points = {name: n for (kind, name), n in zip(layout.lines, rule.points, strict=True) if kind == SUIT}
    trumps = ["the joker", "the right bower", "the left bower", "the ace of trumps", "each lower trump"]
    assert [points[name] for name in trumps] == sorted((points[name] for name in trumps), reverse=True)
    assert min(n for name, n in points.items() if name.startswith("the suit is")) == 0
    calls = layout.calls(rule, sample.hands, sample.allowed)
    assert (sample.allowed >> calls & 1).all()
    assert len(set(calls.tolist())) > 5
    for kinds in ({SUIT}, {SUIT, PLAIN}):
        only = rule._replace(thresholds={kind: [0 if kind in kinds else NEVER] for kind in rule.thresholds})
        assert ("other calls below" in wording.advice_of(layout, only)) == (PLAIN in kinds)


@pytest.mark.parametrize("may_pass", [True, False])
def test_the_thresholds_are_the_best_of_all(may_pass):
    for sums in np.random.default_rng(1).normal(size=(20, 3, 6)):

        def gain(cuts, sums=sums):
            return sum(
                sums[rung, low:high].sum()
                for rung, (low, high) in enumerate(zip(cuts, [*cuts[1:], 6], strict=True))
            )

        every = [cuts for cuts in combinations_with_replacement(range(7), 3) if may_pass or not cuts[0]]
        total, cuts = _best_cuts(sums, may_pass)
        assert (total, gain(cuts)) == pytest.approx([max(map(gain, every))] * 2)


@pytest.fixture(scope="module")
def stuck():
    return chart("euchre", effort=0.003)


def test_a_chart_is_of_the_house_rules(stuck):
    free = chart("euchre", players=2, options={"stick_the_dealer": False}, effort=0.001)
    assert [sheet.title for sheet in stuck.seats] == ["First seat", "Second seat", "Third seat", "The dealer"]
    assert [sheet.title for sheet in free.seats] == ["First seat", "The dealer"]
    forced, chosen = (each.seats[-1].sections[-1] for each in (stuck, free))
    assert (forced.calling, forced.counts[0].calls[0].least) == (1, None)
    assert "may not pass" in forced.advice
    assert "too low a count, pass" in chosen.advice


def test_a_rough_chart_does_not_vouch_for_its_loss(stuck, tmp_path):
    for text in (str(stuck), pages.write(stuck, tmp_path, with_plots=False).read_text("utf-8")):
        assert "may be much larger" in text


def test_its_page_has_every_figure_and_its_loss(stuck, tmp_path):
    peer("matplotlib")
    page = pages.write(stuck, tmp_path, with_plots=True).read_text("utf-8")
    counts = [count for sheet in stuck.seats for section in sheet.sections for count in section.counts]
    printed = [int(figure.replace("−", "-")) for figure in re.findall(r"<td>(.*?)</td>", page)]
    assert printed == [points for count in counts for points in count.points.values()]
    assert page.count(stuck.loss_in_words(stuck)) == page.count("<article>") == 4


def test_the_shipped_charts_are_in_step_and_euchre_s_loses_under_two_hundredths():
    assert (WEB / "charts/chart.css").read_text() == (WEB.parent / "study/charting/chart.css").read_text()
    page = (WEB / "charts/euchre-chart.html").read_text("utf-8")
    loss, error = map(float, re.search(r"([\d.]+) ± ([\d.]+) points a deal over all", page).groups())
    assert loss + 2 * error < 0.02


@pytest.mark.parametrize(
    ("game", "asked", "cause"),
    [
        ("eureka", {}, "no hidden hands"),
        ("ecarte", {}, "no calls to chart"),
        ("euchre", {"effort": 0}, "effort must be"),
        ("euchre", {"effort": float("nan")}, "effort must be"),
    ],
)
def test_what_cannot_be_charted_is_refused(game, asked, cause):
    with pytest.raises(bowers.BadOptions, match=cause):
        chart(game, **asked)
