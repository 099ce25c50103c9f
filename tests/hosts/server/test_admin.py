"""What the operator can do, by the routes and by the command."""

import time

import pytest
from websockets.exceptions import ConnectionClosed

from bowers.hosts.cli.main import main
from bowers.hosts.server.asgi import api
from tests.hosts.server.harness import Server, bearer, in_turn, new_token, wait_until
from tests.hosts.server.operating import Operator, bowers_admin, id_of, second_device
from tests.hosts.server.phones import begin, phones_of, under_way
from tests.hosts.server.test_duplicate import take_up
from tests.hosts.server.test_one_check import answer, routes

DAY = 24 * 3600


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("operated"), "--open-tables") as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def operator(server):
    return Operator(server)


def status_of(server, path: str, token: str | None = None) -> int:
    return server.http.get(f"/api/{path}", headers=bearer(token or new_token())).status_code


def is_hung_up_on(player) -> bool:
    with pytest.raises(ConnectionClosed):
        player.until(lambda: False)
    return True


def hello(server, place: str, code: str, token: str | None = None) -> object:
    return answer(server, "SOCKET", f"/api/{place}/{{code}}/socket", code, token or new_token())[0]


def finished(server):
    (player,) = server.seat_people(1, game="ecarte", options={"deals": 1})
    player.play_out()
    return player


def test_only_the_device_that_used_the_link_is_an_operator(server, operator):
    key = operator.order("link")["link"].partition("#key=")[2]
    phone, listed = new_token(), [each for each in routes(api()) if each[1].startswith("/api/admin")]
    laptop = second_device(server, phone)
    assert server.refusal(phone, "POST", "admin/devices", {"key": key[::-1]}) == "not_found"
    server.call(phone, "POST", "admin/devices", {"key": key})
    assert status_of(server, "admin", phone) == 200
    assert server.refusal(laptop, "POST", "admin/devices", {"key": key}) == "not_found"
    listed.remove(("POST", "/api/admin/devices"))
    assert {answer(server, *each, "", token)[0] for each in listed for token in (None, laptop)} == {401, 403}
    server.call(laptop, "DELETE", f"me/devices/{id_of(server, phone)}")
    assert status_of(server, "admin", phone) == 403

    unused = operator.order("link")["link"].partition("#key=")[2]
    operator.order("sign_out")
    assert status_of(server, "admin", operator.token) == 403
    assert server.refusal(laptop, "POST", "admin/devices", {"key": unused}) == "not_found"
    lapsed = Operator(server)
    with server.database() as database:
        database.execute(f"UPDATE operators SET lapses = {time.time() - 1}")
    assert status_of(server, "admin", lapsed.token) == 403


def test_things_are_found_by_name_code_or_person(server, operator):
    player = server.join(server.create(token := new_token()), token)
    player.sit("Éloïse 100%")
    player.do("start")
    server.join(player.code).do("chat", text="Boo", name="Heckler")
    circle, evening = server.found_circle(player), begin(server, title="Grange Hall")
    for _ in range(55):
        server.create()
    for words in ("ÉLOÏ", "heckler", "100%25", player.code.lower(), id_of(server, token)):
        (table,) = operator.find("table", words)
        assert (table["id"], table["about"]) == (player.code, f"in play, of circle {circle}")
    assert [each["id"] for each in operator.find("circle", "éloïse")] == [circle]
    assert [each["id"] for each in operator.find("club", "grange")] == [evening.evening["club"]]
    assert [each["id"] for each in operator.find("person", "éloïse")] == [id_of(server, token)]
    latest = server.call(operator.token, "GET", "admin/entries?what=table")
    assert (len(latest["entries"]), latest["more"]) == (50, True)
    assert player.code not in str(latest)
    assert operator.find("table", "_") == []

    (heckler,) = operator.find("person", "Heckler")
    operator.order("delete", id=heckler["id"], sure=True)
    assert "Heckler" not in server.dump()


def test_a_closed_table_keeps_everyone_out_and_reopens_at_the_same_move(server, operator):
    ann, _ = server.seat_people(2, game="ecarte")
    operator.order("close", "table", ann.code.lower())
    assert is_hung_up_on(ann)
    assert hello(server, "tables", ann.code.lower(), ann.token) == "forbidden"
    for method, path in routes(api()):
        if path.startswith("/api/tables/{"):
            assert "has closed this table" in answer(server, method, path, ann.code, ann.token)[1]
    assert operator.find("table", ann.code)[0]["actions"] == ["reopen", "delete"]
    operator.order("reopen", "table", ann.code)
    assert server.join(ann.code, ann.token).view == ann.view


