"""Hints, advice, reviews and playing again, against a real server."""

import json
import os
import sys
import tomllib
from pathlib import Path

import pytest

import bowers
from bowers.app.protocol.limits import Rate
from bowers.bots.expert import prepare
from tests.hosts.offline.test_review import FAULTY_FILES
from tests.hosts.server.harness import UNHURRIED, Server, bearer, in_turn, new_token, wait_until
from tests.hosts.server.test_storage import OLD
from tests.records.test_ptn import EUCHRE
from tests.records.test_untidy import UNTIDY
from tests.support import dealt, finish_deal


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    prepare()  # or the first hints would be instinct's
    with Server(tmp_path_factory.mktemp("coach"), limits=UNHURRIED._replace(review_deals=3)) as server:
        server.http.timeout = 200
        yield server
        assert "ERROR" not in server.log


def post(server, path, token=None, **body):
    return server.http.post(f"/api/{path}", json=body, headers=bearer(token) if token else {})


def got(response):
    assert response.is_success, response.text
    return response.json()


def refused(response):
    return response.status_code, response.json()["error"]


def upload(server, state):
    text = state if isinstance(state, str | bytes) else bowers.dumps(state)
    return server.http.post("/api/reviews", content=text)


def finished(server, review):
    return wait_until(lambda: (now := got(server.http.get(f"/api/reviews/{review['id']}")))["done"] and now)


def play_until(people, stop):
    while (mover := in_turn(people)) and not stop(mover.view):
        mover.move(next((move for move in mover.view["legal"] if move == "order"), mover.view["legal"][0]))


def blunder(**options):
    """The dealer turns down a hand with both bowers and the ace."""
    return finish_deal(dealt("euchre", ["", "", "", "JH JD AH 9S TC"], "9H", "pass," * 4, **options))


def test_a_hint_is_for_the_player_in_turn_and_the_table_hears_of_it(server):
    people = server.seat_people(4)
    mover = in_turn(people)
    other = next(person for person in people if person is not mover)
    path, version = f"tables/{mover.code}/hint", mover.version
    assert refused(post(server, path, version=version)) == (401, "no_token")
    assert refused(post(server, path, new_token(), version=version)) == (403, "forbidden")
    assert refused(post(server, path, other.token, version=version)) == (409, "conflict")
    assert refused(post(server, path, mover.token, version=version + 1)) == (409, "stale")

    hint = got(post(server, path, mover.token, version=version))
    assert (hint["coach"], hint["note"]) == ("expert", "")
    assert {each["move"] for each in hint["advice"]} == set(mover.view["legal"])
    assert got(post(server, path, mover.token, version=version)) == hint
    other.catch_up()
    assert [each for each in other.heard if each["type"] == "hint"] == [
        {"type": "hint", "seat": mover.you["seat"]}
    ]
    assert [seat["hints"] for seat in other.table["seats"]] == [int(each is mover) for each in people]
    assert "on average" not in json.dumps(other.heard)

    assert people[1].ask("configure", hints=False)["error"] == "forbidden"
    people[0].do("configure", hints=False)
    assert refused(post(server, path, mover.token, version=version)) == (403, "forbidden")
    assert got(server.http.get(f"/api/tables/{server.create(hints=False)}"))["hints"] is False


def test_advice_from_a_remembered_hand(server):
    question = {"game": "euchre", "hand": "JH JD AH 9S TC", "turn_up": "9H", "seat": "dealer"}
    answer = got(post(server, "advice", **question))
    assert answer["advice"][0]["move"].startswith("order")
    assert answer["advice"][-1]["move"] == "pass"
    wrong = post(server, "advice", **question | {"turn_up": "JH"})
    assert (wrong.status_code, wrong.json()["message"]) == (400, "JH is named twice.")
    assert refused(post(server, "advice", **question, samples=10**9)) == (400, "bad_request")


