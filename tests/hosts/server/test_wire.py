"""Real traffic, checked against the OpenAPI document that the server gives out."""

import json
import re
from contextlib import suppress
from itertools import product

import pytest
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter

import bowers
from bowers.app.protocol.view import View
from bowers.games import GAMES
from tests.hosts.server.harness import UNHURRIED, Player, Server, bearer, new_token, wait_until
from tests.hosts.server.operating import Operator
from tests.hosts.server.phones import NAMES, Phone
from tests.hosts.server.test_open_tables import come, result
from tests.support import ROOT, random_states

VIEW = TypeAdapter(View)


class Wire:
    """Checks each request and answer on its way. A field that the document lacks is an error."""

    def __init__(self, server):
        self.server, self.token, self.visited = server, new_token(), set()
        self.document = server.http.get("/api/openapi.json").json()
        for schema in self.document["components"]["schemas"].values():
            if "properties" in schema:
                schema["additionalProperties"] = False

    def check(self, schema, value):
        Draft202012Validator({**schema, "components": self.document["components"]}).validate(value)

    def check_message(self, message):
        # By its own schema, so that a failure names the field.
        shape = {"position": "Position", "table": "TableUpdate"}.get(message["type"], "ServerMessage")
        self.check({"$ref": f"#/components/schemas/{shape}"}, message)

    def ask(self, method, path, body=None, status=200, **options):
        paths = self.document["paths"]
        fitting = (each for each in paths if re.fullmatch(re.sub("{.*?}", "[^/]+", each), f"/api/{path}"))
        (route,) = (each for each in fitting if method in paths[each])
        self.visited.add((method, route))
        operation = paths[route][method]
        if body and status < 400:
            self.check(operation["requestBody"]["content"]["application/json"]["schema"], body)
        options |= {"json": body, "headers": bearer(self.token)}
        response = self.server.http.request(method, f"/api/{path}", timeout=200, **options)
        assert response.status_code == status, response.text
        promised = operation["responses"][str(status) if status < 400 else "default"]
        if response.content:
            kind = response.headers["content-type"].partition(";")[0]
            if schema := promised["content"][kind].get("schema"):
                self.check(schema, response.json())
                return response.json()
        return response.text

    def sit(self, **settings):
        code = self.ask("post", "tables", {"bots": "random", "pace": 0, **settings}, 201)["code"]
        player = CheckedPlayer(self, code)
        player.do("hello", token=self.token, brief=True)
        player.sit("Ann")
        player.do("start")
        return player


class CheckedPlayer(Player):
    def __init__(self, wire, code):
        super().__init__(wire.server.socket(code), code, wire.token)
        self.wire, self.kinds = wire, []

    def send(self, kind, **fields):
        message = json.loads(json.dumps({"type": kind, "id": 1, **fields}))
        self.wire.check({"$ref": "#/components/schemas/ClientMessage"}, message)
        return super().send(kind, **fields)

    def receive(self):
        message = super().receive()
        view = message.get("view", {})
        # The validator is slow, so positions are checked one of a kind.
        kind = view and (message["cause"], view["phase"], bool(view["legal"]), bool(message["closing"]))
        if not kind or kind not in self.kinds:
            self.wire.check_message(message)
            self.kinds.append(kind)
        return message

    def play_out(self):
        while self.await_turn():
            self.move(*(self.position["shortcuts"] or {}).get("lay") or self.view["legal"][-1:])


@pytest.fixture(scope="module")
def ungraded(tmp_path_factory):
    """A server whose coach does not go on grading after the test has what it wants."""
    with Server(tmp_path_factory.mktemp("wire"), limits=UNHURRIED._replace(reviews_at_once=0)) as server:
        yield server


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_is_sent_as_the_document_says(ungraded, game):
    wire = Wire(ungraded)
    short = {"deals": 1} if game.table.has_tricks else {"sentence": "Tea for two and two for tea"}
    settings = {"game": game.name, "options": short, "bots": "book"}
    wire.ask("post", "check", settings)
    player = wire.sit(**settings)
    player.play_out()
    review = wire.ask("post", f"tables/{player.code}/review")
    assert wire.ask("get", f"reviews/{review['id']}/deals/1")["steps"]