def test_a_table_is_deleted_only_when_the_operator_is_sure(server, operator):
    ann, _ = server.seat_people(2, game="ecarte")
    assert not operator.order("delete", "table", ann.code)["done"]
    ann.do("chat", text="Still here")
    operator.order("delete", "table", ann.code, sure=True)
    assert is_hung_up_on(ann)
    assert ann.heard[-1]["message"] == "This table has been deleted."
    assert (status_of(server, f"tables/{ann.code}"), hello(server, "tables", ann.code)) == (404, "not_found")
    assert ann.code not in server.dump()
    assert operator.refusal("delete", "table", ann.code) == "not_found"


@pytest.mark.parametrize("action", ["close", "delete"])
def test_strangers_are_not_sent_to_a_table_that_is_closed_or_deleted(server, operator, action):
    code = server.call(token := new_token(), "POST", "open-tables", {"game": "euchre"})["code"]
    operator.order(action, "table", code, sure=True)
    for each in (token, new_token()):
        assert server.call(each, "POST", "open-tables", {"game": "euchre"})["code"] != code


def test_a_club_is_closed_and_deleted_with_its_evenings_and_tables(server, operator):
    organiser, other = under_way(server, screens=True), begin(server)
    (phone,) = phones_of(organiser, organiser.at(1, 1)["four"][:1])
    club, first = organiser.evening["club"], phone.enter(1)
    operator.order("delete", "table", first.code, sure=True)
    player = phone.enter(1)  # The evening deals it anew.
    operator.order("close", "club", club)
    assert is_hung_up_on(organiser)
    assert is_hung_up_on(player)
    assert hello(server, "evenings", organiser.code) == hello(server, "tables", player.code) == "forbidden"
    assert status_of(server, f"clubs/{club}") == 403
    wish = {"game": "euchre", "names": list("ABCD"), "club": club}
    assert server.refusal(organiser.token, "POST", "evenings", wish) == "forbidden"
    assert operator.refusal("reopen", "table", player.code) == "conflict"
    operator.order("reopen", "club", club)
    assert hello(server, "evenings", organiser.code) is hello(server, "tables", player.code) is None

    operator.order("close", "club", club)
    assert "with its 1 evening and 1 table" in operator.order("delete", "club", club, sure=True)["message"]
    assert [code for code in (club, organiser.code, player.code) if code in server.dump()] == []
    assert status_of(server, f"evenings/{organiser.code}") == status_of(server, f"clubs/{club}") == 404
    assert other.order("call", round=1) == "ok"


def test_a_circle_keeps_its_table_until_it_is_deleted_itself(server, operator):
    player = finished(server)
    circle = server.found_circle(player)
    lobby = server.call(player.token, "POST", f"circles/{circle}/table")["code"]
    server.call(player.token, "GET", f"circles/{circle}")
    assert operator.refusal("delete", "table", lobby) == "conflict"
    operator.order("delete", "table", player.code, sure=True)
    assert len(server.call(player.token, "GET", f"circles/{circle}")["games"]) == 1
    operator.order("close", "circle", circle)
    assert status_of(server, f"circles/{circle}") == status_of(server, f"tables/{lobby}") == 403
    operator.order("delete", "circle", circle, sure=True)
    assert circle not in server.dump()
    assert lobby not in server.dump()


def test_a_ban_holds_on_every_device_and_outlasts_joining_and_erasure(server, operator):
    (pest,) = server.seat_people(1, start=False)
    laptop, id = second_device(server, pest.token), id_of(server, pest.token)
    code = server.call(laptop, "POST", "me/recovery", {"sure": True})["code"]
    clean = server.call(new_token(), "POST", "me/recovery", {"sure": True})["code"]
    operator.order("ban", id=id)
    assert is_hung_up_on(pest)
    assert hello(server, "tables", pest.code, laptop) == "banned"
    assert server.refusal(laptop, "POST", "me/join", {"recovery": clean}) == "banned"
    assert server.refusal(laptop, "POST", "me/erase", {"sure": True}) == "banned"
    server.call(third := new_token(), "POST", "me/join", {"recovery": code})
    operator.order("delete", id=id, sure=True)
    assert operator.find("table", pest.code)[0]["people"] == []
    assert {server.refusal(each, "GET", "mine") for each in (pest.token, laptop, third)} == {"banned"}
    assert id in [each["id"] for each in operator.find("person", "banned")]
    operator.order("unban", id=id)
    assert server.call(laptop, "GET", "mine")["games"] == []


