"""Photograph every game and phase at phone and desktop size.

python -m tests.browser.screenshots FOLDER [WORD ...]     the scenes whose names contain one of the words
python -m tests.browser.screenshots --manual              the pictures in docs/images
"""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.scenes import KNOWN_DEALS, SCENES
from tests.browser.visitor import DESKTOP, PHONE, QUICK, Visitor, launch
from tests.server.harness import Server
from tests.support import ROOT

MANUAL = {
    "table": ("five-hundred-play", (1280, 760), 1),
    "phone": ("seven-hand-play", (375, 700), 1.5),
    "eureka": ("eureka-build", (1280, 760), 1),
}


def shoot_scene(browser, server, name, shots):
    """`shots` are triples of path, size and pixels to a point."""
    scene = SCENES[name]
    mover = scene.stage(server)[scene.state.turn or 0]
    for path, size, scale in shots:
        preferences = QUICK | {"guide": name.endswith(("-order", "-bid", "-start"))}
        visitor = Visitor(browser, server.url, size, mover.token, preferences, device_scale_factor=scale)
        visitor.open(f"/t/{mover.code}").wait()
        visitor.page.screenshot(path=path)
        visitor.context.close()
    server.hang_up()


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
    while (phase := visitor.wait()) != "reckoning":
        visitor.click_move(phase)
    shoot("reckoning", ".reckoning")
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
    folder, sizes = asked.folder, {"phone": PHONE, "desktop": DESKTOP, "sideways": (740, 340)}
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), prelude=KNOWN_DEALS) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        if asked.manual:
            for picture, (name, size, scale) in MANUAL.items():
                shoot_scene(browser, server, name, [(folder / f"{picture}.png", size, scale)])
            return
        for name in SCENES:
            if any(word in name for word in asked.words):
                shots = [(folder / f"{name}-{label}.png", size, 1) for label, size in sizes.items()]
                shoot_scene(browser, server, name, shots)
        if any(word in "page" for word in asked.words):
            for label, size in sizes.items():
                shoot_pages(browser, server, folder, label, size)


if __name__ == "__main__":
    main()