def visit_the_club(wire):
    wire.ask("get", "pad")
    entry = {"maker": 1, "contract": "Alone", "tricks": 5}
    wire.ask("post", "pad", {"game": "euchre", "entries": [entry]})
    wire.ask("post", "names", content="Ann\nAnn")
    wire.ask("post", "chart", {"players": 9})
    made = wire.ask("post", "evenings", {"game": "euchre", "names": NAMES, "duplicate": 1}, 201)
    phone = Phone(wire.server, made["code"], wire.token)
    phone.do("pick", player=1)
    phone.do("share")
    assert phone.order("call", round=1) == "ok"
    phone.do("enter", round=1)
    phone.do("stop", round=1)
    phone.until(lambda: None not in phone.news["standings"]["scores"][0])
    assert set(phone.news) == {"evening", "sheets", "standings", "phones", "you", "ok"}
    for message in phone.heard:
        wire.check({"$ref": f"#/components/schemas/{'Accepted' if 'id' in message else 'ClubNews'}"}, message)
    for part in ("", "/qr.svg", "/log", "/rounds/1/deals", "/standings.csv"):
        wire.ask("get", f"evenings/{made['code']}{part}")
    wire.ask("get", "evenings")
    wire.ask("get", f"clubs/{made['club']}")
    season = {"season": made["season"], "game": "euchre", "duplicate": True}
    wire.ask("get", f"clubs/{made['club']}/season.csv", params=season)
    one, other = (each["id"] for each in wire.ask("get", f"clubs/{made['club']}/members")["members"][:2])
    change = {"type": "tell_apart", "member": one, "other": other}
    wire.ask("post", f"clubs/{made['club']}/members", {"change": change}, 204)
    wire.ask("delete", f"evenings/{made['code']}", status=204)

    wish = {"game": "euchre", "name": "Ann", "deals": 1}
    challenge = "challenges/" + wire.ask("post", "challenges", wish, 201)["code"]
    player = CheckedPlayer(wire, wire.ask("post", f"{challenge}/tables", {"name": "Ann", "pace": 0})["table"])
    player.do("hello", token=wire.token)
    player.play_out()
    assert wire.ask("get", challenge)["comparison"]
    wire.ask("get", "challenges")


def visit_practice(wire):
    wire.ask("get", "lessons/eureka")
    wire.ask("post", "lessons/eureka/1", {"moves": ["start 4-6"]})
    wire.ask("post", "my-play/file", content=(ROOT / "tests/app/practice/my-play-1.json").read_bytes())
    puzzle = "puzzles/euchre/" + wire.ask("get", "puzzles/euchre/next")["name"]
    assert wire.ask("post", puzzle, {"moves": []})["returns"]
    assert wire.ask("post", "my-play")["games"][0]["habits"]
    wire.ask("post", "my-play/keys/" + wire.ask("post", "my-play/keys", status=201)["link"].split("=")[1])
    for method, path in (("get", "my-play"), ("get", "my-play/file"), ("delete", "my-play")):
        wire.ask(method, path)


def visit_a_circle(wire, table):
    circle = "circles/" + wire.ask("post", f"tables/{table}/circle", {"title": "Sunday"}, 201)["code"]
    marches = [{"maker": 1, "contract": "Alone", "tricks": 5}] * 3
    wire.ask(
        "post",
        f"{circle}/games",
        {"game": "euchre", "names": NAMES[:4], "entries": marches, "once": "12345678"},
        204,
    )
    wire.ask("put", f"{circle}/games/{table}", {"struck": True}, 204)
    wire.ask("put", f"{circle}/title", {"title": "Monday"}, 204)
    wire.ask("post", f"{circle}/table")
    assert wire.ask("get", circle)["tallies"][0]["all_time"]["partnerships"]
    assert wire.ask("get", "circles")["circles"]
    wire.ask("delete", f"{circle}/me", status=204)


def visit_an_open_table(wire):
    player = CheckedPlayer(wire, wire.ask("post", "open-tables", {"game": "ecarte"})["code"])
    player.do("hello", token=wire.token)
    player.sit("Ann")
    come(wire.server, player.code, new_token()).sit("Ben")
    player.until(lambda: player.position)
    assert wire.ask("get", "open-tables")["tables"]
    player.do("leave")
    result(wire.server, player)
    wire.ask("get", f"tables/{player.code}/rating")


def visit_the_operator(wire):
    key = Operator(wire.server).order("link")["link"].partition("#key=")[2]
    wire.ask("post", "admin/devices", {"key": key}, 204)
    wire.ask("get", "admin")
    assert wire.ask("get", "admin/entries", params={"what": "table"})["entries"][0]["people"]
    key = wire.ask("post", "admin/orders", {"action": "invite"})["link"].partition("=")[2]
    wire.ask("post", "me/invitation", {"key": key}, 204)
    wire.ask("post", "invitations", status=409)  # The browser's tests have an invite-only server.


