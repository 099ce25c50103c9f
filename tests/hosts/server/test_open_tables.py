"""Tables for strangers."""

from itertools import count

import pytest

from tests.hosts.server.harness import ENTROPY, UNHURRIED, Player, Server, bearer, new_token, wait_until
from tests.hosts.server.test_company import play_out

ADDRESSES = (f"10.0.{n // 250}.{n % 250}" for n in count())


@pytest.fixture
def public(tmp_path):
    limits = UNHURRIED._replace(gathering_seconds=2, leaving_seconds=2)
    with Server(tmp_path, "--open-tables", limits=limits) as server:
        yield server
        assert "Traceback" not in server.log


def come(server, code, token, address=None) -> Player:
    where = {"X-Forwarded-For": address or next(ADDRESSES)}
    player = Player(server.socket(code, additional_headers=where), code, token)
    player.do("hello", token=token)
    return player


def find(server, game, token, address) -> str:
    headers = bearer(token) | {"X-Forwarded-For": address}
    return server.http.post("/api/open-tables", json={"game": game}, headers=headers).json()["code"]


def gather(server, game, addresses, tokens=None) -> list[Player]:
    """People who ask at about the same time, once they have been dealt their cards."""
    addresses = [each or next(ADDRESSES) for each in addresses]
    tokens = tokens or [new_token() for _ in addresses]
    codes = [find(server, game, *each) for each in zip(tokens, addresses, strict=True)]
    people = [come(server, *each) for each in zip(codes, tokens, addresses, strict=True)]
    for each in people:
        each.sit("Guest")
    for each in people:
        each.until(lambda each=each: each.position)
    return people


def result(server, player) -> dict:
    path = f"/api/tables/{player.code}/rating"
    return wait_until(
        lambda: (answer := server.http.get(path, headers=bearer(player.token))).is_success and answer.json()
    )


def test_the_operator_must_allow_them(server):
    assert server.refusal(new_token(), "POST", "open-tables", {"game": "euchre"}) == "forbidden"
    assert server.call(None, "GET", "catalogue")["open_tables"] is False


def test_bots_fill_a_table_and_people_take_their_places_as_they_come(public):
    (ann,) = gather(public, "euchre", [None])
    assert (ann.table["rated"], ann.table["hints"], ann.table["clock"], ann.you["host"]) == (
        False,
        False,
        30,
        False,
    )
    assert find(public, "euchre", ann.token, "10.9.9.9") == ann.code
    (ben,) = gather(public, "euchre", [None])
    assert (ben.code, len(ben.view["hand"]) > 0, ben.table["rated"]) == (ann.code, True, True)
    (listed,) = public.call(None, "GET", "open-tables")["tables"]
    assert (listed["names"], listed["free"]) == (["Guest", "Guest 2"], 2)
    for kind, fields in {"undo": {"version": 1}, "configure": {"clock": 0}, "stand_in": {"seat": 1}}.items():
        assert ann.ask(kind, **fields)["error"] == "forbidden"


def test_a_crowd_that_asks_at_once_is_spread_over_full_tables(public):
    people = gather(public, "euchre", [None] * 12)
    assert sorted(sum(each.code == code for each in people) for code in {each.code for each in people}) == [
        4,
        4,
        4,
    ]


def test_nothing_is_shown_until_the_game_ends_and_then_it_is_rated_once(public):
    people = gather(public, "ecarte", [None, None])
    code = people[0].code
    while not people[0].view["sheet"]:
        mover = next(each for each in people if each.view["legal"])
        mover.move(mover.view["legal"][0])
        for each in people:
            each.catch_up()
    for method, route in (("GET", "record"), ("POST", "review")):
        assert public.refusal(people[0].token, method, f"tables/{code}/{route}") == "conflict"
    play_out(people)
    for each in people:
        assert result(public, each)["result"] == (
            "won" if each.you["seat"] in each.view["winners"] else "lost"
        )
    public.restart()
    come(public, code, people[0].token)
    assert public.call(people[0].token, "GET", f"tables/{code}/verify")["fair"]
    assert public.call(people[0].token, "GET", "me")["ratings"] == [
        {"game": "ecarte", "games": 1, "rating": None, "needed": 9}
    ]


