"""Start compose.yaml's two services on loopback, and play through them: `try_compose.py ROOT`.

ROOT holds what image_steps.py made, and compose.json, from `docker compose config`.
"""

import json
import secrets
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path
from typing import Any

from websockets.sync.client import connect
from websockets.typing import Origin

from bowers.app.protocol.limits import DEFAULT_LIMITS

ROOT = Path(sys.argv[1])
IMAGE = json.loads((ROOT / "image.json").read_text("utf-8"))
SERVICES = json.loads((ROOT / "compose.json").read_text("utf-8"))["services"]
DOMAIN = SERVICES["caddy"]["environment"]["DOMAIN"]
"""localhost and a port, so that Caddy signs the certificate itself."""
TOKEN = secrets.token_hex(32)
PATIENCE = 120


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


PORT = free_port()
ENVIRONMENT = IMAGE["ENV"] | SERVICES["bowers"]["environment"]
ON_LOOPBACK = ENVIRONMENT | {"BOWERS_HOST": "127.0.0.1", "BOWERS_PORT": str(PORT)}


def as_its_user(command: list[str]) -> list[str]:
    """It may read anything, since this machine's Python may be in root's home. It can write only its own."""
    user, group = IMAGE["USER"].split(":")
    assert int(user) != 0
    reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    return ["setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups", *reading, *command]


def succeeds(command: list[str]) -> bool:
    return not subprocess.run(as_its_user(command), env=ON_LOOPBACK, cwd=ROOT, capture_output=True).returncode


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.2)
    raise TimeoutError


@contextmanager
def running(command: list[str], environment: dict[str, str], log: Path) -> Iterator[None]:
    with (
        log.open("ab") as file,
        subprocess.Popen(command, env=environment, cwd=ROOT, stdout=file, stderr=file) as process,
    ):
        try:
            yield
        except BaseException:
            print(log.read_text("utf-8"), file=sys.stderr)
            raise
        finally:
            process.terminate()
        assert process.wait(10) == 0, "An engine kills what has not stopped in ten seconds."


@contextmanager
def bowers() -> Iterator[None]:
    with running(as_its_user(IMAGE["CMD"]), ON_LOOPBACK, ROOT / "bowers.log"):
        wait_until(lambda: succeeds(IMAGE["HEALTHCHECK"]))
        yield


@contextmanager
def caddy() -> Iterator[ssl.SSLContext]:
    """The shipped Caddyfile, kept to loopback and off port 80. Gives what trusts its certificate."""
    (mount,) = (each for each in SERVICES["caddy"]["volumes"] if each["target"] == "/etc/caddy/Caddyfile")
    text, upstream = Path(mount["source"]).read_text("utf-8"), f"bowers:{ENVIRONMENT['BOWERS_PORT']}\n"
    assert all(line in text for line in (upstream, "admin off\n", "skip_install_trust\n")), text
    options = "{\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs\n"
    text = text.replace("{\n", options, 1).replace(upstream, f"127.0.0.1:{PORT}\n")
    (ROOT / "Caddyfile").write_text(text, "utf-8")
    home = ROOT / "caddy"
    environment = {"DOMAIN": DOMAIN, "HOME": str(home), "PATH": "/usr/local/bin:/usr/bin"}
    authority = home / ".local/share/caddy/pki/authorities/local/root.crt"
    with running(["caddy", "run"], environment, ROOT / "caddy.log"):
        wait_until(lambda: ask(ssl.create_default_context(cafile=authority), "GET", "/"))
        yield ssl.create_default_context(cafile=authority)


def ask(trust: ssl.SSLContext, method: str, path: str, body: object = None, **more: str) -> tuple[int, bytes]:
    headers = {"Authorization": f"Bearer {TOKEN}", "Origin": f"https://{DOMAIN}", **more}
    connection = HTTPSConnection(DOMAIN, context=trust, timeout=PATIENCE)
    try:
        connection.request(method, path, json.dumps(body) if body else None, headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def play(trust: ssl.SSLContext) -> str:
    """A deal against three experts, which must not need compiling. Gives the table's code."""
    settings = {"game": "euchre", "bots": "expert", "pace": 0, "options": {"deals": 1}}
    code = str(json.loads(ask(trust, "POST", "/api/tables", settings)[1])["code"])
    address, origin = f"wss://{DOMAIN}/api/tables/{code}/socket", Origin(f"https://{DOMAIN}")
    with connect(address, ssl=trust, origin=origin, proxy=None, open_timeout=PATIENCE) as table:

        def send(kind: str, **fields: Any) -> None:
            table.send(json.dumps({"type": kind, **fields}))

        send("hello", token=TOKEN)
        send("sit", name="Ann", entropy=secrets.token_hex(16))
        send("start")
        while True:
            message = json.loads(table.recv(PATIENCE))
            assert message["type"] not in ("error", "notice"), message
            if message["type"] == "position":
                if message["view"]["turn"] is None:
                    return code
                if legal := message["view"]["legal"]:
                    send("move", version=message["version"], moves=legal[:1])


def cannot_choose_an_address(trust: ssl.SSLContext) -> bool:
    """Bowers believes any X-Forwarded-For here, so Caddy must drop a visitor's own."""
    for number in range(int(DEFAULT_LIMITS.unknown_codes.burst) * 2):
        claimed = {"X-Forwarded-For": f"127.1.{number // 256}.{number % 256}"}
        if ask(trust, "GET", "/api/tables/222222", **claimed)[0] == 429:
            return True
    return False


def main() -> None:
    volume = Path(IMAGE["VOLUME"])
    assert [ROOT / each["target"][1:] for each in SERVICES["bowers"]["volumes"]] == [volume]
    assert "ports" not in SERVICES["bowers"]
    assert ENVIRONMENT["BOWERS_HOST"] == "0.0.0.0", "Caddy comes from another container."
    assert [path for path in (ROOT / "opt/bowers").rglob("*") if not path.stat().st_mode & 0o004] == []
    with caddy() as trust:
        with bowers():
            assert json.loads(ask(trust, "GET", "/api/catalogue")[1])["address"] == f"https://{DOMAIN}"
            code = play(trust)
            assert succeeds(["bowers", "backup", str(volume / "backup.sqlite3")])
        assert not succeeds(IMAGE["HEALTHCHECK"])
        assert ask(trust, "POST", f"/api/my-play/keys/{TOKEN}")[0] == 502
        with bowers():
            assert json.loads(ask(trust, "GET", f"/api/tables/{code}/verify")[1])["fair"]
            assert cannot_choose_an_address(trust)
    assert not list(volume.rglob("*.nbc")), "The image lacked a kernel."
    for line in (ROOT / "bowers.log").read_text("utf-8").splitlines():
        assert json.loads(line)["level"] != "error", line
    logged = (ROOT / "caddy.log").read_text("utf-8")
    assert '"status":502' in logged
    assert TOKEN not in logged
    print("The image's steps run, and a deal is played through Caddy over HTTPS.")


if __name__ == "__main__":
    main()