def test_a_review_of_a_game_in_play_knows_nothing_of_the_present_deal_or_the_seed(server):
    people = server.seat_people(4, options={"deals": 2})
    path = f"tables/{people[0].code}/review"
    assert refused(post(server, path)) == (409, "conflict")
    play_until(people, lambda view: view["deal"] == 2)
    early = got(post(server, path, people[2].token))
    assert (early["seat"], early["link"], [deal["deal"] for deal in early["deals"]]) == (2, None, [1])

    # It is the review of the public record, and stays the same as the next deal is played.
    assert (
        got(upload(server, server.http.get(f"/api/tables/{people[0].code}/record").text))["id"] == early["id"]
    )
    play_until(people, lambda view: view["table"]["trick"])
    assert got(post(server, path))["id"] == early["id"]
    base = f"reviews/{early['id']}"
    for part in ("deals/2", "deals/2/decisions"):
        assert refused(server.http.get(f"/api/{base}/{part}")) == (404, "not_found")
    assert refused(post(server, f"{base}/deals/2/tables", new_token(), number=0)) == (404, "not_found")
    steps, egn = (got(server.http.get(f"/api/{base}/{part}")) for part in ("deals/1", "egn"))
    assert {step["view"]["deal"] for step in steps["steps"]} == {1}
    assert sum(map(len, steps["steps"][-1]["hands"])) == 0
    assert len(egn["deals"]) == 1
    graded = finished(server, early)

    play_until(people, lambda view: False)
    people[0].catch_up()
    proof = people[0].table["fairness"]
    assert not any(proof[key] in json.dumps([early, steps, egn, graded]) for key in ("seed", "secret"))
    whole = got(post(server, path))
    assert whole["link"] == f"{server.url}/review/{people[0].code}"
    assert whole["deals"][0] == graded["deals"][0], "the first deal is not graded again"


def test_the_grades_are_those_of_the_library(server):
    state = blunder(scores=[3, 5, 3, 5])
    expected = bowers.review(state, deals=[1], workers=1).to_json()
    review = finished(server, got(upload(server, state)))
    listed = got(server.http.get(f"/api/reviews/{review['id']}/deals/1/decisions"))
    assert [(each["grade"], each["loss"]) for each in listed["decisions"]] == [
        (each["grade"], each["loss"]) for each in expected["decisions"]
    ]
    assert review["deals"][0]["fortune"]["luck"] == pytest.approx(expected["graph"][0]["luck"], abs=1e-3)
    assert review["seats"][3]["costliest"][0]["grade"] == "blunder"


def test_playing_again_keeps_the_deal_takes_a_new_seed_and_claims_no_proof(server):
    state = finish_deal(finish_deal(bowers.new("euchre", seed=5, deals=3)))
    start = next(each for each in state.positions() if each.deal == 2).play("pass")
    path = f"reviews/{got(upload(server, state))['id']}/deals/2/tables"
    assert refused(post(server, path, new_token(), number=99)) == (400, "bad_request")

    later = []
    for _ in range(2):
        token = new_token()
        table = got(post(server, path, token, number=1, bots="book", pace=0))
        me = server.join(table["code"], token)
        me.sit("Me", seat=start.turn)
        me.do("start")
        assert (me.view["hand"], me.view["scores"]) == (list(start.hands[start.turn]), list(start.scores))
        assert refused(server.http.get(f"/api/tables/{me.code}/record")) == (409, "conflict")
        while me.await_turn():
            if me.view["deal"] == 3:
                so_far = bowers.loads(server.http.get(f"/api/tables/{me.code}/record").text)
                assert (so_far.deal, list(so_far.scores)) == (3, me.view["scores"])
            me.move(me.view["legal"][0])
        me.catch_up()
        assert (table["fairness"], me.table["fairness"]) == (None, None)
        assert refused(server.http.get(f"/api/tables/{me.code}/verify")) == (409, "conflict")
        record = tomllib.loads(server.http.get(f"/api/tables/{me.code}/record").text)
        assert list(record["notes"]) == ["made_by"]
        assert list(record["notes"]["made_by"]) == ["predecessor"]
        later.append(record["deal"][1]["hands"])
    assert len({str(hands) for hands in [*later, [" ".join(hand) for hand in state.hands]]}) == 3
    assert got(server.http.get(f"/api/tables/{me.do('rematch')['code']}"))["fairness"]["commitment"]


@pytest.mark.parametrize("game", ["call-ace", "seven-hand", "five-hundred", "ecarte", "eureka"])
def test_every_game_can_be_stepped_through(server, game):
    state = bowers.new(game, seed=2)
    for _ in range(6):
        state = state.play(bowers.bot("book", 1).choose(state.view(state.turn)))
    review = got(upload(server, state))
    steps = got(server.http.get(f"/api/reviews/{review['id']}/deals/1"))["steps"]
    assert [step["move"] for step in steps] == [*state.moves, None]
    assert steps[-1]["hands"] == [list(hand) for hand in state.hands]
    assert refused(server.http.get(f"/api/reviews/{review['id']}/egn")) == (409, "conflict")


