"""The operator's side of a test server."""

import time

from bowers.app.rooms.settings import hash_secret
from bowers.hosts.cli.main import main
from tests.hosts.server.harness import Server, new_token


def appoint(server: Server, token: str) -> None:
    """As `bowers admin` does for itself."""
    with server.database() as database:
        database.execute(f"INSERT INTO operators VALUES ('{hash_secret(token)}', {time.time() + 3600})")


def bowers_admin(server: Server, *arguments: str) -> int:
    """In this process, which saves a second."""
    place = ["--database", server._postgres] if server._postgres else []
    return main(["admin", *arguments, "--data", str(server.data), *place])


class Operator:
    def __init__(self, server: Server) -> None:
        self.server, self.token = server, new_token()
        appoint(server, self.token)

    def order(self, action: str, what: str = "person", id: str = "", **fields) -> dict:
        order = {"action": action, "what": what, "id": id, **fields}
        return self.server.call(self.token, "POST", "admin/orders", order)

    def refusal(self, action: str, what: str, id: str) -> str:
        order = {"action": action, "what": what, "id": id, "sure": True}
        return self.server.refusal(self.token, "POST", "admin/orders", order)

    def find(self, what: str, words: str = "") -> list[dict]:
        return self.server.call(self.token, "GET", f"admin/entries?what={what}&words={words}")["entries"]


def id_of(server: Server, token: str) -> str:
    return server.call(token, "POST", "me/visits", {"new": False})["id"]


def second_device(server: Server, token: str, other: str | None = None) -> str:
    key = server.call(token, "POST", "me/links", {"sure": True})["link"].partition("#link=")[2]
    server.call(other := other or new_token(), "POST", "me/join", {"link": key})
    return other
