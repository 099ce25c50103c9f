"""The coach as a person waits for it, on an idle machine: `python -m benchmarks.coach_page`.

Each time runs from the click in Chromium, at phone size, to the answer on the page.
"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import bowers
from benchmarks.review import game
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.games import GAMES
from tests.browser.test_whole_games import set_up
from tests.browser.visitor import PHONE, Visitor, launch
from tests.hosts.server.harness import UNHURRIED, Server

HINTS, REVIEWS = 15, 5
_UNTIL = """async ([button, sign]) => {
    const start = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame); while (!document.querySelector(sign));
    return (performance.now() - start) / 1000;
}"""


def hints(visitor: Visitor, title: str) -> list[float]:
    """The visitor takes every hint, at a table of `book` bots."""
    seconds = []
    set_up(visitor.open(), title)
    visitor.button("Play the bots").click()
    while len(seconds) < HINTS and (phase := visitor.wait()) != "over":
        if phase == "deal-result":
            visitor.find(".deal-result:not(.final) .primary").evaluate_all("found => found[0]?.click()")
            continue
        version, follow = visitor.version, "dialog[open] .primary"
        if visitor.button("Hint").is_disabled():
            visitor.click_move(phase)
            continue
        seconds.append(visitor.page.evaluate(_UNTIL, [visitor.button("Hint").element_handle(), follow]))
        visitor.find(follow).click()
        visitor.wait_past(version)
    return seconds


def review(visitor: Visitor, server: Server, state: bowers.State) -> float:
    start = time.perf_counter()
    visitor.page.goto(server.http.post("/api/reviews", content=bowers.dumps(state)).json()["link"])
    visitor.find(".tally-of-grades").wait_for()
    visitor.page.wait_for_function("() => !document.querySelector('.grading')?.offsetParent")
    return time.perf_counter() - start


def main() -> None:
    limits = UNHURRIED._replace(worker_niceness=DEFAULT_LIMITS.worker_niceness)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), limits=limits) as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(launch(playwright), server.url, PHONE)
        review(visitor, server, game(0))  # Compiles the kernels, or loads them.
        for seed in range(1, REVIEWS + 1):
            state = game(seed)
            print(f"A review of {state.deal} deals: {review(visitor, server, state):.1f} s", flush=True)
        for each in GAMES.values():
            first, *rest = hints(visitor, each.title)
            print(
                f"{each.name}, {1 + len(rest)} hints: the first {first:.2f} s, "
                f"then median {statistics.median(rest):.2f}, most {max(rest):.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
