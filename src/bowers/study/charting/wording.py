"""A fitted Rule in the words of a chart."""

from collections.abc import Iterator

import numpy as np

from bowers.bots.conventions import rules as conventions
from bowers.core.words import in_words
from bowers.kernel import steps
from bowers.kernel.bits import index
from bowers.kernel.rules import LOW, MISERE, PLAIN, in_teams
from bowers.study.charting.counts import NEVER, SUIT, Layout, Rule
from bowers.study.charting.fitting import Sample, lone_choice
from bowers.study.charting.sheets import Call, Count
from bowers.study.venue import Venue

TITLES = {steps.ORDER: "First round", steps.MAKE: "Second round", steps.BID: "Opening"}
_KINDS = {SUIT: "Each suit as trumps", PLAIN: "No-trumps", MISERE: "Misère", LOW: "Low no-trumps"}
_FEWEST_PLOTTED = 100


def counts_of(layout: Layout, rule: Rule, sample: Sample) -> Iterator[Count]:
    yield from _counts(layout, rule, sample, is_lone=False)
    if rule.alone:
        lone = Layout(layout.venue, layout.turn, alone=True)
        yield from _counts(lone, rule.alone, lone_choice(sample), is_lone=True)


def _counts(layout: Layout, rule: Rule, sample: Sample, is_lone: bool) -> Iterator[Count]:
    places, counts = layout.counted(rule, sample.hands, sample.allowed)
    ladders, everyone = list(layout.ladders.values()), np.arange(len(counts))
    for kind, thresholds in rule.thresholds.items():
        calls = []
        for rung, (least, above) in enumerate(zip(thresholds, [*thresholds[1:], NEVER], strict=True)):
            if least < above:
                numbers = np.array([ladder[min(rung, len(ladder) - 1)] for ladder in ladders])[places]
                gains = sample.values[numbers, everyone] - sample.values[steps.PASS]
                shown = (layout.kinds[places] == kind) & (sample.allowed >> numbers & sample.allowed & 1 == 1)
                name = _call(layout, ladders[layout.kinds.tolist().index(kind)][rung], kind)
                calls.append(
                    Call(name, None if least == -NEVER else least, _means(counts[shown], gains[shown]))
                )
        if calls:
            points = {
                name: int(n)
                for (each, name), n in zip(layout.lines, rule.points, strict=True)
                if each == kind and n
            }
            yield Count(_title(layout, kind, is_lone), points, tuple(calls))


def _means(counts: np.ndarray, gains: np.ndarray) -> tuple[tuple[int, float], ...]:
    met, times = np.unique(counts, return_counts=True)
    return tuple(
        (int(count), round(float(gains[counts == count].mean()), 3))
        for count in met[times >= _FEWEST_PLOTTED]
    )


def _title(layout: Layout, kind: int, is_lone: bool) -> str:
    if is_lone:
        return "Then, to go alone" if kind == SUIT else f"{_KINDS[kind]} alone"
    return "The suit turned up" if layout.turn.stage == steps.ORDER else _KINDS[kind]


def _call(layout: Layout, number: int, kind: int) -> str:
    rules, (seat, stage) = layout.translation.rules, layout.turn
    call = rules.calls[number]
    if call.alone:
        return "Go alone"
    if stage == steps.ORDER:
        return "Take it up" if seat == rules.players - 1 else "Order it up"
    if stage == steps.MAKE:
        return "Make it"
    move = layout.translation.moves(stage, PLAIN, 0)[number]
    return move[:-1].capitalize() if kind == SUIT else f"B{move[1:]}".replace("misere", "misère")


def advice_of(layout: Layout, rule: Rule) -> str:
    rules, (seat, stage) = layout.translation.rules, layout.turn
    if stage == steps.ORDER:
        own = " Count the turn-up as one of your cards." * (seat == rules.players - 1)
        return f"Count your hand with the turned suit as trumps.{own} With too low a count, pass."
    others = (
        "Count each suit that you may name" if stage == steps.MAKE else "Count each suit that you may bid"
    )
    also = ", and the other calls below" * any(
        kind != SUIT and least != NEVER for kind, (least, *_) in rule.thresholds.items()
    )
    ending = "With too low a count, pass." if layout.may_pass else "You may not pass."
    said = [f"{others}{also}. Take the highest count.", ending]
    if rules.joker_signal:
        signal, highest = (
            layout.translation.moves(stage, PLAIN, 0)[index(rules.joker_signal) + n].words[0] for n in (0, 5)
        )
        if rules.repeated_bidding and seat + rules.sides < rules.players:
            said.append(f"With the joker, bid {signal} in place of a pass, or of any bid up to {highest}.")
        said.append(f"Never bid {signal} without the joker.")
    return " ".join(said)


def notes_of(venue: Venue) -> Iterator[str]:
    rules = venue.rules
    if rules.auction:
        fewest = next(n for n in range(rules.hand_size) if conventions.is_long_enough(n, 0, rules.hand_size))
        yield (
            f"Bid a suit only with {in_words(fewest)} trumps in a hand that has a king or better, or with "
            f"{in_words(fewest - 1)} that include two of the joker and bowers. "
            "Of equal counts, take the lower call. The chart is for when everyone before you has passed."
        )
    else:
        yield "Next is the other suit of the turn-up's colour. Of equal counts, choose as you like."
        if rules.must_hold:
            yield "Count only a suit that you hold a card of, the left bower aside."
    yield "The left bower is a trump, and a plain card is any other."
    company = "a partner and adversaries" if in_teams(rules) else "adversaries"
    yield f"The chart is for the start of a game, with {company} as good as `instinct`."
