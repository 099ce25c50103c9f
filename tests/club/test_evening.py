"""The evening's commands, its standings, and a club's season."""

import csv
import io
from fractions import Fraction

import pytest

from bowers.club import commands as c
from bowers.club.evening import Clash, CommandRefused, Forbidden, Score
from bowers.club.matchpoints import matchpoints, percentages, top
from bowers.club.pad import PadEntry, Rules
from bowers.club.season import season
from bowers.club.spreadsheet import evening_csv, season_csv
from bowers.club.standings import standings
from bowers.core.errors import BadOptions
from tests.club.night import Night

POINT, LONER = PadEntry(0, "With partner", 3), PadEntry(1, "Alone", 5)


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_one_leaves_and_another_arrives():
    night = Night(9, rounds=5)
    for _ in range(3):
        night.play((10, 0))
    played, before = night.evening.rounds, night.lines
    leaver = night.evening.rounds[0].seating.out[0]
    night.do(c.Attend(leaver, here=False))
    night.do(c.Arrive(("Late",)))
    night.play((10, 0))
    assert night.evening.rounds[:3] == played
    assert night.lines[leaver].points == before[leaver].points
    assert [s.presence for s in night.lines[leaver].rounds] == ["out", "played", "played", "absent"]
    assert [s.presence for s in night.lines[10].rounds] == ["absent"] * 3 + ["played"]
    cells = {(row["Round 1 status"], row["Round 1"]) for row in rows(evening_csv(night.evening))}
    assert cells == {("played", "10"), ("played", "0"), ("sat out", "5"), ("absent", "")}


def test_a_correction_that_arrives_twice_moves_four_totals_once():
    night = Night(14, rounds=5)
    for _ in range(3):
        night.play((10, 6), (7, 3))
    old, before, (_, _, four) = night.evening, night.lines, night.at(1)
    correction = c.Correct(*night.at(1), Score((6, 10)), was=Score((10, 6)))
    night.do(correction, id="once")
    night.do(correction, id="once")
    moved = {player: line.points - before[player].points for player, line in night.lines.items()}
    assert {player: by for player, by in moved.items() if by} == dict(zip(four, (-4, 4, -4, 4), strict=True))
    assert (night.evening.seatings, night.evening.plan) == (old.seatings, old.plan)
    (logged,) = night.evening.log[len(old.log) :]
    assert logged.says == f"Round 1, table 1: 10–6 for P{four[0]} and P{four[2]} was corrected to 6–10."


def test_a_correction_does_not_undo_one_that_its_sender_never_saw():
    night = Night(4)
    night.play((10, 6))
    night.do(c.Correct(*night.at(1), Score((10, 7)), was=Score((10, 6))))
    with pytest.raises(Clash, match="10–7"):
        night.do(c.Correct(*night.at(1), Score((6, 10)), was=Score((10, 6))))


def test_players_level_on_everything_share_the_place():
    night = Night(8)
    night.play((10, 6))
    assert [line.place for line in standings(night.evening)] == [1, 1, 1, 1, 5, 5, 5, 5]


def test_ties_go_to_wins_then_margin_then_lone_hands():
    night = Night(12)
    night.play((8, 9), (8, 7), (8, 2))
    night.do(c.Correct(*night.at(1, 3), Score((8, 2), (0, 0, 1, 0)), was=Score((8, 2))))
    lost, close, wide = night.evening.rounds[0].seating.tables
    assert [night.lines[p].place for p in (lost[1], wide[2], wide[0], close[0], lost[0])] == [1, 3, 4, 5, 7]


def test_ranking_by_wins():
    night = Night(8, ranking="wins")
    night.play((9, 10), (3, 2))
    high, low = night.evening.rounds[0].seating.tables
    assert night.lines[low[0]].place < night.lines[high[0]].place


def test_sitting_out_earns_the_average_of_the_round():
    night = Night(13)
    night.play((10, 6), (10, 9), (3, 11))
    line = night.lines[night.evening.rounds[0].seating.out[0]]
    assert (line.points, line.wins, line.margin) == (Fraction(49, 6), Fraction(1, 2), 0)


