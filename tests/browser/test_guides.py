"""What a newcomer is told at the table, and what nobody may look back at."""

from playwright.sync_api import expect

from tests.browser.scenes import SCENES
from tests.browser.visitor import QUICK
from tests.hosts.server.harness import in_turn

GUIDED = QUICK | {"guide": True}


def test_a_turn_that_passes_by_itself_uses_up_no_guide(visit, server):
    people = SCENES["euchre-cannot-go-under"].stage(server)
    mover = in_turn(people)
    version = mover.version
    visitor = visit(f"/t/{mover.code}", token=mover.token, preferences=GUIDED)
    mover.until(lambda: mover.version > version)
    while (person := in_turn(people)) is not mover:
        person.move("pass")
    expect(visitor.find(".guide")).to_contain_text("Go alone")
    assert visitor.page.evaluate("localStorage['bowers.guided']") is None


def test_misere_has_a_guide_of_its_own_which_is_shown_once(enter):
    visitor, _ = enter("five-hundred-misere-discard", preferences=GUIDED)
    visitor.page.evaluate("""localStorage['bowers.guided'] = '{"five-hundred discard": true}'""")
    visitor.page.reload()
    expect(visitor.find(".guide")).to_contain_text("keep low cards")
    visitor.button("Got it").click()
    visitor.page.reload()
    assert visitor.wait() == "discard"
    expect(visitor.find(".guide")).to_be_hidden()


def test_a_card_drawn_and_then_discarded_at_ecarte_leaves_the_story(enter):
    visitor, people = enter("ecarte-exchange")
    elder = in_turn(people)
    dealt = set(elder.view["hand"])
    for moves in ([elder.view["legal"][0], "draw"], ["draw"], ["propose"], ["accept"]):
        in_turn(people).move(*moves)
    (drawn,) = set(in_turn(people).view["hand"]) - dealt
    line = visitor.find(".log p").filter(has_text="You drew").first
    expect(line.locator(".card-word")).to_have_count(1)

    elder.move(f"discard {drawn}", "draw")
    expect(line).to_have_text("You drew a card.")
    visitor.page.reload()
    expect(line).to_have_text("You drew a card.")
