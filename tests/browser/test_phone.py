"""What a player at a phone is shown and hears, and what its Back button does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import SCENES, Scene, opening
from tests.browser.visitor import PHONE, QUICK

# Keeps the page's AudioContext, and a list of the sounds that it starts.
LISTEN = """
window.sounds = [];
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
for (const source of [AudioBufferSourceNode, OscillatorNode]) {
    const start = source.prototype.start;
    source.prototype.start = function () { sounds.push(source.name); start.call(this); };
}"""


def sides(visitor):
    return visitor.find(".plaque.side").all_text_contents()


def listen(visitor):
    visitor.page.add_init_script(LISTEN)
    visitor.page.reload()
    visitor.page.wait_for_selector(".stage[data-phase]")
    assert visitor.page.evaluate("window.audio") is None
    visitor.find(".plaques").tap()
    visitor.page.wait_for_function("() => audio.state === 'running'")


@pytest.mark.parametrize("game", ["euchre", "five-hundred"])
def test_each_side_has_its_tricks_and_the_makers_what_they_need(enter, game):
    visitor, _ = enter(f"{game}-last-card", size=PHONE)
    view = SCENES[f"{game}-last-card"].view
    needed = view.table.bid.tricks if game == "five-hundred" else 3
    for text, name, seat in zip(sides(visitor), ("We", "They"), (view.seat, view.seat ^ 1), strict=True):
        taken = view.table.won[seat] + view.table.won[seat ^ 2]
        aim = f" of {needed}" if view.sides[seat] == "maker" and taken <= needed else ""
        assert re.fullmatch(f"{name} {view.scores[seat]} pts? {taken}{aim} tricks?", text)
    expect(visitor.find(".seat.ally")).to_have_attribute("data-seat", str(view.seat ^ 2))
    expect(visitor.find(".seat.ally .plate")).to_contain_text("Partner")


def test_tricks_beyond_the_bid_are_just_counted(enter):
    visitor, _ = enter("seven-hand-over", size=PHONE)
    expect(visitor.find(".plaque.side")).to_have_text(["We 1 trick", "Makers 6 tricks"])


def test_the_table_calls_the_kitty_what_the_guide_does(enter):
    scene = opening("five-hundred", preset="american")
    visitor, _ = enter(scene)
    assert "takes the kitty" in scene.view.guide
    expect(visitor.find(".kitty")).to_have_text("The kitty")


def test_a_secret_partners_trick_is_counted_only_by_those_who_know(server, visit):
    scene = SCENES["call-ace-secret-trick"]
    people, table = scene.stage(server), scene.state.view(None).table
    partner, maker = (
        visit(f"/t/{people[seat].code}", token=people[seat].token) for seat in (scene.state.turn, table.maker)
    )
    assert sides(partner)[0] == f"We {table.won[table.maker] + table.won[scene.state.turn]} of 3 tricks"
    assert sides(maker) == [f"You {table.won[table.maker]}+ of 3 tricks"]
    expect(maker.find(".seat.ally")).to_have_count(0)


def test_a_secret_partners_phone_makes_the_same_sounds_as_a_spectators(server, visit):
    found = SCENES["call-ace-partner-named"].state
    scene = Scene([state for state in found.positions() if state.view(None).phase == "call"][-1])
    people, loud = scene.stage(server), {"preferences": QUICK | {"sound": True}, "has_touch": True}
    phones = [
        visit(f"/t/{people[0].code}", token=token, **loud) for token in (people[found.turn].token, None)
    ]
    for phone in phones:
        listen(phone)
    state = scene.state
    for move in found.moves[len(state.moves) :]:
        people[state.turn].catch_up()
        people[state.turn].move(move)
        state = state.play(move)
    phones[0].wait()
    expect(phones[1].find(".stage")).to_have_attribute("data-version", str(phones[0].version))
    expect(phones[0].find(".home .mark.partner")).to_be_visible()
    partner, spectator = (phone.page.evaluate("sounds") for phone in phones)
    # The bell says that it is his turn, which everyone knows.
    assert partner == [*spectator, "OscillatorNode"]


def test_sound_starts_with_a_touch_and_again_after_an_interruption(enter):
    visitor, _ = enter("euchre-play", preferences=QUICK | {"sound": True}, has_touch=True)
    listen(visitor)
    visitor.page.evaluate("audio.suspend()")
    visitor.find(".plaques").tap()
    visitor.page.wait_for_function("() => audio.state === 'running'")
    visitor.click_move("play")
    assert "AudioBufferSourceNode" in visitor.page.evaluate("sounds")


def test_the_first_choice_is_ringed_only_for_the_keyboard(enter):
    visitor, _ = enter("euchre-order", size=PHONE, has_touch=True)
    expect(visitor.find(".actions :focus")).to_have_css("outline-style", "none")
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.find(".actions :focus")).to_have_css("outline-style", "solid")


def test_every_tool_says_what_it_is(enter):
    visitor, _ = enter("euchre-order", size=PHONE)
    labels = visitor.find(".toolbar .tool:visible").all_inner_texts()
    assert labels == ["Leave", "Hint", "Last trick", "Talk", "Menu"]


def test_back_closes_a_dialog_then_asks_and_then_leaves(server, visit):
    scene = SCENES["euchre-play"]
    mover = scene.stage(server)[scene.state.turn]
    visitor = visit(token=mover.token).open(f"/t/{mover.code}")
    asking = visitor.page.get_by_role("dialog", name="Leave the table?")

    def back():
        # Later, or leaving the page may destroy the script before it has answered.
        visitor.page.evaluate("() => { setTimeout(() => history.back()) }")

    visitor.menu("Settings")
    expect(visitor.find("dialog select").first).to_be_visible()
    back()
    expect(visitor.find("dialog")).to_have_count(0)
    back()
    asking.get_by_role("button", name="Stay").click()
    # A dialog closed by its own button costs no extra press of Back.
    visitor.button("Last trick").click()
    visitor.button("Close").click()
    back()
    expect(asking).to_be_visible()
    back()
    expect(visitor.find(".playbill").first).to_be_visible()


def test_back_closes_a_dialog_on_the_front_page(visit):
    visitor = visit()
    visitor.button("Set up a table: Euchre").click()
    visitor.page.evaluate("history.back()")
    expect(visitor.find("dialog")).to_have_count(0)
    expect(visitor.button("Set up a table: Euchre")).to_be_visible()