def test_a_rating_is_shown_once_it_is_settled(public):
    tokens = [new_token(), new_token()]
    for _ in range(10):
        winner, leaver = gather(public, "ecarte", [None, None], tokens)
        assert winner.table["seats"][0]["rating"] is None
        leaver.do("leave")
        won, lost = result(public, winner), result(public, leaver)
        winner.do("leave")
    assert (won["games"], won["result"], lost["result"]) == (10, "won", "lost")
    assert won["rating"] > lost["rating"]
    assert won["change"] > 0
    winner, _ = gather(public, "ecarte", [None, None], tokens)
    assert [seat["rating"] for seat in winner.table["seats"]] == [won["rating"], lost["rating"]]


def test_one_who_goes_away_has_lost_and_his_partner_is_not_punished(public):
    leaver, rival, partner, _ = gather(public, "euchre", [None] * 4)
    leaver.socket.close()
    assert result(public, leaver)["result"] == "lost"
    assert (
        come(public, leaver.code, leaver.token).ask("sit", name="Back", entropy=ENTROPY)["error"]
        == "conflict"
    )
    partner.do("leave")
    assert (result(public, partner)["result"], result(public, partner)["games"]) == ("excused", 0)
    assert result(public, rival)["result"] == "won"


def test_each_player_knows_whether_the_game_can_still_be_his_loss(public):
    def at_stake(*people):
        for each in people:
            each.catch_up()
        return [[said for said in each.heard if said["type"] == "table"][-1]["at_stake"] for each in people]

    leaver, rival, partner, other = gather(public, "euchre", [None] * 4)
    assert at_stake(leaver, rival, partner) == [True] * 3
    leaver.do("leave")
    late = come(public, rival.code, new_token())
    late.sit("Late")
    assert at_stake(leaver, partner, late, rival) == [False, False, False, True]
    partner.do("leave")
    assert at_stake(rival, other) == [False, False]


def test_a_restart_does_not_let_a_leaver_off(public):
    stayer, leaver = gather(public, "ecarte", [None, None])
    public.restart()
    come(public, stayer.code, stayer.token)
    assert (result(public, leaver)["result"], result(public, stayer)["result"]) == ("lost", "won")


def test_two_at_one_address_may_play_a_stranger_but_not_for_a_rating(public):
    one, _, stranger = gather(public, "euchre", ["10.1.1.1", "10.1.1.1", None])
    assert (stranger.code, stranger.table["rated"]) == (one.code, False)
    one.do("leave")
    assert not one.table["rated"]


def test_nobody_joins_a_rated_game_from_a_players_address(public):
    ann, _ = gather(public, "euchre", ["10.1.1.1", None])
    accomplice = come(public, ann.code, new_token(), "10.1.1.1")
    assert accomplice.ask("sit", name="Cy", entropy=ENTROPY)["error"] == "conflict"
    assert find(public, "euchre", accomplice.token, "10.1.1.1") != ann.code


@pytest.mark.parametrize("blocker", [0, 1])
def test_two_of_whom_one_has_blocked_the_other_are_not_seated_together(public, blocker):
    tokens = [new_token(), new_token()]
    id = public.call(tokens[1 - blocker], "GET", "me")["id"]
    public.call(tokens[blocker], "POST", "me/blocks", {"id": id, "name": "Pest", "kind": "block"})
    one, other = gather(public, "euchre", [None, None], tokens)
    assert one.code != other.code
    assert come(public, one.code, other.token).ask("sit", name="Cy", entropy=ENTROPY)["error"] == "conflict"


def test_talk_is_set_phrases_unless_all_agree(public):
    ann, ben = gather(public, "euchre", [None, None])
    ann.do("chat", text="Good luck")
    ann.do("talk", freely=True)
    assert ann.ask("chat", text="Lead a heart")["error"] == "forbidden"
    ben.do("talk", freely=True)
    ann.do("chat", text="Where are you from?")
    assert come(public, ann.code, new_token()).ask("chat", text="Boo")["error"] == "forbidden"
    gather(public, "euchre", [None])
    assert ann.ask("chat", text="And you?")["error"] == "forbidden"
