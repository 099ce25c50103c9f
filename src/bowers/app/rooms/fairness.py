"""Provably fair deals: a secret promised in advance, stirred by every player, and shown at the end."""

import hashlib
import secrets
import tomllib
from collections.abc import Sequence
from typing import Any, NamedTuple

import tomli_w
from pydantic import TypeAdapter, ValidationError

from bowers.app.protocol.table import Fairness, Verified
from bowers.app.rooms.settings import TakenBack
from bowers.core.errors import BadRecord, BowersError
from bowers.core.state import State
from bowers.core.words import listing, quoted
from bowers.records import dumps, loads

_RULES = ("format", "game", "players", "preset", "tiles", "options")
_TAKEN_BACK = TypeAdapter(list[TakenBack])


class Check(NamedTuple):
    ok: bool
    text: str


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def seed(secret: str, entropy: Sequence[str]) -> str:
    return hashlib.sha256(":".join([secret, *entropy]).encode()).hexdigest()


def published(secret: str, entropy: Sequence[str], reveal: bool) -> Fairness:
    return {
        "commitment": commitment(secret),
        "entropy": list(entropy),
        "secret": secret if reveal else None,
        "seed": seed(secret, entropy) if reveal else None,
    }


def proof(secret: str, entropy: Sequence[str]) -> dict[str, Any]:
    """The notes that go in a finished game's record."""
    return {"commitment": commitment(secret), "secret": secret, "entropy": list(entropy)}


def verify(state: State, seen: str | None = None, own_entropy: str | None = None) -> list[Check]:
    """Check a record's proof; `seen` and `own_entropy` are what a player noted on sitting down."""
    record = tomllib.loads(dumps(state))
    promised, secret, entropy = (state.notes.get(key) for key in ("commitment", "secret", "entropy"))
    if not (
        isinstance(promised, str)
        and isinstance(secret, str)
        and isinstance(entropy, list | tuple)
        and len(entropy) == record["players"]
        and all(isinstance(part, str) for part in entropy)
    ):
        raise BadRecord(
            "This record has no proof to check. Only a finished game from the browser has the commitment, "
            "the secret and each seat's entropy in its notes."
        )

    checks = []

    def check(ok: bool, sentence: str) -> None:
        checks.append(Check(ok, sentence.format("is" if ok else "is not")))

    if seen is not None:
        check(seen.lower() == promised, "The commitment {} the one you saw before sitting down.")
    if own_entropy is not None:
        check(bool(own_entropy) and own_entropy in entropy, "Your own randomness {} part of the shuffle.")
    check(commitment(secret) == promised, "The secret {} the one that the table promised at the start.")
    mixed = seed(secret, entropy)
    check(record.get("seed") == mixed, "The seed {} made from that secret and the players' randomness.")
    return [*checks, _deal_again(record, mixed)]


def _deal_again(record: dict[str, Any], mixed: str) -> Check:
    rules = {key: record[key] for key in _RULES if key in record}
    state = loads(tomli_w.dumps({**rules, "seed": mixed}))
    deals = record.get("deal", [])
    try:
        for deal in deals:
            for move in deal.get("moves", []):
                state = state.play(move)
    except BowersError:
        pass  # the cards differ, which the comparison below will place
    again = tomllib.loads(dumps(state))
    if again.get("scores") != record.get("scores"):
        return Check(False, "The game does not start from a score of nothing.")
    for number, deal in enumerate(deals, 1):
        if again["deal"][number - 1 : number] != [deal]:
            return Check(False, f"Deal {number} is not what the seed deals.")
    count = {1: "the one deal", 2: "both deals"}.get(len(deals), f"all {len(deals)} deals")
    return Check(True, f"Dealing again from the seed gives {count}, card for card.")


def remarks(state: State) -> list[str]:
    """What the record's notes say of moves taken back. Fair deals do not make a fair game."""
    if (noted := state.notes.get("taken_back")) is None:
        return []
    try:
        deals = _TAKEN_BACK.validate_python(noted)
    except ValidationError:
        deals = []
    return [_taken_back(each) for each in deals] or ["Moves were taken back in this game."]


def _taken_back(noted: TakenBack) -> str:
    what = "a move was" if noted.times == 1 else f"{noted.times} moves were"
    late = " The deal had been played out, so all its cards could be seen." if noted.finished else ""
    return f"In deal {noted.deal} {what} taken back: {listing(map(quoted, noted.moves))}.{late}"


def report(checks: list[Check], taken_back: Sequence[str] = ()) -> Verified:
    return {
        "fair": all(check.ok for check in checks),
        "checks": [{"ok": ok, "text": text} for ok, text in checks],
        "taken_back": list(taken_back),
    }
