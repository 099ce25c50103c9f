"""`bowers serve` and `bowers verify`, the catalogue, and the addresses given to friends."""

import json
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import ifaddr
import psutil
import pytest
import tomli_w

import bowers
from bowers.app.rooms import fairness
from bowers.games import GAMES
from bowers.hosts.cli.serve import welcome
from bowers.hosts.server.addresses import Site, lan_addresses, public_origin
from bowers.hosts.server.errors import CannotServe
from tests.hosts.server.harness import PATIENCE, Player, Server, command, run_command, wait_until


def test_the_catalogue_offers_every_game_and_each_offer_can_be_taken(server):
    catalogue = server.http.get("/api/catalogue").json()
    assert [game["name"] for game in catalogue["games"]] == list(GAMES)
    assert catalogue["default_bot"] in [bot["name"] for bot in catalogue["bots"]]
    assert all(bot["help"] for bot in catalogue["bots"])
    for game in catalogue["games"]:
        assert game["guide"]
        assert all(option["help"] for option in game["options"])
        for preset in game["presets"]:
            checked = server.http.post(
                "/api/check", json={"game": game["name"], "preset": preset["name"]}
            ).json()
            assert (checked["players"], checked["options"]) == (preset["players"], preset["options"])
        html = server.http.get(f"/api/rules/{game['name']}").json()["html"]
        assert "<h1>" in html
        assert not re.search("style=|<a ", html)
    assert server.http.get("/api/rules/whist").status_code == 404
    checked = server.http.post("/api/check", json={"game": "euchre", "options": {"joker": True}}).json()
    assert checked["teams"] == [[0, 2], [1, 3]]
    assert [rule["name"] for rule in checked["rules"] if rule["changed"]] == ["joker"]


def test_the_page_is_served_at_a_tables_link_and_the_link_has_a_qr_code(server):
    player = server.join(server.create())
    message = next(message for message in player.heard if message["type"] == "table")
    assert (message["link"], message["local"]) == (f"{server.url}/t/{player.code}", True)
    assert server.http.get(message["link"]).text == server.http.get("/").text
    assert server.http.get(f"/api/tables/{player.code}/qr.svg").headers["content-type"] == "image/svg+xml"


@pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's data folder and sends SIGINT")
def test_bowers_alone_listens_on_loopback_opens_the_page_and_stops_cleanly(tmp_path):
    opened = tmp_path / "opened"
    # The usual port may be taken on this machine, so this one run binds any free port instead.
    prelude = "from bowers.hosts.server import run; listen = run._listen"
    prelude += "; run._listen = lambda host, _: listen(host, 0)"
    browser = f"{sys.executable} -c 'import sys; open(sys.argv[1], \"w\").write(sys.argv[2])' {opened} %s"
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "BROWSER": browser}
    with psutil.Popen(
        command(prelude=prelude), env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            address = wait_until(lambda: opened.exists() and opened.read_text())
            assert [f"http://{c.laddr.ip}:{c.laddr.port}" for c in process.net_connections()] == [address]
            assert address.startswith("http://127.0.0.1:")
            assert httpx.get(address, timeout=PATIENCE, trust_env=False).is_success
            process.send_signal(signal.SIGINT)
            output = process.communicate(timeout=PATIENCE)[0].decode()
        finally:
            if process.poll() is None:
                process.kill()
    assert (process.returncode, "Traceback" in output) == (0, False)
    assert address in output
    assert (tmp_path / "bowers/bowers.sqlite3").stat().st_mode & 0o077 == 0


def test_behind_a_proxy_the_public_name_is_answered_and_shared(tmp_path):
    with Server(tmp_path, "--url", "https://Cards.example.org/") as server:
        assert server.http.get("/api/health", headers={"Host": "cards.example.org"}).is_success
        assert (
            server.http.get("/api/health", headers={"Host": "cards.example.org.evil.example"}).status_code
            == 403
        )
        code = server.create()
        player = Player(server.socket(code, origin="https://cards.example.org"), code, None)
        player.do("hello")
        assert (player.heard[0]["link"], player.heard[0]["local"]) == (
            f"https://cards.example.org/t/{code}",
            False,
        )


@pytest.mark.parametrize(
    "url", ["cards.example.org", "ftp://a.example", "https://a.example/cards", "http://a:b"]
)
def test_a_bad_public_address_is_refused(url):
    with pytest.raises(CannotServe, match="--url must be like"):
        public_origin(url)


def test_on_a_network_the_link_and_the_qr_code_use_the_likeliest_interface(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1"]
    site = Site.of("0.0.0.0", 1905, None)
    assert site.link("localhost:1905", "K7QM2X") == "http://192.168.1.20:1905/t/K7QM2X"
    assert site.link("172.17.0.1:1905", "K7QM2X") == "http://172.17.0.1:1905/t/K7QM2X"
    text = welcome(site, Path("games"), lan=True)
    assert "Friends can join at http://192.168.1.20:1905" in text
    assert "▀" in text


SECRET, ENTROPY = "5e" * 32, ["ab" * 16, "", "cd" * 16, ""]


def proved_record(seed=None):
    state = bowers.new("euchre", seed=seed or fairness.seed(SECRET, ENTROPY), deals=3)
    while not state.over:
        state = state.play(state.legal[0])
    return tomllib.loads(bowers.dumps(state.replace(notes=fairness.proof(SECRET, ENTROPY))))


def failures(record, *noted):
    return [
        check.text for check in fairness.verify(bowers.loads(tomli_w.dumps(record)), *noted) if not check.ok
    ]


def test_verify_finds_each_kind_of_rigging():
    honest = proved_record()
    assert failures(honest, fairness.commitment(SECRET), ENTROPY[2]) == []
    assert failures(honest, "00" * 32) == ["The commitment is not the one you saw before sitting down."]
    assert failures(honest, None, "ef" * 16) == ["Your own randomness is not part of the shuffle."]
    assert "The secret is not" in failures(honest | {"notes": honest["notes"] | {"commitment": "00" * 32}})[0]
    assert "The seed is not" in failures(honest | {"notes": honest["notes"] | {"entropy": [""] * 4}})[0]
    assert failures(proved_record("chosen") | {"seed": honest["seed"]}) == [
        "Deal 1 is not what the seed deals."
    ]
    assert failures(honest | {"scores": [1, 0, 1, 0]}) == ["The game does not start from a score of nothing."]
    up, *down = honest["deal"][1]["stock"].split()
    honest["deal"][1]["stock"] = " ".join([up, *reversed(down)])
    assert failures(honest) == ["Deal 2 is not what the seed deals."]


def test_the_verify_command(tmp_path):
    def verify(record, *flags):
        (tmp_path / "game.toml").write_text(tomli_w.dumps(record), encoding="utf-8")
        return run_command("verify", str(tmp_path / "game.toml"), *flags)

    fair = verify(proved_record())
    assert (fair.returncode, fair.stdout.splitlines()[-1]) == (0, "The deals were fair.")
    rigged = verify(proved_record("chosen"), "--json")
    assert (rigged.returncode, json.loads(rigged.stdout)["fair"]) == (1, False)
    unproved = verify(proved_record() | {"notes": {"secret": 5}})
    assert unproved.returncode == 2
    assert "no proof to check" in unproved.stderr
