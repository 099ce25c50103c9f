"""A circle's one link, and its tally."""

from concurrent.futures import ThreadPoolExecutor

from tests.hosts.server.harness import Server, new_token, wait_until
from tests.hosts.server.test_company import drop, play_out

ONE_DEAL = {"options": {"deals": 1, "stick_the_dealer": True}}


def next_game(server, circle, people):
    code = server.call(None, "POST", f"circles/{circle}/table")["code"]
    people = [server.join(code, each.token) for each in people]
    for number, each in enumerate(people):
        each.sit(f"Player {number}")
    return people


def play(people):
    people[0].do("start")
    for each in people:
        each.catch_up()
    play_out(people)
    return {people[0].view["names"][seat] for seat in people[0].view["winners"]}


def wins(server, circle, span="all_time"):
    (tally,) = server.call(None, "GET", f"circles/{circle}")["tallies"]
    return {each["name"]: (each["wins"], each["games"]) for each in tally[span]["members"]}


def test_the_link_opens_each_game_in_turn_and_the_tally_follows_the_people_round_the_table(tmp_path):
    with Server(tmp_path) as server:
        people = server.seat_people(4, start=False, **ONE_DEAL)
        circle, winners = server.found_circle(people[0]), []
        for _ in range(3):
            people = next_game(server, circle, people)
            people[0].do("arrange", order=[0, 2, 3, 1])
            winners += play(people)
            server.restart()
        with ThreadPoolExecutor() as pool:
            opened = set(
                pool.map(lambda _: server.call(None, "POST", f"circles/{circle}/table")["code"], range(4))
            )
        assert len(opened) == 1
        assert wins(server, circle) == {f"Player {n}": (winners.count(f"Player {n}"), 3) for n in range(4)}
        (tally,) = server.call(None, "GET", f"circles/{circle}")["tallies"]
        assert [each["games"] for each in tally["latest"]["partnerships"]] == [1] * 6
        ratings = [each["rating"] for each in tally["all_time"]["members"]]
        assert ratings[0] > ratings[-1]

        # A table that is never dealt goes after a week, but not a circle's.
        with server.database() as database:
            database.execute("UPDATE tables SET updated = 0")
        server.restart()
        assert {next_game(server, circle, people)[0].code} == opened


def test_friends_old_link_becomes_a_circle_with_the_rematches_that_they_have_played(server):
    first = server.seat_people(4, start=False, **ONE_DEAL)
    play(first)
    code = first[0].do("rematch")["code"]
    second = [server.join(code, each.token) for each in first]
    for number, each in enumerate(second):
        each.sit(f"Player {number}")
    play(second)
    assert server.refusal(new_token(), "POST", f"tables/{code}/circle", {"title": "Mine"}) == "forbidden"
    circle = server.found_circle(first[1])
    assert server.found_circle(second[2]) == circle
    assert [game["table"] for game in server.call(None, "GET", f"circles/{circle}")["games"]] == [
        code,
        first[0].code,
    ]


def test_a_game_from_the_pad_counts_once_by_name_and_can_be_struck(server):
    people = server.seat_people(4, start=False, **ONE_DEAL)
    circle, token = server.found_circle(people[0]), people[0].token
    winners = play(people)
    contract = server.call(None, "POST", "pad", {"game": "euchre"})["contracts"][0]["name"]
    names, path = ["PLAYER 0", "Gran", "player 1", "Player 2"], f"circles/{circle}/games"
    marches = [{"maker": 1, "contract": contract, "tricks": 5}] * 5
    game = {"game": "euchre", "names": names, "entries": marches, "once": "first game"}
    assert server.refusal(new_token(), "POST", path, game) == "forbidden"
    assert server.refusal(token, "POST", path, game | {"entries": marches[1:]}) == "conflict"
    assert server.refusal(token, "POST", path, game | {"names": ["Ann", "ann", "B", "C"]}) == "bad_request"
    before = wins(server, circle)
    for _ in range(2):
        server.call(token, "POST", path, game)
    after = wins(server, circle, "latest")
    assert (after["Gran"], after["Player 2"]) == ((1, 1), (1 + ("Player 2" in winners), 2))
    server.call(token, "PUT", f"{path}/pad-first game", {"struck": True})
    assert wins(server, circle) == before


def circles_of(server, token):
    return [each["code"] for each in server.call(token, "GET", "circles")["circles"]]


def test_a_circle_is_on_the_front_page_of_all_who_gather_for_it_and_follows_a_seat_given_back(server):
    code = server.create(token := new_token(), **ONE_DEAL)
    ann = server.join(code, token)
    circle = server.found_circle(ann)
    people = [ann, *(server.join(code) for _ in range(3))]
    for number, each in enumerate(people):
        each.sit(f"Player {number}")
        wait_until(lambda each=each: circles_of(server, each.token) == [circle])
    server.call(people[1].token, "DELETE", f"circles/{circle}/me")
    server.call(None, "GET", f"circles/{circle}")
    assert circles_of(server, people[1].token) == []
    play(people)

    (ann,) = next_game(server, circle, [ann])
    new, stranger = server.join(ann.code), server.join(ann.code)
    ann.do("leave", seat=3)
    stranger.sit("Player 3")
    new.sit("Player 2", seat=2)
    ann.do("admit", seat=2)
    wait_until(lambda: circles_of(server, new.token) == [circle])
    assert [circles_of(server, each.token) for each in (people[2], stranger, people[3])] == [[], [], [circle]]


def test_a_founder_is_waited_for_while_she_sends_the_link_but_not_on_later_evenings(server):
    people = server.seat_people(4, start=False, **ONE_DEAL)
    circle = server.found_circle(people[0])
    drop(people[0], people[1])
    assert people[1].ask("start")["error"] == people[1].ask("leave", seat=0)["error"] == "forbidden"
    people[0] = server.join(people[0].code, people[0].token)
    play(people)
    ann, ben = next_game(server, circle, people[:2])
    drop(ann, ben)
    assert ben.you["host"]


def test_one_whom_the_host_removes_is_no_longer_a_member(server):
    ann, pest = server.seat_people(2, start=False, game="ecarte", options={"deals": 1})
    circle = server.found_circle(ann)
    play([ann, pest])
    ann, pest = next_game(server, circle, [ann, pest])
    ann.catch_up()
    ann.do("remove", who=ann.table["seats"][1]["id"])
    (game,) = server.call(None, "GET", f"circles/{circle}")["games"]
    assert (
        server.refusal(pest.token, "PUT", f"circles/{circle}/games/{game['id']}", {"struck": True})
        == "forbidden"
    )
    assert (circles_of(server, pest.token), wins(server, circle)["Player 1"][1]) == ([], 1)
