"""Servers that share PostgreSQL. benchmarks/cluster.py does the like under load, behind a proxy."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from bowers import loads
from tests.hosts.server.harness import UNHURRIED, Server, in_turn, new_token, run_command, wait_until
from tests.hosts.server.phones import Phone, under_way
from tests.hosts.server.postgres import Postgres, shared_postgres
from tests.hosts.server.test_circles import ONE_DEAL
from tests.hosts.server.test_company import play_out
from tests.hosts.server.test_open_tables import come, find, result
from tests.hosts.server.test_people import OLD, link_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
LIMITS = UNHURRIED._replace(retry_seconds=0.1, gathering_seconds=60)


def server_on(url, folder):
    return Server(folder, "--database", url, "--open-tables", limits=LIMITS)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Postgres() as postgres, ExitStack() as stack:
        servers = [server_on(postgres.url(), tmp_path_factory.mktemp("server")) for _ in range(2)]
        with ThreadPoolExecutor() as pool:  # Both find the database empty.
            list(pool.map(stack.enter_context, servers))
        yield postgres, *servers


@pytest.fixture
def pair(cluster):
    yield cluster[1:]
    for server in cluster[1:]:
        server.hang_up()
        assert "Traceback" not in server.log


def across(servers, **settings):
    """A person at each server, dealt their cards at one table."""
    code = servers[0].create(token := new_token(), **settings)
    people = [server.join(code, None if number else token) for number, server in enumerate(servers)]
    for number, person in enumerate(people):
        person.sit(f"Player {number}", seat=number)
    people[0].do("start")
    for person in people:
        person.until(
            lambda person=person: person.position and all(seat["present"] for seat in person.table["seats"])
        )
    return people


def play_with_bots(people, until=lambda person: person.view["turn"] is None):
    def play(person):
        while person.await_turn() and not until(person):
            person.move(person.view["legal"][0])

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, people))


def versions(person):
    return [
        each["version"] for each in person.heard if each["type"] == "position" and each["cause"] == "move"
    ]


def test_people_at_two_servers_see_every_move_once_and_each_others_talk(pair):
    ann, ben = across(pair, options={"deals": 2})
    ann.do("chat", text="Hello")
    ben.do("chat", text="Hello there")
    play_with_bots([ann, ben])
    for person in (ann, ben):
        assert versions(person) == list(range(2, ann.version + 1))
        said = [line["text"] for each in person.heard if each["type"] == "chat" for line in each["lines"]]
        assert said == ["Hello", "Hello there"]
    assert pair[1].call(None, "GET", f"tables/{ann.code}/verify")["fair"]
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(lambda person: person.do("rematch")["code"], (ann, ben)))) == 1
    ann.socket.close()
    ben.until(lambda: not ben.table["seats"][0]["present"])


def test_of_two_servers_that_are_sent_one_seats_move_only_one_writes_it(pair):
    people = across(pair, game="ecarte", options={"deals": 3})
    while mover := in_turn(people):
        twin = pair[1 - people.index(mover)].join(mover.code, mover.token)
        sent = [
            each.send("move", version=mover.version, moves=mover.view["legal"][:1]) for each in (mover, twin)
        ]
        answers = [each.answer(number).get("error") for each, number in zip((mover, twin), sent, strict=True)]
        assert answers in ([None, "stale"], ["stale", None])
        people[people.index(mover)].until(lambda twin=twin: mover.version >= twin.version)
        twin.socket.close()
    assert loads(pair[0].http.get(f"/api/tables/{people[0].code}/record").text).over


def test_an_undo_reaches_the_other_device(pair):
    (ann,) = pair[0].seat_people(1, options={"target": 100})
    while ann.await_turn() and not ann.position["can_undo"]:
        ann.move(ann.view["legal"][0])
    other = pair[1].join(ann.code, ann.token)
    ann.do("undo", version=ann.version)
    other.until(lambda: other.version == ann.version)
    assert (other.position["cause"], other.view) == ("undo", ann.view)


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGSTOP"])
def test_a_table_goes_on_at_the_same_move_when_either_server_goes(pair, how):
    # The bots are moved by one of the two, so each is made to go in turn.
    tables = [across(pair, options={"deals": 1}) for _ in range(1 + (how == "SIGKILL"))]
    for (gone, stays), people in zip((pair, pair[::-1]), tables, strict=False):
        people = [
            server.join(each.code, each.token) for server, each in zip((gone, stays), people, strict=True)
        ]
        gone.process.send_signal(getattr(signal, how))
        try:
            people[1].until(lambda people=people: not people[1].table["seats"][0]["present"])
            moved = stays.join(people[0].code, people[0].token)
            assert moved.version >= people[0].version
            play_with_bots([moved, people[1]])
        finally:
            gone.process.send_signal(signal.SIGCONT)
        if how == "SIGSTOP":
            people[0].send("move", version=people[0].version, moves=["pass"])
            people[0].until(lambda people=people: people[0].view["over"])
            assert (people[0].version, people[0].view["scores"]) == (moved.version, moved.view["scores"])
        else:
            gone.restart()


def test_moves_are_refused_with_the_reason_while_the_database_is_away_and_play_then_goes_on(cluster, pair):
    people = across(pair, game="ecarte", options={"deals": 1})
    mover = in_turn(people)
    cluster[0].crash()
    try:
        refusal = mover.ask("move", version=mover.version, moves=mover.view["legal"][:1])
        assert (refusal["error"], "database" in refusal["message"]) == ("storage", True)
        assert pair[0].http.get("/api/health").status_code == 503
    finally:
        cluster[0].start()
    for server in pair:
        wait_until(lambda server=server: server.http.get("/api/health").is_success)
    play_out(people)


def test_an_evening_has_one_writer_at_a_time_and_every_phone_hears_of_it(pair):
    first = under_way(pair[0])
    second = Phone(pair[1], first.code, first.token)

    def arrivals(phone):
        return [phone.order("arrive", names=[f"Late {id(phone)} {number}"]) for number in range(4)]

    before = len(first.news["evening"]["evening"]["players"])
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(arrivals, (first, second))) == [["ok"] * 4] * 2
    for phone in (first, second):
        phone.until(lambda phone=phone: len(phone.news["evening"]["evening"]["players"]) == before + 8)


def test_a_link_a_review_and_a_circle_work_at_any_server_and_a_removed_device_is_hung_up_on(pair):
    people = across([*pair, *pair], **ONE_DEAL)
    ann, circle = people[0], pair[1].found_circle(people[1])
    play_out(people)
    for server in pair:
        assert len(server.call(None, "GET", f"circles/{circle}")["games"]) == 1
    review = pair[0].call(None, "POST", f"tables/{ann.code}/review")["id"]
    assert pair[1].call(None, "GET", f"reviews/{review}")["id"] == review
    pair[1].call(device := new_token(), "POST", "me/join", link_of(pair[0], ann.token))
    (old,) = (each for each in pair[1].call(device, "GET", "me")["devices"] if not each["this"])
    pair[1].call(device, "DELETE", f"me/devices/{old['id']}")
    with pytest.raises(ConnectionClosed):
        ann.until(lambda: False)


def test_strangers_at_two_servers_meet_and_are_rated_once(pair):
    tokens = new_token(), new_token()
    ann = come(pair[0], find(pair[0], "ecarte", tokens[0], "10.0.0.1"), tokens[0])
    ann.sit("Ann")
    wait_until(lambda: pair[1].call(None, "GET", "open-tables")["tables"])
    ben = come(pair[1], find(pair[1], "ecarte", tokens[1], "10.0.0.2"), tokens[1])
    ben.sit("Ben")
    ben.until(lambda: ben.position)
    ben.do("leave")
    assert [(each["result"], each["games"]) for each in map(result, pair, (ben, ann))] == [
        ("lost", 1),
        ("won", 1),
    ]


def test_the_copy_is_whole_and_never_goes_into_a_database_that_has_games(tmp_path):
    old, url = (
        Server(tmp_path, "--database", "unused").holding(OLD / "schema-2.sqlite3"),
        shared_postgres().new_database(),
    )
    first, again = (run_command("copy-database", url, "--data", str(old.data)) for _ in range(2))
    assert (first.returncode, "read back the same" in first.stdout) == (0, True)
    assert (again.returncode, "Give an empty database" in again.stderr) == (2, True)


@pytest.mark.parametrize(
    "url", ["mysql://ann:hunter2@127.0.0.1/games", "postgresql://ann:hunter2@127.0.0.1:{port}/none"]
)
def test_a_bad_address_is_refused_without_its_password(url):
    done = run_command(
        "serve", "--no-open", "--port", "0", "--database", url.format(port=shared_postgres().port)
    )
    assert done.returncode == 2
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr
