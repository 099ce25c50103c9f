"""Who won, what counts for whom, and what may no longer change."""

from fractions import Fraction

import pytest

from bowers.club import changes
from bowers.club import commands as c
from bowers.club.duplicate import Board
from bowers.club.evening import Clash, CommandRefused, Score, Settings
from bowers.club.pad import PadEntry, Rules
from bowers.club.season import season
from bowers.club.standings import order_stated
from tests.club.night import BEHIND_AND_OUT, Night

POINT, MARCH, LONER = PadEntry(0, "With partner", 3), PadEntry(1, "With partner", 5), PadEntry(1, "Alone", 5)
FIVE_HUNDRED = Rules("five-hundred")


def test_the_side_that_goes_out_gets_the_win_the_rating_and_the_move_up():
    night = Night(8, rules=FIVE_HUNDRED, format="progressive")
    night.call()
    night.mark(*BEHIND_AND_OUT)
    (a, b, partner, d), foot = night.evening.seatings[0].tables
    for player in (a, b):
        night.do(c.ReportScore(*night.at(1), Score((520, 500))), by=player)
    assert [(night.lines[each].points, night.lines[each].wins) for each in (a, b)] == [(520, 0), (500, 1)]
    assert f"won by P{b} and P{d}" in night.evening.log[-1].says
    rating = {member.name: member.rating for member in season([night.evening])}
    assert rating[f"P{b}"] > rating[f"P{partner}"]
    night.do(c.Correct(*night.at(1, 2), Score((500, 100))))
    night.call()
    assert set(night.at(2)[2]) == {b, d, *foot[::2]}


@pytest.mark.parametrize(("game", "points"), [("five-hundred", (520, 500)), ("bid-euchre", (40, 40))])
def test_with_no_pad_the_winner_is_asked_for_where_the_totals_cannot_say(game, points):
    night = Night(4, rules=Rules(game))
    night.call()
    a, b, _, _ = night.at(1)[2]
    with pytest.raises(CommandRefused, match="say which of them won"):
        night.do(c.Correct(*night.at(1), Score(points)))
    night.do(c.ReportScore(*night.at(1), Score(points, winners=(0,))), by=a)
    night.do(c.ReportScore(*night.at(1), Score(points, winners=(1,))), by=b)
    assert night.sheet().score is None
    night.do(c.Correct(*night.at(1), Score(points, winners=(1,))))
    assert [night.lines[each].wins for each in (a, b)] == [0, 1]


@pytest.mark.parametrize("score", [Score((520, 490), winners=(1,)), Score((520, 500), winners=(0, 1))])
def test_a_winner_that_the_totals_rule_out_is_refused(score):
    night = Night(4, rules=FIVE_HUNDRED)
    night.call()
    with pytest.raises(CommandRefused):
        night.do(c.Correct(*night.at(1), score))


def test_the_pad_stops_at_the_end_of_the_game_and_a_correction_loses_no_deal():
    night = Night(4)
    night.call()
    night.mark(LONER, LONER, POINT, MARCH)
    with pytest.raises(CommandRefused, match="over after deal 4"):
        night.mark(POINT)
    night.do(c.Mark(*night.at(1), 3, LONER, was=POINT))
    assert len(night.sheet().lines) == 4
    with pytest.raises(CommandRefused, match="over after deal 3"):
        night.mark(POINT)


def test_a_phone_whose_pad_differs_adds_nothing_until_one_pad_is_chosen():
    night = Night(4)
    night.call()
    a, b, _, _ = night.at(1)[2]
    night.mark(MARCH, LONER, by=a)
    away = (POINT, MARCH, LONER)
    for deal, entry in enumerate(away, 1):
        with pytest.raises(Clash):
            night.do(c.Mark(*night.at(1), deal, entry, after=away[: deal - 1]), by=b)
    with pytest.raises(Clash):
        night.do(c.Rewrite(*night.at(1), away, was=(MARCH,)), by=b)
    night.do(c.Rewrite(*night.at(1), away, was=(MARCH, LONER)), by=b)
    assert tuple(line.entry for line in night.sheet().lines) == away


def test_the_pad_behind_a_settled_score_stands():
    night = Night(4)
    night.call()
    night.mark(LONER, LONER, LONER)
    night.do(c.Correct(*night.at(1), Score((0, 12))))
    for late in [
        c.Rewrite(*night.at(1), (POINT,), was=(LONER,) * 3),
        c.Mark(*night.at(1), 3, None, was=LONER),
    ]:
        with pytest.raises(Clash, match="pad stands"):
            night.do(late, by=night.at(1)[2][0])


def test_lone_hands_break_ties_only_in_games_that_have_them():
    assert ["lone" in order_stated(Settings(rules=rules)) for rules in (Rules(), FIVE_HUNDRED)] == [
        True,
        False,
    ]


