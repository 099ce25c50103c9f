"""Someone at a real browser, who plays by clicking or by keyboard and knows only what the page shows."""

import json
import os
import shutil
import time
from random import Random

from playwright.sync_api import Browser, Download, Locator, Playwright, expect

PATIENCE = 60_000
SMALL, PHONE, DESKTOP = (375, 553), (360, 640), (1366, 820)
QUICK = {"speed": 0, "guide": False, "sound": False}
WAITING_FOR = """() => {
    const stage = document.querySelector(".stage"), paper = document.querySelector(".deal-result");
    if (paper && !paper.hidden) return paper.matches(".final") ? "over" : "deal-result";
    return stage?.dataset.live === "true" && stage.dataset.phase;
}"""

# The first is the same engine with no window to build for each visitor, which saves a third of a test's time.
_NAMES = "chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable chrome"
_FLAGS = "gpu quic background-networking component-update sync"
# The address bar's pop-ups would be loaded for every visitor, at a third of his cost. This list replaces
# Playwright's, so the rest repeats those of its features that disturb a test or reach for the network.
_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch"
)

expect.set_options(timeout=PATIENCE)


def find_chromium() -> str | None:
    setting = os.environ.get("BOWERS_CHROMIUM")
    return next(filter(None, map(shutil.which, [setting] if setting else _NAMES.split())), None)


def flags() -> list[str]:
    return ["--no-first-run", *(f"--disable-{flag}" for flag in (*_FLAGS.split(), f"features={_FEATURES}"))]


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags())


