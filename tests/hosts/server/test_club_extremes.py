"""Every field of every command at an evening, given values that no page would send."""

from tests.hosts.server.phones import begin

ENTRY = {"maker": 0, "contract": "With partner", "tricks": 5}
SCORE = {"points": [10, 6], "lones": [0, 0, 0, 0], "winners": [0]}
ODD = [-1, 0, 10**30, "", "\0", "x" * 1999, [], [[0, 0]], [-1] * 500, None, {}]


def variants(value):
    """With each part in turn replaced."""
    yield from ODD
    if isinstance(value, dict):
        yield from (value | {key: odd} for key in value for odd in variants(value[key]))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in variants(value[0]))


def test_no_command_is_a_fault_or_spoils_the_evening(server):
    organiser = begin(server, format="pairs", rounds=2)
    organiser.order("call", round=1)
    table = organiser.at(1, 1)
    commands = {
        "mark": {**table, "deal": 1, "entry": ENTRY, "was": ENTRY, "after": [ENTRY]},
        "rewrite": {**table, "entries": [ENTRY], "was": []},
        "correct": {**table, "score": SCORE, "was": SCORE},
        "screen": {**table, "on": False},
        "arrive": {"names": ["Ida", "Jo"], "pairs": [[1, 2]], "members": ["a", "b"]},
        "attend": {"player": 1, "here": True, "counts": True},
        "rename": {"player": 1, "name": "Annie"},
        "partner": {"one": 1, "other": 2},
        "stay": {"player": 1, "table": 1},
        "exchange": {"round": 1, "one": 1, "other": 2},
        "clock": {"round": 1, "seconds": 60},
        "adjust": {"title": "Friday", "rounds": 2, "minutes": 0, "leftover": "sit"},
        "recall": {"round": 1},
        "call": {"round": 1},
    }
    answers = {
        organiser.order(kind, **fields | {key: odd})
        for kind, fields in commands.items()
        for key in fields
        for odd in variants(fields[key])
    }
    for kind, key in [
        ("pick", "player"),
        ("release", "player"),
        ("enter", "round"),
        ("stop", "round"),
        ("season", "season"),
    ]:
        answers |= {organiser.ask(kind, **{key: odd}).get("error", "ok") for odd in ODD}
    assert answers == {"ok", "bad_request", "bad_options", "conflict", "stale", "forbidden"}
    for path in (f"evenings/{organiser.code}/standings.csv", f"clubs/{organiser.evening['club']}"):
        assert server.http.get(f"/api/{path}").is_success
