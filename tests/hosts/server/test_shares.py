"""One address gets a share of the disk, the memory and the time, and others are none the worse for it."""

import asyncio
import json
import socket
import threading
import time
from itertools import count

import httpx
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

import bowers
from bowers.app.protocol.limits import UNLIMITED, Capacity, Rate
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import rate_limits
from bowers.app.rooms.allowance import Allowance
from bowers.app.rooms.throttle import TURN_SECONDS, Throttle
from bowers.hosts.server.addresses import visitor_address
from bowers.hosts.server.work.queue import CLIENT_ADDRESS
from bowers.hosts.server.work.threads import ThreadQueue
from tests.hosts.server.harness import (
    PATIENCE,
    UNHURRIED,
    Player,
    Server,
    bearer,
    in_turn,
    new_token,
    wait_until,
)
from tests.hosts.server.phones import begin

OTHER = {"X-Forwarded-For": "192.0.2.7"}
NEVER = 1e-9
ALLOWED = 1_000_000
LONGEST_LINE = {"text": "🂡" * 300, "name": "🂡" * 24}


def stored_bytes(server) -> int:
    with server.database() as db:
        return db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()[0]


def done(answer: dict) -> dict:
    if "error" in answer:
        raise Refusal(answer["error"], answer["message"])
    return answer


def new(server, path="tables", token=None, headers=None, **wish) -> dict:
    headers = bearer(token or new_token()) | (headers or {})
    return done(server.http.post(f"/api/{path}", json={"game": "euchre", **wish}, headers=headers).json())


def hosting(server, **options) -> Player:
    code = new(server, token=(token := new_token()), bots="random", pace=0, options=options)["code"]
    return server.join(code, token, brief=True)


def tables(server):
    while True:
        host = hosting(server)
        done(host.ask("sit", name="🂡" * 24, entropy="0" * 64))
        done(host.ask("configure", pace=5))
        done(host.ask("start"))
        host.socket.close()


def challenges(server):
    while True:
        new(server, "challenges", name="🂡" * 24)


def chat(server):
    while True:
        host = hosting(server)
        for _ in range(50):
            done(host.ask("chat", **LONGEST_LINE))


def rematches(server):
    host = hosting(server, deals=1)
    for _ in range(20):
        host.do("chat", **LONGEST_LINE)
    while True:
        done(host.ask("sit", name="Ann", entropy="0" * 16))
        done(host.ask("start"))
        host.play_out()
        host = server.join(done(host.ask("rematch"))["code"], host.token)


def bots(server):
    host = hosting(server, target=0, deals=1000)
    host.do("start")
    while True:
        done(host.receive())
        host.heard.clear()


def evenings(server):
    while True:
        new(server, "evenings", names=[f"{'🂡' * 36} {number}" for number in range(20)])


def club_logs(server):
    organiser = begin(server, ["🂡" * 40])
    for number in count():
        command = {"type": "rename", "player": 1, "name": f"{'🂡' * 34} {number}"}
        done(organiser.ask("order", once=f"{number:064}", command=command))


@pytest.mark.parametrize("hoard", [tables, challenges, chat, rematches, bots, evenings, club_logs])
@pytest.mark.sqlite
def test_one_address_stores_no_more_than_its_allowance(tmp_path, hoard):
    allowed = ALLOWED // 4 if hoard in (bots, club_logs) else ALLOWED
    with Server(tmp_path, limits=UNHURRIED._replace(stored=Rate(allowed, NEVER), chat=UNLIMITED)) as server:
        before = stored_bytes(server)
        with pytest.raises(Refusal, match="has stored all that one may"):
            hoard(server)
        # New things have half, and the rest is for games in play.
        assert (
            allowed / 20
            < stored_bytes(server) - before
            <= allowed * (1 if hoard in (bots, club_logs) else 0.5)
        )
        assert new(server, headers=OTHER)


def test_a_game_in_play_is_finished_after_the_allowance_for_new_things_has_gone(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(stored=Rate(100_000, NEVER))) as server:
        (player,) = server.seat_people(1)
        with pytest.raises(Refusal):
            challenges(server)
        assert player.play_out()["over"]


NEARLY_FULL = """
import pathlib, shutil
usage = shutil.disk_usage
shutil.disk_usage = lambda path: usage(path)._replace(free=1000) if (path / "full").exists() else usage(path)
"""