def test_old_games_go_only_when_asked_and_those_that_others_point_at_stay(server, capsys):
    old, recent, of_circle = finished(server), finished(server), finished(server)
    circle, (unfinished,) = server.found_circle(of_circle), server.seat_people(1, game="ecarte")
    wish = {"game": "euchre", "name": "Ann", "deals": 1}
    challenge = server.call(new_token(), "POST", "challenges", wish)["code"]
    (attempt := take_up(server, challenge, new_token())).play_out()
    organiser = under_way(server, duplicate=1)
    players = [phone.enter(1) for phone in phones_of(organiser, organiser.at(1, 1)["four"])]
    while mover := in_turn(players):
        mover.move(mover.view["legal"][0])
    assert "Traceback" not in server.log
    server.kill()

    def age(days: int, condition: str) -> set[str]:
        with server.database() as database:
            database.execute(f"UPDATE tables SET updated = updated - {days * DAY} WHERE {condition}")
            database.execute("DELETE FROM presence")
            return {code for (code,) in database.execute("SELECT code FROM tables")}

    aged = tuple(each.code for each in (old, of_circle, unfinished, attempt, players[0]))
    everything = age(31, f"code IN {aged}")
    assert set(aged) < everything
    assert bowers_admin(server, "retain", "30") == 2
    assert "deletes 1 finished game now" in capsys.readouterr().err
    assert age(0, "TRUE") == everything
    assert bowers_admin(server, "retain", "30", "--yes") == 0
    assert age(31, f"code = '{recent.code}'") == everything - {old.code}
    server.start()
    wait_until(lambda: age(0, "TRUE") == everything - {old.code, recent.code})
    assert server.call(of_circle.token, "POST", f"circles/{circle}/table")["status"] == "waiting"
    assert server.call(attempt.token, "GET", f"challenges/{challenge}")["comparison"]
    assert bowers_admin(server, "retain", "forever") == bowers_admin(server, "status") == 0
    assert capsys.readouterr().out.endswith("Finished games are stored for ever.\n")


def test_the_command_reaches_those_at_a_running_server(server, capsys, monkeypatch):
    ann, ben = server.seat_people(2, game="ecarte")
    monkeypatch.setenv("BOWERS_YES", "1")
    assert bowers_admin(server, "delete", "table", ann.code) == 2
    assert "Add --yes" in capsys.readouterr().err
    assert ann.code in server.dump()
    assert bowers_admin(server, "find", "tables", ann.code) == 0
    assert f"{id_of(server, ben.token)}  Player 1\n" in capsys.readouterr().out
    assert bowers_admin(server, "ban", id_of(server, ben.token)) == 0
    assert is_hung_up_on(ben)
    assert bowers_admin(server, "close", "table", ann.code) == 0
    assert is_hung_up_on(ann)
    assert bowers_admin(server, "delete", "table", ann.code, "--yes") == 0
    wait_until(lambda: status_of(server, f"tables/{ann.code}") == 404)
    assert bowers_admin(server, "delete", "person", id_of(server, ann.token), "--yes") == 2
    assert "There is no person" in capsys.readouterr().err


def test_status_counts_what_is_stored_and_the_disk(server, operator):
    before = server.call(operator.token, "GET", "admin")
    server.create()
    after = server.call(operator.token, "GET", "admin")
    assert after["counts"]["table"] == before["counts"]["table"] + 1
    on_disk = sum(file.stat().st_size for file in server.data.glob("*.sqlite3*") if "shm" not in file.name)
    assert after["database_bytes"] == on_disk if on_disk else after["database_bytes"] > 10**6


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["status"], "Name the server's folder with --data"),
        (["retain", "0"], "from 1 to 36,500, or forever"),
        (["retain", "soon"], "from 1 to 36,500, or forever"),
        (["uninvite"], "id, or --everyone"),
        (["ban", "\x1b" * 101], "is no code or name"),
        (["close", "evening", "K7QM2X"], "not one of"),
    ],
)
def test_a_bad_command_says_why_and_makes_nothing(tmp_path, capsys, arguments, reason):
    assert main(["admin", *arguments, "--data", str(tmp_path / "none")]) == 2
    said = capsys.readouterr().err
    assert reason in said
    assert "\x1b" not in said
    assert not (tmp_path / "none").exists()