def visit_oneself(wire):
    sure, rules = (
        {"sure": True},
        {"name": "Gran", "game": "euchre", "preset": "modern", "players": 4, "options": {}},
    )
    wire.ask("put", "me/name", {"name": "Ann"}, 204)
    wire.ask("put", "me/rules", {"revision": 0, "rules": [rules]})
    wire.ask("post", "me/blocks", {"id": "0" * 20, "name": "Pest", "kind": "block"})
    wire.ask("post", "me/visits", {"new": False})
    wire.ask("post", "me/links", sure, 201)
    wire.ask("post", "me/join", {"recovery": wire.ask("post", "me/recovery", sure, 201)["code"]})
    # These two need HTTPS. The browser's tests have a real authenticator.
    wire.ask("post", "me/passkeys/options", {"to": "use"}, 409)
    wire.ask("post", "me/passkeys", {"credential": {}}, 409)
    wire.ask("delete", "me/passkeys/none", status=204)
    assert wire.ask("get", "me/file")["account"]["ratings"]
    wire.ask("delete", "me/blocks/" + "0" * 20)
    wire.ask("delete", "me/devices/" + wire.ask("get", "me")["devices"][0]["id"], status=204)
    wire.ask("post", "me/erase", sure, 204)


@pytest.fixture
def public(tmp_path):
    with Server(tmp_path, "--open-tables") as server:
        yield server
        assert "Traceback" not in server.log


def test_every_route_and_kind_of_message_is_as_the_document_says(public):
    wire = Wire(public)
    player = wire.sit(game="euchre", players=2, options={"deals": 1}, bots="book")
    table = f"tables/{player.code}"
    player.await_turn()
    wire.ask("post", f"{table}/hint", {"version": player.version})
    player.do("chat", text="Good luck")
    player.ask("move", version=0, moves=["pass"])
    wire.server.join(player.code, key=player.do("transfer")["key"], token=(moved := new_token()))
    player.catch_up()
    kinds = {"table", "position", "chat", "hint", "notice", "ok", "error"}
    assert {message["type"] for message in player.heard} == kinds
    wire.token = moved
    player = CheckedPlayer(wire, player.code)
    player.do("hello", token=moved)
    player.play_out()
    player.do("rematch")

    for path in ("health", "catalogue", "rules/ecarte", "mine", table):
        wire.ask("get", path)
    for path in ("qr.svg", "verify"):
        wire.ask("get", f"{table}/{path}")
    for method in ("delete", "put"):
        wire.ask(method, f"mine/{player.code}", status=204)
    assert wire.ask("post", "check", {"game": "euchre", "options": {"pack": 5}}, 400)["option"] == "pack"
    wire.ask("post", "advice", {"game": "euchre", "hand": "JH JD AH KS 9C", "turn_up": "9H"})
    wire.ask(
        "post", "advice/next", {"game": "euchre", "hand": "JH JD AH KS 9C", "turn_up": "9H", "moves": "pass"}
    )
    assert wire.ask("get", f"{table}/calls", params={"deal": 1})["calls"]
    wire.ask("get", f"{table}/calls", params={"deal": 9}, status=404)
    wire.ask("get", "ecarte/advice", params={"hand": "KH QH 7H KS 8D", "turn_up": "9H", "score": "2-3"})
    wire.ask(
        "post", "study", {"game": "euchre", "hand": "JH ?H A? ? ?", "turn_up": "9H", "holds": ["third=?H"]}
    )
    wire.ask("post", f"{table}/review")
    review = "reviews/" + wire.ask("post", "reviews", content=wire.ask("get", f"{table}/record"))["id"]
    wait_until(lambda: wire.ask("get", review)["done"])
    wire.ask("get", f"{review}/deals/1")
    assert wire.ask("get", f"{review}/deals/1/decisions")["decisions"]
    wire.ask("post", f"{review}/deals/1/tables", {"number": 0}, 201)
    wire.ask("get", f"{review}/egn", status=409)
    visit_the_club(wire)
    visit_practice(wire)
    visit_a_circle(wire, player.code)
    visit_an_open_table(wire)
    visit_the_operator(wire)
    visit_oneself(wire)
    assert wire.visited == {
        (method, path) for path, item in wire.document["paths"].items() for method in item
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_views_keep_their_types_at_every_size_and_under_every_house_rule(game):
    switches = [{name: True} for name, option in game.options.items() if option.type == "bool"]
    for players, preset, options in product(game.players, game.presets, [{}, *switches]):
        with suppress(bowers.BadOptions):
            start = bowers.new(game.name, players, preset, 1, names=list("ABCDEFGH")[:players], **options)
            for state in random_states(start, 1, 60):
                VIEW.validate_json(json.dumps(state.view(state.turn).to_json()), strict=True)


def test_no_page_loads_scripts_from_another_host(server):
    assert [server.http.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
