"""A visitor's study, against a real server."""

import httpx
import pytest

import bowers
from tests.hosts.server.harness import UNHURRIED, Server

QUESTION = {"game": "euchre", "hand": "JH xH AS ? ?", "turn_up": "KH"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("study"), limits=UNHURRIED._replace(study_seconds=0)) as server:
        server.http.timeout = 200
        yield server
        assert "ERROR" not in server.log


def test_the_time_is_limited_and_the_answer_is_the_library_s(server):
    more = {"seat": "second", "holds": ["partner=A?"], "plans": ["order", "pass"], "others": "bold"}
    found = server.http.post("/api/study", json=QUESTION | more).json()
    assert not found["complete"]
    same = bowers.study.ask(**QUESTION | more, deals=20_000)
    assert (tuple(found["bots"]), found["conditions"]) == (same.bots, same.conditions)
    assert len(found["moves"]) == 2
    for move in found["moves"]:
        assert abs(move["points"] - same[move["move"]].points) < 5 * move["error"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"others": "os:system"}, "others"),
        ({"partner": "mine.net"}, "partner"),
        ({"plans": ["pass"] * 13}, "plans"),
        ({"holds": ["third=JH"]}, "No deal meets"),
        ({"options": {"target": [1]}}, "target"),
        ({"game": "eureka"}, "nothing to study"),
    ],
)
def test_what_is_refused(server, more, cause):
    refusal = server.http.post("/api/study", json=QUESTION | more)
    assert (refusal.status_code, cause in refusal.json()["message"]) == (400, True)


def test_questions_that_were_left_while_they_waited_are_not_worked_out(tmp_path):
    begun = tmp_path / "begun"
    prelude = f"""
import asyncio
from bowers.hosts.server.work import processes

async def run(self, work, args, seconds, limits):
    with open({str(begun)!r}, "a") as file:
        print(args[0].seat, file=file)
    await asyncio.sleep(3 * (args[0].seat == 0))
    raise processes.Refusal("conflict", "Done.")

processes._Process.run = run
"""
    with Server(tmp_path, limits=UNHURRIED._replace(slow_job_seconds=60), prelude=prelude) as server:
        for seat in range(3):
            with pytest.raises(httpx.TimeoutException):
                server.http.post("/api/study", json=QUESTION | {"seat": seat}, timeout=0.2)
        assert server.http.post("/api/study", json=QUESTION | {"seat": 3}).json()["message"] == "Done."
        assert "ERROR" not in server.log
    assert begun.read_text().split() == ["0", "3"]
