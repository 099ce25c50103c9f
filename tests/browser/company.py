"""A tour of the pages about people, with something on each of them."""

from tests.browser.scenes import KNOWN_DEALS
from tests.hosts.server.harness import Server, new_token
from tests.hosts.server.test_circles import ONE_DEAL
from tests.hosts.server.test_company import play_out

NAMES = [f"{name} Featherstone" for name in ("Alder", "Birch", "Cedar", "Hazel")]


def among_people(visit, folder, size):
    """Gives a visitor at each page in turn, and what is on it once it is ready."""
    with Server(folder, "--open-tables", prelude=KNOWN_DEALS) as server:
        people = server.seat_people(4, start=False, **ONE_DEAL)
        for person, name in zip(people, NAMES, strict=True):
            person.sit(name)
        circle, token = server.found_circle(people[0]), people[0].token
        people[0].do("start")
        for person in people:
            person.catch_up()
        play_out(people)
        mute = {"id": people[0].table["seats"][1]["id"], "name": NAMES[1], "kind": "mute"}
        server.call(token, "POST", "me/blocks", mute)
        server.call(token, "POST", "me/recovery", {"sure": True})

        visitor = visit(f"/c/{circle}/games", server.url, token=token, size=size)
        yield visitor, ".past-game"
        yield visitor.open(f"/c/{circle}"), ".running-tally bdi"
        lobby = server.call(None, "POST", f"circles/{circle}/table")["code"]
        server.join(lobby, people[1].token).sit(NAMES[1])
        visitor.page.wait_for_selector(".lobby-seat.taken:not(.mine)")
        visitor.menu("People here")
        yield visitor, "dialog .items li"
        yield visitor.open(), ".doors a.primary"
        yield visitor.open("/me"), ".items li"
        visitor.button("Add a device").click()
        yield visitor, "dialog .qr"

        stranger = new_token()
        server.join(server.call(stranger, "POST", "open-tables", {"game": "euchre"})["code"], stranger).sit(
            NAMES[2]
        )
        yield visitor.open("/open"), ".items li"

        (owner,) = server.seat_people(1, start=False, game="ecarte")
        owner.sit(NAMES[0])
        owner.sit(NAMES[1], beside=True)
        owner.do("start")
        sharing = visit(f"/t/{owner.code}", server.url, token=owner.token, size=size)
        yield sharing, ".curtain button"
        for each in (visitor, sharing):
            each.page.goto("about:blank")
