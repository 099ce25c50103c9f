"""Where FastAPI's own reading of a body would differ from the protocol's."""

import pytest

from tests.hosts.server.harness import bearer, new_token


@pytest.mark.parametrize("kind", [None, "application/json", "application/x-www-form-urlencoded"])
def test_the_route_and_not_the_content_type_says_whether_a_body_is_json(server, kind):
    headers = {"Content-Type": kind} if kind else {}
    checked = server.http.post("/api/check", content=b'{"game": "euchre"}', headers=headers)
    assert checked.json()["game"] == "euchre"
    listed = server.http.post("/api/names", content=b"Ann\nBen\nCy\nDi", headers=headers)
    assert listed.json()["readings"][0]["names"] == ["Ann", "Ben", "Cy", "Di"]


@pytest.mark.parametrize(
    ("body", "error"), [(b"{", "bad_request"), (bytes(20_000), "too_large")], ids=["cut", "long"]
)
def test_access_is_checked_before_the_body_is_read(server, body, error):
    assert server.http.post("/api/tables", content=body).json()["error"] == "no_token"
    assert server.http.post("/api/tables", content=body, headers=bearer(new_token())).json()["error"] == error