def duplicate(*tables):
    """One round, from what seats 0 and 2 gained on each deal at each table."""
    night = Night(4 * len(tables), duplicate=4)
    night.call()
    for table, nets in enumerate(tables, 1):
        boards = tuple(Board((max(net, 0), max(-net, 0)), 0, "hearts", 3, "") for net in nets)
        points = tuple(sum(board.points[side] for board in boards) for side in (0, 1))
        lones = (sum(net == 4 for net in nets), 0, 0, 0)
        night.do(c.Played(*night.at(1, table), Score(points, lones), boards))
    return [[night.lines[player] for player in four[:2]] for four in night.evening.seatings[0].tables]


def test_a_deal_that_one_table_played_counts_for_nobody():
    (quick, _), (_, slow_opponent) = duplicate([2, 1, 1, 1], [1])
    assert (quick.points, slow_opponent.points) == (100, 100)
    assert quick.place == slow_opponent.place == 1


def test_in_duplicate_the_luck_of_the_cards_breaks_no_tie():
    assert {line.place for table in duplicate([4, 4], [4, 4]) for line in table} == {1}
    # Each won one deal of the two, and the first by more.
    (first, _), (second, _) = duplicate([4, 1], [1, 2])
    assert (first.points, second.points, first.margin, second.margin) == (50, 50, 2, -2)
    assert duplicate([4], [1], [2])[0][0].margin == Fraction(5, 2)


def test_someone_who_goes_before_the_round_is_scored_gets_nothing_for_it():
    night = Night(5)
    night.call()
    (sitter,), (leaver, _, partner, _) = night.evening.seatings[0].out, night.at(1)[2]
    for player in (sitter, leaver):
        night.do(c.Attend(player, here=False))
    night.do(c.Correct(*night.at(1), Score((10, 4))))
    assert (sitter in night.lines, leaver in night.lines, night.lines[partner].points) == (False, False, 10)
    assert {member.rating for member in season([night.evening])} == {1000}
    night.do(c.Attend(leaver, here=True))
    assert night.lines[leaver].points == 0
    night.do(c.Attend(leaver, here=True, counts=True))
    assert night.lines[leaver].points == 10


@pytest.mark.parametrize("mishap", ["mistake", "after the score", "after the last deal"])
def test_someone_who_saw_the_round_through_keeps_it(mishap):
    night = Night(5)
    night.call()
    both = (*night.evening.seatings[0].out, night.at(1)[2][1])
    score = c.Correct(*night.at(1), Score((0, 12)))
    if mishap == "after the score":
        night.do(score)
    if mishap == "after the last deal":
        night.mark(LONER, LONER, LONER)
    for player in both:
        night.do(c.Attend(player, here=False))
        if mishap == "mistake":
            night.do(c.Attend(player, here=True))
    night.do(score)
    assert [night.lines[player].points for player in both] == [6, 12]


def test_what_comes_in_after_the_end_waits_until_the_evening_is_opened_again():
    night = Night(8)
    night.call()
    night.do(c.UseScreen(*night.at(1, 2), on=True))
    night.do(c.Finish())
    final = night.lines
    for player in night.at(1)[2][:2]:
        night.do(c.ReportScore(*night.at(1), Score((10, 4))), by=player)
    night.do(c.Played(*night.at(1, 2), Score((3, 10))))
    assert night.lines == final
    night.do(c.Finish(over=False))
    assert [sheet.score for sheet in night.evening.rounds[0].sheets] == [Score((10, 4)), Score((3, 10))]


def test_one_who_fills_his_share_of_the_log_stops_nobody_else():
    night = Night(4)
    night.call()
    pest, opponent, partner, _ = night.at(1)[2]
    for _ in range(changes.PLAYER_LINES + changes.PLAYER_LINES_A_ROUND):
        night.do(c.Mark(*night.at(1), 1, POINT), by=pest)
    with pytest.raises(CommandRefused, match="too many changes"):
        night.do(c.Mark(*night.at(1), 1, POINT), by=pest)
    for player in (partner, opponent):
        night.do(c.ReportScore(*night.at(1), Score((10, 4))), by=player)
    assert night.sheet().score == Score((10, 4))
    night.call()
    night.mark(POINT, by=pest)


def test_an_organiser_whose_log_is_full_can_still_finish(monkeypatch):
    monkeypatch.setattr(changes, "ORGANISER_LINES", 2)
    night = Night(4)
    night.call()
    with pytest.raises(CommandRefused, match="log is full"):
        night.call()
    night.do(c.Finish())
    with pytest.raises(CommandRefused, match="log is full"):
        night.do(c.Finish())
