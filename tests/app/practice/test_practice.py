"""Puzzles and My play, with the journals kept in memory and a clock that the tests move."""

import asyncio
import json
from pathlib import Path
from random import Random

import pytest

import bowers
from bowers.app.practice import profile, puzzle_service, rating
from bowers.app.practice.download import read_file
from bowers.app.practice.grades import Flagged, Grades
from bowers.app.practice.profile import Finished
from bowers.app.practice.service import Practice
from bowers.app.protocol.practice import PuzzleAnswer
from bowers.app.protocol.refusal import Refusal
from bowers.coach.lessons import lessons
from bowers.coach.puzzles import stock
from bowers.core.state import deals_of
from bowers.games import GAMES
from tests.support import random_states

DAY = 86_400
STORED = (Path(__file__).parent / "my-play-1.json").read_bytes()
PUZZLE = stock("euchre")[0]


class House:
    """The Shelf, the Tables and the clock. Each game has two decisions, and one of them is PUZZLE."""

    def __init__(self):
        self.texts, self.games, self.now = {}, {}, 2e9
        self.practice = Practice(self, self, self.mark, clock=lambda: self.now)

    async def get(self, holder):
        await asyncio.sleep(0)
        return self.texts.get(holder)

    async def put(self, holder, text, before):
        if unchanged := self.texts.get(holder) == before:
            self.texts[holder] = text
        return unchanged

    async def finished(self, holder):
        return [finished for finished, _ in self.games.values()] if holder == "ann" else []

    async def record(self, holder, code):
        return self.games[code][1] if code in self.games else None

    async def mark(self, record, seat, done):
        await asyncio.sleep(0)
        return Grades(1, [Flagged(PUZZLE.theme, 0.5, PUZZLE.to_json())] * done, done == 1)

    def finish(self, game="euchre", seat=0, **options):
        *_, state = random_states(bowers.new(game, seed=len(self.games), **options), 1)
        code, self.now = f"G{len(self.games)}", self.now + 1
        self.games[code] = Finished(code, game, seat, self.now), bowers.dumps(state)
        return state

    def do(self, method, *args, holder="ann", **more):
        return asyncio.run(getattr(self.practice, method)(holder, *args, **more))

    def progress(self, game="euchre", holder="ann"):
        while (play := self.do("catch_up", holder=holder))["waiting"]:
            pass
        return next(each for each in play["games"] if each["game"] == game)

    def answer(self, name, right, game="euchre"):
        """A wrong answer is to give up."""
        kept = profile.Profile.model_validate_json(self.do("download"))
        moves = [str(puzzle_service.find(kept, game, name).puzzle.answers[0])] if right else []
        return self.do("answer", game, name, PuzzleAnswer(moves=moves))


@pytest.fixture
def house():
    return House()


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.table.has_tricks])
def test_calls_are_counted_by_seat(house, game):
    state = house.finish(game, seat=1, deals=6)
    seats, tables = house.progress(game)["seats"], [table for table, _ in deals_of(state)]
    own = [t for t in tables if t.contract and t.maker == 1 and not t.contract.mutual and t.tricks]
    assert sum(each["deals"] for each in seats) == len(tables)
    assert seats[-1]["place"] == 0 or not any(t.dealer == 1 for t in tables)
    for each in seats:
        there = [t for t in own if (t.dealer + each["place"]) % t.players == 1]
        failed = [t for t in there if t.scores[1] <= t.scores_before[1]]
        assert (each["calls"], each["failed"]) == (len(there), len(failed))
    assert house.progress(game)["won"] == (1 in state.winners)


def test_two_windows_count_and_grade_a_game_once(house):
    house.finish(deals=1)

    async def both():
        for _ in range(4):
            await asyncio.gather(*(house.practice.catch_up("ann") for _ in range(2)))

    asyncio.run(both())
    progress = house.progress()
    assert (progress["played"], progress["graded"][0]["decisions"], progress["graded"][0]["loss"]) == (
        1,
        2,
        0.5,
    )


def failing(house, *codes):
    """A coach that is refused with each of these in turn, and then works."""
    codes = list(codes)

    async def mark(*job):
        if codes:
            raise Refusal(codes.pop(), "No.")
        return await house.mark(*job)

    house.practice = Practice(house, house, mark, clock=lambda: house.now)


def test_a_busy_coach_is_asked_again(house):
    failing(house, "full")
    house.finish(deals=1)
    with pytest.raises(Refusal):
        house.progress()
    assert house.do("my_play")["waiting"] == 1


def test_a_game_on_which_the_coach_was_killed_is_graded_all_the_same(house):
    failing(house, "fault")
    house.finish(deals=1)
    assert [each["decisions"] for each in house.progress()["graded"]] == [2]


def test_a_game_on_which_the_coach_keeps_failing_holds_up_no_other_and_is_tried_later(house):
    failing(house, "fault", "fault")
    house.finish(deals=1)
    house.finish(deals=1)
    assert [each["at"] for each in house.progress()["graded"]] == [house.now - 1]
    house.now += 60
    assert len(house.progress()["graded"]) == 2


