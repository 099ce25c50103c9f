"""Whole games in the engine of every iPhone's browser."""

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from bowers.hosts.offline.site import writing
from tests.browser import pocket
from tests.browser.test_layout import GEOMETRY, SMALLEST
from tests.browser.visitor import PATIENCE, WAITING_FOR
from tests.browser.webkit import resize, webkit
from tests.hosts.offline import built

MOVES = {
    "play": ".hand .usable",
    "discard": ".actions .confirm:enabled, .hand .usable:not(.hand:has(.picked) *)",
    "deal-result": ".deal-result .primary",
}
NOTE_ERRORS = """window.errors = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(type, (event) => errors.push(`${event.message ?? event.reason ?? type}`));"""


pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning:selenium")


class Player:
    def __init__(self, browser, url, patience=PATIENCE):
        self.browser = browser
        self.until = WebDriverWait(browser, patience / 1000, 0.05, [StaleElementReferenceException]).until
        browser.get(url)
        browser.execute_script("""localStorage["bowers.preferences"] = '{"speed": 0, "guide": false}'""")

    def find(self, selector):
        return self.until(lambda _: self.browser.find_element(By.CSS_SELECTOR, selector))

    def tap(self, selector):
        """At the left, since cards overlap. The mouse then leaves, so that no tap is a double."""
        target = self.find(selector)
        edge = 14 - target.size["width"] / 2
        ActionChains(self.browser, 0).move_to_element_with_offset(target, edge, 0).click().perform()
        ActionChains(self.browser, 0).move_to_element(self.find("body")).perform()

    def play_euchre(self, deals):
        """Gives each phase before moving in it."""
        browser, find = self.browser, self.find
        find('[aria-label="Set up a table: Euchre"]').click()
        browser.execute_script("arguments[0].closest('details').open = true", find('[name="deals"]'))
        find('[name="deals"]').send_keys(str(deals))
        browser.find_element(By.XPATH, '//button[.="Play the bots"]').click()
        find(".stage")
        browser.execute_script(NOTE_ERRORS)
        while (phase := self.until(lambda _: browser.execute_script(f"return ({WAITING_FOR})()"))) != "over":
            yield phase
            before = find(".stage").get_attribute("innerHTML")
            self.tap(MOVES.get(phase, ".actions [data-move]"))
            self.until(lambda _, before=before: find(".stage").get_attribute("innerHTML") != before)
        assert browser.execute_script("return errors") == []


def test_euchre_is_played_to_the_end_on_a_phone_held_both_ways(known_deals, tmp_path):
    with webkit(tmp_path) as browser:
        player, met, turns = Player(browser, known_deals.url), set(), 0
        browser.refresh()
        for phase in player.play_euchre(deals=2):
            met.add(phase)
            if phase != "deal-result":
                resize(browser, *SMALLEST[(turns := turns + 1) % 2])
                assert browser.execute_script(f"const faults =\n{GEOMETRY}\nreturn faults()") == []

        assert met >= {"play", "deal-result"}
        table = known_deals.http.get("/api/tables/" + browser.current_url.rsplit("/", 1)[1]).json()
        assert table["status"] == "over"
        assert player.find(".stage button").value_of_css_property("-webkit-user-select") == "none"


def test_the_offline_site_plays_a_game_with_its_host_gone(tmp_path):
    writing.write(built.site(), tmp_path / "www/a")
    with pocket.Host(tmp_path / "www") as host, webkit(tmp_path) as browser:
        player = Player(browser, f"http://127.0.0.1:{host.port}/a/", pocket.PATIENCE)
        player.find(pocket.SAVED)
        host.reachable = False
        list(player.play_euchre(deals=1))
        assert "win" in player.find(".deal-result.final h2").get_attribute("textContent")
