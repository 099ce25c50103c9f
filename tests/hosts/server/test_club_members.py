"""A club from one evening to the next: its members, its season, and evenings begun by mistake."""

import json

from tests.hosts.server.harness import Server, bearer, new_token
from tests.hosts.server.phones import NAMES, Phone, begin, under_way
from tests.hosts.server.test_club import as_then
from tests.hosts.server.test_storage import OLD


class Club:
    def __init__(self, server, code=None, token=None):
        self.server, self.code, self.token = server, code, token or new_token()

    def evening(self, first, points=(10, 10), **terms):
        """One round, with this person and the same three others."""
        organiser = under_way(self.server, [first, *NAMES[1:4]], self.token, club=self.code, **terms)
        self.code = organiser.evening["club"]
        assert organiser.order("correct", **organiser.at(1, 1), score={"points": points}) == "ok"
        return organiser

    def get(self, part=""):
        return self.server.http.get(f"/api/clubs/{self.code}{part}", headers=bearer(self.token)).json()

    def change(self, token=None, **change):
        path, headers = f"/api/clubs/{self.code}/members", bearer(token or self.token)
        return self.server.http.post(path, json={"change": change}, headers=headers).status_code

    @property
    def strangers(self):
        members = self.get()["seasons"][0]["members"]
        return sorted((each["name"], each["evenings"]) for each in members if each["name"] not in NAMES[1:])


def test_a_near_name_is_asked_about_merged_and_parted(server):
    club = Club(server)
    club.evening("José Núñez")
    second = club.evening("Jose Nunez")
    ((later, earlier),) = club.get("/members")["doubts"]
    assert club.change(new_token(), type="merge", member=later, into=earlier) == 403
    assert server.http.get(f"/api/clubs/{club.code}/members", headers=bearer(new_token())).status_code == 403
    assert club.change(type="merge", member=later, into=earlier) == 204
    third = club.evening("josé núñez")
    assert (club.strangers, club.get("/members")["doubts"]) == ([("josé núñez", 3)], [])

    jose, ben = (each["id"] for each in club.get("/members")["members"][:2])
    assert club.change(type="merge", member=jose, into=ben) == 409
    assert club.change(type="part", member=jose, evenings=[second.code, third.code]) == 204
    assert (club.strangers, club.get("/members")["doubts"]) == ([("José Núñez", 1), ("josé núñez", 2)], [])
    # The name now means either, so neither is credited until the organiser says which.
    club.evening("José Núñez")
    doubts = club.get("/members")["doubts"]
    assert club.change(type="tell_apart", member=doubts[0][0], other=doubts[0][1]) == 204
    assert club.get("/members")["doubts"] == doubts[1:] != []


def test_a_renamed_player_is_the_same_member_unless_the_name_is_anothers(server):
    club = Club(server)
    club.evening("Ann")
    assert club.evening("Ann").order("rename", player=1, name="Ann Lee") == "ok"
    assert club.evening("Anne Leigh").order("rename", player=1, name="Ann Lee") == "ok"
    assert club.strangers == [("Ann Lee", 3)]
    unscored = begin(server, ["Ann Lee"], club.token, club=club.code)
    unscored.order("rename", player=1, name="Annie")
    assert club.strangers == [("Annie", 3)]


def test_a_season_kept_in_memory_follows_every_change(tmp_path):
    with Server(tmp_path) as server:
        club = Club(server)
        first, second, third = (club.evening("Ann", (10, n), season=season) for n, season in enumerate("AAB"))
        seen = [club.get()]
        was = {"points": [10, 0]}
        first.order("correct", **first.at(1, 1), score={"points": [0, 10]}, was=was)
        seen.append(club.get())
        second.do("season", season=None)
        seen.append(club.get())
        ratings = [[member["rating"] for member in each["seasons"][0]["members"]] for each in seen]
        assert (seen[0]["seasons"][0]["season"], third.evening["season"]) == ("B", "B")
        assert ratings[0] != ratings[1] != ratings[2]
        server.restart()
        assert club.get() == seen[-1]


def test_start_tapped_twice_makes_one_evening_and_an_evening_can_be_deleted(server):
    token, wish = new_token(), {"game": "euchre", "names": NAMES, "once": "one-and-the-same"}
    codes = [
        server.http.post("/api/evenings", json=wish, headers=bearer(t)).json()["code"]
        for t in (token, token, new_token())
    ]
    assert codes[0] == codes[1] != codes[2]
    organiser, path = Phone(server, codes[0], token), f"/api/evenings/{codes[0]}"
    organiser.order("call", round=1)
    organiser.order("correct", **organiser.at(1, 1), score={"points": [10, 6]})
    organiser.order("finish")
    assert server.http.delete(path, headers=bearer(token)).status_code == 409
    organiser.order("finish", over=False)
    assert server.http.delete(path, headers=bearer(new_token())).status_code == 403
    assert server.http.delete(path, headers=bearer(token)).status_code == 204
    assert server.http.get(path).status_code == 404
    assert server.http.get(f"/api/clubs/{organiser.evening['club']}").status_code == 404
    assert server.http.get("/api/evenings", headers=bearer(token)).json()["organised"] == []
    assert server.http.get(f"/api/evenings/{codes[2]}").is_success


def test_evenings_stored_with_totals_and_names_alone_get_their_winners_and_members(tmp_path):
    """The file was written before a score held its winner, and must never be written again."""
    then = json.loads((OLD / "club/totals-only.json").read_text(encoding="utf-8"))
    with Server(tmp_path).holding(OLD / "club/totals-only.sqlite3") as server:
        # Both tables ended 520 to 500, and only the first kept a pad.
        assert Phone(server, then["with_a_pad"]).news["standings"]["winners"] == [[[1], [0]]]
        standings = Phone(server, then["on_screen"]).news["standings"]
        assert (standings["scores"], standings["winners"]) == ([[then["points"]]], [[then["winners"]]])
        club = Club(server, then["club"], then["token"])
        assert club.strangers == [("Jose Nunez", 1), ("José Núñez", 1)]
        ((later, earlier),) = club.get("/members")["doubts"]
        club.change(type="merge", member=later, into=earlier)
        club.evening("José Núñez", game="five-hundred", season="Winter")
        assert club.strangers == [("José Núñez", 3)]


def test_a_stored_evening_keeps_its_winners_members_pairs_and_earlier_charts(tmp_path):
    """The file must never be written again."""
    then = json.loads((OLD / "club/members-and-pairs.json").read_text(encoding="utf-8"))
    with Server(tmp_path).holding(OLD / "club/members-and-pairs.sqlite3") as server:
        organiser = Phone(server, then["evening"]["code"], then["token"])
        club = Club(server, organiser.evening["club"], then["token"])
        now = [organiser.evening, organiser.news["standings"], club.get(), club.get("/members")]
        stored = [then[part] for part in ("evening", "standings", "club", "members")]
        assert as_then(now, stored) == stored
        organiser.order("attend", player=then["leaver"], here=True)
        assert organiser.evening["plan"] == then["printed"]
