"""The worker answers as the server does, and loses no game."""

import asyncio
import functools
import json
from pathlib import Path

import pytest

import bowers
from bowers.app.rooms import fairness
from bowers.app.rooms.client import TRY_LATER
from bowers.coach.puzzles import stock
from bowers.games import GAMES
from bowers.hosts.offline import grading
from bowers.hosts.offline.worker import ROUTES
from bowers.hosts.server.asgi import api
from tests.hosts.offline.tabs import ENTROPY, Tab
from tests.support import random_states

BACKUP = json.loads((Path(__file__).parent / "backup-1.json").read_text("utf-8"))
BY_THE_PAGE = {"GET /api/catalogue", "GET /api/rules/{name}", "GET /api/mine"}
ONLY_OFFLINE = {"POST /api/records", "POST /api/backup"}
NEEDING_A_SERVER = (
    "/api/admin",
    "/api/advice",
    "/api/challenges",
    "/api/circles",
    "/api/clubs",
    "/api/ecarte",
    "/api/evenings",
    "/api/health",
    "/api/invitations",
    "/api/me",
    "/api/my-play/keys",
    "/api/open-tables",
    "/api/tables/{code}/circle",
    "/api/tables/{code}/rating",
    "/api/study",
    "/api/tables/{code}/qr.svg",
)


def in_a_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def test_every_route_is_answered_offline_or_known_to_need_a_server():
    paths = api().openapi()["paths"]
    wanted = {
        f"{verb.upper()} {path}"
        for path in paths
        if not path.startswith(NEEDING_A_SERVER)
        for verb in paths[path]
    }
    assert {f"{route.method} {route.path}" for route in ROUTES} - ONLY_OFFLINE | BY_THE_PAGE == wanted


@in_a_loop
async def test_what_needs_a_server_says_so_and_only_bots_that_can_move_are_seated():
    assert "on a computer" in (await Tab().ask("POST", "advice"))["message"]
    assert (await Tab().ask("POST", "tables", {"game": "euchre", "bots": "expert"}))["error"] == "bad_options"


@in_a_loop
async def test_another_tab_finds_the_game_where_it_stood_after_an_undo():
    tab = await Tab().deal(game="ecarte", bots="book")
    while len(tab.position["view"]["legal"]) == 1:  # A forced move is not one to take back.
        await tab.move()
    await tab.move()
    assert (await tab.say("undo", version=tab.position["version"]))["type"] == "ok"
    await tab.move()
    other = Tab(tab.database)
    await other.join(tab.code)
    assert (other.position["version"], other.position["view"]) == (
        tab.position["version"],
        tab.position["view"],
    )


@in_a_loop
async def test_a_tab_that_has_fallen_behind_overwrites_nothing_and_catches_up():
    behind = await Tab().deal(game="euchre", bots="book")
    ahead = Tab(behind.database)
    await ahead.join(behind.code)
    await ahead.move()
    kept = dict(ahead.database.tables)

    assert (await behind.move())["type"] == "error"
    await asyncio.sleep(0.01)
    assert (behind.closed, behind.database.tables) == (TRY_LATER, kept)
    await behind.join(behind.code)
    assert behind.position["view"] == ahead.position["view"]


@in_a_loop
async def test_a_move_that_cannot_be_stored_is_not_made():
    tab = await Tab().deal(game="euchre", bots="book")
    before, tab.database.error = tab.position, "QuotaExceededError"
    assert "no room" in (await tab.move())["message"]
    assert tab.position is before
    tab.database.error = None
    assert (await tab.move())["type"] == "ok"


@in_a_loop
async def test_a_record_is_played_on_from_where_it_stops():
    state = bowers.new("euchre", seed=3, deals=2, names=["Ann", "Bo", "Cy", "Di"])
    while state.deal == 1:
        state = state.play(bowers.bot("book", 1).choose(state.view(state.turn)))
    tab = Tab()
    opened = await tab.ask("POST", "records", bowers.dumps(state).encode("utf-16"))
    assert opened["names"] == ["Ann", "Bo", "Cy", "Di"]
    await tab.deal(opened["code"], seat=state.turn)
    assert tab.position["view"]["hand"] == list(state.view(state.turn).hand)
    assert tab.position["view"]["scores"] == list(state.scores)
    assert "not a game" in (await tab.ask("POST", "records", b"eggs, milk"))["message"]


@in_a_loop
async def test_a_record_comes_with_its_whole_score_sheet_and_who_made_its_moves():
    *_, state = random_states(bowers.new("euchre", seed=3, deals=6, target=50), 1)
    record = bowers.dumps(state.replace(notes={"made_by": {"clock": [2]}, "secret": "theirs"}))
    tab = Tab()
    await tab.join((await tab.ask("POST", "records", record.encode()))["code"], brief=True)
    await tab.say("sit", name="Ada", entropy=ENTROPY)
    await tab.say("start")
    assert [result["deal"] for result in tab.position["view"]["sheet"]] == [1, 2, 3, 4, 5, 6]
    assert bowers.loads(await tab.play_out()).notes == {"made_by": {"clock": [2]}}


@in_a_loop
async def test_two_tabs_that_answer_puzzles_at_once_both_count():
    tabs = [first := Tab(), Tab(first.database)]
    answers = [
        tab.ask("POST", f"puzzles/euchre/{puzzle.id}", {"moves": []})
        for tab, puzzle in zip(tabs, stock("euchre"), strict=False)
    ]
    await asyncio.gather(*answers)
    assert (await first.ask("GET", "my-play"))["games"][0]["tried"] == 2


