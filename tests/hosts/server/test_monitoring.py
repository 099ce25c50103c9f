"""/metrics, and health's noticing of a stalled event loop or worker."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.hosts.server.harness import PATIENCE, UNHURRIED, Server, run_command, wait_until
from tests.support import ROOT

MEASURED = ("--metrics-port", "0", "--log-level", "info")


def scrape(server) -> str:
    address = re.search(r"Metrics are at (http://127\.0\.0\.1:\d+/metrics)", server.log)[1]
    return httpx.get(address, trust_env=False, verify=False, timeout=PATIENCE).raise_for_status().text


def readings(server) -> dict:
    samples = (each for family in text_string_to_metric_families(scrape(server)) for each in family.samples)
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


def problem(server) -> str:
    response = server.http.get("/api/health")
    assert response.status_code == (200 if response.json()["ok"] else 503)
    return response.json().get("message", "")


SLOW_AND_FAULTY = """
import time, types, bowers
bowers.bots.BOTS["faulty"] = lambda seed: types.SimpleNamespace(choose=lambda view: time.sleep(0.03) or 1 / 0)
"""


def test_metrics_count_a_game_and_are_not_on_the_public_port(tmp_path):
    with Server(tmp_path, *MEASURED, prelude=SLOW_AND_FAULTY) as server:
        (player,) = server.seat_people(1, game="ecarte", bots="faulty", options={"deals": 1})
        player.play_out()
        moves = [each["by"]["agent"] for each in player.heard if each["type"] == "position" and each["by"]]
        wait_until(lambda: readings(server)["bowers_loop_lag_seconds_count"])
        found, fallbacks = readings(server), server.health()["fallbacks"]
        assert found["bowers_move_seconds_count player"] == moves.count("player") > 0
        assert found["bowers_move_seconds_count bot"] == moves.count("bot") > 0
        assert 0 < found["bowers_move_seconds_sum player"] < PATIENCE
        assert found["bowers_bot_lateness_seconds_count"] == moves.count("bot")
        assert found["bowers_bot_fallbacks_total"] == fallbacks > 0
        assert found["bowers_bot_lateness_seconds_sum"] > 0.03 * fallbacks
        assert (found["bowers_tables"], found["bowers_sockets"]) == (1, 1)
        assert found["bowers_queue_capacity tables"] == UNHURRIED.table_queue.jobs
        assert server.http.get("/metrics").status_code == 404

        text = scrape(server)
        assert player.code not in text
        served = {name for name in re.findall(r"# TYPE (bowers_\w+)", text) if not name.endswith("_created")}
        page = (ROOT / "docs/host/monitoring.md").read_text("utf-8")
        assert served == set(re.findall(r"`(bowers_\w+)`", page))

        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0 or not hasattr(socket, "AF_UNIX")


def test_a_metrics_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = run_command("serve", "--no-open", "--port=0", f"--data={tmp_path}", "--metrics-port", port)
    assert done.returncode == 2
    assert done.stderr.startswith(f"Cannot serve metrics on 127.0.0.1, port {port}: ")


# Each of these goes on for as long as a file is there.
HANGS = """
import pathlib, time, types, bowers
from bowers.hosts.server import bot_pool, manual, qr

def hang(name, answer):
    while pathlib.Path({!r}, name).exists():
        time.sleep(0.02)
    return answer

manual.rules = lambda name, rules=manual.rules: hang("loop", rules(name))
qr.image = lambda link, image=qr.image: hang("queue", image(link))
bot_pool.cpu_count = lambda: 1
bowers.bots.BOTS["hangs"] = lambda seed: types.SimpleNamespace(choose=lambda view: hang("bot", view.legal[0]))
"""


def test_a_stalled_loop_queue_or_bot_is_noticed_until_it_recovers(tmp_path):
    limits = UNHURRIED._replace(stalled_seconds=1, stuck_seconds=0.3, bot_seconds=0.2)
    prelude = HANGS.format(str(tmp_path))
    with (
        ThreadPoolExecutor(1) as asker,
        Server(tmp_path, *MEASURED, limits=limits, prelude=prelude) as server,
    ):

        def recover(name):
            (tmp_path / name).unlink(missing_ok=True)
            wait_until(lambda: not problem(server))

        for name in ("loop", "queue", "bot"):
            (tmp_path / name).touch()
        code = server.create()
        assert readings(server)["bowers_tables"] == 1

        asked = asker.submit(server.http.get, "/api/rules/euchre")
        during = wait_until(lambda: (now := readings(server))["bowers_loop_stalled_seconds"] > 1 and now)
        assert during["bowers_tables"] == 1
        wait_until(lambda: re.search(r"The event loop has been stalled for .* in hang, from", server.log))
        (tmp_path / "loop").unlink()
        assert "The event loop has just been stalled" in problem(server)
        assert asked.result().is_success
        recover("loop")

        asker.submit(server.http.get, f"/api/tables/{code}/qr.svg")
        wait_until(lambda: "Every thread of the qr queue has been stuck" in problem(server))
        assert readings(server)["bowers_stuck_threads"] == 1
        recover("queue")

        for stuck in range(1, 5):
            assert "stuck" not in problem(server), "the level still has a thread"
            server.seat_people(1, bots="hangs", options={"deals": 1})[0].play_out()
            wait_until(lambda stuck=stuck: readings(server)["bowers_stuck_threads"] == stuck)
        wait_until(lambda: "Every thread of the hangs bot has been stuck" in problem(server))
        recover("bot")
