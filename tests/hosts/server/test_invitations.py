"""An invite-only server. A route that is added later is tried unasked."""

import asyncio
import re
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from bowers.app.protocol.limits import Rate
from bowers.hosts.cli.main import main
from bowers.hosts.server import qr
from bowers.hosts.server.asgi import api
from bowers.hosts.server.storage.access import SqlAccess
from bowers.hosts.server.storage.database import Database, backend_for
from tests.hosts.server.harness import UNHURRIED, Server, bearer, new_token
from tests.hosts.server.operating import Operator, bowers_admin, id_of, second_device
from tests.hosts.server.phones import begin
from tests.hosts.server.test_one_check import answer, routes

PUBLIC = {"GET /api/health", "GET /api/catalogue", "GET /api/openapi.json", "POST /api/me/visits"}
WAYS_IN = {"POST /api/me/invitation", "POST /api/me/join", "POST /api/me/passkeys/options"}
OPERATORS = {"GET /api/admin", "GET /api/admin/entries", "POST /api/admin/orders", "POST /api/admin/devices"}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """It was open to all at first, when `earlier` played and `passer_by` only looked. `lost` was removed."""
    limits = UNHURRIED._replace(unknown_codes=Rate(30, 0.001))
    with Server(tmp_path_factory.mktemp("private"), limits=limits) as server:
        (server.earlier,), server.passer_by = server.seat_people(1, start=False), new_token()
        id_of(server, server.passer_by)
        server.lost = second_device(server, server.earlier.token)
        (lost,) = (each for each in server.call(server.lost, "GET", "me")["devices"] if each["this"])
        server.call(server.lost, "DELETE", f"me/devices/{lost['id']}")
        server._flags += ("--invite-only",)
        server.restart()
        server.operator = Operator(server)
        yield server
        assert "Traceback" not in server.log
        assert "invite=" not in server.log


def key_in(link: str) -> str:
    return re.search(r"\?invite=(\w{12})(#|$)", link)[1]


def invited_by(server, key: str) -> str:
    server.call(token := new_token(), "POST", "me/invitation", {"key": key})
    return token


def member(server) -> str:
    return invited_by(server, key_in(server.operator.order("invite")["link"]))


def invitation_of(server, token: str) -> str:
    return server.call(token, "POST", "invitations")["key"]


def standing(server, token: str) -> str:
    return server.http.get("/api/me", headers=bearer(token)).json().get("error", "member")


def lets_in(server, key: str) -> bool:
    return server.http.post("/api/me/invitation", json={"key": key}, headers=bearer(new_token())).is_success


def not_refused_as(server, error: str, token: str | None) -> set[str]:
    server.http.cookies.clear()
    answers = {each: answer(server, *each, server.earlier.code, token) for each in routes(api())}
    assert {method for method, _ in answers} >= {"SOCKET", "GET", "DELETE"}
    return {
        " ".join(each) for each, (_, text) in answers.items() if not re.search(f'"error": ?"{error}"', text)
    }


def test_every_route_and_socket_refuses_an_outsider_and_one_who_is_banned(private):
    for token in (None, new_token()):
        assert not_refused_as(private, "uninvited", token) == PUBLIC | WAYS_IN | OPERATORS
    private.operator.order("ban", id=id_of(private, pest := member(private)))
    assert not_refused_as(private, "banned", pest) == PUBLIC | OPERATORS


def test_those_who_had_played_stay_but_only_the_first_time(private):
    assert (standing(private, private.earlier.token), standing(private, private.passer_by)) == (
        "member",
        "uninvited",
    )
    assert standing(private, private.lost) == "uninvited"
    private.create(dismissed := member(private))
    private.operator.order("uninvite", id=id_of(private, dismissed))
    with closing(Database(backend_for(private.data, private._postgres))) as database:
        asyncio.run(SqlAccess(database).admit_earlier_people())  # as each start does
    assert standing(private, dismissed) == "uninvited"


def test_the_first_member_comes_by_the_link_that_is_printed_or_by_the_command(tmp_path, capsys):
    watched = "import sys; sys.stdout.isatty = lambda: True\n"
    with Server(tmp_path, "--invite-only", prelude=watched) as server:
        assert standing(server, invited_by(server, key_in(server.log.strip()))) == "member"
        server.operator = Operator(server)
        server.operator.order("withdraw")
        assert bowers_admin(server, "invite", "--url", server.url) == 0
        link = capsys.readouterr().out.split()[-1]
        assert link.startswith(server.url)
        assert lets_in(server, key_in(link))


def test_each_link_that_a_member_is_shown_lets_a_friend_in_but_its_code_does_not(private):
    gran = member(private)
    player = private.join(private.create(gran), gran)
    player.sit("Gran")
    table = next(each["link"] for each in player.heard if each["type"] == "table")
    circle, evening = private.found_circle(player), begin(private, token=gran)
    links = [
        table,
        player.do("transfer")["link"],
        private.call(gran, "GET", f"circles/{circle}")["link"],
        evening.news["you"]["link"],
        evening.do("share")["link"],
        private.call(gran, "POST", "challenges", {"game": "euchre", "name": "Gran"})["link"],
        private.call(gran, "POST", "my-play/keys")["link"],
    ]
    (key,) = set(map(key_in, links))
    assert not lets_in(private, player.code)
    friend = invited_by(private, f" {key[:4]}-{key[4:].lower()}")
    private.join(player.code, friend).sit("Ben")
    assert "invited by Gran" in private.operator.find("person", id_of(private, friend))[0]["about"]
    assert invitation_of(private, friend) != key


def test_more_phones_come_from_one_address_than_it_may_make_guesses(private):
    key = key_in(begin(private, token=member(private)).news["you"]["link"])
    assert all(lets_in(private, key) for _ in range(35))
    guess = {"headers": bearer(new_token()) | {"X-Forwarded-For": "192.0.2.1"}, "json": {"key": "WRONG"}}
    assert [private.http.post("/api/me/invitation", **guess).status_code for _ in range(31)][-2:] == [
        404,
        429,
    ]


def test_the_cookie_fetches_a_members_pictures_and_downloads_and_nothing_else(private):
    gran = member(private)
    code, key = private.create(gran), invitation_of(private, gran)
    id_of(private, gran)
    picture = private.http.get(f"/api/tables/{code}/qr.svg").content
    assert picture == qr.image(f"{private.url}/t/{code}?invite={key}")
    assert private.http.get(f"/api/tables/{code}").json()["error"] == "uninvited"
    assert private.http.get("/api/my-play/file").json()["error"] == "no_token"
    id_of(private, new_token())
    assert private.http.get(f"/api/tables/{code}/qr.svg").json()["error"] == "uninvited"


def test_a_second_device_or_a_recovery_code_needs_no_invitation_and_a_removed_device_does(private):
    gran = member(private)
    tablet, code = second_device(private, gran), private.call(gran, "POST", "me/recovery", {"sure": True})
    private.call(phone := new_token(), "POST", "me/join", {"recovery": code["code"]})
    assert standing(private, tablet) == standing(private, phone) == "member"
    private.call(phone, "DELETE", f"me/devices/{id_of(private, gran)}")
    assert (standing(private, gran), standing(private, phone)) == ("uninvited", "member")


def test_membership_and_invitations_follow_a_joining_and_end_with_erasure(private):
    former = member(private)
    code = private.call(former, "POST", "me/recovery", {"sure": True})["code"]
    private.operator.order("uninvite", id=id_of(private, former))
    key = invitation_of(private, again := member(private))
    private.call(again, "POST", "me/join", {"recovery": code})
    assert (standing(private, former), invitation_of(private, former)) == ("member", key)
    private.call(again, "POST", "me/erase", {"sure": True})
    assert {standing(private, former), standing(private, again)} == {"uninvited"}
    assert not lets_in(private, key)


def test_an_invitation_lapses_and_a_ban_ends_those_that_he_made_or_came_by(private):
    old = invitation_of(private, gran := member(private))
    with private.database() as database:
        database.execute(f"UPDATE invitations SET lapses = {time.time() - 1} WHERE code = '{old}'")
    came_by = invitation_of(private, gran)
    made = invitation_of(private, pest := invited_by(private, came_by))
    private.operator.order("ban", id=id_of(private, pest))
    assert [lets_in(private, key) for key in (old, came_by, made, invitation_of(private, gran))] == [
        *[False] * 3,
        True,
    ]


@pytest.mark.parametrize("action", ["ban", "uninvite", "withdraw"])
def test_a_table_that_is_open_does_not_go_on_showing_an_invitation_that_has_ended(private, action):
    gran, other = member(private), member(private)
    host = private.join(private.create(gran), gran)
    bystander = private.join(host.code, other)
    pest = invited_by(private, invitation_of(private, gran))
    private.operator.order(action, id=id_of(private, pest))
    with pytest.raises(ConnectionClosed):
        host.until(lambda: False)
    heard = private.join(host.code, gran).heard
    assert lets_in(private, key_in(next(each["link"] for each in heard if each["type"] == "table")))
    if action != "withdraw":
        bystander.sit("Ben")


def test_a_bot_comes_by_the_invitation_in_its_link(private, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    gran = member(private)
    player = private.join(private.create(gran, options={"deals": 1}), gran)
    player.sit("Gran")
    player.do("start")
    player.play_out()
    for query, reason in (("", "by invitation"), (f"?invite={invitation_of(private, gran)}", "game is over")):
        assert main(["join", f"{private.url}/t/{player.code}{query}", "random"]) == 2
        assert reason in capsys.readouterr().err


def test_uninviting_everyone_spares_the_operator_and_hangs_up_on_the_rest(private):
    key = private.operator.order("link")["link"].partition("#key=")[2]
    private.call(owner := new_token(), "POST", "admin/devices", {"key": key})
    gran = member(private)
    player = private.join(private.create(gran), gran)
    assert not private.operator.order("uninvite_all")["done"]
    assert standing(private, gran) == "member"
    private.operator.order("uninvite_all", sure=True)
    with pytest.raises(ConnectionClosed):
        player.until(lambda: False)
    assert (standing(private, gran), standing(private, owner)) == ("uninvited", "member")
