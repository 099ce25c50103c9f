"""Several people at one device, none of whom may see another's cards, even for a moment."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, WAITING_FOR
from tests.hosts.server.harness import wait_until

# Whoever asked for his cards may have put the device down by the end of a deal, or of the page.
WATCH = """
    let asker = null;
    addEventListener("click", ({ target }) => {
        asker = target.closest(".curtain button")?.querySelector("bdi").textContent ?? asker;
    }, true);
    new MutationObserver(() => {
        const cards = [...document.querySelectorAll(".room:not([inert]) .hand .card")];
        if (document.querySelector(".deal-result:not([hidden])")) asker = null;
        else if (cards.length > 0 && !asker) console.error("A hand is shown that nobody has asked for.");
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""
CURTAIN = ".curtain:not([hidden]) button"


def watch(device):
    device.context.add_init_script(f"{{ {WATCH} }}")
    device.page.evaluate(f"() => {{ {WATCH} }}")


def take_device(device):
    """As the player whom the curtain names. Gives his name."""
    name = device.find(f"{CURTAIN} bdi").inner_text()
    expect(device.find(".room")).to_have_css("opacity", "0")
    expect(device.find("#voice")).to_be_empty()
    device.think()
    device.find(CURTAIN).click()
    device.page.wait_for_selector(".room:not([inert])")
    return name


def pass_and_play(device, each_pass=lambda name: None):
    """To the end of the game. Gives who had the device, in turn."""
    passes = []
    while True:
        waiting = f"() => document.querySelector('{CURTAIN}') ? 'curtain' : ({WAITING_FOR})()"
        device.think()
        phase = device.page.wait_for_function(waiting).json_value()
        if phase == "over":
            return passes
        if phase == "curtain":
            passes.append(take_device(device))
            each_pass(passes[-1])
        elif phase == "deal-result":
            assert "You" not in device.find(".deal-result").inner_text()
            device.find(".deal-result:not(.final) .primary").evaluate_all("found => found[0]?.click()")
        else:
            device.click_move(phase)


def share(server, visit, **settings):
    (ann,) = server.seat_people(1, start=False, **settings)
    device = visit(f"/t/{ann.code}", token=ann.token, size=PHONE)
    watch(device)
    device.button("Add a player on this device").click()
    device.page.get_by_label("The other player’s name").fill("Ben")
    device.button("Add the player").click()
    expect(device.find(".lobby-seat.mine")).to_have_count(2)
    device.think()
    device.button("Deal the cards").click()
    return ann, device


@pytest.mark.parametrize("game", ["ecarte", "call-ace"])
def test_each_hand_is_shown_only_to_its_player_through_two_deals_and_a_rematch(server, visit, game):
    ann, device = share(server, visit, game=game, options={"deals": 2})
    seen = []

    def check(name):
        ann.do("look", seat=["Player 0", "Ben"].index(name))
        assert sorted(device.hand) == sorted(ann.view["hand"])
        seen.append(name)
        if len(seen) == 2:
            device.page.reload()
        elif len(seen) == 4:  # As when the page goes into the cache that Back takes it from.
            device.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
            assert device.find(CURTAIN).count()

    passes = pass_and_play(device, check)
    assert (len(passes) > 5, set(passes)) == (True, {"Player 0", "Ben"})
    device.button("Play again").click()
    expect(device.find(".lobby-seat.mine")).to_have_count(2)
    expect(device.page.get_by_label("Your name")).to_have_value("Player 0")
    device.button("Deal the cards").click()
    take_device(device)
    assert len(device.hand) == 5


def test_one_who_has_lent_his_seat_to_a_bot_can_take_it_back(server, visit):
    ann, device = share(server, visit, game="ecarte")
    first = take_device(device)
    seat = ["Player 0", "Ben"].index(first)
    device.menu("Let a bot play for me")
    assert take_device(device) != first
    expect(device.find(".banner")).to_contain_text(f"A bot is playing for {first}.")
    device.think()
    device.button("Take the seat back").click()
    wait_until(lambda: ann.catch_up() or not ann.table["seats"][seat]["stand_in"])
    # The curtain names him until the page has heard that it is still the other's turn.
    expect(device.find(f"{CURTAIN} bdi")).not_to_have_text(first)
    assert take_device(device) != first
    expect(device.find(".banner")).to_be_empty()


def test_where_nothing_is_hidden_the_page_says_whose_turn_it_is(server, visit):
    _, device = share(server, visit, game="eureka", players=2)
    device.wait()
    first = device.find(".terms").inner_text().partition("’")[0]
    (second,) = {"Player 0", "Ben"} - {first}
    while (phase := device.wait()) and device.find(".terms").inner_text().startswith(first):
        device.click_move(phase)
    expect(device.find("#toast")).to_have_text(f"Pass it to {second}.")
    expect(device.find(".terms")).to_contain_text(f"{second}’s seat")