def test_what_egn_leaves_out_is_marked_and_a_download_reads_back(server):
    state = finish_deal(dealt("euchre", ["JH JD AH KH QH", "", "", ""], "9H", "order alone"))
    egn = json.loads(bowers.dumps(state, "egn"))
    del egn["deals"][0]["initialState"]["playerCards"]
    review = got(upload(server, json.dumps(egn)))
    deal = got(server.http.get(f"/api/reviews/{review['id']}/deals/1"))
    assert set(deal["steps"][0]["hands"][2]) <= set(deal["guessed"])
    assert bowers.loads(server.http.get(f"/api/reviews/{review['id']}/egn").text).scores == state.scores


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_ptn_file_is_reviewed_as_notepad_saves_it(server, encoding):
    review = got(server.http.post("/api/reviews", content=EUCHRE.replace("\n", "\r\n").encode(encoding)))
    assert review["names"] == list(bowers.loads(EUCHRE).names)
    assert [deal["deal"] for deal in review["deals"]] == [1]


def test_the_last_deal_of_a_game_saved_by_the_terminal_stays_secret(server):
    state = blunder().play("pass").replace(notes={"terminal": {"seats": ["person", *["book"] * 3]}})
    review = got(upload(server, state))
    assert ([deal["deal"] for deal in review["deals"]], review["egn"]) == ([1], False)


def test_a_review_says_which_deals_a_bot_played_for_someone_who_came_late(server):
    state = finish_deal(finish_deal(bowers.new("euchre", seed=1, names=["Ann", "Ben", "Cy", "Di"])))
    state = state.replace(notes={"joined": [{"seat": 1, "deal": 2}, {"seat": 9, "deal": 2}, "Cy"]})
    his = sum(each.deal == 1 and each.turn == 1 for each in state.positions())
    said = [f"A bot made {his} moves before Ben sat down, in deal 1."]
    assert got(upload(server, state))["remarks"] == said
    assert list(bowers.review(state, deals=[1], samples=50).remarks) == said


def test_bad_files_are_refused_with_the_cause_and_long_games_are_cut(server):
    for text, cause in [
        *FAULTY_FILES.values(),
        ((UNTIDY / "notes-swallow-moves.toml").read_bytes(), 'without "moves"'),
        (b"\0\1\2\0\0", "not a text file"),
        ("x" * 1_000_001, "at most 1,000,000 bytes"),
    ]:
        response = upload(server, text)
        assert response.is_client_error
        assert cause in response.json()["message"]
    state = bowers.new("euchre", seed=1, target=0)
    for _ in range(5):
        state = finish_deal(state)
    review = got(upload(server, state))
    assert [deal["deal"] for deal in review["deals"]] == [3, 4, 5]
    assert review["remarks"] == ["Only the last 3 deals are reviewed."]


def workers(server):
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_the_link_to_a_files_review_outlasts_the_server_and_its_memory(tmp_path):
    """The database was written by the version that it is named for, and must never be written again."""
    limits = UNHURRIED._replace(reviews_at_once=0, cached_moves=1)
    with Server(tmp_path, limits=limits).holding(OLD / "coach/schema-2.sqlite3") as server:
        new = got(upload(server, blunder(target=5)))
        assert new["link"] == f"{server.url}/review/{new['id']}"
        steps = got(server.http.get("/api/reviews/9fab10053d54a3a2e3ec899df4921f5f/deals/1"))["steps"]
        assert steps[3]["shows"].startswith("Too weak in hearts even with the turn-up")
        assert got(server.http.get(f"/api/reviews/{new['id']}")) == new


def test_the_coach_keeps_within_its_limits(tmp_path):
    tight = UNHURRIED._replace(
        questions=Rate(4, 1e-9), cached_moves=1, stored_files_bytes=1, reviews_at_once=0
    )
    with Server(tmp_path, limits=tight) as server:
        first, second = (got(upload(server, blunder(target=target))) for target in (5, 7))
        assert refused(server.http.get(f"/api/reviews/{first['id']}")) == (404, "not_found")
        assert got(server.http.get(f"/api/reviews/{second['id']}"))["graded"] == 0
        assert [upload(server, "").status_code for _ in range(2)] == [400, 429]
        if sys.platform == "linux":
            (worker,) = workers(server)
            assert os.getpriority(os.PRIO_PROCESS, worker) == min(19, os.nice(0) + 1)
            server.process.kill()
            wait_until(lambda: not running(worker))