@pytest.mark.sqlite
def test_and_after_the_disk_has_nearly_filled(tmp_path):
    with Server(tmp_path, prelude=NEARLY_FULL) as server:
        (player,) = server.seat_people(1, options={"deals": 1})
        (server.data / "full").touch()
        with pytest.raises(Refusal, match="nearly full"):
            new(server)
        assert server.http.get("/api/health").json().items() >= {"ok": False, "error": "storage"}.items()
        assert player.play_out()["over"]


class Spending(RuleBasedStateMachine):
    RATE, ADDRESSES = Rate(1000, 1), st.sampled_from(["ann", "ben"])
    now = 0.0

    def __init__(self):
        super().__init__()
        self.allowance, self.began = Allowance(self.RATE), Spending.now
        self.spent = {"ann": 0, "ben": 0}

    @rule(seconds=st.integers(0, 300))
    def wait(self, seconds):
        Spending.now += seconds

    @rule(address=ADDRESSES, size=st.integers(1, 700), playing=st.booleans())
    def store(self, address, size, playing):
        try:
            self.allowance.spend_on_play([address], size) if playing else self.allowance.spend(address, size)
            self.spent[address] += size
        except Refusal:
            assert self.spent[address] + size > self.RATE.burst / (1 if playing else 2), "only for its own"

    @invariant()
    def none_has_more_than_a_burst_and_the_rate(self):
        assert max(self.spent.values()) <= self.RATE.burst + self.RATE.per_second * (
            Spending.now - self.began
        )


@pytest.mark.quick
def test_the_law_of_the_allowance(monkeypatch):
    monkeypatch.setattr(rate_limits, "time", type("time", (), {"monotonic": lambda: Spending.now}))
    run_machine(Spending, settings=settings(derandomize=True, deadline=None, database=None, max_examples=50))


def test_one_address_cannot_push_out_everyones_reviews(tmp_path):
    limits = UNHURRIED._replace(review_files=Rate(250_000, NEVER), reviews_at_once=0)
    state = bowers.new("euchre", seed=1)
    files = [f"#{' ' * 100_000}{n}\n{bowers.dumps(state.play('pass'))}" for n in range(3)]
    with Server(tmp_path, limits=limits) as server:
        statuses = [server.http.post("/api/reviews", content=file).status_code for file in (*files, files[0])]
        assert statuses == [200, 200, 429, 200]
        assert server.http.post("/api/reviews", content=files[2], headers=OTHER).is_success


def test_nor_hold_every_table_or_socket(tmp_path):
    limits = UNHURRIED._replace(tables_per_address=3, steps_per_table=4, sockets_per_address=6)
    with Server(tmp_path, limits=limits) as server:
        people = server.seat_people(4)
        for _ in range(4):
            in_turn(people).move("pass")
        server.join(server.create())
        spare = new(server, headers=OTHER)["code"]
        assert "all the tables open" in server.http.get(f"/api/tables/{spare}").json()["message"]
        server.join(people[0].code)
        assert "all the connections" in json.loads(server.socket(people[0].code).recv(PATIENCE))["message"]
        assert Player(server.socket(spare, additional_headers=OTHER), spare, None).do("hello")
        server.hang_up()
        wait_until(lambda: not server.health()["sockets"])
        server.seat_people(4)


def test_a_body_that_never_ends_or_one_too_many_is_refused(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(body_seconds=1, received=Rate(20_000, NEVER))) as server:
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as slow:
            slow.sendall(b"POST /api/check HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{")
            assert b" 400 " in slow.recv(100)
        padded = b'{"game": "euchre"}' + b" " * 15_000
        sent = (server.http.post("/api/check", content=padded, headers=each) for each in ({}, {}, OTHER))
        assert [each.status_code for each in sent] == [200, 429, 200]


def test_long_text_is_refused_before_it_is_read(server):
    # Putting these marks in order takes the square of their number.
    marks = "a" + "\u0301\u0316" * 1500
    for wish in ({"preset": marks}, {"options": {marks: 1}}, {"options": {"joker_suit": [[marks]]}}):
        response = server.http.post(
            "/api/check", content=json.dumps({"game": "euchre", **wish}, ensure_ascii=False)
        )
        assert "far too long" in response.json()["message"]
    assert server.http.get("/api/ecarte/advice", params={"hand": marks, "turn_up": "7H"}).status_code == 413


