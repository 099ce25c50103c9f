"""No route or socket tells an outsider anything of a duplicate table. A new one is tried unasked."""

import json
import re

import pytest
from fastapi import routing
from websockets.exceptions import ConnectionClosed

from bowers.hosts.server.asgi import api
from tests.hosts.server.harness import Player, Server, bearer, in_turn, new_token
from tests.hosts.server.phones import phones_of, under_way
from tests.hosts.server.test_duplicate import take_up

NO_TABLE = "222222"
TALK = "I had both bowers"


def routes(app) -> list[tuple[str, str]]:
    """Each method and path, with SOCKET for a WebSocket's method."""
    # Older FastAPIs copy an included router's routes into the app's own list.
    listed = getattr(routing, "iter_route_contexts", iter)(app.routes)
    return [
        (method, route.path)
        for route in listed
        for method in sorted(getattr(route, "methods", None) or ["SOCKET"])
        if method != "HEAD"
    ]


def answer(server, method, path, code, token) -> tuple[object, str]:
    """What comes of giving the table's code wherever a route takes a word, and 1 wherever a number."""
    numbers = ("deal", "round", "number")
    path = re.sub(r"\{(\w+)\}", lambda name: "1" if name[1] in numbers else code, path)
    if method == "SOCKET":
        caller = Player(server.socket_at(path), code, token)
        caller.send("hello", token=token)
        while not caller.heard or caller.heard[-1]["type"] not in ("ok", "error"):
            caller.receive()
        if caller.heard[-1]["type"] == "error":
            with pytest.raises(ConnectionClosed):
                caller.receive()
        return caller.heard[-1].get("error"), json.dumps(caller.heard)
    query = {"deal": 1, "code": code, "table": code, "room": code}
    response = server.http.request(method, path, params=query, headers=bearer(token) if token else {})
    # A key is new each time, and health changes by itself.
    changeable = response.is_success and path in ("/api/my-play/keys", "/api/health")
    return response.status_code, "" if changeable else response.text


def leaks(server, listed, code, token) -> list[str]:
    """The routes that neither refuse the table for its secrets nor answer as if there were no such table."""
    found = []
    for method, path in listed:
        status, text = answer(server, method, path, code, token)
        shut = status in (403, "forbidden") and "still to play" in text
        if shut or (status == 401 and not token):
            continue
        # A table's own route must refuse: one that only wanted a better body would have proved nothing.
        if path.startswith("/api/tables/{") or (
            (status, text.replace(code, NO_TABLE)) != answer(server, method, path, NO_TABLE, token)
        ):
            found.append(f"{method} {path}")
    return found


def finished_challenge(server) -> tuple[str, Player]:
    wish, token = {"game": "euchre", "name": "Ann", "deals": 1}, new_token()
    challenge = server.http.post("/api/challenges", json=wish, headers=bearer(token)).json()["code"]
    player = take_up(server, challenge, token)
    player.do("chat", text=TALK)
    player.play_out()
    return challenge, player


def test_every_route_and_socket_keeps_a_challenge_from_those_who_have_yet_to_play_it(server):
    challenge, ann = finished_challenge(server)
    halfway = take_up(server, challenge, new_token())
    listed = routes(api())
    assert {("GET", "/api/tables/{code}/calls"), ("SOCKET", "/api/tables/{code}/socket")} < set(listed)
    for token in (None, new_token(), halfway.token):
        assert leaks(server, listed, ann.code, token) == []
    halfway.play_out()
    calls = server.http.get(f"/api/tables/{ann.code}/calls?deal=1", headers=bearer(halfway.token))
    assert calls.json()["calls"]


def test_and_a_round_of_duplicate_from_the_other_table_and_the_organiser(server):
    organiser = under_way(server, duplicate=2)
    first, second = (
        [phone.enter(1) for phone in phones_of(organiser, organiser.at(1, table)["four"])] for table in (1, 2)
    )
    while (person := in_turn(first)).view["deal"] < 2:
        person.move(person.view["legal"][0])
    for token in (None, organiser.token, second[0].token):
        assert leaks(server, routes(api()), person.code, token) == []


CARELESS = """
from fastapi import WebSocket
from bowers.app.routes import routes
from bowers.hosts.server.asgi import router

@routes.add("GET", "/api/tables/{code}/scores")
@routes.add("GET", "/api/scores/{table}")
async def scores(request) -> list[int]:
    async with request.app.rooms.visit(*request.path.values(), "") as room:
        return room.state.scores

@router.websocket("/api/tables/{code}/wall")
async def wall(socket: WebSocket, code: str):
    await socket.accept()
    await socket.receive()
    await socket.send_json({"type": "ok"})

import json, pathlib, bowers.hosts.server.asgi, tests.hosts.server.test_one_check as walker
pathlib.Path(%r).write_text(json.dumps(walker.routes(bowers.hosts.server.asgi.api())))
"""


def test_a_new_route_that_skips_the_check_is_found(tmp_path):
    with Server(tmp_path, prelude=CARELESS % str(tmp_path / "routes")) as server:
        listed = json.loads((tmp_path / "routes").read_text())
        assert set(leaks(server, listed, finished_challenge(server)[1].code, new_token())) == {
            "GET /api/tables/{code}/scores",
            "GET /api/scores/{table}",
            "SOCKET /api/tables/{code}/wall",
        }


def test_one_who_knows_the_deals_may_watch_but_not_prompt(server):
    challenge, ann = finished_challenge(server)
    ben = take_up(server, challenge, new_token())
    watching = server.join(ben.code, ann.token)
    assert watching.ask("chat", text=TALK)["error"] == "forbidden"
    ben.play_out()
    watching.do("chat", text=TALK)


def test_a_rematch_is_public_so_it_leaves_the_talk_behind(server):
    ann = finished_challenge(server)[1]
    assert TALK in str(server.join(ann.code, ann.token).heard)
    assert TALK not in str(server.join(ann.do("rematch")["code"]).heard)
