"""Photograph every game and phase at phone and desktop size.

python -m tests.browser.screenshots FOLDER [WORD ...]     the scenes whose names contain one of the words
python -m tests.browser.screenshots --manual              the pictures in docs/images
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import bowers
from tests.browser.scenes import KNOWN_DEALS, PHASES, SCENES
from tests.browser.visitor import DESKTOP, QUICK, Visitor, launch
from tests.hosts.server.harness import Server
from tests.support import ROOT

MANUAL = {
    "table": (SCENES["euchre-portrait"], (1280, 760), 1),
    "phone": (SCENES["seven-hand-portrait"], (375, 700), 1.5),
    "eureka": (SCENES["eureka-build"], (1280, 760), 1),
}


def shoot_scene(browser, server, scene, shots, guide=False):
    """`shots` are triples of path, size and pixels to a point."""
    mover = scene.stage(server)[scene.state.turn or 0]
    for path, size, scale in shots:
        preferences = QUICK | {"guide": guide}
        visitor = Visitor(browser, server.url, size, mover.token, preferences, device_scale_factor=scale)
        visitor.open(f"/t/{mover.code}").wait()
        visitor.page.screenshot(path=path)
        visitor.context.close()
    server.hang_up()


def shoot_review(browser, server, shots):
    """The worst decision of a careless player."""
    state = SCENES["euchre-careless"].state
    review = server.http.post("/api/reviews", content=bowers.dumps(state)).json()
    for path, size in shots:
        visitor = Visitor(browser, server.url, size)
        visitor.page.goto(f"{server.url}/review/{review['id']}")
        visitor.find(".grading[hidden]").wait_for(state="attached", timeout=300_000)
        visitor.find(".fault").first.click()
        visitor.page.wait_for_selector(".decision .primary:focus")
        visitor.page.screenshot(path=path, full_page=True)
        visitor.context.close()


def shoot_adviser(browser, server, path):
    visitor = Visitor(browser, server.url, (1200, 800))
    visitor.page.goto(f"{server.url}/ecarte")
    for card in ("7S", "KH", "8H", "7H", "7D", "QH"):
        visitor.find(f'.spread [data-card="{card}"]').click()
    visitor.find(".answer:not([aria-busy]) h2").wait_for(timeout=300_000)
    visitor.page.screenshot(path=path)
    visitor.context.close()


def shoot_pages(browser, server, folder, label, size):
    """Everything that is not a game in play."""
    visitor = Visitor(browser, server.url, size).open()

    def shoot(name, ready):
        visitor.page.wait_for_selector(ready)
        visitor.page.screenshot(path=folder / f"page-{name}-{label}.png")

    shoot("front", ".playbill")
    visitor.page.get_by_label("Your name").fill("Alder")
    visitor.button("Set up a table: Euchre").click()
    shoot("setup", "dialog")
    visitor.button("Invite friends").click()
    shoot("lobby", ".lobby-seat.mine")
    visitor.button("Deal the cards").click()
    while (phase := visitor.wait()) != "deal-result":
        visitor.click_move(phase)
    shoot("deal-result", ".deal-result")
    visitor.button("Last trick").click()
    shoot("last-trick", "dialog")
    for item, ready in [("Settings", "dialog select"), ("Rules", ".manual p"), ("Fair deals", ".figures")]:
        visitor.page.keyboard.press("Escape")
        visitor.menu(item)
        shoot(item.lower().replace(" ", "-"), ready)
    visitor.open().find(".my-games").scroll_into_view_if_needed()
    shoot("my-games", ".my-games")
    visitor.context.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "docs" / "images")
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--manual", action="store_true")
    asked = parser.parse_args()
    if not asked.manual and asked.folder == parser.get_default("folder"):
        parser.error("name a folder, or give --manual")
    folder, sizes = asked.folder, {"phone": (375, 553), "desktop": DESKTOP, "sideways": (553, 375)}
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), prelude=KNOWN_DEALS) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        if asked.manual:
            for picture, (scene, size, scale) in MANUAL.items():
                shoot_scene(browser, server, scene, [(folder / f"{picture}.png", size, scale)])
            shoot_review(browser, server, [(folder / "review.png", (1280, 760))])
            shoot_adviser(browser, server, folder / "ecarte-adviser.png")
            for path in (folder / f"{picture}.png" for picture in (*MANUAL, "review", "ecarte-adviser")):
                if shutil.which("pngquant"):
                    subprocess.run(["pngquant", "--force", "--speed=1", "--output", path, path], check=True)
            return
        for name, scene in PHASES.items():
            if any(word in name for word in asked.words):
                shots = [(folder / f"{name}-{label}.png", size, 1) for label, size in sizes.items()]
                shoot_scene(browser, server, scene, shots, name.endswith(("-order", "-bid", "-start")))
        if any(word in "review" for word in asked.words):
            shoot_review(browser, server, [(folder / f"review-{label}.png", sizes[label]) for label in sizes])
        if any(word in "page" for word in asked.words):
            for label, size in sizes.items():
                shoot_pages(browser, server, folder, label, size)


if __name__ == "__main__":
    main()