class Visitor:
    """A browser of its own. `faults` gathers script errors, policy violations and requests to other hosts."""

    def __init__(self, browser, url, size=DESKTOP, token=None, preferences=QUICK, **context):
        self.url = url
        self.rng = Random(1905)
        self.faults: list[str] = []
        self._settings = None
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **context)
        self.context.set_default_timeout(PATIENCE)
        for key, value in {"bowers.token": token, "bowers.preferences": preferences}.items():
            if value:
                self.context.add_init_script(
                    f"if (location.host) localStorage[{key!r}] ??= {json.dumps(json.dumps(value))}"
                )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)

    def _logged(self, message):
        # Chromium logs every refusal and lost connection as an error, and tests cause those on purpose.
        expected = (
            "Failed to load resource: the server responded with a status of 4",
            "WebSocket connection",
        )
        if message.type == "error" and not message.text.startswith(expected):
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((self.url, "data:")):
            self.faults.append(f"a request for {request.url}")

    def open(self, path="/") -> "Visitor":
        self.page.goto(self.url + path)
        ready = ".doors, .lobby, .stage[data-phase], .drill, .practice, .club .paper, .wall li, .notice h1"
        self.page.wait_for_selector(ready)
        return self

    def resize(self, size: tuple[int, int], text: float = 1) -> None:
        """`text` is the browser's own setting, which media queries heed as they do not a style sheet's."""
        self._settings = self._settings or self.context.new_cdp_session(self.page)
        self._settings.send("Page.setFontSizes", {"fontSizes": {"standard": round(16 * text)}})
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert self.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 16 * text

    def find(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def pick(self, game: str) -> "Visitor":
        """Brings out a game's card on the front page, where a phone shows one at a time."""
        if self.find(".game-picker").is_visible():
            self.button(game).click()
            self.think()
        return self

    def menu(self, item: str) -> None:
        self.think()
        self.button("Menu").click()
        self.page.get_by_role("dialog").get_by_role("button", name=item, exact=True).click()
        self.think()

    def unfold(self) -> None:
        self.find("dialog[open] details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")

    @property
    def code(self) -> str:
        self.page.wait_for_url("**/t/*")
        return self.page.url.rsplit("/", 1)[1]

    @property
    def hand(self) -> list[str]:
        return self.find(".hand .card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    def fits(self) -> bool:
        """Whether the page needs no scrolling sideways."""
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def download(self, link: str) -> Download:
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link).click()
        return download.value

    def think(self) -> None:
        """Take the mouse away, as between two decisions, so that the next click doubles no other."""
        self.page.mouse.move(0, 0)

    def double_tap(self, target: Locator, between=lambda: None, x: float | None = None) -> None:
        """Two touches on one spot, 150 ms apart by their time stamps however long `between` takes."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = {"x": box["x"] + (x or box["width"] / 2), "y": box["y"] + box["height"] / 2}
        start = time.time()
        self.touch(spot, start)
        between()
        self.touch({"x": spot["x"] + 3, "y": spot["y"] - 3}, start + 0.15)

    def touch(self, spot: dict, when: float) -> None:
        session = self.context.new_cdp_session(self.page)
        for kind, points, at in (("touchStart", [spot], when), ("touchEnd", [], when + 0.04)):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def tap_card(self, card: str | Locator) -> None:
        """Cards overlap, so this taps the index, as a player does."""
        found = self.find(f'.hand [data-card="{card}"]') if isinstance(card, str) else card
        found.click(position={"x": 14, "y": 30})

    def wait(self) -> str:
        """Until there is something to do: the phase to move in, "deal-result" or "over"."""
        self.think()
        return self.page.wait_for_function(WAITING_FOR).json_value()

    @property
    def version(self) -> int:
        return int(self.find(".stage").get_attribute("data-version"))

    def wait_past(self, version: int) -> None:
        self.page.wait_for_function(
            """version => Number(document.querySelector(".stage").dataset.version) > version
                || !document.querySelector(".deal-result").hidden""",
            arg=version,
        )

    def click_move(self, phase: str) -> None:
        """Make some move in this phase, with the mouse."""
        version, confirm = self.version, self.find(".actions .confirm:enabled")
        if self.find(".on-paper").count() and self.button("Got it").count():
            self.button("Got it").click()
        self.think()
        if phase == "play":
            card = self.rng.choice(self.find(".hand .usable").all())
            joker = card.get_attribute("data-card") == "JK"
            self.tap_card(card)
            if joker and self.find(".suit-choice").count():
                self.find(".suit-choice").first.click()
        elif phase in ("discard", "room", "give", "exchange", "under"):
            unpicked = self.find(".hand .usable:not(.picked)")
            while unpicked.count():
                self.tap_card(unpicked.last)
                if confirm.count():
                    break
            confirm.click()
        elif phase == "partner":
            while not confirm.count():
                self.find('.seat [aria-pressed="false"]').first.click()
            confirm.click()
        elif self.find(".bid:enabled").count():
            self.find(".bid:enabled").first.click()
            if self.find(".two-parts").count():
                self.find(".bid-grid + .bid-grid .bid:enabled").first.click()
            confirm.click()
        elif phase in ("start", "build", "guard"):
            self.find(".actions [data-move]:enabled").first.click()
        else:
            self.rng.choice(self.find(".actions [data-move]:enabled").all()).click()
        self.wait_past(version)

    def key_move(self, phase: str) -> None:
        """Make some move in this phase with arrow keys and Enter, from wherever the page put the focus."""
        version, press = self.version, self.page.keyboard.press
        if self.find(".bid:enabled").count():
            press("Enter")
            if self.find(".two-parts").count():
                press("Tab")
                press("Enter")
        elif phase in ("discard", "give", "partner", "exchange", "play"):
            while phase != "play" and not self.find(".confirm:focus").count():
                if self.find('.usable:focus:not(.picked), .plate:focus[aria-pressed="false"]').count():
                    press("Enter")
                if phase == "exchange":
                    press("Tab")
                elif not self.find(".confirm:focus").count():
                    press("ArrowRight")
            if self.find('[data-card="JK"]:focus').count() and self.find(".trumps:has-text('No-')").count():
                leading = not self.find(".played").count()
                press("Enter" if leading else "Shift")
        press("Enter")
        self.wait_past(version)

    def play_out(self, keyboard=False) -> set[str]:
        """Play to the end of the game. Gives the phases met."""
        met = set()
        while (phase := self.wait()) != "over":
            met.add(phase)
            if phase != "deal-result":
                self.key_move(phase) if keyboard else self.click_move(phase)
            elif keyboard:
                self.page.keyboard.press("Enter")
            else:
                # Some results go by themselves, and a real click would wait for one that has gone.
                self.find(".deal-result:not(.final) .primary").evaluate_all("found => found[0]?.click()")
        return met
