"""A review holds against a player only the moves that he made."""

import pytest

import bowers
from bowers.records import proxies
from tests.hosts.server.test_coach import blunder, finished, got, upload

pytestmark = pytest.mark.compiles


def test_a_stand_ins_blunder_is_shown_but_is_not_the_players(server):
    def reviewed(state):
        return finished(server, got(upload(server, state)))

    own = reviewed(blunder())
    fault = max((each for seat in own["seats"] for each in seat["costliest"]), key=lambda each: each["loss"])
    seat, number = fault["seat"], fault["number"]
    state = proxies.noting(blunder(), {number: "stand_in"})
    review = reviewed(state)

    assert fault not in review["seats"][seat]["costliest"]
    assert sum(review["seats"][seat]["grades"].values()) == sum(own["seats"][seat]["grades"].values()) - 1
    assert review["deals"][0]["fortune"]["skill"][seat % 2] > own["deals"][0]["fortune"]["skill"][seat % 2]
    assert review["remarks"][0].startswith("A stand-in made 1 move for ")
    steps = got(server.http.get(f"/api/reviews/{review['id']}/deals/1"))["steps"]
    assert {n: step["made_by"] for n, step in enumerate(steps) if step["made_by"]} == {number: "stand_in"}

    in_the_library = bowers.review(state)
    (decision,) = (each for each in in_the_library.decisions if each.number == number)
    assert (decision.flagged, decision.made_by) == (True, "stand_in")
    assert decision not in in_the_library.costliest()
    assert in_the_library.fortunes[0].to_json()["skill"] == pytest.approx(
        review["deals"][0]["fortune"]["skill"], abs=1e-3
    )