def test_a_fixed_pair_takes_one_place_and_a_widowed_partner_takes_the_next_to_come():
    night = Night(8, format="pairs")
    night.play((10, 6), (9, 2))
    assert [line.place for line in standings(night.evening)] == [1, 1, 2, 2, 3, 3, 4, 4]
    night.do(c.Attend(2, here=False))
    assert 1 in night.evening.plan[0].out
    night.do(c.Arrive(("Late",)))
    assert any({1, 9} in ({*four[::2]}, {*four[1::2]}) for four in night.evening.plan[0].tables)


def test_those_left_over_take_turns_with_bots():
    night = Night(10, leftover="bots", rounds=5)
    assert {(len(each.tables), each.out) for each in night.evening.plan} == {(3, ())}
    assert sorted(p for each in night.evening.plan for p in each.tables[-1] if p) == list(range(1, 11))
    night.play((5, 5))
    assert [sheet.on_screen for sheet in night.evening.rounds[0].sheets] == [False, False, True]
    assert 0 not in night.lines


def test_a_game_on_screen_must_end():
    with pytest.raises(BadOptions, match="has to end"):
        Night(8, screens=True, rules=Rules(options={"target": 0}))


def test_a_progression_waits_for_the_scores():
    night = Night(8, format="progressive")
    night.do(c.CallRound(1))
    night.do(c.Correct(*night.at(1, 1), Score((10, 2))))
    with pytest.raises(CommandRefused, match="table 2's score"):
        night.do(c.CallRound(2))
    night.do(c.Correct(*night.at(1, 2), Score((2, 10))))
    night.do(c.CallRound(2))
    head, foot = night.evening.rounds[0].seating.tables
    assert set(night.at(2)[2]) == {*head[::2], *foot[1::2]}


def test_two_phones_that_enter_one_deal_enter_it_once():
    night = Night(4)
    night.do(c.CallRound(1))
    a, b, _, _ = night.at(1)[2]
    night.do(c.Mark(*night.at(1), 1, POINT), by=a)
    night.do(c.Mark(*night.at(1), 1, POINT), by=b)
    night.do(c.Mark(*night.at(1), 2, LONER), by=b, id="late")
    with pytest.raises(Clash, match="Deal 2"):
        night.do(c.Mark(*night.at(1), 2, POINT), by=a)
    assert [(line.points, line.lone) for line in night.sheet().lines] == [((1, 0), False), ((0, 4), True)]
    night.do(c.Mark(*night.at(1), 2, None, was=LONER), by=a)
    night.do(c.Mark(*night.at(1), 2, LONER), by=b, id="late")
    assert len(night.sheet().lines) == 1


def test_a_score_counts_when_the_other_side_confirms_it_even_rounds_later():
    night = Night(4)
    night.do(c.CallRound(1))
    a, b, partner, _ = night.at(1)[2]
    night.do(c.ReportScore(*night.at(1), Score((10, 6))), by=a)
    night.do(c.ReportScore(*night.at(1), Score((10, 6))), by=partner)
    night.do(c.ReportScore(*night.at(1), Score((10, 7))), by=b)
    assert [claim.score.points for claim in night.sheet().claims] == [(10, 6), (10, 7)]
    assert night.lines[a].points == 0
    night.do(c.CallRound(2))
    night.do(c.ReportScore(*night.at(1), Score((10, 7))), by=a)
    assert (night.sheet().score, night.sheet().claims) == (Score((10, 7)), (None, None))


def test_a_player_can_dispute_a_settled_score_and_not_change_it():
    night = Night(4)
    night.play((10, 6))
    for player in night.at(1)[2]:
        night.do(c.ReportScore(*night.at(1), Score((0, 0))), by=player)
    assert night.sheet().score == Score((10, 6))
    assert "in dispute" in night.evening.log[-1].says


def test_a_player_reaches_only_his_own_table():
    night = Night(8)
    night.do(c.CallRound(1))
    stranger, score = night.at(1, 2)[2][0], Score((1, 0))
    theirs = [
        c.ReportScore(*night.at(1), score),
        c.Mark(*night.at(1), 1, POINT),
        c.UseScreen(*night.at(1), True),
    ]
    for command in [
        *theirs,
        c.Correct(*night.at(1, 2), score),
        c.Played(*night.at(1, 2), score),
        c.CallRound(2),
    ]:
        with pytest.raises(Forbidden):
            night.do(command, by=stranger)


