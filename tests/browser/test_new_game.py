"""The manual's whist, added to a copy of the package just as the manual says."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

import bowers
from tests.browser.test_layout import SMALLEST, faults
from tests.browser.visitor import QUICK
from tests.hosts.server.harness import Server
from tests.test_new_game import EUCHRES_WORDS, WHIST


def test_whist_is_played_on_the_page(visit, tmp_path):
    no_kernels = shutil.ignore_patterns("kernels")
    games = shutil.copytree(Path(bowers.__file__).parent, tmp_path / "bowers", ignore=no_kernels) / "games"
    (games / "whist.py").write_text(WHIST, "utf-8")
    listing = games / "__init__.py"
    listing.write_text(listing.read_text("utf-8").replace('"eureka"]', '"eureka", "whist"]'), "utf-8")

    with Server(tmp_path, prelude=f"import sys; sys.path.insert(0, {str(tmp_path)!r})") as server:
        (player,) = server.seat_people(1, game="whist")
        # The guide comes with the first real choice.
        while player.await_turn() and len(player.view["legal"]) == 1:
            player.move(player.view["legal"][0])
        assert len(player.view["hand"]) + len(player.view["table"]["tricks"]) == 13
        guided = QUICK | {"guide": True}
        visitor = visit(
            f"/t/{player.code}", server.url, token=player.token, size=SMALLEST[0], preferences=guided
        )
        assert (visitor.wait(), len(visitor.hand)) == ("play", len(player.view["hand"]))
        expect(visitor.find(".guide")).to_contain_text("Follow the suit led")
        told = visitor.find(".stage").inner_text()
        visitor.button("Got it").click()
        assert not faults(visitor, SMALLEST)

        expect(visitor.open().pick("Whist").button("Play now: Whist")).to_be_visible()
        while player.await_turn() and len(player.view["hand"]) > 1:
            player.move(player.view["legal"][0])
        visitor.click_move(visitor.open(f"/t/{player.code}").wait())
        expect(visitor.find(".deal-result")).to_contain_text("for the odd tricks")
        assert not EUCHRES_WORDS.search(told + visitor.find(".stage").inner_text())
