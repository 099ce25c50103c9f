"""Every field of every route and message, given extreme values, under a cap on the server's memory."""

import json
import sys

import pytest

from tests.hosts.server.harness import UNHURRIED, Server, bearer
from tests.hosts.server.operating import appoint

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as only Linux does")

CAPPED = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
"""
NUMBERS = [-1, 0, 10**9, 10**30]
TEXTS = ["", "\0", "9" * 1500, "a" + "\u0301\u0316" * 250]
EXTREMES = [*NUMBERS, 1e308, *TEXTS, ["pass"] * 1500, [[0]] * 1500, {"deals": 10**30}, None]
# What a field is given while another is tried, so that the request gets past its first check.
USUAL = {
    "game": "euchre",
    "hand": "JH JD AH KH QH",
    "turn_up": "9H",
    "name": "Ann",
    "names": ["Ann", "Ben", "Cy", "Di"],
    "players": 4,
    "entropy": "0" * 16,
    "text": "Hello",
    "moves": ["pass"],
    "title": "Sunday",
    "once": "a first game",
    "new": True,
    "struck": True,
    "kind": "mute",
    "to": "create",
    "credential": {},
    "rules": [],
    "order": [0, 1, 2, 3],
    "action": "close",
    "what": "person",
    "key": "K7QM2X",
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    limits = UNHURRIED._replace(
        reviews_at_once=0,
        unknown_codes=UNHURRIED.messages,
        chat=UNHURRIED.messages,
        uploads=UNHURRIED.messages,
    )
    with Server(tmp_path_factory.mktemp("capped"), "--open-tables", limits=limits, prelude=CAPPED) as server:
        yield server


def bodies(document, schema):
    """The usual body of this shape, and then the same with each field at each extreme."""
    shape = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    usual = {field: USUAL.get(field, 1) for field in shape.get("required", ())}
    fields = [field for field in shape["properties"] if field != "type"]
    return [usual, *({**usual, field: extreme} for field in fields for extreme in EXTREMES)]


def requests(document, path, operation, known):
    """As the path, the query and the body."""
    parameters = {each["name"]: each for each in operation.get("parameters", ())}
    usual = {name: (USUAL | known).get(name, 1) for name, each in parameters.items() if each["required"]}
    extremes = [each for each in (*NUMBERS, *TEXTS) if each != "\0"]
    given = [usual, *({**usual, name: extreme} for name in parameters for extreme in extremes)]
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    plain, *others = bodies(document, schema) if schema else [None]
    for values, body in [*((each, plain) for each in given), *((usual, each) for each in others)]:
        query = {name: value for name, value in values.items() if parameters[name]["in"] == "query"}
        yield path.format_map(values), query, body


@pytest.fixture
def owner(capped):
    """Someone's headers, and under each first word of a route, the names of what he has made there."""
    (player,) = capped.seat_people(1, options={"deals": 1}, hints=False)
    player.play_out()
    headers = bearer(player.token)
    appoint(capped, player.token)

    def made(path, **wish):
        return capped.http.post(path, json=wish, headers=headers).raise_for_status().json()

    evening = made("/api/evenings", game="euchre", names=USUAL["names"])
    return headers, {
        "tables": {"code": player.code},
        "mine": {"code": player.code},
        "reviews": {"name": made(f"/api/tables/{player.code}/review")["id"]},
        "challenges": {"code": made("/api/challenges", game="euchre", name="Ann")["code"]},
        "evenings": {"code": evening["code"]},
        "clubs": {"code": evening["club"]},
        "circles": {"code": capped.found_circle(player), "id": player.code},
        "puzzles": {"name": "next"},
    }


def test_no_request_is_a_fault(capped, owner):
    document, (headers, known) = capped.http.get("/api/openapi.json").json(), owner
    faults, tried = [], 0
    routes = [(method, path) for path, operations in document["paths"].items() for method in operations]
    for method, path in sorted(routes, key=lambda route: route[0] == "delete"):
        # These two would set the expert to think. /api/advice/next reads the same question as the first.
        if path in ("/api/advice", "/api/ecarte/advice"):
            continue
        operation, names = document["paths"][path][method], known.get(path.split("/")[2], {})
        for url, query, body in requests(document, path, operation, names):
            tried += 1
            response = capped.http.request(method, url, params=query, json=body, headers=headers)
            if response.status_code >= 500:
                faults.append(f"{method} {url:.60} {query!s:.60} {body!s:.200}: {response.text}")
    assert (faults, tried > 1000) == ([], True)
    assert capped.health()["ok"]


def test_every_body_has_a_limit_that_comes_before_its_reading(capped, owner):
    document, (headers, known) = capped.http.get("/api/openapi.json").json(), owner
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            if "requestBody" in operation:
                url, _, _ = next(requests(document, path, operation, known.get(path.split("/")[2], {})))
                response = capped.http.request(method, url, content=iter([bytes(6_000_000)]), headers=headers)
                assert response.status_code == 413, path


@pytest.mark.parametrize("started", [False, True])
def test_no_message_is_a_fault(capped, started):
    document = capped.http.get("/api/openapi.json").json()
    for kind, reference in document["components"]["schemas"]["ClientMessage"]["discriminator"][
        "mapping"
    ].items():
        (player,) = capped.seat_people(1, start=started, pace=5)
        for body in bodies(document, {"$ref": reference}):
            player.socket.send(json.dumps({**body, "type": kind}))
            while (answer := player.receive())["type"] not in ("ok", "error"):
                pass
            assert answer.get("error") != "fault", (kind, str(body)[:200])
        capped.hang_up()