@pytest.mark.parametrize("message", [{"kind": "rematch"}, {"kind": "configure", "clock": 30}])
@in_a_loop
async def test_a_finished_game_keeps_its_date_and_stays_out_of_an_erased_my_play(message):
    tab = await Tab().deal(game="ecarte", bots="book", options={"deals": 1})
    await tab.play_out()
    ended = tab.database.listed[tab.code]["updated"]
    await tab.ask("DELETE", "my-play")
    assert (await tab.say(**message))["type"] == "ok"
    assert tab.database.listed[tab.code]["updated"] == ended
    assert (await tab.ask("GET", "my-play"))["waiting"] == 0


@in_a_loop
async def test_the_first_formats_games_are_restored_and_go_on():
    tab = Tab()
    assert await tab.restore(BACKUP) == {"added": len(BACKUP["tables"]), "advanced": 0, "copied": 0}
    for table in BACKUP["tables"]:
        await tab.join(table["code"])
        assert tab.position["version"] == table["version"]
        assert tab.position["view"]["scores"] == table["standing"]["scores"]
        assert bowers.loads(await tab.play_out()).over
    assert [each["game"] for each in (await tab.ask("GET", "my-play"))["games"] if each["played"]] == [
        "ecarte"
    ]
    kept = dict(tab.database.tables)
    assert not any((await tab.restore(BACKUP)).values())
    assert tab.database.tables == kept


@in_a_loop
async def test_games_that_have_been_counted_are_not_kept_in_memory():
    tab, over = Tab(), next(each for each in BACKUP["tables"] if each["standing"]["status"] == "over")
    await tab.restore({"journal": "", "tables": [over | {"code": letter * 6} for letter in "ABCDEFGH"]})
    assert sum(each["played"] for each in (await tab.ask("POST", "my-play"))["games"]) == 8
    assert tab.worker._app._store._read == {}


@in_a_loop
async def test_a_backup_mends_a_damaged_game():
    tab, code = Tab(), BACKUP["tables"][0]["code"]
    tab.database.tables[code] = (7, '{"code": "')
    assert (await tab.ask("GET", f"tables/{code}"))["error"] == "damaged"
    await tab.restore(BACKUP)
    assert (await tab.ask("GET", f"tables/{code}"))["code"] == code


@pytest.mark.parametrize("damage", [{"steps": 3}, {"format": 2}, {"code": "../x"}])
@in_a_loop
async def test_a_damaged_backup_changes_nothing(damage):
    tab = Tab()
    answer = await tab.restore(BACKUP | {"tables": [*BACKUP["tables"], BACKUP["tables"][0] | damage]})
    assert next(iter(damage)) in answer["message"]
    assert (tab.database.tables, tab.database.text) == ({}, "")


@pytest.mark.parametrize(
    ("game", "players", "preset"),
    [
        ("euchre", 6, "modern"),
        ("bid-euchre", 4, "double"),
        ("five-hundred", 5, "modern"),
        ("five-hundred", 6, "modern"),
    ],
)
@in_a_loop
async def test_a_larger_table_gives_a_hint_and_is_played_out_by_its_own_bots(game, players, preset):
    tab = await Tab().deal(game=game, players=players, preset=preset, options={"deals": 1})
    record = bowers.loads(await tab.play_out())
    assert (record.over, record.players) == (True, players)
    assert not any(seat["fallbacks"] for seat in (await tab.ask("GET", f"tables/{tab.code}"))["seats"])

    state = next(record.positions())
    await tab.deal((await tab.ask("POST", "records", bowers.dumps(state).encode()))["code"], seat=state.turn)
    hint = await tab.ask("POST", f"tables/{tab.code}/hint", {"version": tab.position["version"]})
    assert hint["advice"][0]["move"] in state.legal


@pytest.mark.parametrize("game", GAMES)
@in_a_loop
async def test_a_hint_is_the_move_that_instinct_would_make(game):
    state = bowers.new(game, seed=4)
    tab = Tab()
    await tab.deal((await tab.ask("POST", "records", bowers.dumps(state).encode()))["code"], seat=state.turn)
    hint = await tab.ask("POST", f"tables/{tab.code}/hint", {"version": tab.position["version"]})
    best = hint["advice"][0]
    assert best["move"] == str(bowers.bot("instinct", 0).choose(state.view(state.turn)))
    assert best["why"]
    assert not best["reason"].startswith("Wins the game 0%")


@in_a_loop
async def test_a_careless_players_own_mistakes_come_back_as_puzzles(monkeypatch):
    monkeypatch.setattr(fairness, "new_secret", lambda: "careless")
    tab = await Tab().deal(game="euchre", bots="book", options={"deals": 10, "target": 50})
    await tab.play_out()
    while (await tab.ask("POST", "my-play"))["waiting"]:
        pass
    (euchre,) = (each for each in (await tab.ask("GET", "my-play"))["games"] if each["played"])
    assert euchre["due"] > 0
    posed = await tab.ask("GET", "puzzles/euchre/next?own=true")
    assert (await tab.ask("POST", f"puzzles/euchre/{posed['name']}", {"moves": []}))["returns"]


def test_a_game_that_instinct_cannot_judge_is_not_graded_as_faultless():
    state = bowers.new("eureka", seed=1)
    seat = state.turn
    assert grading.grade_decisions(bowers.dumps(state.play(state.legal[0])), seat, 0).decisions == 0


@in_a_loop
async def test_a_bold_partner_plays_offline():
    tab = await Tab().deal(game="euchre", partner="bold", options={"deals": 1})
    assert bowers.loads(await tab.play_out()).notes["temperaments"] == [{"seat": 2, "bot": "bold-instinct"}]
    assert not any(seat["fallbacks"] for seat in (await tab.ask("GET", f"tables/{tab.code}"))["seats"])