def requests(server, host):
    while True:
        server.http.get("/api/catalogue", timeout=2)


def messages(server, host):
    while True:
        host.send("ping")
        host.socket.recv(2)


def bots_moves(server, host):
    host.send("start")
    while '"status":"over"' not in host.socket.recv(2):
        pass


@pytest.mark.parametrize("demand", [requests, messages, bots_moves])
def test_an_address_that_has_had_its_share_of_time_waits_alone(tmp_path, demand):
    with Server(tmp_path, limits=UNHURRIED._replace(loop_seconds=Rate(0.5, NEVER))) as server:
        with pytest.raises((TimeoutError, httpx.TimeoutException)):
            demand(server, hosting(server, target=0, deals=1000))
        code = new(server, token=(token := new_token()), headers=OTHER)["code"]
        other = Player(server.socket(code, additional_headers=OTHER), code, token)
        other.do("hello", token=token)
        other.do("start")


def test_work_is_charged_for_its_running_and_not_its_waiting_and_is_otherwise_unchanged():
    now = [0.0]
    throttle = Throttle(Rate(10, NEVER), lambda: now[0])

    async def work(running, waiting):
        now[0] += running
        try:
            await waiting
        finally:
            now[0] += running
        return "done"

    async def others():
        now[0] += 100

    async def charged(address, *arguments):
        return await throttle.charging(address, work(*arguments))

    async def scene():
        assert await charged("ann", 4, asyncio.create_task(others())) == "done"
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(charged("ben", 6, asyncio.Event().wait()), 0.05)
        waiting = asyncio.create_task(throttle.take_turn("ben"))
        assert await throttle.take_turn("ben", "ann") == "ann"
        await asyncio.sleep(0.05)
        assert not waiting.done()

    asyncio.run(scene())


def test_those_who_waited_for_a_debt_do_not_all_go_at_once():
    throttle, times = Throttle(Rate(TURN_SECONDS, 20 * TURN_SECONDS)), []

    async def work():
        await throttle.take_turn("ann")
        times.append(time.monotonic())

    async def scene():
        await asyncio.gather(*(work() for _ in range(8)))

    asyncio.run(scene())
    assert times[-1] - times[0] > 5 / 20


def asking(queue, address, *job):
    async def ask():
        CLIENT_ADDRESS.set(address)
        return await queue.run(*job)

    return asyncio.create_task(ask())


@pytest.mark.quick
def test_in_a_queue_addresses_take_turns_and_one_cannot_fill_it():
    queue, order, release = (
        ThreadQueue("jobs", Capacity(1, 8), rate_limits.buckets(UNLIMITED)),
        [],
        threading.Event(),
    )

    async def scene():
        jobs = [asking(queue, "ann", release.wait, PATIENCE)]
        jobs += [asking(queue, "ann", order.append, "ann") for _ in range(5)]
        with pytest.raises(Refusal, match="too many jobs"):
            await asking(queue, "ann", order.append, "refused")
        jobs.append(asking(queue, "ben", order.append, "ben"))
        await asyncio.sleep(0.05)
        release.set()
        await asyncio.gather(*jobs)

    asyncio.run(scene())
    assert order == ["ben", *["ann"] * 5]


def test_and_one_that_has_used_its_seconds_is_refused():
    queue = ThreadQueue("jobs", Capacity(1, 8), rate_limits.buckets(Rate(0.001, NEVER)))

    async def scene():
        await asking(queue, "ann", sum, range(5_000_000))
        with pytest.raises(Refusal, match="has asked much"):
            await asking(queue, "ann", abs, -1)
        assert [await asking(queue, "ben", abs, -3) for _ in range(2)] == [3, 3]

    asyncio.run(scene())


def test_a_household_with_ipv6_is_one_address():
    names = [
        "2001:db8::1",
        "2001:db8::ffff:2",
        "2001:db8:0:1::1",
        "::ffff:192.0.2.7",
        "192.0.2.7",
        "fe80::1%eth0",
    ]
    ann, twin, ben, mapped, plain, local = (visitor_address((name, 1)) for name in names)
    assert (ann == twin != ben, mapped == plain, local) == (True, True, "fe80::/64")
