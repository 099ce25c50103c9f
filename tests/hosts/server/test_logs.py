"""The log says what failed and where, and holds no token, key, chat or hidden card."""

import json
import re

import pytest

from tests.hosts.server.harness import Server, bearer, wait_until

TALK = "Meet me at the old mill"
# Faults that quote what they were handling, by each way that one can reach the log.
INDISCREET = """
import asyncio, logging, threading, types, bowers
from bowers.hosts.server.storage.keys import SqlKeys
from bowers.app.rooms.handler import RoomHandler
from bowers.app.rooms import connection
from bowers.hosts.server.work.workers import Workers

def blurt(*secrets):
    try:
        raise KeyError(secrets)
    except KeyError as error:
        raise ValueError(secrets) from error

async def blurt_later(secret):
    blurt(secret)

async def chat(self, message):
    asyncio.get_running_loop().call_soon(blurt, message.text)
    asyncio.ensure_future(blurt_later(message.text))
    threading.Thread(target=blurt, args=[message.text]).start()
    logging.getLogger("library").warning("Could not use %r", message.text)
    logging.getLogger("bowers.storage").error("Refused: %r", OSError(28, "No space", message.text))
    await asyncio.gather(Workers(self._room.limits).names.run(int, message.text), return_exceptions=True)
    blurt(message.text)

RoomHandler._chat = chat
hashed = connection.hash_secret
connection.hash_secret = lambda token: blurt(token) if token == "f" * 64 else hashed(token)
SqlKeys.using = lambda self, key: blurt(key)
choose = lambda view: blurt("holds " + " ".join(map(str, view.hand)))
bowers.bots.BOTS["blurts"] = lambda seed: types.SimpleNamespace(choose=choose)
"""
FAULTS = (
    "The blurts bot failed",
    "Fault at table",
    "Exception in callback",
    "Task exception was never retrieved",
    "A thread failed",
    "Could not use",
    "Refused: ",
    "One of the lists of names to read failed",
    "Exception in ASGI application",
)


def play_and_fault(tmp_path, *flags) -> tuple[str, set[str]]:
    """The log, and the kinds of secret that are in it."""
    with Server(tmp_path, "--log-level", "info", *flags, prelude=INDISCREET) as server:
        (player,) = server.seat_people(1, game="ecarte", bots="blurts", options={"deals": 1})
        player.play_out()
        assert player.ask("chat", text=TALK)["type"] == "error"
        with pytest.raises(AssertionError):
            server.join(player.code, "f" * 64)
        key = server.call(player.token, "POST", "my-play/keys")["link"].partition("#key=")[2]
        assert server.http.post(f"/api/my-play/keys/{key}", headers=bearer(player.token)).status_code == 500
        wait_until(lambda: all(fault in server.log for fault in FAULTS))
        log = server.log
    secrets = {
        "token": f"{player.token}|{'f' * 64}",
        "key": re.escape(key),
        "chat": TALK[:10],
        "card": r"\b[789TJQKA][CDHS]\b",
    }
    return log, {kind for kind, pattern in secrets.items() if re.search(pattern, log)}


def test_a_json_log_places_each_fault_and_holds_no_secret(tmp_path):
    log, leaked = play_and_fault(tmp_path, "--log-format", "json")
    assert leaked == set()
    lines = [json.loads(line) for line in log.splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    bot = next(line for line in lines if "blurts bot" in line["message"])
    assert (bot["level"], [error["type"] for error in bot["errors"]]) == ("error", ["ValueError", "KeyError"])
    assert bot["errors"][0]["stack"][-1].endswith(" in blurt")
    worker = next(line for line in lines if "lists of names" in line["message"])
    assert "pebble" in worker["errors"][1]["stack"][0]
    assert "OSError (No space)" in log


def test_a_text_log_holds_none_either(tmp_path):
    log, leaked = play_and_fault(tmp_path)
    assert leaked == set()
    assert " in blurt\nValueError\n" in log


def test_they_are_there_to_be_withheld(tmp_path):
    assert play_and_fault(tmp_path, "--log-secrets")[1] == {"token", "key", "chat", "card"}