def test_a_round_called_twice_is_called_once_and_can_be_taken_back():
    night = Night(14, minutes=20)
    planned = night.evening.plan
    night.do(c.CallRound(1))
    night.do(c.CallRound(1))
    assert [round.ends for round in night.evening.rounds] == [100 + 20 * 60]
    night.do(c.Recall(1))
    assert (night.evening.rounds, night.evening.plan) == ((), planned)


def test_a_late_score_does_not_land_on_a_table_drawn_again():
    night = Night(14)
    night.do(c.CallRound(1))
    place = night.at(1)
    night.do(c.Attend(place[2][0], here=False))
    night.do(c.Recall(1))
    night.do(c.CallRound(1))
    with pytest.raises(Clash, match="other players"):
        night.do(c.ReportScore(*place, Score((10, 0))), by=place[2][1])


def test_someone_sitting_out_takes_a_leavers_chair():
    night = Night(5)
    night.do(c.CallRound(1))
    (sitter,), leaver = night.evening.rounds[0].seating.out, night.at(1)[2][0]
    night.do(c.Mark(*night.at(1), 1, POINT))
    night.do(c.Attend(leaver, here=False))
    night.do(c.Exchange(1, leaver, sitter))
    assert (night.at(1)[2][0], night.evening.rounds[0].seating.out, len(night.sheet().lines)) == (
        sitter,
        (),
        1,
    )
    assert leaver not in night.lines


def test_adding_rounds_keeps_those_already_printed():
    night = Night(14, rounds=5)
    planned = night.evening.plan
    night.do(c.Adjust("Friday", 7, 0, "sit"))
    assert (night.evening.plan[:5], len(night.evening.plan)) == (planned, 7)


@pytest.mark.parametrize("format", ["mixed", "pairs", "progressive"])
def test_an_evening_may_begin_with_nobody(format):
    night = Night(0, format=format)
    for name in "ABC":
        night.do(c.Arrive((name,)))
    with pytest.raises(CommandRefused, match="four people"):
        night.do(c.CallRound(1))
    night.do(c.Arrive(("D",)))
    night.play((1, 0))
    night.play((1, 0))
    with pytest.raises(CommandRefused, match="add an initial"):
        night.do(c.Arrive(("d",)))


def test_names_stay_text_in_a_spreadsheet():
    names = ["=1+1", "+44", "@x", "007", "May 5", "TRUE", "Zoë; =1", 'Al "Ace", Jr', "May", "<b>x</b>"]
    night = Night(names)
    night.play((-40, 120))
    for data in (evening_csv(night.evening), season_csv(season([night.evening]))):
        assert data.startswith(b"\xef\xbb\xbf")
        assert {row["Name"] for row in rows(data)} == {*("'" + name for name in names[:6]), *names[6:]}
        assert {row["Points"] for row in rows(data)} == {"-40", "120", "40"}
        assert '"Zoë; =1"'.encode() in data


def test_a_season_adds_up_by_name_and_rates_the_winner_highest():
    nights = [Night(["Ann", "Bob", "Cy", "Di"], at=1), Night(["Eve", "Cy", "Bob", "ANN"], at=2)]
    for night, ann in zip(nights, (1, 4), strict=True):
        for _ in range(3):
            night.play((10, 4) if night.evening.plan[0].tables[0].index(ann) % 2 == 0 else (4, 10))
        night.do(c.Finish())
    first, *others = season([night.evening for night in nights])
    assert (first.name, first.points, first.wins, first.games, first.evenings, first.firsts) == (
        "ANN",
        60,
        6,
        6,
        2,
        2,
    )
    assert [(m.place, m.points) for m in others] == [(2, 36), (2, 36), (4, 18), (4, 18)]
    assert first.rating > max(1000, *(m.rating for m in others))
    carried = season([nights[1].evening], earlier=[nights[0].evening])[0]
    assert (carried.points, carried.rating) == (30, first.rating)


def test_a_missed_deal_is_no_zero():
    earned = matchpoints([2, 1, None, -2])
    assert (earned, top(4)) == ([Fraction(17, 3), 3, None, Fraction(1, 3)], 6)


def test_matchpoints_are_shared_by_equal_scores():
    assert matchpoints([1, 2, 1, -2]) == [3, 6, 3, 0]
    assert matchpoints([None, 4, None]) == [None, None, None]
    assert percentages([[2, 1, None], [1, 1, None]]) == [Fraction(275, 4), Fraction(125, 4), None]