def test_a_game_that_an_earlier_version_left_graded_with_nothing_in_it_is_graded_now(house):
    house.finish(deals=1)
    left = {"code": "G0", "game": "euchre", "seat": 0, "at": house.now, "graded": True}
    house.texts["ann"] = json.dumps({"my_play": 1, "games": [left]})
    assert [each["decisions"] for each in house.progress()["graded"]] == [2]


def test_a_game_with_nothing_to_grade_is_asked_about_once(house):
    asked = []

    async def mark(*job):
        asked.append(job)
        return Grades(0, [], last=True)

    house.practice = Practice(house, house, mark, clock=lambda: house.now)
    house.finish(deals=1)
    house.progress()
    house.now += 100 * DAY
    house.progress()
    assert len(asked) == 1


def test_two_ratings_that_have_gone_their_own_ways_both_count():
    ours = profile.PuzzleSkill(rating=1400, rated=1, answered=1, seen=["a"])
    theirs = profile.PuzzleSkill(rating=1000, rated=3, answered=4, seen=["b", "c", "d"])
    merged = ours.merged(theirs)
    assert (merged.rating, merged.rated, set(merged.seen)) == (1100, 4, set("abcd"))
    assert merged.merged(theirs) == merged.merged(ours) == merged
    assert (ours.merged(merged).rating, theirs.merged(merged).rating) == (1100, 1100)


def kept_with(game, first, **changes):
    """A profile whose one mistake is the decision after the first move of a lesson."""
    state = lessons(game)[1].begin()[0].play(first)[0].state
    puzzle = (
        PUZZLE.to_json() | {"game": game, "record": bowers.dumps(state), "reasons": {}, "format": 2} | changes
    )
    puzzle = {key: value for key, value in puzzle.items() if value is not None}
    kept = profile.Profile(my_play=1, mistakes={PUZZLE.id: profile.Mistake(puzzle=puzzle, due=1)})
    return read_file(kept.model_dump_json().encode())


@pytest.mark.parametrize(
    ("game", "first", "answer", "tempting", "right", "wrong"),
    [
        (
            "five-hundred",
            "bid 7S",
            "5C 6D 7C",
            "5C 7C AH",
            ["7C 5C 6D"],
            ["6D 7C AH", "7C 5C 5H", "6D JS JK"],
        ),
        (
            "ecarte",
            "propose",
            "7S 8H",
            "7S KD",
            ["8H 7S draw", "7S 8H"],
            ["7S KD draw", "8H draw", "7S draw"],
        ),
    ],
)
def test_cards_laid_away_together_are_judged_together(game, first, answer, tempting, right, wrong):
    kept = kept_with(game, [first], answers=[f"discard {answer}"], tempting=f"discard {tempting}")
    for cards in right + wrong:
        moves = [word if word == "draw" else f"discard {word}" for word in cards.split()]
        judged = puzzle_service.judge(kept, game, f"own-{PUZZLE.id}", moves, 0)
        assert judged["right"] == (cards in right) == (not judged["fault"])
        assert [move.split()[-1] for move in judged["plans"][0] if move != "draw"] == answer.split()


def test_part_of_a_discard_is_no_answer():
    kept = kept_with("five-hundred", ["bid 7S"], answers=["discard 5C 6D 7C"], tempting="discard 5C 7C AH")
    with pytest.raises(Refusal, match="whole choice is judged"):
        puzzle_service.judge(kept, "five-hundred", f"own-{PUZZLE.id}", ["discard 6D"], 0)
    assert kept.skill("five-hundred").answered == 0


def test_a_stored_puzzle_about_one_card_of_a_discard_is_kept_but_not_asked():
    old = {"answers": ["discard 6D"], "tempting": "discard AH", "reasons": None, "format": None}
    kept = kept_with("five-hundred", ["bid 7S"], **old)
    assert list(kept.mistakes) == [PUZZLE.id]
    assert kept.due("five-hundred", 2) == 0
    assert not puzzle_service.next_name(kept, "five-hundred", "", False, 2).startswith("own-")


def test_a_mistake_comes_back_in_other_suits_at_longer_intervals(house):
    house.finish(deals=1)
    assert house.progress()["due"] == 1
    intervals = []
    for _ in range(3):
        posed = house.do("puzzle", "euchre", "next", own=True)
        assert posed["source"] == "own"
        assert posed["position"]["view"]["hand"] != list(PUZZLE.view.hand)
        judged = house.answer(posed["name"], right=True)
        assert (judged["right"], judged["due"], judged["change"]) == (True, 0, 0)
        assert house.do("puzzle", "euchre", "next")["source"] == "stock"
        intervals.append((judged["returns"] - house.now) / DAY)
        house.now = judged["returns"]
    assert 2 == intervals[0] < intervals[1] < intervals[2]


