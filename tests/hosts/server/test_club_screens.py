"""An evening's games on phones go on, whoever comes and goes, and show each hand to one device."""

from tests.hosts.server.harness import Player, in_turn
from tests.hosts.server.phones import NAMES, Phone, phones_of, under_way


def play_deals(people, deals):
    while (person := in_turn(people)) and person.view["deal"] <= deals:
        person.move(next((move for move in person.view["legal"] if move != "pass"), "pass"))


def at_table(organiser):
    place = organiser.at(1, 1)
    return place, [phone.enter(1) for phone in phones_of(organiser, place["four"])]


def test_a_substitute_carries_on_the_leavers_game(server):
    organiser = under_way(server, NAMES[:5], screens=True, options={"target": 0, "deals": 2})
    place, people = at_table(organiser)
    play_deals(people, 1)
    (sitter,), leaver, before = organiser.evening["called"][0]["out"], place["four"][0], people[0].view
    assert organiser.order("recall", round=1) == "conflict"
    assert organiser.order("exchange", round=1, one=leaver, other=place["four"][1]) == "conflict"
    assert organiser.order("attend", player=leaver, here=False) == "ok"
    assert organiser.order("exchange", round=1, one=leaver, other=sitter) == "ok"
    people[0].catch_up()
    assert people[0].you["seat"] is None

    people[0] = phones_of(organiser, [sitter])[0].enter(1)
    after = people[0].view
    assert (after["deal"], after["hand"], after["scores"]) == (2, before["hand"], before["scores"])
    assert after["names"][0] == NAMES[sitter - 1]
    play_deals(people, 2)
    organiser.until(lambda: organiser.news["standings"]["scores"] == [[people[0].view["scores"][:2]]])
    assert (organiser.points[sitter], leaver in organiser.points) == (people[0].view["scores"][0], False)


def test_a_game_taken_off_the_screen_goes_on_on_the_pad(server):
    organiser = under_way(server, NAMES[:4], screens=True)
    place, people = at_table(organiser)
    play_deals(people, 2)
    assert organiser.order("screen", **place, on=False) == "ok"
    lines = organiser.sheets[1, 1]["lines"]
    assert [sum(line["points"][side] for line in lines) for side in (0, 1)] == people[0].view["scores"][:2]
    assert len(lines) == 2


def test_a_phone_whose_name_is_freed_loses_its_seat(server):
    organiser = under_way(server, duplicate=2)
    wrong, right = organiser.at(1, 1)["four"][0], organiser.at(1, 2)["four"][1]
    (phone,) = phones_of(organiser, [wrong])
    first = phone.enter(1)
    organiser.do("release", player=wrong)
    phone.do("pick", player=right)
    assert phone.enter(1).you["seat"] == 1
    again = Player(server.socket(first.code), first.code, phone.token)
    assert again.ask("hello", token=phone.token)["error"] == "forbidden"
    assert phones_of(organiser, [wrong])[0].enter(1).view["hand"] == first.view["hand"]


def test_a_game_that_ends_after_the_evening_changes_no_final_standing(server):
    organiser = under_way(server, NAMES[:4], screens=True, options={"deals": 1})
    _, people = at_table(organiser)
    organiser.order("finish")
    play_deals(people, 1)
    organiser.until(lambda: organiser.sheets[1, 1]["late"])
    assert set(Phone(server, organiser.code).points.values()) == {0}
    organiser.order("finish", over=False)
    assert organiser.news["standings"]["scores"] == [[people[0].view["scores"][:2]]]


def test_the_table_says_who_won(server):
    """Six spades and the four tricks against it both score 40, and the bidders count first."""
    for _ in range(200):
        organiser = under_way(server, NAMES[:4], game="five-hundred", screens=True, options={"target": 10})
        place, people = at_table(organiser)
        while person := in_turn(people):
            legal = person.view["legal"]
            person.move(next(move for move in ("bid 6S", "pass", legal[0]) if move in legal))
        organiser.until(lambda organiser=organiser: organiser.news["standings"]["scores"] != [[None]])
        server.hang_up()
        scores, winners = people[0].view["scores"], people[0].view["winners"]
        wins = {each["player"]: each["wins"] for each in organiser.news["standings"]["standings"]}
        assert [wins[player] for player in place["four"]] == [seat in winners for seat in range(4)]
        if scores[0] == scores[1]:
            return
    raise AssertionError("No game ended level.")
