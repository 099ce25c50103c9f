"""Reviews with no server, by the routes that the server has too."""

import asyncio
import json
from itertools import cycle
from pathlib import Path

import pytest

import bowers
from bowers.coach.grading import GRADES, moments
from bowers.games import GAMES
from bowers.hosts.offline import grading
from tests.hosts.offline.tabs import Tab
from tests.hosts.offline.test_worker import in_a_loop
from tests.records.test_untidy import EXPECTED, KITCHEN, UNTIDY
from tests.support import dealt, egn_sample, finish_deal

PTN = (UNTIDY / "curly.ptn").read_text("utf-8")
EGN = (UNTIDY / "two-names.egn").read_text("utf-8")
TESTS = Path(__file__).parents[2]
UNPLAYED = bowers.new("euchre", seed=1)
FAULTY_FILES = {
    "no move": (bowers.dumps(UNPLAYED), "it has the cards, but no move"),
    "in play": (
        bowers.dumps(UNPLAYED.play("pass").replace(notes={"terminal": {"seats": ["person"] * 4}})),
        "still being played in the terminal",
    ),
    "cut before the bidding": (PTN[: PTN.index("[Auction")], "but no move"),
    "cut off": (EGN[:200], "the file is cut off"),
    "a trick that cannot be read": (PTN.replace("SJ ST SA SQ", "second trick lost"), '"second trick lost"'),
    "a misspelt pass": (EGN.replace('"calls": [', '"calls": ["Pas", '), 'the call "Pas" is no pass'),
    "a misspelt move": (KITCHEN.replace('"order alone"', '"odder"'), 'move 4: seat 2, "odder"'),
    "a backup": ((TESTS / "hosts/offline/backup-1.json").read_text("utf-8"), "a backup of the offline site"),
    "My play": ('{"my_play": 1, "games": []}', "a download of My play"),
    "a picture": ("\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
    "empty": ("", "it is empty"),
}


async def finished(tab, review):
    while not review["done"]:
        await asyncio.sleep(0.01)
        review = await tab.ask("GET", f"reviews/{review['id']}")
    return review


def decisions(tab, review, deal=1):
    return tab.ask("GET", f"reviews/{review['id']}/deals/{deal}/decisions")


def blunder():
    """The dealer turns down a hand with both bowers and the ace."""
    return finish_deal(dealt("euchre", ["", "", "", "JH JD AH AS TC"], "9H", "pass," * 4))


@pytest.mark.parametrize("name", EXPECTED)
@in_a_loop
async def test_an_untidy_file_is_reviewed_or_refused_with_its_cause(name):
    tab, expected = Tab(), EXPECTED[name]
    answer = await tab.ask("POST", "reviews", (UNTIDY / name).read_bytes())
    if "error" in answer:
        cause = expected.get("refusal") or expected["remark_or_refusal"]
        assert (answer["error"], cause in answer["message"]) == ("bad_request", True)
        return
    assert "refusal" not in expected
    assert answer["scores"] == expected.get("scores", answer["scores"])
    assert expected.get("remark_or_refusal", "") in " ".join(answer["remarks"])
    steps = (await tab.ask("GET", f"reviews/{answer['id']}/deals/1"))["steps"]
    assert len(steps) - 1 == expected.get("moves", len(steps) - 1)


@pytest.mark.parametrize(
    ("name", "scores"),
    [("from-0-7", [11, 9]), ("loner-lead", [8, 10]), ("two-deals", [10, 9]), ("hands-given", [0, 1])],
)
@in_a_loop
async def test_a_published_file_is_reviewed(name, scores):
    tab = Tab()
    review = await tab.ask("POST", "reviews", egn_sample(name).read_bytes())
    assert (review["scores"], review["remarks"]) == (scores * 2, [])
    last = await tab.ask("GET", f"reviews/{review['id']}/deals/{review['deals'][-1]['deal']}")
    assert last["steps"][-1]["view"]["scores"] == scores * 2


@pytest.mark.parametrize("kind", FAULTY_FILES)
@in_a_loop
async def test_a_file_that_cannot_be_reviewed_gets_its_real_cause_and_is_not_kept(kind):
    tab, (text, cause) = Tab(), FAULTY_FILES[kind]
    answer = await tab.ask("POST", "reviews", text.encode())
    assert cause in answer["message"]
    assert (answer["error"], tab.database.files) == ("bad_request", {})


@in_a_loop
async def test_a_fault_is_shown_by_instinct_found_again_after_a_reload_and_played_again():
    tab, state = Tab(), blunder()
    review = await finished(tab, await tab.ask("POST", "reviews", bowers.dumps(state).encode("utf-16")))
    assert (review["coach"], review["link"]) == ("instinct", None)
    fault = review["seats"][3]["costliest"][0]
    assert (fault["number"], fault["grade"], fault["best"].split()[0]) == (3, "blunder", "order")
    assert (await decisions(tab, review))["decisions"][3]["advice"][0]["why"]

    tab = Tab(tab.database)
    assert await finished(tab, await tab.ask("GET", f"reviews/{review['id']}")) == review
    table = await tab.ask("POST", f"reviews/{review['id']}/deals/1/tables", {"number": 3, "pace": 0})
    await tab.deal(table["code"], seat=3)
    assert fault["best"] in tab.position["view"]["legal"]
    assert tab.position["view"]["hand"] == list(next(state.positions()).hands[3])


@in_a_loop
async def test_a_file_that_cannot_be_kept_is_refused_since_its_page_could_not_open():
    tab = Tab()
    tab.database.error = "QuotaExceededError"
    assert "no room" in (await tab.ask("POST", "reviews", EGN.encode()))["message"]


@in_a_loop
async def test_a_second_tab_reviews_the_finished_deals_and_leaves_the_game_to_the_first():
    playing = await Tab().deal(game="euchre", bots="book")
    reading, path = Tab(playing.database), f"tables/{playing.code}/review"
    for deal in (2, 3):
        while playing.position["view"]["deal"] < deal:
            assert (await playing.move())["type"] == "ok"
        kept = dict(playing.database.tables)
        review = await reading.ask("POST", path)
        assert [each["deal"] for each in review["deals"]] == list(range(1, playing.position["view"]["deal"]))
        assert (review["seat"], review["over"]) == (playing.position["view"]["seat"], False)
        await finished(reading, review)
        assert playing.database.tables == kept
    assert (await playing.move())["type"] == "ok"


@pytest.mark.parametrize("game", GAMES)
@in_a_loop
async def test_every_game_has_a_choice_and_a_reason_for_each_decision(game):
    state = bowers.new(game, seed=2)
    for _ in range(6):
        state = state.play(bowers.bot("book", 1).choose(state.view(state.turn)))
    tab = Tab()
    review = await finished(tab, await tab.ask("POST", "reviews", bowers.dumps(state).encode()))
    graded = (await decisions(tab, review))["decisions"]
    assert [each["number"] for each in graded] == [moment.number for moment in moments(state)]
    assert all(each["advice"][0]["why"] not in ("", "It is the only move.") for each in graded)
    assert not any(each["grade"] in GRADES for each in graded), "book's own move is never a fault"
    assert ("cannot grade" in review["note"]) == (game == "eureka")


@pytest.mark.parametrize(("game", "preset"), [("five-hundred", "modern"), ("bid-euchre", "double")])
def test_a_long_hand_is_graded_for_my_play(game, preset):
    state = bowers.new(game, preset=preset, seed=3)
    seat, highest = state.turn, [move for move in state.legal if move.endswith("S")][-1]
    (fault,) = grading.grade_decisions(bowers.dumps(state.play(highest)), seat, 0).flagged
    assert fault.loss > GRADES["blunder"] * state.view(None).table.usual_points


def test_a_move_that_the_sampled_deals_do_not_condemn_is_neither_a_fault_nor_sound(monkeypatch):
    monkeypatch.setattr(grading, "gains", lambda *_: cycle([3, -2.5]))
    assert grading.grade(list(moments(blunder()))[3]).grade == "unsure"


def test_nothing_is_graded_from_a_hand_that_the_file_does_not_show():
    egn = json.loads(
        bowers.dumps(
            finish_deal(dealt("euchre", ["", "", "JH JD AH KH QH", ""], "9H", "pass, pass, order alone")),
            "egn",
        )
    )
    del egn["deals"][0]["initialState"]["playerCards"]
    first = next(moments(bowers.loads(json.dumps(egn))))
    assert grading.grade(first).grade == "unknown"