def test_an_item_sixty_days_overdue_is_next_due_after_today(house):
    house.finish(deals=1)
    house.progress()
    name = f"own-{PUZZLE.id}-1"
    house.now = house.answer(name, right=True)["returns"] + 60 * DAY
    assert house.answer(name, right=True)["returns"] > house.now + DAY


def test_a_second_try_does_not_put_a_missed_mistake_off(house):
    house.finish(deals=1)
    house.progress()
    for right in (False, True):
        assert house.answer(f"own-{PUZZLE.id}-1", right)["returns"] == house.now + 600


def test_the_rating_finds_a_players_level_and_picks_by_it():
    puzzles = [PUZZLE.from_json(PUZZLE.to_json() | {"id": str(n), "rating": 700 + 4 * n}) for n in range(400)]
    for strength in (1000, 1800):
        skill, rng = profile.PuzzleSkill(), Random(1)
        for skill.answered in range(60):
            puzzle = rating.pick(skill, puzzles)
            rating.rate(skill, puzzle, rng.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400)))
        assert len(skill.seen) == 60
        assert abs(skill.rating - strength) < 200
        assert abs(puzzle.rating + 100 - strength) < 300


def test_a_puzzle_shows_no_unseen_card_and_an_illegal_move_costs_nothing(house):
    sent = json.dumps(house.do("puzzle", "euchre", PUZZLE.id))
    seen = {*PUZZLE.view.hand, *(card for event in PUZZLE.view.log for card in event.cards)}
    hidden = (
        {card for hand in PUZZLE.state.hands for card in hand}
        - seen
        - {*PUZZLE.view.to_json()["table"]["trumps"]}
    )
    assert hidden
    assert not [card for card in hidden if f'"{card}"' in sent]
    with pytest.raises(Refusal) as refused:
        house.do("answer", "euchre", PUZZLE.id, PuzzleAnswer(moves=["2C"]))
    assert (refused.value.code, house.texts) == ("illegal", {})


@pytest.mark.parametrize(
    ("game", "name", "reason"),
    [
        ("eureka", "next", "no puzzles in Eureka"),
        ("eureka", "2027-01-01", "no such puzzle"),
        ("euchre", "2027-02-30", "no such day"),
        ("euchre", f"own-{PUZZLE.id}-1", "only in his browser"),
        ("euchre", "<b>", "no such puzzle"),
        ("whist", "next", "no game called"),
    ],
)
def test_a_puzzle_that_is_not_there(house, game, name, reason):
    with pytest.raises(Refusal, match=reason):
        house.do("puzzle", game, name)


def test_what_is_erased_or_moved_is_not_counted_again(house):
    house.finish(deals=1)
    before = house.progress()
    asyncio.run(house.practice.transfer("ann", "ben"))
    assert (house.progress(holder="ben"), house.progress()["played"]) == (before, 0)
    house.finish(deals=1)
    assert house.progress()["played"] == 1
    house.do("erase")
    assert house.progress()["played"] == 0
    assert json.loads(house.texts["ann"]) == {"my_play": 1, "since": house.now}


def test_the_oldest_games_go_and_stay_gone(house, monkeypatch):
    monkeypatch.setattr(profile, "MOST_GAMES", 2)
    for _ in range(3):
        house.finish(deals=1)
    assert [each["at"] for each in house.progress()["graded"]] == [house.now - 1, house.now]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_and_adding_it_twice_changes_nothing(house, encoding):
    for _ in range(2):
        house.do("add", read_file(STORED.decode().replace("\n", "\r\n").encode(encoding)))
    assert json.loads(house.do("download")) == json.loads(STORED)
    progress = house.progress()
    losses = [habit["loss"] for habit in progress["habits"]]
    assert (progress["played"], len(losses), losses) == (3, 3, sorted(losses, reverse=True))
    for habit in progress["habits"]:
        name = house.do("puzzle", "euchre", "next", habit["theme"])["name"]
        assert house.answer(name, right=True)["theme"] == habit["theme"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"my_play": 1', '"my_play": 2', "a newer Bowers"),
        ('"my_play"', '"play"', "not a whole file"),
        ("\n}", "", "not a whole file"),
        ('"game": "euchre"', '"game": "whist"', "lacks: whist"),
        ('"seat": 0', '"seat": -1', "damaged at games.0.seat"),
        ('"tempting": "', '"tempting": "x', "damaged at the mistake"),
        ("format = 1", "format = x", "damaged at the mistake"),
    ],
)
def test_a_damaged_file_is_refused_whole(house, old, new, reason):
    with pytest.raises(Refusal, match=reason):
        house.do("add", read_file(STORED.decode().replace(old, new, 1).encode()))
    assert house.texts == {}


def test_a_damaged_journal_can_still_be_erased(house):
    house.texts["ann"] = "{"
    with pytest.raises(Refusal, match="Erase it"):
        house.do("my_play")
    assert house.do("erase")["waiting"] == 0
