"""A small client for an evening's socket."""

import secrets

from tests.hosts.server.harness import Player, Server, bearer, new_token

NAMES = ["Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]


class Phone(Player):
    """Keeps the latest of each kind of news, and the sheets that it has been sent."""

    def __init__(self, server: Server, code: str, token: str | None = None, **hello) -> None:
        super().__init__(server.socket(code, place="evenings"), code, token or new_token())
        self.server = server
        self.news: dict[str, dict] = {}
        self.sheets: dict[tuple[int, int], dict] = {}
        self.do("hello", token=self.token, **hello)

    def receive(self) -> dict:
        message = super().receive()
        self.news[message["type"]] = message
        if message["type"] == "sheets":
            self.sheets |= {(each["round"], each["table"]): each for each in message["sheets"]}
        return message

    @property
    def evening(self) -> dict:
        return self.news["evening"]["evening"]

    @property
    def points(self) -> dict[int, float]:
        return {each["player"]: each["points"] for each in self.news["standings"]["standings"]}

    def at(self, round: int, table: int) -> dict:
        self.catch_up()
        return {
            "round": round,
            "table": table,
            "four": self.evening["called"][round - 1]["tables"][table - 1],
        }

    def order(self, kind: str, once: str | None = None, **fields) -> str:
        """Gives "ok", or the code of the refusal."""
        answer = self.ask("order", once=once or secrets.token_hex(8), command={"type": kind, **fields})
        return answer.get("error", "ok")

    def enter(self, round: int) -> Player:
        return self.server.join(self.do("enter", round=round)["code"], self.token)


def begin(server: Server, names=NAMES, token: str | None = None, **terms) -> Phone:
    """The organiser's phone, at a new evening."""
    token = token or new_token()
    wish = {"game": "euchre", "names": names, **terms}
    response = server.http.post("/api/evenings", json=wish, headers=bearer(token))
    assert response.status_code == 201, response.text
    return Phone(server, response.json()["code"], token)


def under_way(server: Server, *arguments, **terms) -> Phone:
    """As `begin`, with the first round called."""
    organiser = begin(server, *arguments, **terms)
    assert organiser.order("call", round=1) == "ok"
    return organiser


def phones_of(organiser: Phone, players) -> list[Phone]:
    phones = [Phone(organiser.server, organiser.code) for _ in players]
    for phone, player in zip(phones, players, strict=True):
        phone.do("pick", player=player)
    return phones
