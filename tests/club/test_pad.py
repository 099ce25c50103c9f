"""The pad scores as the games do."""

from random import Random

import pytest

import bowers
from bowers.club.evening import leaders
from bowers.club.pad import PadEntry, Rules, club_games, pad_for
from bowers.core.errors import BadOption, BadOptions, IllegalMove


def mixtures():
    for game in club_games():
        rng = Random(game.name)
        switches = [option.name for option in game.options.values() if option.type == "bool"]
        for preset in game.presets:
            yield Rules(game.name, preset)
        for _ in range(3):
            rules = Rules(game.name, None, {name: rng.random() < 0.5 for name in switches})
            while True:
                try:
                    rules.read()
                    break
                except BadOption as clash:
                    rules = Rules(game.name, None, {**rules.options, clash.name: False})
                    if clash.name not in switches or rng.random() < 0.1:
                        rules = Rules(game.name, None, {name: rng.random() < 0.3 for name in switches})
            yield rules


@pytest.mark.parametrize("rules", list(mixtures()), ids=lambda rules: rules.game)
def test_any_game_played_out_can_be_kept_on_the_pad(rules):
    rules = Rules(rules.game, rules.preset, {**rules.options, "deals": 6}).in_full()
    pad, rng = pad_for(rules), Random(1)
    for seed in range(6):
        state, lines = bowers.new(rules.game, 4, rules.preset, seed, **rules.options), []
        while not state.over:
            state = state.play(
                "pass" if "pass" in state.legal and rng.random() < 0.7 else rng.choice(state.legal)
            )
        for deal in range(1, state.deal + 1):
            assert pad.verdict(lines).winners == ()
            table = state.closing_view(None, deal).table
            if table.outcome.kind == "thrown in":
                entry = PadEntry(None, "Thrown in", 0)
            else:
                tricks = table.tricks_of(table.makers or (0, 2))
                entry = PadEntry(table.maker, said(pad, table), min(tricks, 1) if table.misere else tricks)
            lines.append(pad.line(entry))
            assert pad.verdict(lines).totals == table.scores[:2]
        assert pad.verdict(lines).winners == tuple(seat for seat in state.winners if seat < 2)
        assert pad.entries(state) == tuple(line.entry for line in lines)


def said(pad, table):
    """The button that someone at this table would tap."""
    if table.maker is None:
        return "Nobody bid"
    if table.bid:
        return next(each.name for each in pad.contracts if each.name.lower() == table.bid.name.lower())
    return ("With partner", "Alone", "Alone, against one")[len(table.out)]


def test_house_rules_reach_the_pad():
    pad = pad_for(Rules(options={"loner_euchred": 3, "defend_alone": True}))
    assert [each.name for each in pad.contracts] == ["With partner", "Alone", "Alone, against one"]
    assert pad.line(PadEntry(3, "Alone", 2)).points == (3, 0)
    assert pad.line(PadEntry(2, "Alone, against one", 0)).points == (0, 4)
    assert [pad.line(PadEntry(1, "Alone", tricks)).lone for tricks in (4, 5)] == [False, True]


def test_five_hundred_is_won_on_a_bid_and_not_by_tricks_against_one():
    pad = pad_for(Rules("500"))
    lines = [pad.line(PadEntry(1, "10 diamonds", 10)), pad.line(PadEntry(0, "6 spades", 6))]
    assert pad.verdict(lines) == ((), 2, (40, 520))
    assert pad.verdict([*lines, pad.line(PadEntry(3, "Misère", 0))]).winners == (1,)


@pytest.mark.parametrize("rules", list(mixtures()), ids=lambda rules: rules.game)
def test_the_goal_knows_when_the_totals_hide_the_winner(rules):
    pad, rng = pad_for(rules), Random(2)
    made = [
        PadEntry(maker, contract.name, row.tricks)
        for contract in pad.contracts
        for row in contract.rows
        for maker in (0, 1)
        if contract.has_maker and (row.points[0] > 0 or row.tricks == 2)
    ]
    upsets = 0
    for _ in range(100):
        winners, _, totals = pad.verdict([pad.line(entry) for entry in rng.choices(made, k=40)])
        if winners and winners != leaders(*totals):
            upsets += 1
            assert pad.goal.hides_winner(totals)
        assert pad.goal.both_reach or min(totals) < pad.goal.target
        assert [total % pad.goal.step for total in totals] == [0, 0]
    assert upsets == 0 or pad.goal.bidder_first


@pytest.mark.parametrize(
    ("rules", "least", "most", "step"),
    [
        (Rules(), 0, 13, 1),
        (Rules(options={"target": 0, "deals": 8}), 0, 32, 1),
        (Rules(options={"target": 0}), 0, None, 1),
        (Rules("500"), -1019, 1019, 10),
    ],
)
def test_the_totals_on_which_a_game_can_end(rules, least, most, step):
    goal = pad_for(rules).goal
    assert (goal.least, goal.most, goal.step) == (least, most, step)


@pytest.mark.parametrize(
    "entry",
    [PadEntry(0, "Alone", 6), PadEntry(4, "Alone", 5), PadEntry(None, "Alone", 5), PadEntry(0, "x", 3)],
)
def test_what_cannot_happen_is_refused(entry):
    with pytest.raises(IllegalMove):
        pad_for(Rules()).line(entry)


def test_only_games_of_two_pairs():
    with pytest.raises(BadOptions, match="not played by two pairs"):
        pad_for(Rules("call-ace"))
