"""What docs/host/hosting.md tells a host to do: the nginx recipe, backing up and restoring."""

import os
import re
import shutil
import socket
import sqlite3
import ssl
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.hosts.cli.main import main
from bowers.hosts.server.asgi import api
from bowers.hosts.server.storage.sqlite import FILE_NAME
from tests.hosts.server.harness import (
    PATIENCE,
    Player,
    Server,
    bearer,
    in_turn,
    new_token,
    run_command,
    wait_until,
)
from tests.hosts.server.test_one_check import routes
from tests.support import ROOT, unavailable

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs nginx and Unix permissions.")

RECIPE = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/host/hosting.md").read_text("utf-8"))[1]
NAME = "localhost"
# Tells the test what Bowers was told of the request.
TELLTALE = """
from bowers.hosts.server.guard import Guard
call = Guard.__call__
async def telling(self, scope, *rest):
    print("scheme", scope.get("scheme"), scope.get("client", [""])[0], flush=True)
    await call(self, scope, *rest)
Guard.__call__ = telling
"""


@pytest.fixture
def proxied(tmp_path):
    """A server behind nginx, set up by the recipe with only its addresses and file names changed."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        unavailable("nginx and openssl are not both installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    certify = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        ["openssl", *certify.split(), *files.split()], cwd=tmp_path, check=True, capture_output=True
    )

    def listening():
        assert proxy.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with Server(tmp_path, "--url", f"https://{NAME}:{port}", prelude=TELLTALE) as server:
        site = RECIPE
        for written, here in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:1905": f"127.0.0.1:{server.port}",
            "cards.example.org": NAME,
            "/etc/ssl/cards": str(tmp_path),
        }.items():
            assert written in site
            site = site.replace(written, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)
        alone = "daemon off; master_process off; pid nginx.pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {site} }}")
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                wait_until(listening)
                yield server, port, ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            finally:
                proxy.kill()


def test_a_game_is_played_through_the_nginx_recipe(proxied):
    server, port, tls = proxied
    origin, token = f"https://{NAME}:{port}", new_token()
    # A visitor's own forwarding headers must count for nothing.
    headers = {"Origin": origin, "X-Forwarded-Proto": "http", "X-Forwarded-For": "127.0.0.9", **bearer(token)}
    logged = len(server.log)
    with httpx.Client(
        base_url=origin, verify=tls, trust_env=False, timeout=PATIENCE, headers=headers
    ) as http:
        assert f"wss://{NAME}:{port}" in http.get("/").raise_for_status().headers["content-security-policy"]
        settings = {"game": "ecarte", "bots": "book", "pace": 0}
        code = http.post("/api/tables", json=settings).raise_for_status().json()["code"]
        assert http.post("/api/tables", json=settings, headers={"Origin": "null"}).status_code == 403

    def open_socket(origin):
        address = f"wss://{NAME}:{port}/api/tables/{code}/socket"
        return connect(address, ssl=tls, origin=origin, proxy=None, open_timeout=PATIENCE)

    with pytest.raises(InvalidStatus):
        open_socket("null")
    with open_socket(origin) as connection:
        player = Player(connection, code, token)
        player.do("hello", token=token)
        player.sit("Ann", seat=0)
        player.do("start")
        assert player.await_turn()
        player.move(player.view["legal"][0])
        assert f"'{origin}/t/{code}'" in str(player.heard)
    assert set(re.findall(r"scheme (.*)", server.log[logged:])) == {"https 127.0.0.1", "wss 127.0.0.1"}


def test_the_recipe_lets_through_the_largest_body_that_each_route_takes(proxied):
    server, port, tls = proxied
    largest, headers = {}, bearer(new_token())
    for path in (path for method, path in routes(api()) if method == "POST" and "{" not in path):
        refused = server.http.post(path, content=bytes(20_000_000), headers=headers)
        if refused.status_code == 413:
            most = re.search(r"at most ([\d,]+) bytes", refused.json()["message"])[1]
            largest[path] = int(most.replace(",", ""))
    assert largest["/api/my-play/file"] == DEFAULT_LIMITS.profile_bytes
    origin = f"https://{NAME}:{port}"
    with httpx.Client(base_url=origin, verify=tls, trust_env=False, timeout=PATIENCE) as http:
        for path, most in largest.items():
            assert http.post(path, content=b" " * most, headers=headers).status_code != 413, path


def test_the_recipe_waits_longer_than_the_server_can_be_silent():
    seconds = int(re.search(r"proxy_read_timeout (\d+)s;", RECIPE)[1])
    assert seconds > max(DEFAULT_LIMITS.coach_queue.seconds, 2 * DEFAULT_LIMITS.ping_seconds)


@pytest.fixture
def backup(tmp_path, capsys):
    def backup(file=tmp_path / "backup.sqlite3", data=tmp_path / "data"):
        return main(["backup", str(file), "--data", str(data)]), "".join(capsys.readouterr())

    return backup


def test_a_backup_taken_during_play_is_private_repeatable_and_restores(tmp_path, backup):
    copy = tmp_path / "backup.sqlite3"
    copy.touch()
    copy.chmod(0o644)
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        people = server.seat_people(4)

        def play():
            for _ in range(12):
                player = in_turn(people)
                player.move(player.view["legal"][0])

        playing = pool.submit(play)
        while not playing.done():
            assert backup() == (0, f"Copied 1 table to {copy}.\n")
        playing.result()
        assert backup()[0] == 0
        saved = in_turn(people)
        view = saved.view
        saved.move(view["legal"][0])
        server.kill()

        assert stat.S_IMODE(copy.stat().st_mode) == 0o600
        assert {path.name for path in tmp_path.iterdir()} == {copy.name, "data", "server.log"}
        assert main(["restore", str(copy), "--data", str(server.data)]) == 0
        server.start()
        back = server.join(saved.code, saved.token)
        back.catch_up()
        assert back.view == view
    # The move made since was only in the -wal file of the server that was killed.
    with closing(sqlite3.connect(server.data / "replaced-1" / FILE_NAME)) as replaced:
        assert replaced.execute("SELECT version FROM tables").fetchall() == [(back.version + 1,)]


def test_what_root_restores_belongs_to_the_service(tmp_path, backup):
    with Server(tmp_path) as server:
        server.seat_people(4)
    assert backup()[0] == 0
    # As systemd leaves it: the folder is the service's own, whatever is in it.
    service = (61905, 61905) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    (state := tmp_path / "state").mkdir()
    os.chown(state, *service)
    for _ in range(2):
        assert main(["restore", str(tmp_path / "backup.sqlite3"), "--data", str(state)]) == 0
    assert {(path.stat().st_uid, path.stat().st_gid) for path in state.rglob("*")} == {service}
    assert stat.S_IMODE((state / FILE_NAME).stat().st_mode) == 0o600


def test_a_restore_that_cannot_be_trusted_changes_nothing(tmp_path, backup, capsys):
    copy = tmp_path / "backup.sqlite3"

    def refusal():
        before = {path: path.read_bytes() for path in server.data.iterdir()}
        assert main(["restore", str(copy), "--data", str(server.data)]) == 2
        assert {path: path.read_bytes() for path in server.data.iterdir()} == before
        return capsys.readouterr().err

    with Server(tmp_path) as server:
        server.seat_people(4)
        assert "not a backup" in refusal()
        assert backup()[0] == 0
        assert "already running" in refusal()
    sound = copy.read_bytes()
    for damaged, reason in [
        (b"", "not a backup"),
        (b"Dear Ann", "not a backup"),
        (sound[:10_000], "Nothing was replaced"),
        (sound[:4096] + b"\xff" * 4096 + sound[8192:], "Nothing was replaced"),
    ]:
        copy.write_bytes(damaged)
        assert reason in refusal()


def test_nothing_good_is_replaced_by_a_backup(tmp_path, backup):
    with Server(tmp_path) as server:
        for _ in range(5):
            server.seat_people(4)
        database, copy, letter = server.data / FILE_NAME, tmp_path / "backup.sqlite3", tmp_path / "letter"
        letter.write_text("Dear Ann")
        for taken in (database, server.data / f"{FILE_NAME}-wal", server.data / "lock", letter, tmp_path):
            status, said = backup(taken)
            assert (status, "Choose another" in said) == (2, True)
    assert (backup()[0], letter.read_text()) == (0, "Dear Ann")
    good, sound = copy.read_bytes(), database.read_bytes()

    def refused(status, said):
        assert (status, said.count("\n"), copy.read_bytes()) == (2, 1, good)
        assert not list(tmp_path.glob(".bowers-*"))
        return said

    assert "Name the server's folder" in refused(*backup(data=tmp_path / "elsewhere"))
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (33_000, 33_000))"
    done = run_command("backup", str(copy), "--data", str(server.data), prelude=full)
    assert "Nothing was replaced" in refused(done.returncode, done.stderr)
    for damaged in (b"", sound[:10_000], sound[:4096] + b"\xff" * 4096 + sound[8192:]):
        database.write_bytes(damaged)
        assert str(database) in refused(*backup())
